import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FIXTURES, fixtureBytes } from "../../e2e/fixtures/bitcode.ts";
import { randomModule } from "../../e2e/fixtures/random-module.ts";
import { openFiles, splitOf } from "../files/open.ts";
import { concatBytes } from "../module/bytes.ts";
import { printed } from "../module/code.ts";
import { MODES } from "../split/settings.ts";
import { defaultSettings } from "../split/tools.ts";
import { instructionBytes } from "./count/symbols.ts";
import { sizesOf, symbolBytes } from "./sizes.ts";

const utf8 = (text) => new TextEncoder().encode(text);
const open = (bytes) => openFiles([{ path: "input", bytes: typeof bytes === "string" ? utf8(bytes) : bytes }]);
const splitIn = (opened, mode, more = {}) => splitOf(opened, { ...defaultSettings(), mode, ...more });
const totals = (opened, mode = "kernel") => sizesOf(splitIn(opened, mode)).images.map(({ total }) => total);
const example = (name) => readFileSync(`public/examples/${name}`);

const EXAMPLES = readdirSync("public/examples").filter((name) => name.endsWith(".bc"));
const SEEDS = [...Array(20).keys()];

function expectWithin3Percent(text, bitcode) {
  for (const mode of MODES) {
    const [ofText, ofBitcode] = [totals(text, mode), totals(bitcode, mode)];
    expect(ofText).toHaveLength(ofBitcode.length);
    ofText.forEach((total, index) => expect(Math.abs(total / ofBitcode[index] - 1)).toBeLessThan(0.03));
  }
}

test.each(EXAMPLES)("%s has the same sizes as text", (name) => {
  const bitcode = open(example(name));
  expect(totals(bitcode).length).toBeGreaterThan(0);
  expectWithin3Percent(open(concatBytes([...printed(bitcode.module)])), bitcode);
});

test.each(FIXTURES)("the text of %s has the sizes of what llvm-as makes of it", (name) => {
  expectWithin3Percent(open(fixtureBytes(`${name}.ll`)), open(fixtureBytes(`${name}.bc`)));
});

test("use lists change nothing", () => {
  const [withLists, without] = ["ordered", "unordered"].map((name) => readFileSync(`e2e/fixtures/sizes/${name}.bc`));
  const text = readFileSync("e2e/fixtures/sizes/use-lists.ll", "utf8");
  const expected = totals(open(text.replace(/^ *uselistorder.*/gm, "")));
  expect(withLists.length).toBeGreaterThan(without.length);
  for (const input of [withLists, without, text]) expect(totals(open(input))).toEqual(expected);
});

test.each([...EXAMPLES, ...SEEDS])("no size of %s depends on what was asked before", (input) => {
  const bytes = typeof input === "string" ? example(input) : randomModule(input);
  const opened = open(bytes);
  const whole = splitIn(opened, "none");
  for (const symbol of [...opened.module.symbols.keys()].reverse()) {
    instructionBytes(opened.module, symbol);
    symbolBytes(whole, symbol);
  }
  for (const mode of [...MODES].reverse()) {
    const split = splitIn(opened, mode);
    split.images.at(-1)?.write();
    expect(sizesOf(split)).toEqual(sizesOf(splitIn(open(bytes), mode)));
  }
});

test.each(EXAMPLES)("the definitions of each image of %s take no more than the image", (name) => {
  for (const { overhead } of sizesOf(splitIn(open(example(name)), "kernel")).images) {
    expect(Math.min(...Object.values(overhead))).toBeGreaterThanOrEqual(0);
  }
});

test("structs with the same fields count as one, as after the driver's link", () => {
  const using = (second) => `%first = type { i32, [2 x float] }
    %second.of.a.long.name = type { i32, [2 x float] }
    define spir_kernel void @k(ptr byval(%first) %a, ptr byval(${second}) %b) "sycl-module-id"="a" { ret void }`;
  expect(totals(open(using("%second.of.a.long.name")))).toEqual(totals(open(using("%first"))));
});

test("ESIMD and machine code are a rough guide", () => {
  const roughIn = (name, more) =>
    sizesOf(splitIn(open(example(name)), "auto", more)).images.map(({ isRough }) => isRough);
  // Two ESIMD halves, plain SYCL, and the kernel that calls `invoke_simd`.
  expect(roughIn("esimd.bc")).toEqual([true, false, true, true]);
  expect(roughIn("cuda-counter.bc")).not.toContain(false);
  expect(roughIn("orbits.bc", { device: "intel_gpu_pvc" })).not.toContain(false);
  expect(roughIn("orbits.bc")).not.toContain(true);
});
