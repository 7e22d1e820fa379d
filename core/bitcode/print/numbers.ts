import { afterRange } from "../attributes.ts";
import { TypeCode } from "../codes.ts";
import type { RecordId, Records } from "../stream/records.ts";

const MAX_WIDTH = 1 << 23;

export function checkedWidth(records: Records, record: RecordId, width: number): number {
  return width > 0 && width <= MAX_WIDTH ? width : records.fail(record, `an integer has ${width} bits`);
}

export function unsignedText(records: Records, record: RecordId, index: number): string {
  return `${records.upperHalf(record, index) ? records.bigOperand(record, index) : records.operand(record, index)}`;
}

const hex = (bits: bigint | number, digits: number): string => bits.toString(16).toUpperCase().padStart(digits, "0");

/** An integer stored as 64-bit words, the lowest first, each doubled with its sign in bit 0. */
export function signedInteger(records: Records, record: RecordId, from: number, to: number, width: number): bigint {
  let digits = "0x0";
  for (let index = Math.min(to, records.length(record)) - 1; index >= from; index--) {
    const word = records.bigOperand(record, index);
    // "Minus zero" stands for the lowest number.
    digits += hex(word === 1n ? 1n << 63n : BigInt.asUintN(64, word & 1n ? -(word >> 1n) : word >> 1n), 16);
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

/** `first` and `second` are the operands that hold the bits. Undefined if the type is no floating-point type. */
export function floatText(type: TypeCode, first: bigint, second = 0n): string | undefined {
  switch (type) {
    case TypeCode.Half:
      return `0xH${hex(first, 4)}`;
    case TypeCode.Bfloat:
      return `0xR${hex(first, 4)}`;
    case TypeCode.Float:
      return doubleText(widen(Number(first & 0xffffffffn)));
    case TypeCode.Double:
      return doubleText(first);
    case TypeCode.X86Fp80:
      return `0xK${hex(first, 16)}${hex(second, 4)}`;
    case TypeCode.Fp128:
      return `0xL${hex(first, 16)}${hex(second, 16)}`;
    case TypeCode.PpcFp128:
      return `0xM${hex(first, 16)}${hex(second, 16)}`;
    default:
      return undefined;
  }
}

const view = new DataView(new ArrayBuffer(8));

/** The bits of a float as those of a double. The processor would change a signalling NaN. */
function widen(bits: number): bigint {
  view.setUint32(0, bits);
  const value = view.getFloat32(0);
  if (Number.isNaN(value)) return (BigInt((bits >>> 20) | 0x7ff) << 52n) | (BigInt(bits & 0x7fffff) << 29n);
  view.setFloat64(0, value);
  return view.getBigUint64(0);
}

/** Decimal if six digits give the number back, else hexadecimal. */
function doubleText(bits: bigint): string {
  view.setBigUint64(0, bits);
  const value = view.getFloat64(0);
  const sign = bits >> 63n ? "-" : "";
  if (value === 0) return `${sign}0.000000e+00`;
  if (Number.isFinite(value) && Number(value.toExponential(5)) === value) {
    const decimal = sign + sixDigits(bits);
    if (Number(decimal) === value) return decimal;
  }
  return `0x${hex(bits, 1)}`;
}

/**
 * LLVM cuts the exact decimal digits down to about 20 bits before it rounds. Where that leaves no digit to round by,
 * as for 1e-6, it gets 9.99999e-7, and so falls back on hexadecimal.
 */
function sixDigits(bits: bigint): string {
  const biased = Number((bits >> 52n) & 0x7ffn);
  let whole = BigInt.asUintN(52, bits) | (biased ? 1n << 52n : 0n);
  const zeros = (whole & -whole).toString(2).length - 1;
  const twos = Math.max(biased, 1) - 1075 + zeros;
  whole >>= BigInt(zeros);
  whole = twos < 0 ? whole * 5n ** BigInt(-twos) : whole << BigInt(twos);
  const cut = Math.max(0, Math.floor(((whole.toString(2).length - 20) * 59) / 196));
  const [digits, scale] = Number(whole / 10n ** BigInt(cut))
    .toExponential(5)
    .split("e");
  const exponent = Number(scale) + cut + Math.min(twos, 0);
  return `${digits}0e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}
