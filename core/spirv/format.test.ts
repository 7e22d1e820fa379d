import { expect, test } from "vitest";
import { RECORDED } from "../../e2e/fixtures/files/recorded.ts";
import { symbolCode } from "../module/code.ts";
import { attachmentOf } from "../module/metadata.ts";
import { isKernel, symbolNamed, symbolsWhere } from "../module/symbols.ts";
import { eachUse, UseKind } from "../module/uses.ts";
import { readSpirv } from "./format.ts";

const [sowing, reaping] = [0, 1].map((image) => readSpirv("image", RECORDED[`image-${image}.spv`]));

function usesOf(module, name) {
  const uses = [];
  eachUse(module.uses, symbolNamed(module, name), (target, kind) =>
    uses.push(`${UseKind[kind]} ${module.symbols[target].name}`),
  );
  return uses;
}

test("a kernel and the entry point that wraps it are one symbol", () => {
  expect(symbolsWhere(sowing, isKernel).map((id) => sowing.symbols[id].name)).toEqual(["sow"]);
  expect(usesOf(sowing, "sow")).toEqual(["Call step", "Call grow"]);
  expect(sowing.symbols[symbolNamed(sowing, "sow")].instructionCount).toBe(4);
});

test("a variable keeps its address space, and its users", () => {
  expect(sowing.symbols[symbolNamed(sowing, "steps")]).toMatchObject({
    kind: "variable",
    isConstant: true,
    addressSpace: 1,
    linkage: "internal",
  });
  expect(usesOf(sowing, "step")).toEqual(["Address steps"]);
});

test("untyped pointers give the same graph", () => {
  expect(usesOf(readSpirv("image", RECORDED["untyped.spv"]), "step")).toEqual(["Address steps"]);
});

test("a required work-group size reads as LLVM's attachment", () => {
  const size = attachmentOf(reaping, symbolNamed(reaping, "reap"), "reqd_work_group_size");
  expect(size.map(({ value }) => value)).toEqual([8, 4, 1]);
});

test("the code of a function shows its calls at their places", () => {
  const { text, instructions } = symbolCode(sowing, symbolNamed(sowing, "sow"));
  expect(text).toBe("%sow = OpFunction\n  OpFunctionCall %step\n  OpFunctionCall %grow\n  ; 2 more, see spirv-dis");
  expect(instructions.map(({ line }) => line)).toEqual([1, 2, 3, 3]);
});

const instruction = (opcode, ...words) => [((words.length + 1) << 16) | opcode, ...words];
const HEADER = [0x07230203, 0x10000, 0, 20, 0, ...instruction(14, 2, 2)];
const moduleOf = (words) => readSpirv("image", new Uint8Array(Uint32Array.from([...HEADER, ...words.flat()]).buffer));

test("a variable's size is that of all the constants in its initializer", () => {
  const numbers = [instruction(43, 1, 2, 7), instruction(43, 1, 3, 8)];
  const words = [...numbers, instruction(44, 1, 4, 2, 3), instruction(44, 1, 5, 4, 4), instruction(59, 1, 6, 5, 5)];
  expect(moduleOf(words).symbols[0].size).toBe(4 * words.flat().length);
});

test("a plain number is not taken for the id that it equals", () => {
  const words = [
    instruction(59, 1, 4, 5),
    instruction(54, 1, 9, 0, 1),
    // A load from %10, aligned to 4.
    instruction(61, 1, 11, 10, 2, 4),
    instruction(56),
  ];
  const module = moduleOf(words);
  expect(module.symbols).toHaveLength(2);
  expect(module.uses.targets).toHaveLength(0);
});
