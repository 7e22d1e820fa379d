import type { Bitcode, Body } from "../bitcode.ts";
import { BodyCode, MetadataCode } from "../codes.ts";
import { Role, Space } from "../schema.ts";
import { type RecordId, Word } from "../stream/records.ts";
import { expressionText } from "./debug-fields.ts";
import { INSTRUCTION_LOCATION, NODE_KINDS, type NodeKind } from "./debug-nodes.ts";
import type { Locals } from "./locals.ts";
import { commaList, metadataNameText, quoted } from "./spelling.ts";
import type { Values } from "./values.ts";

/** Pushes the ids of the metadata in a node or list, so that they pop in the order in which LLVM keeps them. */
export function pushOperands({ records }: Bitcode, record: RecordId, pending: number[]): void {
  const { words, roles } = records;
  const code: MetadataCode = words[record];
  const length = records.length(record);
  const order = NODE_KINDS[code]?.order;
  for (let step = (order?.length ?? length) - 1; step >= 0; step--) {
    const index = order ? order[step] : step;
    const at = record + Word.Operands + index;
    const role = index < length ? roles[at] : Role.Literal;
    const isPlainId = code === MetadataCode.ArgumentList || (code === MetadataCode.Location && index === 3);
    if (role === Role.LocalMetadata || role === Role.WeakMetadata || role >> 1 === (Role.Id >> 1) + Space.Metadata)
      pending.push(isPlainId ? words[at] : words[at] - 1);
  }
}

/** Whether metadata of this kind has a number and a line of its own, rather than being spelled where it is used. */
function isNumbered(code: MetadataCode): boolean {
  return code === MetadataCode.Tuple || code === MetadataCode.DistinctTuple || NODE_KINDS[code] !== undefined;
}

/** Numbers nodes as they are first mentioned, and spells them. */
export class MetadataText {
  /** The names that the function being printed gives to its values. */
  locals: Locals | undefined;
  private readonly bitcode: Bitcode;
  /** By `metadataIndex`, a node's number plus 1. */
  private readonly numbers: Int32Array;
  /** Equal locations are one node, whether instructions or nodes have them. */
  private readonly locations = new Map<string, number>();
  /** By number. The location of an instruction is the complement of its record. */
  private readonly nodes: RecordId[] = [];
  private readonly bodies: (Body | undefined)[] = [];
  private readonly kinds: string[] = [];
  private readonly pending: number[] = [];

  /** `isDeep`: a mention also numbers all that the node reaches, as the text of a whole module needs. */
  constructor(
    private readonly values: Values,
    private readonly isDeep: boolean,
  ) {
    this.bitcode = values.bitcode;
    this.numbers = new Int32Array(this.bitcode.tables[Space.Metadata].length);
  }

  readonly mention = (id: number, body?: Body): string => {
    const { bitcode } = this;
    const { records } = bitcode;
    const index = bitcode.metadataIndex(id, body);
    if (this.numbers[index]) return `!${this.numbers[index] - 1}`;
    const record = bitcode.metadataRecord(id, body) ?? records.fail(records.blocks[0], "metadata is missing");
    if (record < 0) return `!${quoted(bitcode.stringBytes(record))}`;
    switch (records.code(record) as MetadataCode) {
      case MetadataCode.Value:
        return this.valueText(record, body);
      case MetadataCode.Expression:
        return expressionText(records, record);
      case MetadataCode.ArgumentList: {
        const argument = (at: number): string =>
          this.valueText(bitcode.metadataRecord(records.operand(record, at), body), body);
        return `!DIArgList(${commaList(records.length(record), argument)})`;
      }
      default:
        this.number(id, body);
        return `!${this.numbers[index] - 1}`;
    }
  };

  /** For example `!tbaa !7`. */
  attachment(kind: number, id: number, body?: Body): string {
    const { records, tables } = this.bitcode;
    this.kinds[kind] ??= metadataNameText(records.operands(tables[Space.Kind][kind], 1));
    return `${this.kinds[kind]} ${this.mention(id, body)}`;
  }

