import { wordsOf } from "../../module/spelling.ts";

import * as imf from "./intel-math-names.ts";

const inFloat = (names: string[]): string[] => names.map((name) => `${name}f`);

const MATH =
  wordsOf(`acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp2 expm1 fdim fma fmod frexp hypot
  ilogb ldexp lgamma log log10 log1p log2 logb modf nextafter pow remainder remquo scalbn sin sinh sqrt tan tanh tgamma`);
const COMPLEX =
  wordsOf(`cabs cacos cacosh carg casin casinh catan catanh ccos ccosh cexp cimag clog cpolar cpow cproj creal
  csin csinh csqrt ctan ctanh`);

const STANDARD = [
  wordsOf("assert_fail assert_read"),
  [...inFloat(MATH), ...wordsOf("abs labs llabs div ldiv lldiv")],
  MATH,
  [...inFloat(COMPLEX), "__divsc3", "__mulsc3"],
  [...COMPLEX, "__divdc3", "__muldc3"],
  wordsOf("memcmp memcpy memset"),
];

const intelMath = (...lists: string[]): string[] => lists.flatMap(wordsOf).map((name) => `imf_${name}`);

/** The fallback libraries that the SYCL runtime can add to an image, in the order of their bits. */
const LIBRARIES = {
  2022: [...STANDARD, intelMath(imf.SINGLE_OF_2022), intelMath(imf.DOUBLE_OF_2022)],
  2025: [
    ...STANDARD,
    intelMath(imf.SINGLE_OF_2022, imf.SINGLE_ADDED_SINCE),
    intelMath(imf.DOUBLE_OF_2022, imf.DOUBLE_ADDED_SINCE),
    intelMath(imf.BFLOAT16),
  ],
};

export type Release = keyof typeof LIBRARIES;

/** Tells which bit of `DeviceLibReqMask` a declaration of a function sets, if any. */
export function libraryBits(release: Release): (name: string) => number | undefined {
  const patterns = LIBRARIES[release].map((names) => new RegExp(`^__devicelib_(?:${names.join("|")})$`));
  return (name) => {
    const library = name.startsWith("__devicelib_") ? patterns.findIndex((pattern) => pattern.test(name)) : -1;
    return library < 0 ? undefined : 1 << library;
  };
}

/** Images import these from a library image of their own. */
export function isBfloat16Conversion(name: string): boolean {
  return /^__devicelib_Convert(?:FToBF16|BF16ToF)INTEL(?:Vec(?:[12348]|16))?$/.test(name);
}
