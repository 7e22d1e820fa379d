import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { symbolCode, symbolView } from "../../module/code.ts";
import { InputError } from "../../module/input-error.ts";
import { attachmentOf } from "../../module/metadata.ts";
import { directCalls, parameterWith } from "../../module/view/queries.ts";
import { textFormat } from "../format.ts";
import { partFrom, read, written } from "../testing.ts";

const WHOLE = 'target triple = "spir64"\n';
const inBody = (code) => `define void @f(ptr %p) {\n  ${code}\n}`;

// The ^ stands where the mistake is to be marked.
test.each([
  [inBody("%a = ^lod i32, ptr %p\n  ret void"), "lod is not an instruction", "Did you mean load?"],
  [inBody("store i32 0, ptr %p\n  ^stoer i32 1, ptr %p\n  ret void"), "stoer is not", "Did you mean store?"],
  [inBody("store i32 0, ptr %p").replace("}", "^}"), "no terminator", "ret void"],
  [inBody("store i32 0, ptr %p\n^next:\n  ret void"), "no terminator", "ret void"],
  [inBody("call void @f^(ptr %p\n  ret void"), "this ( is followed by }", "Add the missing )"],
  [inBody("store i32 0, ^%p\n  ret void"), "%p is not defined", "write its type"],
  [inBody("call ^@f(ptr %p)\n  ret void"), "expected a type", "i32"],
  ["define void @f() ^{\n  ret void\n", "this { is never closed", "cut short"],
  ["define void @f() {\n  ret void\n^define void @g() {\n  ret void\n}", "is not closed", "Add a }"],
  ["define void @f() { ret void }\n^}", "closes nothing", "Remove"],
  ["declare void @f()\n^defien void @g() { ret void }", "found defien", "Did you mean define?"],
  ["define ^viod @f() { ret void }", "expected a type", "Did you mean void?"],
  ["define ^spir_kernal void @f() { ret void }", "spir_kernal", "Did you mean spir_kernel?"],
  ["declare void @f() ^{ ret void }", "has no body", "define"],
  [inBody("ret ^0"), "expected a type", "ret i32 0"],
  ["^ret void", "found ret", "inside a function"],
  ["@a = global i32\n^@b = global i32 0", "expected a constant", "external"],
  ["@a = ^globl i32 0", "expected global", "Did you mean global?"],
  ["@a = global [1 x i8] ^[i8 1}", "this [ is followed by }", "]"],
  ['@a = global i8 0, section ^"one\n@b = global i8 0, section "two"', "string is not closed", "\\22"],
  ['@"é😀" = global i8 ^?', "cannot appear", "Remove"],
  ['declare void @f()\ndeclare void ^@"f"()', "defined twice", "line 1"],
  ["!0 = !{}\n^!0 = !{}", "defined twice", "line 1"],
  [`${WHOLE}@count = global ptr ^@cuont`, "@cuont is not defined", "Did you mean @count?"],
  [`${WHOLE}@a = external global ^%pair`, "%pair is not defined", "type"],
  [`${WHOLE}@a = global i8 0, !dbg ^!4`, "!4 is not defined", "cut short"],
  [`${WHOLE}@a = global i8 0, comdat(^$b)`, "$b is not defined", "$b = comdat any"],
  [`${WHOLE}!0 = !{ptr ^@llvm.trap}`, "@llvm.trap is not defined", "Define"],
  ["attributes #0 = { nounwind ^#0 }", "expected an attribute", "cannot name another"],
  [inBody("ret^\u00a0void"), "not a plain space, but U+00A0", "with a space"],
  ["define void @f() {\n  %a = ^getelem", "ends in the middle", "cut short"],
  ["@a = addrspace(^1target) global i8 0", "expected a whole number", "addrspace(1)"],
  ["!0 = !{!0^%p @a}", "expected a comma", "operands"],
  ["!0 = !{ptr @llvm.used ^(ptr @a to ptr)}", "expected a comma", "operands"],
  ["!0 = !{^@a}", "expected a type", "ptr @name"],
  [`${WHOLE}!0 = !{ptr addrspacecast ^@llvm.used (ptr null to ptr)}`, "@llvm.used is not defined", "Define"],
  ["@a = alias i8, ptr ^@b", "@b is not defined", "Define"],
  ["!0 = !{^%pair {}}", "8: %pair is not defined", "Define the type"],
  ["@a = global^", "the text ends here", "cut short"],
])("%j is refused in place", (marked, problem, hint) => {
  const lines = marked.slice(0, marked.indexOf("^")).split("\n");
  const position = { line: lines.length, column: lines.at(-1).length + 1 };
  expect(() => read(marked.replace("^", ""))).toThrow(
    expect.objectContaining({
      message: expect.stringContaining(problem),
      hint: expect.stringContaining(hint),
      position,
    }),
  );
});

