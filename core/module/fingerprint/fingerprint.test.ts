import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bitcodeFormat } from "../../bitcode/format.ts";
import { textFormat } from "../../text/format.ts";
import { read } from "../../text/testing.ts";
import { symbolNamed } from "../symbols.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { testFingerprints } from "./testing.ts";

const printOf = (module, name) => fingerprintOf(module, symbolNamed(module, name));
const areAlike = (text, first = "a", second = "b") => {
  const module = read(text);
  return printOf(module, first) === printOf(module, second);
};

const RECORDED = new URL("../../bitcode/print/fixtures/recorded/", import.meta.url);

test.each(readdirSync(RECORDED).flatMap((file) => /(.*)\.bc$/.exec(file)?.[1] ?? []))(
  "%s has the same fingerprints as bitcode and as the text that LLVM prints of it",
  (name) => {
    const [fromText, fromBitcode] = [textFormat, bitcodeFormat].map((format) => {
      const module = format.read(name, readFileSync(new URL(`${name}.${format.extension}`, RECORDED)));
      return new Map(
        module.symbols.flatMap((symbol) => (symbol.name ? [[symbol.name, printOf(module, symbol.name)]] : [])),
      );
    });
    expect(fromText).toEqual(fromBitcode);
  },
);

describe("in IR", () => {
  const COUNT = 5;
  const BOUNDS = { operator: 3, source: 2, constant: 9, width: 2, field: 2, ordering: 2, callee: COUNT, outside: 2 };
  const PLAIN = { prefix: "f", order: [0, 1, 2, 3, 4], isNamed: false, hasDebugInfo: false, hasHints: false };
  const style = fc.record({
    prefix: fc.constantFrom("f", "other.", "_Z1g"),
    order: fc.shuffledSubarray(PLAIN.order, { minLength: COUNT }),
    isNamed: fc.boolean(),
    hasDebugInfo: fc.boolean(),
    hasHints: fc.boolean(),
  });

  /** Each function also calls the next, so the first reaches all. Each returns its number, so no two are equal. */
  function fingerprints(functions, { prefix, order, isNamed, hasDebugInfo, hasHints }) {
    const define = (index) => {
      let number = 2;
      const fresh = () => `%${isNamed ? "v" : ""}${number++}`;
      const [x, p] = isNamed ? ["%x", "%p"] : ["%0", "%1"];
      const debug = hasDebugInfo ? `, !dbg !DILocation(line: ${index + 1}, scope: !${10 + index})` : "";
      const lines = [`${fresh().slice(1)}:`];
      let last = fresh();
      lines.push(`${last} = add i32 ${x}, 1`);
      const add = (text) => (lines.push(`${(last = fresh())} = ${text}${debug}`), last);
      for (const it of functions[index]) {
        const sum = add(`${["add", "mul", "xor"][it.operator]} i32 ${it.source ? x : last}, ${it.constant}`);
        if (hasDebugInfo)
          lines.push(`call void @llvm.dbg.value(metadata i32 ${sum}, metadata !4, metadata !DIExpression())${debug}`);
        const address = add(`getelementptr %${prefix}${it.field}, ptr ${p}, i32 0, i32 1`);
        add(
          `load atomic i${16 << it.width}, ptr ${address} ${["acquire", "seq_cst"][it.ordering]}, align 4${hasHints ? ", !tbaa !5" : ""}`,
        );
        add(`call i32 @outside${it.outside}(i32 ${sum})`);
        add(
          `${hasHints ? "tail " : ""}call i32 @${prefix}${it.callee}(i32 ${hasHints ? "noundef " : ""}${sum}, ptr ${p})`,
        );
      }
      if (index + 1 < COUNT) add(`call i32 @${prefix}${index + 1}(i32 ${last}, ptr ${p})`);
      const tail = `${hasHints ? 'nounwind "sycl-module-id"="a.cpp"' : ""} ${hasDebugInfo ? `!dbg !${10 + index}` : ""}`;
      return `define i32 @${prefix}${index}(i32 ${x}, ptr ${p}) ${tail} {\n${lines.join("\n")}\nret i32 ${index}\n}`;
    };
    const module = read(`
      %${prefix}0 = type { i8, i32 }
      %${prefix}1 = type { i64, i32 }
      declare i32 @outside0(i32)
      declare i32 @outside1(i32)
      declare void @llvm.dbg.value(metadata, metadata, metadata)
      ${order.map(define).join("\n")}
      !4 = !DILocalVariable(name: "sum", scope: !10)
      !5 = !{!"int"}
      ${order.map((index) => `!${10 + index} = distinct !DISubprogram(name: "${prefix}${index}")`).join("\n")}`);
    // The order of asking must not matter either.
    for (const index of order) printOf(module, prefix + index);
    return PLAIN.order.map((index) => printOf(module, prefix + index));
  }

  testFingerprints({ functionCount: COUNT, bounds: BOUNDS, plain: PLAIN, styles: style, fingerprints });
});

