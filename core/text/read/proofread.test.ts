import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { randomModule } from "../../../e2e/fixtures/random-module.ts";
import { bitcodeFormat } from "../../bitcode/format.ts";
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
])("%j passes", (text) => expect(() => check(text)).not.toThrow());

test("finds no fault in valid modules", () => {
  const filesIn = (folder, ending) =>
    readdirSync(folder)
      .filter((name) => name.endsWith(ending))
      .map((name) => readFileSync(`${folder}/${name}`));
  const printed = (bytes) => Buffer.concat([...bitcodeFormat.read("example.bc", bytes).code.print()]);
  const texts = [
    ...filesIn("e2e/cases", ".ll"),
    ...filesIn("public/examples", ".bc").map(printed),
    ...Array.from({ length: 40 }, (_, seed) => randomModule(seed, { legacy: seed % 2 === 0 })),
  ];
  for (const text of texts) expect(() => check(text.toString())).not.toThrow();
});
