import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { partOf } from "../../../e2e/fixtures/bitcode.ts";
import { expectSameView } from "../../../e2e/fixtures/views.ts";
import { bitcodeFormat } from "../../bitcode/format.ts";
import { printed } from "../../bitcode/print/fixtures/text.ts";
import { textFormat } from "../../text/format.ts";
import { read } from "../../text/testing.ts";
import { symbolView } from "../code.ts";
import { UNCHANGED } from "../plan.ts";
import { symbolNamed } from "../symbols.ts";
import { FLAGS } from "./operations.ts";
import { directCalls } from "./queries.ts";

const RECORDED = new URL("../../bitcode/print/fixtures/recorded/", import.meta.url);
const names = readdirSync(RECORDED).flatMap((file) => /(.*)\.bc$/.exec(file)?.[1] ?? []);
const recorded = (format, name) => format.read(name, readFileSync(new URL(`${name}.${format.extension}`, RECORDED)));

test.each(names)("%s has one view as bitcode and as the text that LLVM prints of it", (name) => {
  expectSameView(recorded(textFormat, name), recorded(bitcodeFormat, name));
});

test("any image of a compiler's module has one view in both formats", () => {
  const examples = ["orbits", "debug-info", "esimd", "virtual-functions"].map((name) =>
    bitcodeFormat.read(name, readFileSync(new URL(`../../../public/examples/${name}.bc`, import.meta.url))),
  );
  const picks = fc.array(fc.noBias(fc.nat(10_000)), { minLength: 1, maxLength: 4 });
  const property = fc.property(fc.constantFrom(...examples), picks, (module, numbers) => {
    const part = partOf(module, new Map(numbers.map((number) => [number % module.symbols.length, UNCHANGED])));
    const image = bitcodeFormat.read("image.bc", bitcodeFormat.write({ parts: [part], prunesDebugInfo: true }).bytes);
    expectSameView(read(printed(image)), image);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

describe.each([textFormat, bitcodeFormat])("LLVM 23's additions as $extension", (format) => {
  const module = recorded(format, "newest-23");
  const viewOf = (name) => symbolView(module, symbolNamed(module, name));

  test("an instruction has its operands in the order of the text", () => {
    const view = viewOf("first");
    const body = view.body();
    const [call, load, store, unsigned, , , each] = body.instructions;
    expect(view.idOf(call.operands[0])).toBe(symbolNamed(module, "callee"));
    expect(load).toMatchObject({ opcode: "load", type: { kind: "byte", size: 32 }, alignment: 4 });
    expect(store.operands).toMatchObject([
      { kind: "number", value: 7n },
      { kind: "parameter", index: 0 },
    ]);
    expect(unsigned.flags).toBe(FLAGS.nsz | FLAGS.nneg);
    expect(each).toMatchObject({ operator: "fadd", ordering: "monotonic", flags: FLAGS.volatile | FLAGS.elementwise });
    expect(body.names().get(load)).toBe("byte");
  });

  test("a floating-point number has its bits", () => {
    const bits = viewOf("words")
      .initializer()
      .operands.map(({ value }) => Number(value));
    expect(bits).toEqual([0x7f800000, 0xff800000, 0x7fc00000, 0xffc00000, 0x7fc00001, 0x7f800001, 0x3f800001]);
  });
});

test.each([
  ["[2 x i8]", 'c"\\01\\FF"', "[i8 1, i8 255]"],
  ["<2 x float>", "splat (float 1.5)", "<float 0x3FF8000000000000, float f0x3FC00000>"],
  ["{ i32, ptr }", "zeroinitializer", "{ i32 0, ptr null }"],
  ["i32", "zeroinitializer", "0"],
  ["ptr", "@a", "bitcast (ptr @a to ptr)"],
])("%s %s is the same object as %s", (type, first, second) => {
  const module = read(`@a = global ${type} ${first}\n@b = global ${type} ${second}`);
  expect(symbolView(module, 0).initializer()).toBe(symbolView(module, 1).initializer());
});

test("text that is not understood stays in its instruction, and the rest is decoded", () => {
  const module = read("define i32 @f(i32 %x) {\n  %a = add novel i32 %x, 1\n  %b = mul i32 %a, 2.5\n  ret i32 %b\n}");
  const [add, mul, ret] = symbolView(module, 0).body().instructions;
  expect([add.operator, mul.operator]).toEqual(["novel", "mul i32 %a, 2.5"]);
  expect(ret.operands[0]).toBe(mul);
});

test("an argument is followed through cast instructions, even in a circle", () => {
  const module = read(`declare void @take(ptr addrspace(4), ptr)
    define void @caller() {
      %far = addrspacecast ptr @caller to ptr addrspace(4)
      ret void
    unreached:
      %own = bitcast ptr %own to ptr
      call void @take(ptr addrspace(4) %far, ptr %own)
      ret void
    }`);
  expect(directCalls(module, 1)).toEqual([{ caller: 1, callee: 0, passed: [1, -1] }]);
});
