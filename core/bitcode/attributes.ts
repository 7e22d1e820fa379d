import { byteOrderKey } from "../module/name-bytes.ts";
import type { Bitcode } from "./bitcode.ts";
import { AttributeTag } from "./codes.ts";
import { Space } from "./schema.ts";
import type { RecordId, Records } from "./stream/records.ts";

/** A group's slot is this, 0 for the result, or a parameter's index plus 1. */
export const FUNCTION_SLOT = 0xffffffff;

/** One entry of an attribute group. */
export interface AttributeEntry {
  readonly tag: AttributeTag;
  /** The text of a string attribute's key, or the number that bitcode gives a built-in one. */
  readonly key: string | number;
  /** Of a string attribute; else empty. */
  readonly value: string;
  readonly group: RecordId;
  /** The index of the operand after a built-in key: its integer, its type, its width, or its count and then width. */
  readonly argument: number;
}

/** The index of the operand after a range of integers that starts at `index`. */
export function afterRange(records: Records, record: RecordId, index: number, width: number): number {
  return width <= 64 ? index + 2 : index + 1 + records.operand(record, index) + records.upperHalf(record, index);
}

export function attributesIn(records: Records, group: RecordId): AttributeEntry[] {
  const length = records.length(group);
  let index = 2;
  const operand = (): number => records.operand(group, index++);
  const text = (): string => {
    const start = index;
    while (operand() !== 0);
    return records.text(group, start, index - 1);
  };

  const attributes: AttributeEntry[] = [];
  while (index < length) {
    const tag: AttributeTag = operand();
    const key = tag === AttributeTag.Key || tag === AttributeTag.KeyAndValue ? text() : operand();
    attributes.push({ tag, key, argument: index, value: tag === AttributeTag.KeyAndValue ? text() : "", group });
    if (tag === AttributeTag.Integer || tag === AttributeTag.Type) index++;
    else if (tag === AttributeTag.Range || tag === AttributeTag.Ranges) {
      let count = tag === AttributeTag.Ranges ? operand() : 1;
      const width = operand();
      for (; count > 0 && index <= length; count--) index = afterRange(records, group, index, width);
    } else if (typeof key === "number" && tag !== AttributeTag.Flag && tag !== AttributeTag.TypeOmitted) {
      records.refuse(group, `an attribute of kind ${tag}`);
    }
  }
  if (index > length) records.fail(group, "an attribute is cut short");
  return attributes;
}

/** The groups of an attribute list, which is given as its id plus 1. */
export function groupsOf({ records, tables }: Bitcode, list: number): RecordId[] {
  const ids = list === 0 ? [] : records.operandList(tables[Space.AttributeList][list - 1]);
  return ids.map((id) => tables[Space.AttributeGroup][id - 1]);
}

/** Reads what a list has for one slot. Many lists have the same groups there, and share one answer. */
export function slotReader<Answer>(
  bitcode: Bitcode,
  read: (entries: AttributeEntry[]) => Answer,
): (list: number, slot: number) => Answer {
  const { records } = bitcode;
  const answers = new Map<string, Answer>();
  return (list, slot) => {
    const groups = groupsOf(bitcode, list).filter((group) => records.operand(group, 1) === slot);
    const key = groups.join();
    if (!answers.has(key)) answers.set(key, read(mergedGroups(records, groups)));
    return answers.get(key)!;
  };
}

/** As in LLVM, the later of equal keys wins, and strings come last, sorted. */
function mergedGroups(records: Records, groups: readonly RecordId[]): AttributeEntry[] {
  const attributes = groups.flatMap((group) => attributesIn(records, group));
  if (groups.length < 2) return attributes;
  const order = ({ key }: AttributeEntry): string => (typeof key === "string" ? `"${byteOrderKey(key)}` : "");
  const merged = new Map(attributes.map((attribute) => [attribute.key, attribute]));
  return [...merged.values()].sort((a, b) => Number(order(a) > order(b)) - Number(order(a) < order(b)));
}
