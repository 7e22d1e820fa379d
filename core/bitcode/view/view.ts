import { cached, remembered } from "../../module/cached.ts";
import { NONE, type SymbolId } from "../../module/module.ts";
import { decodeName } from "../../module/name-bytes.ts";
import { conventionName } from "../../module/view/operations.ts";
import { layoutAddressSpace } from "../../module/view/types.ts";
import type { Attachment, Attributes, Constant, MetadataString, SymbolView, Value } from "../../module/view/view.ts";
import type { Bitcode, BodyIndex } from "../bitcode.ts";
import { AliasField, FunctionField, MetadataCode, ModuleCode, VariableField } from "../codes.ts";
import { Space, SYMBOL_LAYOUTS } from "../schema.ts";
import { attributeDecoder } from "./attribute-lists.ts";
import { BodyDecoder } from "./body.ts";
import { Constants } from "./constants.ts";
import { versionOf } from "./dialect.ts";
import { RecordNode } from "./nodes.ts";
import { identifiedStructs, Types } from "./types.ts";

/** Decodes records into the view, and keeps what is shared between symbols. */
export class BitcodeView {
  readonly version: number;
  /** The address spaces that the data layout gives to functions and to the stack. */
  readonly programSpace: number;
  readonly stackSpace: number;
  readonly types: Types;
  readonly constants: Constants;
  readonly attributes: (list: number) => Attributes;
  /** By `metadataIndex`. */
  private readonly nodes: (RecordNode | MetadataString | undefined)[];
  private readonly kinds: string[] = [];
  readonly convention = remembered((number: number) => conventionName(number, this.version));

  /** `structs` has all identified structs. Those without a name are numbered in that order. */
  constructor(
    readonly bitcode: Bitcode,
    structs: readonly number[] = identifiedStructs(bitcode),
  ) {
    this.version = versionOf(bitcode.records.producer);
    this.programSpace = layoutAddressSpace(bitcode.headerText(ModuleCode.Layout), "P");
    this.stackSpace = layoutAddressSpace(bitcode.headerText(ModuleCode.Layout), "A");
    this.types = new Types(bitcode, this.version, structs);
    this.constants = new Constants(this);
    this.attributes = attributeDecoder(this);
    this.nodes = Array<undefined>(bitcode.tables[Space.Metadata].length);
  }

  symbol(symbol: SymbolId): SymbolView {
    const { bitcode } = this;
    const record = bitcode.valueRecord(symbol);
    const code: ModuleCode = bitcode.records.code(record);
    const body = bitcode.bodies[symbol];
    const type = this.types.byId[bitcode.valueTypeOf(symbol)];
    const isFunction = code === ModuleCode.Function;
    const field = (index: number): number => bitcode.records.operand(record, index);
    const constant = (value: number): Constant | undefined => (value === NONE ? undefined : this.constants.at(value));
    const data = (index: FunctionField): Constant | undefined => constant(isFunction ? field(index) - 1 : NONE);
    const held = code === ModuleCode.Variable ? field(VariableField.Initializer) - 1 : field(AliasField.Target);
    return {
      type,
      convention: isFunction ? this.convention(field(FunctionField.Convention)) : "",
      attributes: this.attributesOf(symbol),
      attachments: bitcode.attachmentsOf(symbol).map(({ kind, node }) => this.attachment(kind, node, body)),
      initializer: () => constant(isFunction ? NONE : held),
      headerData: () => ({
        prefix: data(FunctionField.Prefix),
        prologue: data(FunctionField.Prologue),
        personality: data(FunctionField.Personality),
      }),
      body: () => body && new BodyDecoder(this, body, type).decode(),
      idOf: ({ index }) => index,
    };
  }

  attributesOf(symbol: SymbolId): Attributes {
    const { records } = this.bitcode;
    const record = this.bitcode.valueRecord(symbol);
    return this.attributes(records.operand(record, SYMBOL_LAYOUTS[records.code(record)].attributes ?? Infinity));
  }

  attachment(kind: number, id: number, body?: BodyIndex): Attachment {
    const node = this.metadata(id, body);
    if (node.kind !== "node") return this.bitcode.fail(body, "an attachment is no node");
    return { kind: (this.kinds[kind] ??= this.bitcode.kindName(kind)), node };
  }

  /** A node, a string or a constant. */
  metadata(id: number, body?: BodyIndex): Value {
    const { bitcode, nodes } = this;
    const index = bitcode.metadataIndex(id, body);
    if (nodes[index]) return nodes[index];
    const record = bitcode.metadataRecord(id, body) ?? bitcode.fail(body, "metadata is missing");
    const type = this.types.metadata;
    if (record < 0) return (nodes[index] = { kind: "string", type, text: decodeName(bitcode.stringBytes(record)) });
    if (bitcode.records.code(record) === MetadataCode.Value)
      return this.constants.at(bitcode.records.operand(record, 1), body);
    return (nodes[index] = new RecordNode(this, record, body, index));
  }
}

export const viewOf: (bitcode: Bitcode) => BitcodeView = cached((bitcode) => new BitcodeView(bitcode));
