import { afterRange } from "../attributes.ts";
import type { RecordId, Records } from "../stream/records.ts";

const MAX_WIDTH = 1 << 23;

export function checkedWidth(records: Records, record: RecordId, width: number): number {
  return width > 0 && width <= MAX_WIDTH ? width : records.fail(record, `an integer has ${width} bits`);
}

export function unsignedText(records: Records, record: RecordId, index: number): string {
  return `${records.upperHalf(record, index) ? records.bigOperand(record, index) : records.operand(record, index)}`;
}

/** An integer stored as 64-bit words, the lowest first, each doubled with its sign in bit 0. */
export function signedInteger(records: Records, record: RecordId, from: number, to: number, width: number): bigint {
  const first = records.operand(record, from);
  if (to === from + 1 && width >= 32 && first !== 1 && records.upperHalf(record, from) === 0)
    return BigInt(first & 1 ? -(first >>> 1) : first >>> 1);
  let digits = "0x0";
  for (let index = Math.min(to, records.length(record)) - 1; index >= from; index--) {
    const word = records.bigOperand(record, index);
    // "Minus zero" stands for the lowest number.
    digits += (word === 1n ? 1n << 63n : BigInt.asUintN(64, word & 1n ? -(word >> 1n) : word >> 1n))
      .toString(16)
      .padStart(16, "0");
  }
  return BigInt.asIntN(checkedWidth(records, record, width), BigInt(digits));
}

/** The bounds of the range that starts at an operand, as `0, 8`. */
export function rangeText(records: Records, record: RecordId, index: number, width: number): string {
  const lower = width <= 64 ? index : index + 1;
  const upper = lower + (width <= 64 ? 1 : records.operand(record, index));
  const end = afterRange(records, record, index, width);
  return `${signedInteger(records, record, lower, upper, width)}, ${signedInteger(records, record, upper, end, width)}`;
}
