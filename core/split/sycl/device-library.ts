const words = (text: string): string[] => text.split(/\s+/);
const inFloat = (names: string[]): string[] => names.map((name) => `${name}f`);

const MATH =
  words(`acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp2 expm1 fdim fma fmod frexp hypot
  ilogb ldexp lgamma log log10 log1p log2 logb modf nextafter pow remainder remquo scalbn sin sinh sqrt tan tanh tgamma`);
const COMPLEX =
  words(`cabs cacos cacosh carg casin casinh catan catanh ccos ccosh cexp cimag clog cpolar cpow cproj creal
  csin csinh csqrt ctan ctanh`);

/** The fallback libraries that the SYCL runtime can add to an image, in the order of their bits. */
const LIBRARIES: readonly string[][] = [
  words("assert_fail assert_read"),
  [...inFloat(MATH), ...words("abs labs llabs div ldiv lldiv")],
  MATH,
  [...inFloat(COMPLEX), "__divsc3", "__mulsc3"],
  [...COMPLEX, "__divdc3", "__muldc3"],
  words("memcmp memcpy memset"),
];

const BITS = new Map(LIBRARIES.flatMap((names, library) => names.map((name) => [`__devicelib_${name}`, 1 << library])));

/** The bit of `DeviceLibReqMask` that a declaration of this function sets, or 0. */
export function libraryBit(name: string): number {
  return (name.startsWith("__devicelib_") && BITS.get(name)) || 0;
}

/** Images import these from a library image of their own. */
export function isBfloat16Conversion(name: string): boolean {
  return /^__devicelib_Convert(?:FToBF16|BF16ToF)INTEL(?:Vec(?:[12348]|16))?$/.test(name);
}