  /** The node for a body's `BodyCode.Location` record. */
  location(record: RecordId, body: Body): string {
    const { records } = this.bitcode;
    const scope = records.operand(record, 2) - 1;
    const inlinedAt = records.operand(record, 3) - 1;
    if (scope < 0) records.fail(record, "a location has no scope");
    const number = this.numberLocation(record, 0, scope, body);
    if (inlinedAt >= 0) this.pending.push(inlinedAt);
    this.number(scope, body);
    return `!${number}`;
  }

  /** Numbers a node, if it is one, and whatever is pending. */
  number(root: number, body?: Body): void {
    const { bitcode, numbers, pending } = this;
    const { records } = bitcode;
    for (let id: number | undefined = root; id !== undefined; id = pending.pop()) {
      const index = bitcode.metadataIndex(id, body);
      if (numbers[index] || !isNumbered(bitcode.metadataCode(id, body))) continue;
      const record = bitcode.metadataRecord(id, body);
      const isShared = records.code(record) === MetadataCode.Location && records.operand(record, 0) === 0;
      numbers[index] =
        1 + (isShared ? this.numberLocation(record, 1, records.operand(record, 3), body) : this.add(record, body));
      if (this.isDeep) pushOperands(bitcode, record, pending);
    }
  }

  *definitions(): Iterable<string> {
    for (let number = 0; number < this.nodes.length; number++)
      yield `!${number} = ${this.nodeText(this.nodes[number], this.bodies[number])}\n`;
  }

  private add(node: RecordId, body?: Body): number {
    this.bodies.push(body);
    return this.nodes.push(node) - 1;
  }

  /** The line is the operand `first`. */
  private numberLocation(record: RecordId, first: number, scope: number, body?: Body): number {
    const { bitcode } = this;
    const { records } = bitcode;
    const inlinedAt = bitcode.metadataIndex(records.operand(record, first + 3) - 1, body);
    let key = `${records.operand(record, first)} ${records.operand(record, first + 1)} ${bitcode.metadataIndex(scope, body)} ${inlinedAt}`;
    for (let index = first + 4; index < records.length(record); index++)
      if (records.operand(record, index) || records.upperHalf(record, index))
        key += ` ${index - first}:${records.bigOperand(record, index)}`;
    let number = this.locations.get(key);
    if (number === undefined) {
      number = this.add(records.code(record) === BodyCode.Location ? ~record : record, body);
      this.locations.set(key, number);
    }
    return number;
  }

  private valueText(record: RecordId, body?: Body): string {
    const { values, bitcode } = this;
    const { records } = bitcode;
    if (record < 0 || records.code(record) !== MetadataCode.Value)
      records.fail(body?.block ?? records.blocks[0], "an argument list holds what is no value");
    const value = records.operand(record, 1);
    const local = this.locals?.values[value - bitcode.counts[Space.Value]];
    return `${values.types.byId[records.operand(record, 0)].text} ${local || values.text(value, body)}`;
  }

  private nodeText(record: RecordId, body?: Body): string {
    if (record < 0) return this.fieldsText(INSTRUCTION_LOCATION, ~record, body);
    const { records } = this.bitcode;
    const code: MetadataCode = records.code(record);
    const kind = NODE_KINDS[code];
    if (kind) return (records.operand(record, 0) & 1 ? "distinct " : "") + this.fieldsText(kind, record, body);
    const items = commaList(records.length(record), (index) => {
      const item = records.operand(record, index);
      return item ? this.mention(item - 1, body) : "null";
    });
    return `${code === MetadataCode.DistinctTuple ? "distinct " : ""}!{${items}}`;
  }

  private fieldsText({ name, fields }: NodeKind, record: RecordId, body?: Body): string {
    const { bitcode, values, mention } = this;
    const node = { bitcode, records: bitcode.records, values, record, body, mention };
    let text = "";
    for (const { label, index, spell } of fields) {
      const value = spell(node, index);
      if (value !== undefined) text += `${text && ", "}${label}: ${value}`;
    }
    return `!${name}(${text})`;
  }
}
