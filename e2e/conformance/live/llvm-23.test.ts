// Clang 23 judges what we print, split and link of its own output.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bitcodeFormat } from "../../../core/bitcode/format.ts";
import { printed, withoutComments } from "../../../core/bitcode/print/fixtures/text.ts";
import { link } from "../../../core/link/link.ts";
import { definedKernels } from "../../../core/module/symbols.ts";
import { TOOLS } from "../../../core/split/tools.ts";
import { readCommand } from "../../../core/split/command.ts";
import { textFormat } from "../../../core/text/format.ts";
import { wholePart } from "../../fixtures/bitcode.ts";
import { Random } from "../../fixtures/random.ts";
import { canonical, difference } from "../canonical.ts";
import { CLANG_23, inTemporaryFolder, outputOf } from "../real-tools.ts";
import { throughClang23 } from "./llvm-releases.ts";

const source = (name) => join(import.meta.dirname, name);
const GPU = "--cuda-device-only -nogpuinc -nogpulib";
const HIP = `-xhip ${GPU} --offload-arch=gfx90a --no-gpu-bundle-output`;

function compiled(path, flags) {
  const args = [...flags.split(" "), "-w", "-c", "-emit-llvm", source(path), "-o", "-"];
  return Buffer.from(outputOf(CLANG_23, args), "latin1");
}

function converted(bytes, from, to) {
  return inTemporaryFolder((folder) => {
    writeFileSync(join(folder, `in.${from}`), bytes);
    throughClang23(join(folder, `in.${from}`), join(folder, `out.${to}`));
    return readFileSync(join(folder, `out.${to}`));
  });
}

const textOf = (bytes, extension) => withoutComments(converted(bytes, extension, "ll").toString());
const inBothFormats = (bitcode) => [
  bitcodeFormat.read("in.bc", bitcode),
  textFormat.read("in.ll", converted(bitcode, "bc", "ll")),
];

/** Loading resets the attributes of intrinsics, so the bitcode has been loaded once before. */
function expectPrintedAlike(bytes, extension) {
  const bitcode = converted(bytes, extension, "bc");
  expect(withoutComments(printed(bitcodeFormat.read("in.bc", bitcode)))).toBe(textOf(bitcode, "bc"));
}

describe.each([
  ["print-sources/language.cpp", "-std=c++20 -O2 -g"],
  ["print-sources/kernels.cl", "--target=spir64 -cl-std=CL2.0 -O0 -g"],
  ["print-sources/kernels.cl", "--target=amdgpu9.0a-amd-amdhsa -nogpulib -cl-std=CL2.0 -O2 -ffast-math"],
  ["print-sources/kernels.cu", `${GPU} --offload-arch=sm_70 -O2 -g -fno-discard-value-names`],
  ["print-sources/kernels.cu", `${HIP} -O0`],
  ["../../../core/bitcode/print/fixtures/newest.ll", "--target=amdgpu9.0a-amd-amdhsa -nogpulib -O0"],
])("%s %s", (path, flags) => {
  const bitcode = compiled(path, flags);

  test("prints as clang does", () => expectPrintedAlike(bitcode, "bc"));

  test.each(inBothFormats(bitcode))("is written whole, and split into images that load, from $name", (module) => {
    const { extension } = module.code.format;
    const whole = module.code.format.write({ parts: [wholePart(module)], prunesDebugInfo: false });
    expect(difference(canonical(textOf(bitcode, "bc")), canonical(textOf(whole.bytes, extension)))).toBeUndefined();
    const { images } = TOOLS["llvm-split"].split(module, readCommand("llvm-split --split-by-category=kernel"));
    expect(images).toHaveLength(definedKernels(module).length);
    for (const image of images) expect(textOf(image.write().bytes, extension)).toMatch(/^define .*_kernel /m);
  });
});

test("links load, and are the same from text and from bitcode", () => {
  const inputs = ["first.cpp", "second.cpp"].map((name) => inBothFormats(compiled(`text-sources/${name}`, "-O1")));
  const [fromBitcode, fromText] = [0, 1].map((format) => {
    const linked = link(
      "linked",
      inputs.map((both) => ({ module: both[format] })),
    );
    return canonical(textOf(linked.code.bytes, linked.extension));
  });
  expect(difference(fromBitcode, fromText)).toBeUndefined();
});

test("numbers of every floating-point type print as clang does", () => {
  const random = new Random(1);
  const digits = (count) => Array.from({ length: count }, () => random.between(0, 15).toString(16)).join("");
  const decimal = (scale) => `${random.between(1, 10 ** random.between(1, 7))}.0e${random.between(-scale, scale - 7)}`;
  const numbers = Array.from({ length: 1000 }, () => [
    `half f0x${digits(4)}`,
    `bfloat f0x${digits(4)}`,
    `float f0x${digits(8)}`,
    `double f0x${digits(16)}`,
    `float ${decimal(30)}`,
    `double ${decimal(300)}`,
    `x86_fp80 ${decimal(900)}`,
    `fp128 ${decimal(900)}`,
  ]).flat();
  const globals = numbers.map((number, id) => `@n${id} = global ${number}\n`);
  expectPrintedAlike(`target triple = "spir64"\n${globals.join("")}`, "ll");
});
