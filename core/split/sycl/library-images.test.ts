import { describe, expect, test } from "vitest";
import { findingsOf } from "../../explain/findings/findings.ts";
import { readImage } from "../../files/inputs/content.ts";
import { openFiles, splitOf } from "../../files/open.ts";
import { outputFiles, outputFilesForDevices } from "../../files/outputs.ts";
import { sizesOf } from "../../size/sizes.ts";
import { readCommand } from "../command.ts";
import { defaultSettings } from "../tools.ts";

const file = (path, text, triple = "spir64") => ({
  path,
  bytes: new TextEncoder().encode(`target triple = "${triple}-unknown-unknown"\n${text}`),
});
const PROGRAM = `declare spir_func i16 @__devicelib_ConvertFToBF16INTEL(ptr)
define spir_kernel void @narrow(ptr %p) "sycl-module-id"="a.cpp" !sycl_used_aspects !{!{!"fp64", i32 6}} {
  %bits = call spir_func i16 @__devicelib_ConvertFToBF16INTEL(ptr %p)
  ret void
}`;
const LIBRARIES = ["fallback", "native"].map((kind) =>
  file(
    `lib/libsycl-${kind}-bfloat16.ll`,
    "define weak spir_func i16 @__devicelib_ConvertFToBF16INTEL(ptr %p) { ret i16 0 }",
  ),
);
const split = (files, settings = defaultSettings()) => splitOf(openFiles(files), settings);
const kindsIn = ({ images }) => images.map(({ file }) => file?.bfloat16Library);
const contents = (files) =>
  Object.fromEntries(files.map((each) => [each.path, Buffer.concat([...each.chunks()]).toString()]));

test("absent libraries count in sizes, as llvm-spirv translates them, and are in no table or finding", () => {
  const own = split([file("a.ll", PROGRAM)]);
  expect(kindsIn(own)).toEqual([undefined, "fallback", "native"]);
  const { images, total } = sizesOf(own);
  expect(images.slice(1).map((image) => image.total)).toEqual([7348, 3976]);
  expect(total).toBe(images[0].total + 7348 + 3976);
  expect(contents(outputFiles(own, { table: "x.table" }))["x.table"]).toBe(
    "[Code|Properties|Symbols]\nx_0.ll|x_0.prop|x_0.sym\n",
  );
  expect(findingsOf(own)).toEqual([]);
});

test("given libraries are images under the next two numbers, and are not linked in", () => {
  const own = split([file("a.ll", PROGRAM), ...LIBRARIES]);
  const files = contents(outputFiles(own, { table: "x.table" }));
  expect(files["x_0.prop"]).toContain("[SYCL/imported symbols]\n__devicelib_ConvertFToBF16INTEL=1|1\n");
  expect([files["x_1.prop"], files["x_2.prop"]]).toEqual(
    [0, 1].map(
      (kind) =>
        `[SYCL/exported symbols]\n__devicelib_ConvertFToBF16INTEL=1|1\n[SYCL/devicelib metadata]\nbfloat16=1|${kind}\n`,
    ),
  );
  expect(files["x_2.sym"]).toBe("");
  expect(readImage(own.module, own.images[2]).namedMetadata["sycl-esimd-split-status"]).toEqual([
    [{ width: 8, value: 2 }],
  ]);
});

describe("there are none", () => {
  test.each([
    ["ahead of time", [file("a.ll", PROGRAM, "spir64_gen")], undefined],
    ["without -device-lib-dir", [file("a.ll", PROGRAM)], readCommand("sycl-post-link -split=auto")],
    ["if no image converts", [file("a.ll", PROGRAM.replace(/ *%bits.*/, ""))], undefined],
    ["under another tool", [file("a.ll", PROGRAM)], defaultSettings("llvm-split")],
  ])("%s", (_, files, settings) => expect(kindsIn(split(files, settings))).toEqual([undefined]));
});

test("tables for devices share code that none of them may list, and have properties of their own", () => {
  const settings = readCommand("sycl-post-link -split=auto -properties --device-lib-dir=lib");
  const splitFor = (device) => split([file("a.ll", PROGRAM), ...LIBRARIES], { ...settings, device });
  const files = contents(outputFilesForDevices(splitFor, [{ device: "intel_gpu_dg1", table: "x.table" }]));
  expect(Object.keys(files).filter((path) => path.startsWith("x_0"))).toEqual(["x_0.ll"]);
  expect(files["x.table"]).toMatch(
    /^\[Code\|Properties\]\nx_1\.\w+\|x_intel_gpu_dg1_1\.prop\nx_2\.\w+\|x_intel_gpu_dg1_2\.prop\n$/,
  );
  expect(files["x_intel_gpu_dg1_2.prop"]).toMatch(/bfloat16=1\|1\n\[SYCL\/device requirements\]\ncompile_target=2\|/);
});
