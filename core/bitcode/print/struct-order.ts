// The text defines its structs first, in the order in which a walk over the whole module meets them.

import { NONE, type SymbolId } from "../../module/module.ts";
import { attributesIn } from "../attributes.ts";
import { type Bitcode, type Body, isValueRole } from "../bitcode.ts";
import { AttributeTag, Block, BodyCode, FunctionField, FunctionTypeField, MetadataCode } from "../codes.ts";
import { AliasField, SymbolField, VariableField } from "../codes.ts";
import { isCall, signaturePosition } from "../read/calls.ts";
import { BODIES, Flag, Letter, Role, Space, SYMBOL_LAYOUTS } from "../schema.ts";
import { type RecordId, type Records, Word } from "../stream/records.ts";
import { findAttachments } from "./locals.ts";
import { pushOperands } from "./metadata-text.ts";
import { identifiedStructs } from "./type-text.ts";

const TYPE = Role.Id + 2 * Space.Type;

/** `kinds` is from `symbolsByKind`. */
export function structOrder(bitcode: Bitcode, kinds: readonly (readonly SymbolId[])[]): number[] {
  const { records } = bitcode;
  const structs = identifiedStructs(bitcode);
  if (structs.length < 2) return structs;
  const walk = new Walk(bitcode);
  const [variables, aliases, ifuncs, functions] = kinds;
  const visit = (symbols: readonly SymbolId[], rest: (record: RecordId, symbol: SymbolId) => void): void => {
    for (const symbol of symbols) {
      if (walk.structs.length === structs.length) return;
      walk.type(records.operand(bitcode.valueRecord(symbol), SymbolField.Type));
      rest(bitcode.valueRecord(symbol), symbol);
    }
  };
  visit(variables, (record) => walk.value(records.operand(record, VariableField.Initializer) - 1));
  visit([...aliases, ...ifuncs], (record) => walk.value(records.operand(record, AliasField.Target)));
  visit(functions, (record, symbol) => {
    walk.attributes(records.operand(record, SYMBOL_LAYOUTS[records.code(record)].attributes!));
    for (const field of [FunctionField.Personality, FunctionField.Prefix, FunctionField.Prologue])
      walk.value(records.operand(record, field) - 1);
    const body = bitcode.bodies[symbol];
    if (body) walk.body(body);
  });
  if (walk.structs.length < structs.length)
    for (const list of bitcode.namedMetadata.values()) for (const node of records.operands(list)) walk.metadata(node);
  // LLVM's walk misses the attachments of symbols, and then prints a text that it cannot read.
  for (const struct of structs) walk.type(struct);
  return walk.structs;
}

class Walk {
  readonly structs: number[] = [];
  private readonly records: Records;
  /** By `Space`, and the index in its table. */
  private readonly seen: Uint8Array[];

  constructor(private readonly bitcode: Bitcode) {
    this.records = bitcode.records;
    this.seen = bitcode.tables.map((table) => new Uint8Array(table.length));
  }

  private isNew(space: Space, index: number): boolean {
    if (this.seen[space][index] !== 0) return false;
    this.seen[space][index] = 1;
    return true;
  }

  type(root: number): void {
    if (!this.isNew(Space.Type, root)) return;
    const { bitcode, records } = this;
    const pending = [root];
    for (let type = pending.pop(); type !== undefined; type = pending.pop()) {
      if (bitcode.isIdentifiedStruct(type)) this.structs.push(type);
      const record = bitcode.typeRecord(type);
      for (let at = records.next(record) - 1; at >= record + Word.Operands; at--)
        if (records.roles[at] === TYPE && this.isNew(Space.Type, records.words[at])) pending.push(records.words[at]);
    }
  }

  /** Only constants count. */
  value(root: number, body?: Body): void {
    const { bitcode, records } = this;
    let pending: number[] | undefined;
    for (let value: number | undefined = root; value !== undefined; value = pending?.pop()) {
      const index = bitcode.valueIndex(value, body);
      if (index < bitcode.symbolCount || !this.isNew(Space.Value, index)) continue;
      this.type(bitcode.constantTypes[index]);
      const record = bitcode.tables[Space.Value][index];
      if (!(records.roles[record] & Flag.Composite)) continue;
      const first = record + Word.Operands;
      if (records.roles[first] === TYPE && records.length(record) > 3) this.type(records.words[first]);
      for (let at = records.next(record) - 1; at >= first; at--)
        if (isValueRole(records.roles[at])) (pending ??= []).push(records.words[at]);
    }
  }

