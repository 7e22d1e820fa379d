// The view of a module is the same whether it comes as bitcode or as the text that its own LLVM makes of that.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bitcodeFormat } from "../../../core/bitcode/format.ts";
import { symbolView } from "../../../core/module/code.ts";
import { textFormat } from "../../../core/text/format.ts";
import { Random } from "../../fixtures/random.ts";
import { randomModule } from "../../fixtures/random-module.ts";
import { expectSameView } from "../../fixtures/views.ts";
import { inTemporaryFolder, outputOf } from "../real-tools.ts";
import { throughClang23, toolOf } from "./llvm-releases.ts";

const source = (name) => join(import.meta.dirname, name);
const read = (path) => (path.endsWith(".bc") ? bitcodeFormat : textFormat).read(path, readFileSync(path));

function convert(release, input, output) {
  if (release === 23) throughClang23(input, output);
  else outputOf(toolOf(release, output.endsWith(".bc") ? "llvm-as" : "llvm-dis"), [input, "-o", output]);
  return output;
}

/** Loading resets the attributes of intrinsics, so both have been loaded once before. */
function expectOneView(release, makeText) {
  inTemporaryFolder((folder) => {
    const bitcode = convert(release, makeText(join(folder, "in.ll")), join(folder, "out.bc"));
    expectSameView(read(convert(release, bitcode, join(folder, "out.ll"))), read(bitcode));
  });
}

const saved = (text) => (path) => (writeFileSync(path, text), path);

const GPU = "--cuda-device-only -nogpuinc -nogpulib";

describe.each([14, 16, 19, 22, 23])("clang %i", (release) => {
  test.each([
    ["language.cpp", "-std=c++20 -O2 -g"],
    ["kernels.cl", "--target=spir64 -cl-std=CL2.0 -O0 -g"],
    ["kernels.cu", `${GPU} --offload-arch=sm_70 -O2 -g -ffast-math -fno-discard-value-names`],
    ["kernels.cu", `-xhip ${GPU} --offload-arch=gfx90a --no-gpu-bundle-output -O1`],
  ])("%s %s", (name, flags) =>
    expectOneView(release, (path) => {
      outputOf(toolOf(release, "clang"), [
        ...flags.split(" "),
        "-w",
        "-S",
        "-emit-llvm",
        source(`print-sources/${name}`),
        "-o",
        path,
      ]);
      return path;
    }),
  );
});

test.each(readdirSync("public/examples").filter((name) => name.endsWith(".bc")))("oneAPI's %s", (name) =>
  expectOneView(22, (path) => convert(22, join("public/examples", name), path)),
);

test("rare syntax", () => expectOneView(22, () => source("text-sources/rare-syntax.ll")));

test("random modules", () => {
  for (let seed = 0; seed < 40; seed++) expectOneView(22, saved(randomModule(seed)));
});

test("numbers have the bits that LLVM reads, however they are written", () => {
  const random = new Random(2);
  const digits = (count) => Array.from({ length: count }, () => random.between(0, 15).toString(16)).join("");
  const scales = { half: 3, bfloat: 30, float: 30, double: 300, x86_fp80: 900, fp128: 900 };
  const numbers = Array.from({ length: 200 }, () => [
    ...Object.entries(scales).flatMap(([type, scale]) => [
      `${type} -${random.between(0, 9)}.${random.between(0, 2 ** 30)}e${random.between(-scale, scale)}`,
      `${type} 0x1.${digits(1)}p${random.between(-scale, scale)}`,
      `${type} +nan(0x${digits(1)})`,
    ]),
    `half 0xH${digits(4)}`,
    `double 0x${digits(16)}`,
    `fp128 0xL${digits(32)}`,
    `i64 u0x${digits(16)}`,
    `i16 s0x${digits(3)}`,
    `i8 ${random.between(-128, 255)}`,
  ]).flat();
  inTemporaryFolder((folder) => {
    const globals = numbers.map((number, id) => `@n${id} = global ${number}\n`);
    const typed = saved(`target triple = "spir64"\n${globals.join("")}`)(join(folder, "in.ll"));
    const [ours, theirs] = [typed, convert(23, typed, join(folder, "out.bc"))].map(read);
    const values = (module) => numbers.map((number, id) => `${number}: ${symbolView(module, id).initializer().value}`);
    expect(values(ours)).toEqual(values(theirs));
  });
});
