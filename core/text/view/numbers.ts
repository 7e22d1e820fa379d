import { floatBits, type FloatKind, floatParts, quietBit } from "../../module/floats.ts";

/** Undefined for what is no integer. */
export function integerOf(text: string): bigint | undefined {
  if (text === "true" || text === "false") return BigInt(text === "true");
  if (/^-?\d+$/.test(text)) return BigInt(text);
  if (!/^[us]0x[\da-f]+$/i.test(text)) return undefined;
  const value = BigInt(text.slice(1));
  return text[0] === "u" ? value : BigInt.asIntN(value.toString(2).length, value);
}

/** Far past the exponents of any type. */
const bounded = (exponent: number): bigint => BigInt(Math.max(-50_000, Math.min(50_000, exponent)));

/** The bits of a number in any of LLVM's spellings. Undefined for what is none. */
export function floatOf(kind: FloatKind, text: string): bigint | undefined {
  const [, prefix, digits] = /^(f0x|0x[HRKLM]?)([\da-f]+)$/i.exec(text) ?? [];
  if (prefix === "0xL" || prefix === "0xM") return BigInt(`0x${digits.slice(16)}${digits.slice(0, 16)}`);
  if (prefix && prefix !== "0x") return BigInt(`0x${digits}`);
  if (prefix) {
    // These are the bits of a double, whatever the type.
    const parts = floatParts("double", BigInt(text));
    const fraction = (parts.whole * quietBit(kind)) / quietBit("double");
    return floatBits(kind, parts.twos === undefined ? { ...parts, whole: fraction } : parts);
  }
  const isNegative = text.startsWith("-");
  const [, word, payload = "0"] = /^[-+](inf|[qs]?nan)(?:\((0x[\da-fA-F]+|\d+)\))?$/.exec(text) ?? [];
  if (word)
    return floatBits(kind, { isNegative, whole: BigInt(payload) | (/^q?nan/.test(word) ? quietBit(kind) : 0n) });
  const [, whole, fraction = "", exponent = "0"] =
    /^[-+]?(0x[\da-f]+)\.?([\da-f]*)p([-+]?\d+)$/i.exec(text) ??
    /^[-+]?(\d+)\.?(\d*)(?:e([-+]?\d+))?$/i.exec(text) ??
    [];
  if (whole === undefined) return undefined;
  const parts = { isNegative, whole: BigInt(whole + fraction), twos: 0n };
  if (/^0x/i.test(whole)) return floatBits(kind, { ...parts, twos: bounded(Number(exponent) - 4 * fraction.length) });
  return floatBits(kind, parts, bounded(Number(exponent) - fraction.length));
}