test.each([
  ["a required size", "!reqd_work_group_size !{i32 8}", "!reqd_work_group_size !{i32 16}"],
  ["a sub-group size", "!intel_reqd_sub_group_size !{i32 8}", ""],
  ["the handling of denormals", '"denormal-fp-math"="preserve-sign"', ""],
  ["an unknown attachment", '!novel !{!"x"}', '!novel !{!"y"}'],
])("%s makes another kernel", (_, first, second) => {
  const kernels = (a, b) =>
    `define spir_kernel void @a() ${a} { ret void }\ndefine spir_kernel void @b() ${b} { ret void }`;
  expect(areAlike(kernels(first, first))).toBe(true);
  expect(areAlike(kernels(first, second))).toBe(false);
});

test("a size in nvvm.annotations makes another kernel", () => {
  const kernels = (size) => `define ptx_kernel void @a() { ret void }\ndefine ptx_kernel void @b() { ret void }
    !nvvm.annotations = !{!0, !1}\n!0 = !{ptr @a, !"maxntidx", i32 8}\n!1 = !{ptr @b, !"maxntidx", i32 ${size}}`;
  expect([8, 16].map((size) => areAlike(kernels(size)))).toEqual([true, false]);
});

describe("variables", () => {
  const users = (convention, definition, space = 1) =>
    ["a", "b"]
      .map(
        (name, index) => `@v.${index} = internal addrspace(${space}) ${definition}
          define ${convention} void @${name}() { load volatile i32, ptr addrspace(${space}) @v.${index}\n ret void }`,
      )
      .join("\n");

  test("equal constants are one, and so are their users", () => {
    expect(areAlike(users("spir_kernel", "constant i32 7"), "v.0", "v.1")).toBe(true);
    expect(areAlike(users("spir_kernel", "constant i32 7"))).toBe(true);
    expect(areAlike(users("spir_kernel", "constant i32 7").replace("i32 7", "i32 8"))).toBe(false);
  });

  test("mutable ones stay apart, and so do their users", () => {
    expect(areAlike(users("spir_kernel", "global i32 7"), "v.0", "v.1")).toBe(false);
    expect(areAlike(users("spir_kernel", "global i32 7"))).toBe(false);
  });

  test("the linker's numbers are no change between two builds", () => {
    const text = users("spir_kernel", "global i32 7");
    expect(printOf(read(text.replaceAll("v.1", "v.52")), "b")).toBe(printOf(read(text), "b"));
  });

  test("kernels that each have a work-group array are equal, while the arrays and plain functions are not", () => {
    expect(areAlike(users("spir_kernel", "global i32 undef", 3))).toBe(true);
    expect(areAlike(users("spir_kernel", "global i32 undef", 3), "v.0", "v.1")).toBe(false);
    expect(areAlike(users("spir_func", "global i32 undef", 3))).toBe(false);
  });

  test("it counts whether two callees share a work-group array", () => {
    const calls = (name, callee, convention = "") =>
      `define ${convention} void @${name}() { call void @a()\n call void @${callee}()\n ret void }`;
    const text = [users("", "global i32 undef", 3), calls("toA", "a"), calls("alsoToA", "a"), calls("toB", "b")];
    const kernels = ["toA", "alsoToA", "toB"].map((callee) => calls(`k.${callee}`, callee, "spir_kernel"));
    expect(areAlike([...text, ...kernels].join("\n"), "k.toA", "k.alsoToA")).toBe(true);
    expect(areAlike([...text, ...kernels].join("\n"), "k.toA", "k.toB")).toBe(false);
  });

  test.each([
    ["/home/x/f.cpp", "../f.cpp", true],
    ["/home/x/f.cpp", "/home/x/g.cpp", false],
    ["uid12ab____ZL4size", "uid34cd____ZL4size", true],
    ["/home/x/f.cpp", "f.cpp", true],
    ["void run(F) [F = (lambda at /a/f.cpp:3:9)]", "void run(F) [F = (lambda at /other/f.cpp:3:9)]", true],
    ["void run(F) [F = (lambda at /a/f.cpp:3:9)]", "void walk(F) [F = (lambda at /a/f.cpp:3:9)]", false],
    ["either/or", "neither/or", false],
  ])("the strings %s and %s are alike: %s", (first, second, expected) => {
    const string = (name, text) => `@${name} = private constant [${text.length + 1} x i8] c"${text}\\00"`;
    expect(areAlike(`${string("a", first)}\n${string("b", second)}`)).toBe(expected);
  });
});

test.each([
  ["chain", (index, count) => (index < count ? index + 1 : undefined)],
  ["cycle", (index, count) => (index + 1) % (count + 1)],
])("the far end of a %s of 10,000 calls counts", (_, calleeOf) => {
  const count = 10_000;
  const first = (last) => {
    const functions = Array.from({ length: count + 1 }, (_, index) => {
      const call = calleeOf(index, count) === undefined ? "" : `call i32 @f${calleeOf(index, count)}()\n`;
      return `define i32 @f${index}() { ${call} ret i32 ${index === count ? last : 0} }`;
    });
    return printOf(read(functions.join("\n")), "f0");
  };
  expect(first(1)).not.toBe(first(2));
});
