import { NONE } from "../../module/module.ts";
import { literalItem } from "../../module/view/nodes.ts";
import type { Type } from "../../module/view/types.ts";
import type { Item, MetadataNode, Value } from "../../module/view/view.ts";
import type { BodyIndex } from "../bitcode.ts";
import { MetadataCode } from "../codes.ts";
import { Role, Space } from "../schema.ts";
import { type RecordId, type Records, Word } from "../stream/records.ts";
import { expressionItems } from "./debug-fields.ts";
import { type NodeField, INSTRUCTION_LOCATION, NODE_KINDS, type NodeKind } from "./debug-nodes.ts";
import type { BitcodeView } from "./view.ts";

/** The operands that may hold nodes, where LLVM numbers those in another order than the record has them. */
const OPERAND_ORDERS: Readonly<Record<number, readonly number[] | undefined>> = {
  [MetadataCode.StringType]: [6, 3, 4, 5],
  [MetadataCode.DerivedType]: [3, 5, 7, 9, 6, 11, 13],
  [MetadataCode.CompositeType]: [3, 5, 7, 9, 6, 11, 13, 14, 16, 17, 18, 19, 20, 21, 23, 25],
  [MetadataCode.Subprogram]: [4, 1, 6, 12, 14, 15, 8, 13, 17, 18],
  [MetadataCode.LexicalBlock]: [2, 1],
  [MetadataCode.LexicalBlockFile]: [2, 1],
};

/** A node that reads its record whenever it is asked. */
export class RecordNode implements MetadataNode {
  readonly kind = "node";
  readonly records: Records;
  /** Undefined for a node without labels. */
  readonly layout: NodeKind | undefined;

  /** `index` is its `metadataIndex`, or NONE for the location of an instruction, which is a record of the body. */
  constructor(
    readonly view: BitcodeView,
    readonly record: RecordId,
    readonly body: BodyIndex | undefined,
    readonly index: number,
  ) {
    this.records = view.bitcode.records;
    this.layout = index === NONE ? INSTRUCTION_LOCATION : NODE_KINDS[this.code];
  }

  get type(): Type {
    return this.view.types.metadata;
  }

  get name(): string {
    if (this.layout) return this.layout.name;
    if (this.code === MetadataCode.Expression) return "DIExpression";
    return this.code === MetadataCode.ArgumentList ? "DIArgList" : "";
  }

  get isDistinct(): boolean {
    if (!this.layout) return this.code === MetadataCode.DistinctTuple;
    return this.index !== NONE && (this.records.operand(this.record, 0) & 1) === 1;
  }

  labels(): string[] {
    return (this.layout?.fields ?? []).filter((field) => this.read(field) !== undefined).map(({ label }) => label);
  }

  items(): Item[] {
    const { records, record, code, layout } = this;
    if (layout) return layout.fields.map((field) => this.read(field)).filter((item) => item !== undefined);
    if (code === MetadataCode.Expression) return expressionItems(records, record).map(literalItem);
    const bias = code === MetadataCode.ArgumentList ? 0 : 1;
    const items = Array<Item>(records.length(record));
    for (let index = 0; index < items.length; index++) {
      const id = records.operand(record, index) - bias;
      items[index] = id < 0 ? null : this.other(id);
    }
    return items;
  }

  field(label: string): Item | undefined {
    const field = this.layout?.byLabel.get(label);
    return field && this.read(field);
  }

  read({ index, read }: NodeField): Item | undefined {
    const item = read(this, index);
    return typeof item === "string" ? literalItem(item) : item;
  }

  other(id: number): Value {
    return this.view.metadata(id, this.body);
  }

  /** Pushes the metadata in it, so that it pops in the order in which LLVM keeps it. */
  pushOperands(pending: Value[]): void {
    const { records, record, code } = this;
    const length = records.length(record);
    const order = OPERAND_ORDERS[code];
    for (let step = (order?.length ?? length) - 1; step >= 0; step--) {
      const index = order ? order[step] : step;
      const role = index < length ? records.roles[record + Word.Operands + index] : Role.Literal;
      const isPlainId = code === MetadataCode.ArgumentList || (code === MetadataCode.Location && index === 3);
      if (role === Role.LocalMetadata || role === Role.WeakMetadata || role >> 1 === (Role.Id >> 1) + Space.Metadata)
        pending.push(this.other(records.operand(record, index) - (isPlainId ? 0 : 1)));
    }
  }

  private get code(): MetadataCode {
    return this.records.code(this.record);
  }
}
