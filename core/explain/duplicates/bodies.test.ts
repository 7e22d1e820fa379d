import { expect, test, vi } from "vitest";
import { textFile } from "../../../e2e/fixtures/files/recorded.ts";
import { openFiles, splitOf } from "../../files/open.ts";
import { fingerprintOf } from "../../module/fingerprint/fingerprint.ts";
import { sizesOf } from "../../size/sizes.ts";
import { defaultSettings } from "../../split/tools.ts";
import { duplicatesOf } from "./duplicates.ts";

vi.mock("../../module/fingerprint/fingerprint.ts", { spy: true });

test("where every image holds every variable, a fingerprint and a size are made for each symbol, not for each copy", () => {
  const count = 100;
  const sources = Array.from({ length: count }, (_, i) => [
    `@g${i} = addrspace(1) global i32 0`,
    `define spir_kernel void @k${i}() "sycl-module-id"="${i}.cpp" {\nstore i32 1, ptr addrspace(1) @g${i}\nret void\n}`,
  ]);
  const text = ['target triple = "spir64"', ...sources.flat()].join("\n");
  const split = splitOf(openFiles([textFile("a.ll", text)]), defaultSettings());

  expect(duplicatesOf(split).rows.map(({ copies }) => copies)).toEqual(Array(count).fill(count));
  expect(fingerprintOf).toHaveBeenCalledTimes(2 * count);
  expect(new Set(sizesOf(split).images.flatMap(({ definitions }) => definitions)).size).toBe(2 * count);
});
