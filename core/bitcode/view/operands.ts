import { byWord, numbered } from "../../module/spelling.ts";
import { FLAGS, FLOAT_OPERATORS, INTEGER_OPERATORS } from "../../module/view/operations.ts";
import { scalarOf, type Type } from "../../module/view/types.ts";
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

// The operators and flags that instructions and constant expressions share.

export const PREDICATES = numbered({
  0: "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true",
  32: "eq ne ugt uge ult ule sgt sge slt sle",
});

export const ATOMIC_OPERATORS = numbered({
  0: `xchg add sub and nand or xor max min umax umin fadd fsub fmax fmin uinc_wrap udec_wrap usub_cond usub_sat
    fmaximum fminimum fmaximumnum fminimumnum`,
});

export const compareOpcode = (predicate: number): string => (predicate < 32 ? "fcmp" : "icmp");

export function binaryOpcode(operator: number, type: Type): string | undefined {
  return (scalarOf(type).kind === "integer" ? INTEGER_OPERATORS : FLOAT_OPERATORS).get(operator);
}

/** By opcode, what each stored bit stands for. The other opcodes store fast-math flags. */
const STORED_FLAGS = byWord<readonly number[]>({
  "add sub mul shl trunc": [FLAGS.nuw, FLAGS.nsw],
  "udiv sdiv lshr ashr": [FLAGS.exact],
  or: [FLAGS.disjoint],
  zext: [FLAGS.nneg],
  uitofp: [FLAGS.nneg, 0, 2, 4, 8, 16, 32, 64, 128],
  icmp: [FLAGS.samesign],
  getelementptr: [FLAGS.inbounds, FLAGS.nusw, FLAGS.nuw],
});

export function flagsOf(opcode: string, stored: number): number {
  const meanings = stored === 0 ? undefined : STORED_FLAGS.get(opcode);
  if (!meanings) return stored & FLAGS.fast;
  let flags = 0;
  for (let bit = 0; bit < meanings.length; bit++) if ((stored >> bit) & 1) flags |= meanings[bit];
  return flags;
}
