// Floating-point numbers of every IR type, as their bits. JavaScript's own numbers would round them, and quiet a NaN.

/** The bits of the exponent and of the fraction. Of `ppc_fp128`, a pair of doubles, only the first is taken apart. */
const FORMATS = {
  half: [5n, 10n],
  bfloat: [8n, 7n],
  float: [8n, 23n],
  double: [11n, 52n],
  x86_fp80: [15n, 63n],
  fp128: [15n, 112n],
  ppc_fp128: [11n, 52n],
} as const;

export const FLOAT_BITS = { half: 16, bfloat: 16, float: 32, double: 64, x86_fp80: 80, fp128: 128, ppc_fp128: 128 };

export type FloatKind = keyof typeof FORMATS;

export function isFloatKind(kind: string): kind is FloatKind {
  return Object.hasOwn(FORMATS, kind);
}

/** A finite number is `whole * 2 ** twos`. Infinity and NaN have no `twos`, and their fraction as `whole`. */
export interface FloatParts {
  readonly isNegative: boolean;
  readonly whole: bigint;
  readonly twos?: bigint;
}

/** The bit of the fraction that makes a NaN quiet. */
export function quietBit(kind: FloatKind): bigint {
  return 1n << (FORMATS[kind][1] - 1n);
}

/** Only `x86_fp80` stores the leading 1. */
const exponentShift = (kind: FloatKind): bigint => FORMATS[kind][1] + (kind === "x86_fp80" ? 1n : 0n);

/** The power of two of the smallest number. */
const leastTwos = (kind: FloatKind): bigint => 2n - (1n << (FORMATS[kind][0] - 1n)) - FORMATS[kind][1];

export function floatParts(kind: FloatKind, bits: bigint): FloatParts {
  const [exponentBits, fractionBits] = FORMATS[kind];
  const highest = (1n << exponentBits) - 1n;
  const biased = (bits >> exponentShift(kind)) & highest;
  const isNegative = ((bits >> (exponentShift(kind) + exponentBits)) & 1n) === 1n;
  const fraction = bits & ((1n << fractionBits) - 1n);
  if (biased === highest) return { isNegative, whole: fraction };
  if (biased === 0n) return { isNegative, whole: fraction, twos: leastTwos(kind) };
  return { isNegative, whole: fraction | (1n << fractionBits), twos: leastTwos(kind) + biased - 1n };
}

/** The number nearest to `whole * 2 ** twos * 10 ** tens`, with ties to even. */
export function floatBits(kind: FloatKind, { isNegative, whole, twos }: FloatParts, tens = 0n): bigint {
  const [exponentBits, fractionBits] = FORMATS[kind];
  const infinity = ((1n << exponentBits) - 1n) << fractionBits;
  let bits = twos === undefined ? infinity | whole : 0n;
  if (twos !== undefined && whole > 0n) {
    const [over, under] = tens < 0n ? [whole, 10n ** -tens] : [whole * 10n ** tens, 1n];
    const scaled = (unit: bigint): bigint[] =>
      twos < unit ? [over, under << (unit - twos)] : [over << (twos - unit), under];
    let unit = BigInt(over.toString(2).length - under.toString(2).length) + twos - fractionBits;
    if (scaled(unit)[0] < scaled(unit)[1] << fractionBits) unit--;
    if (unit < leastTwos(kind)) unit = leastTwos(kind);
    const [dividend, divisor] = scaled(unit);
    const quotient = dividend / divisor;
    const roundsUp = 2n * (dividend % divisor) + (quotient & 1n) > divisor;
    // The leading 1, and any carry from rounding, add to the exponent.
    bits = ((unit - leastTwos(kind)) << fractionBits) + quotient + (roundsUp ? 1n : 0n);
    if (bits > infinity) bits = infinity;
  }
  const biased = bits >> fractionBits;
  if (kind === "x86_fp80" && biased > 0n) bits = (biased << 64n) | (1n << 63n) | BigInt.asUintN(63, bits);
  return isNegative ? bits | (1n << (exponentShift(kind) + exponentBits)) : bits;
}
