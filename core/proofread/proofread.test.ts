import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { randomModule } from "../../e2e/fixtures/random-module.ts";
import { Random } from "../../e2e/fixtures/random.ts";
import { mistyped } from "../../e2e/fixtures/typing-mistakes.ts";
import { bitcodeFormat } from "../bitcode/format.ts";
import { proofread } from "./proofread.ts";

const check = (text) => proofread("typed.ll", new TextEncoder().encode(text));
const inBody = (code) => `define void @f(ptr %pointer) {\n  ${code}\n}`;

// The ^ stands where the mistake is to be marked. llvm-as refuses each of these.
test.each([
  [inBody("store i32 0, ptr ^%pionter\n  ret void"), "%pionter is not defined", "Did you mean %pointer?"],
  [inBody("call void @f(ptr ^%q)\n  ret void"), "%q is not defined", "parameter"],
  [inBody("call void ^%callee()\n  ret void"), "%callee is not defined", "parameter"],
  [inBody("br label ^%dnoe\ndone:\n  ret void"), "%dnoe is not defined", "Did you mean %done?"],
  [inBody("br label ^%pointer"), "%pointer is not a label", "colon"],
  [inBody("br label %b\nb:\n  %v = phi i32 [ 0, ^%a ]\n  ret void"), "%a is not defined", ""],
  [inBody("call void @f(ptr null)\n  store i32 0, ptr ^%1\n  ret void"), "%1 is not defined", ""],
  [inBody('%a = alloca i8\n  ^%"a" = alloca i8\n  ret void'), "%a is defined twice", "of its own"],
  [`${inBody("ret void")}\ndefine ptr @g() { ret ptr ^%pointer }`, "%pointer is not defined", ""],
  ["define void @helper() {\n  call void ^@hepler()\n  ret void\n}", "@hepler is not defined", "Did you mean @helper?"],
  [inBody("%a = alloca ^%pair\n  ret void"), "%pair is not defined", "type"],
  [inBody("store ^banana\n  ret void"), "expected a type, but found banana", "store float 0.5, ptr %p"],
  [inBody("store i32 0, ptr ^pointer\n  ret void"), "expected a value, but found pointer", "starts with % or @"],
  [inBody("store i32 0 ^ptr %pointer\n  ret void"), "expected a comma", "store float 0.5, ptr %p"],
  [inBody("store i32 0, ptr^\n  %a = alloca i8\n  ret void"), "expected a value, but the line ends here", ""],
  [inBody("store i32 0, ptr %pointer ^align 4\n  ret void"), "expected a comma", ""],
  [inBody("store i32 0, ptr %pointer, align ^3\n  ret void"), "an alignment cannot be 3", "power of two"],
  [inBody("store float ^0.5f, ptr %pointer\n  ret void"), "0.5f is not a value of type float", "no suffix"],
  [inBody("store float ^1, ptr %pointer\n  ret void"), "1 is not a value of type float", "with a point"],
  [inBody("store float ^0.1, ptr %pointer\n  ret void"), "0.1 is not a value of type float", "0x3FB99999A0000000"],
  [inBody("%x = load float, ptr %pointer\n  %y = fmul ^flaot %x, %x\n  ret void"), "flaot", "Did you mean float?"],
  [inBody("%x = load float, ptr %pointer\n  %y = add i32 ^%x, 1\n  ret void"), "has the type float, not i32", "cast"],
  [inBody("%y = add ^float 1.0, 1.0\n  ret void"), "expected an integer type, but found float", "add i32 %a, 1"],
  [inBody("%y = add ^nws i32 1, 1\n  ret void"), "found nws", "Did you mean nsw?"],
  [inBody("%y = zext i32 1 to ^i8\n  ret void"), "zext cannot turn i32 into i8", "a wider integer"],
  [inBody("%y = getelementptr { i8 }, ptr %pointer, i32 0, i32 ^1\n  ret void"), "nothing at this index", "from 0"],
  [inBody("^%y = call void @f(ptr null)\n  ret void"), "no result to name", "Remove %y ="],
  [inBody("%5 = alloca i8\n  ^%2 = alloca i8\n  ret void"), "%2 comes after %5", ""],
  [inBody("call void @f(ptr ^noudnef null)\n  ret void"), "found noudnef", "Did you mean noundef?"],
  [inBody("call void @f(^%pointer)\n  ret void"), "%pointer needs its type before it", "ptr %p"],
  [inBody("%y = fneg float 1.0^, 2.0\n  ret void"), "the fneg takes no more operands", ""],
  ["define void @f(ptr ^p) { ret void }", "expected an attribute, or a name with %", ""],
  [inBody("ret ^i32 0"), "expected void, which this function returns", ""],
  [inBody("store i32 0, ptr addrspace1^) null\n  ret void"), "this ) closes nothing", "Remove"],
  [inBody("store i32 0, ptr null\n  ^void"), "expected an instruction", ""],
  ["define void @f() {\n  ret void^\n\n!0 = !{}\ndeclare void @g()", "expected }", "after its last instruction"],
  ["@a = global [2 x i8] ^[i8 1]", "[2 x i8] needs 2 of these values, not 1", ""],
  ['@a = global [2 x i8] ^c"abc"', "this string is not a value of type [2 x i8]", "[3 x i8]"],
  ["@a = global ^[i8] zeroinitializer", "[i8] is not a type", "[4 x i8]"],
  ["@a = addrspace(1) global i8 0\n@b = global ptr ^@a", "@a is not a value of type ptr", "ptr addrspace(1)"],
  ["@a = global i8 0, !note ^!1", "!1 is not defined", ""],
  ["attributes #0 = { ^nounwnid }", "expected an attribute", "Did you mean nounwind?"],
  ['!0 = !DIFile(^filname: "a", directory: "")', "DIFile has no field filname:", "Did you mean filename?"],
])("%j is marked in place", (marked, problem, hint) => {
  const lines = marked.slice(0, marked.indexOf("^")).split("\n");
  expect(() => check(marked.replace("^", ""))).toThrow(
    expect.objectContaining({
      message: expect.stringContaining(problem),
      hint: expect.stringContaining(hint),
      position: { line: lines.length, column: lines.at(-1).length + 1 },
    }),
  );
});

