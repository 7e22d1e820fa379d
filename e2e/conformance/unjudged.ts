/** The recipe for IGC passes symbols by name, needs a kernel, and has its own way with aliases and block addresses. */
const BEYOND_IGC_RECIPE = [
  "post-link-aliases",
  "post-link-declarations",
  "post-link-internalize",
  "post-link-no-entry-points",
  "splitters-alias-comdat",
  "splitters-amdgpu-alias-call",
  "splitters-amdgpu-aliases",
  "splitters-amdgpu-no-definitions",
  "splitters-no-kernels",
  "syntax-hidden-references",
  "syntax-numbered-globals",
  ...[4, 5, 100, 103, 105, 106, 108, 111].map((seed) => `random-${seed}`),
];

const TOO_NEW_FOR_2022 = ["splitters-metadata-constants", "syntax-metadata-and-attributes"];
const CRASHES_2022 = ["post-link-used-lists", "syntax-hidden-references"];

/** The titles of the trials that no real tool can judge. Any other trial without an answer fails. */
export const UNJUDGED: ReadonlySet<string> = new Set([
  ...BEYOND_IGC_RECIPE.map((name) => `${name}.ll: igc`),
  ...[...TOO_NEW_FOR_2022, ...CRASHES_2022].map((name) => `${name}.ll: post-link-2022 -split=kernel -symbols`),
]);