  metadata(root: number, body?: Body): void {
    const { bitcode, records } = this;
    let pending: number[] | undefined;
    for (let id: number | undefined = root; id !== undefined; id = pending?.pop()) {
      if (!this.isNew(Space.Metadata, bitcode.metadataIndex(id, body))) continue;
      const record = bitcode.metadataRecord(id, body);
      if (record < 0) continue;
      if (records.code(record) === MetadataCode.Value) this.value(records.operand(record, 1), body);
      else pushOperands(bitcode, record, (pending ??= []));
    }
  }

  /** `list` is its id plus 1. */
  attributes(list: number): void {
    const { records, tables } = this.bitcode;
    if (!this.isNew(Space.AttributeList, list - 1)) return;
    for (const id of records.operands(tables[Space.AttributeList][list - 1])) {
      if (!this.isNew(Space.AttributeGroup, id - 1)) continue;
      for (const { tag, group, argument } of attributesIn(records, tables[Space.AttributeGroup][id - 1]))
        if (tag === AttributeTag.Type) this.type(records.operand(group, argument));
    }
  }

  body(body: Body): void {
    const { records } = this;
    const { words, roles } = records;
    const contents = records.contents(body.block);
    const attachments = new Map<number, RecordId>();
    for (const block of contents)
      if (records.isBlock(block, Block.Attachments)) findAttachments(records, block, attachments);
    let next = body.firstResult;
    let place = 0;
    for (const record of contents) {
      const code: BodyCode = words[record];
      if (isCall(code)) this.call(record, next, body);
      else if (roles[record] & Flag.Instruction || code === BodyCode.Bundle) this.instruction(record, next, body);
      else if (code === BodyCode.ShortDebugValue) this.value(next - (records.operand(record, 3) | 0), body);
      else if (roles[record] & Flag.Debug && code >= BodyCode.DebugValue && records.length(record) > 3)
        this.metadata(records.operand(record, 3), body);
      if (roles[record] & Flag.Yields) next++;
      const attached = roles[record] & Flag.Instruction ? attachments.get(place++) : undefined;
      for (let index = 2; attached !== undefined && index < records.length(attached); index += 2)
        this.metadata(records.operand(attached, index), body);
    }
  }

  /** The result, the arguments, the callee, the attributes. */
  private call(call: RecordId, next: number, body: Body): void {
    const { records, bitcode } = this;
    const { words, roles } = records;
    const signature = signaturePosition(records, call);
    this.type(records.operand(bitcode.typeRecord(words[signature]), FunctionTypeField.Result));
    for (let at = signature + 2, end = records.next(call); at < end; at++) {
      if (roles[at] === Role.RelativeMetadata) this.metadata(next - words[at], body);
      else if (roles[at] !== TYPE) this.value(next - words[at], body);
    }
    this.value(next - words[signature + 1], body);
    this.attributes(records.operand(call, 0));
  }

  /** The result, the operands, and last the type that a GEP indexes. */
  private instruction(record: RecordId, next: number, body: Body): void {
    const { words, roles } = this.records;
    const code: BodyCode = words[record];
    const pattern = BODIES[code]!;
    const first = record + Word.Operands;
    const end = this.records.next(record);
    if (roles[record] & Flag.Yields && code !== BodyCode.Gep)
      for (let at = first; at < end; at++) if (roles[at] === TYPE) this.type(words[at]);
    // The record of a store has its pointer first.
    if (code === BodyCode.Store && words[first] > 0) this.value(next - words[first + 1], body);
    for (let at = first, index = 0, repeat = NONE; at < end; at++) {
      if (index === pattern.length) index = repeat;
      if (index === NONE) break;
      if (pattern[index] === Letter.Repeat) repeat = ++index;
      const letter: Letter = pattern[index++];
      const isTyped = letter === Letter.TypedRelative || letter === Letter.BundleOperand;
      if (isTyped && words[at] <= 0) at++;
      else if (isTyped || letter === Letter.Relative) this.value(next - words[at], body);
      else if (letter === Letter.Incoming && at + 1 < end && !(words[at] & 1))
        this.value(next - (words[at] >>> 1), body);
    }
    if (code === BodyCode.Gep) this.type(this.records.operand(record, 1));
  }
}
