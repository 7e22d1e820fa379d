import { floatBits, type FloatKind, floatParts, quietBit } from "../../module/floats.ts";

const hex = (bits: bigint | number, digits: number): string => bits.toString(16).toUpperCase().padStart(digits, "0");

const DIGITS = { half: 4, bfloat: 4, float: 8, double: 16, x86_fp80: 20, fp128: 32, ppc_fp128: 32 };
const LETTERS = { half: "H", bfloat: "R", x86_fp80: "K", fp128: "L", ppc_fp128: "M" };

/** As that release of LLVM spells the number. */
export function floatText(kind: FloatKind, bits: bigint, version: number): string {
  if (version >= 23) return wordText(kind, bits) ?? decimalText(kind, bits) ?? `f0x${hex(bits, DIGITS[kind])}`;
  if (kind === "double") return decimalText(kind, bits) ?? `0x${hex(bits, 1)}`;
  if (kind === "float") {
    const parts = floatParts(kind, bits);
    const widened = parts.twos === undefined ? { ...parts, whole: parts.whole << 29n } : parts;
    return floatText("double", floatBits("double", widened), version);
  }
  const digits = hex(bits, DIGITS[kind]);
  return `0x${LETTERS[kind]}${digits.length === 32 ? digits.slice(16) + digits.slice(0, 16) : digits}`;
}

/** Of infinity and NaN. */
function wordText(kind: FloatKind, bits: bigint): string | undefined {
  const parts = floatParts(kind, bits);
  if (parts.twos !== undefined || floatBits(kind, parts) !== bits) return undefined;
  const payload = parts.whole & ~quietBit(kind);
  const nan = payload === 0n ? "qnan" : `${payload === parts.whole ? "s" : ""}nan(0x${hex(payload, 1)})`;
  return (parts.isNegative ? "-" : "+") + (parts.whole === 0n ? "inf" : nan);
}

/**
 * Six digits, if they give the number back. LLVM cuts the exact digits down to about 20 bits before it rounds. Where
 * that leaves no digit to round by, as for 1e-6, it gets 9.99999e-7, and so falls back on hexadecimal.
 */
function decimalText(kind: FloatKind, bits: bigint): string | undefined {
  const parts = floatParts(kind, bits);
  if (parts.twos === undefined || floatBits(kind, parts) !== bits) return undefined;
  const sign = parts.isNegative ? "-" : "";
  if (parts.whole === 0n) return `${sign}0.000000e+00`;
  const zeros = BigInt((parts.whole & -parts.whole).toString(2).length - 1);
  const twos = parts.twos + zeros;
  const exact = twos < 0n ? (parts.whole >> zeros) * 5n ** -twos : (parts.whole >> zeros) << twos;
  const cut = Math.max(0, Math.floor(((exact.toString(2).length - 20) * 59) / 196));
  const [digits, scale] = Number(exact / 10n ** BigInt(cut))
    .toExponential(5)
    .split("e");
  const exponent = Number(scale) + cut + Math.min(Number(twos), 0);
  const read = { ...parts, whole: BigInt(digits.replace(".", "")), twos: 0n };
  const precise = kind === "ppc_fp128" ? "fp128" : kind;
  if (floatBits(precise, read, BigInt(exponent - 5)) !== floatBits(precise, parts)) return undefined;
  return `${sign}${digits}0e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}