// And it accepts each of these.
test.each([
  "define i32 @f(i32, i32 %b, i32, ...) {\n  add i32 %0, %1\n  br label %4\n  %5 = phi i32 [ %3, %2 ]\n  ret i32 %5\n}",
  "define i32 @f() {\n  tail call i32 @f()\n  call void @llvm.trap()\n  call i32 @f()\n  ret i32 %2\n}",
  '%t = type { i8 }\ndefine %t @f(%t, ptr byval(%t) %"a b") {\n  %t = load %t, ptr %"a\\20b"\n  ret %t %0\n}',
  "define ptr @f() { ret ptr blockaddress(@g, %b) }\ndefine void @g() {\n  br label %b\nb:\n  ret void\n}",
  "@a = global i8 0 align 4",
  "@a = global { float, double, half } { float 0x3FB99999A0000000, double 0.1, half 0.5 }",
  "define i32 @f() {\n  %7 = add i32 1,\n    2\n  ret i32 %7\n}",
])("%j passes", (text) => expect(() => check(text)).not.toThrow());

test("finds no fault in valid modules", () => {
  const filesIn = (folder, ending) =>
    readdirSync(folder)
      .filter((name) => name.endsWith(ending))
      .map((name) => readFileSync(`${folder}/${name}`));
  const printed = (bytes) => Buffer.concat([...bitcodeFormat.read("example.bc", bytes).code.print()]);
  const texts = [
    ...filesIn("e2e/cases", ".ll"),
    ...filesIn("core/bitcode/print/fixtures/recorded", ".ll"),
    ...filesIn("e2e/conformance/live/text-sources", ".ll"),
    ...filesIn("public/examples", ".bc").map(printed),
    ...Array.from({ length: 40 }, (_, seed) => randomModule(seed, { legacy: seed % 2 === 0 })),
  ];
  for (const text of texts) expect(() => check(text.toString())).not.toThrow();
});

test("mistyped text passes or gets a mark, and never breaks the check", () => {
  const random = new Random(1);
  for (const name of readdirSync("e2e/cases").filter((each) => each.endsWith(".ll"))) {
    const text = readFileSync(`e2e/cases/${name}`, "utf8");
    for (let trial = 0; trial < Number(process.env.MISTAKES ?? 20); trial++) {
      const typed = mistyped(text, random).text;
      try {
        check(typed);
      } catch (error) {
        expect(error.position?.line, `${error.stack}\n${typed}`).toBeLessThanOrEqual(typed.split("\n").length);
      }
    }
  }
});