const DEEP = 50_000;
const nested = (open, inner, close) => open.repeat(DEEP) + inner + close.repeat(DEEP);
const chain = (link) => Array.from({ length: DEEP }, (_, index) => link(index, index + 1)).join("\n");

test.each([
  ["constants", `@a = global i64 ${nested("add (i64 ", "ptrtoint (ptr @a to i64)", ", i64 1)")}`],
  ["inline metadata", `@a = global i8 0, !note ${nested("!{", "ptr @a", "}")}`],
  ["numbered metadata", `@a = global i8 0, !note !0\n${chain((a, b) => `!${a} = !{!${b}}`)}\n!${DEEP} = !{}`],
  ["named types", `@a = external global %0\n${chain((a, b) => `%${a} = type { %${b} }`)}\n%${DEEP} = type {}`],
])("deeply nested %s are read and written", (_, text) => {
  const module = read(text);
  attachmentOf(module, 0, "note");
  expect(written([partFrom(module)]).length).toBeGreaterThan(text.length);
  expect(written([partFrom(module, [0], { a: { name: "b" } }), partFrom(module)]).length).toBeGreaterThan(text.length);
});

test("a type nested past the limit is refused", () => {
  expect(() => read(`@a = external global ${nested("[1 x ", "i8", "]")}`)).toThrow("nested more than 500 deep");
});

const FOLDER = new URL("../../../e2e/cases/", import.meta.url);
const CASES = readdirSync(FOLDER)
  .filter((name) => name.endsWith(".ll"))
  .map((name) => readFileSync(new URL(name, FOLDER), "utf8").replace(/^;.*\n/gm, ""));
const pieces = (text) => text.match(/[%@!#$]?[\w.]+|\s+|[^]/g) ?? [];
const VOCABULARY = [...new Set(CASES.flatMap(pieces)), "\0", "\\", "/*", "*", "^0", "é", "!99999999999"];

function mutated(text, isFragment, changes) {
  const tokens = pieces(isFragment ? text.replace(/^(target|source_filename).*/gm, "") : text);
  for (const [at, removed, inserted] of changes) tokens.splice(at % tokens.length, removed, ...inserted);
  return tokens.join("");
}

/** Asks the module everything, and checks that its images can be read again. */
function exercise(module) {
  module.symbols.forEach((_, id) => {
    symbolCode(module, id);
    symbolView(module, id).headerData();
    module.lists.get(id);
    parameterWith(module, id, "mark");
    attachmentOf(module, id, "sycl_used_aspects");
    directCalls(module, id);
  });
  const all = partFrom(module);
  const declared = { ...all, edits: all.edits.map(() => ({ declare: true })) };
  expect(read(written([all], true)).symbols.length).toBe(module.symbols.length);
  textFormat.write({ parts: [declared], prunesDebugInfo: true });
  textFormat.write({ parts: [all, declared], prunesDebugInfo: true });
}

// MUTATIONS=1000000 runs it for longer.
test("mutated text gives a module or a refusal with a position", { timeout: 3_600_000 }, () => {
  const change = fc.tuple(
    fc.noBias(fc.nat(100_000)),
    fc.constantFrom(0, 1, 1, 2, 5, 100_000),
    fc.array(fc.noBias(fc.constantFrom(...VOCABULARY)), { maxLength: 2 }),
  );
  const mutation = fc.tuple(
    fc.noBias(fc.constantFrom(...CASES)),
    fc.boolean(),
    fc.array(change, { minLength: 1, maxLength: 2 }),
  );
  fc.assert(
    fc.property(
      mutation.map((drawn) => mutated(...drawn)),
      (text) => {
        let module;
        try {
          module = read(text);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          expect(error.position.line).toBeLessThanOrEqual(text.split("\n").length);
          return;
        }
        exercise(module);
      },
    ),
    { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.MUTATIONS ?? 3000) },
  );
});
