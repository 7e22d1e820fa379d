import { expect, test } from "vitest";
import { copiesOf, defaultSettings, exactSizes, findingsOf, openFiles, outputFiles, splitOf } from "./index.ts";

const file = (path, text) => ({
  path,
  bytes: new TextEncoder().encode(`target triple = "spir64-unknown-unknown"\n${text}`),
});
const CONVERT = "spir_func i16 @__devicelib_ConvertFToBF16INTEL(ptr %p)";
const source = (name) =>
  file(
    `${name}.ll`,
    `declare ${CONVERT}
define spir_kernel void @${name}(ptr %p) "sycl-module-id"="${name}.cpp" {
  %bits = call ${CONVERT}
  ret void
}`,
  );
const LIBRARIES = ["fallback", "native"].map((kind) =>
  file(`lib/libsycl-${kind}-bfloat16.ll`, `define weak ${CONVERT} { ret i16 0 }`),
);

test.each([
  { given: "alone", files: [], suffixes: ["_0", "_1"], categories: 2 },
  { given: "with its libraries", files: LIBRARIES, suffixes: ["_0", "_1", "_2", "_3"], categories: 4 },
  { given: "separately", files: [], separately: true, suffixes: ["_0", "_3"], categories: 4 },
])("a script can write every image of bfloat16 code that is opened $given", ({ files, separately, ...expected }) => {
  const split = splitOf(openFiles([source("a"), source("b"), ...files], { separately }), defaultSettings());
  expect(split.images.map(({ suffix }) => suffix)).toEqual(expected.suffixes);
  expect(split.categories).toHaveLength(expected.categories);

  const written = split.images.map((image) => image.write().bytes.length);
  const images = outputFiles(split, { table: "x.table" }).filter(({ column }) => column === "Code");
  expect(images.map((image) => Buffer.concat([...image.chunks()]).length)).toEqual(written);
  expect(exactSizes(split).map(({ total }) => total)).toEqual(written);
  expect(Math.max(...copiesOf(split).counts)).toBe(1);
  expect(findingsOf(split)).toEqual([]);
});
