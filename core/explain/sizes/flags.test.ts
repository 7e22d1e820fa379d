import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SHIPPED } from "../../../e2e/fixtures/shipped/recorded.ts";
import { openFiles, splitOf } from "../../files/open.ts";
import { compressedBytes } from "../../size/compressed.ts";
import { sizesOf } from "../../size/sizes.ts";
import { defaultSettings } from "../../split/tools.ts";
import { plainText } from "../words/sentence.ts";
import { flagsFor } from "./flags.ts";

const splitWith = (path, bytes, changes = {}) =>
  splitOf(openFiles([{ path, bytes }]), { ...defaultSettings(), ...changes });
const example = (name, changes?) => splitWith(name, readFileSync(`public/examples/${name}.bc`), changes);
const offered = (split) => flagsFor(split).map(({ change, ships }) => [plainText(change), ships !== ""]);

test("compression is offered for SYCL alone, and has no figure where machine code ships", () => {
  expect(offered(example("debug-info"))).toEqual([
    ["--offload-compress", true],
    ["Without -g", true],
  ]);
  expect(offered(example("orbits", { device: "intel_gpu_pvc" }))).toEqual([["--offload-compress", false]]);
  expect(offered(example("cuda-counter"))).toEqual([]);
});

test("a compressed library is not told to compress, and its real size is near the rough one", () => {
  const split = splitWith("x.so", SHIPPED["compressed.so"]);
  const { images, stored } = sizesOf(split);
  expect(offered(split)).toEqual([]);
  expect(Math.abs(compressedBytes(images) / stored! - 1)).toBeLessThan(0.2);
});
