import { describe, expect, test } from "vitest";
import { canonical, difference } from "../../e2e/conformance/canonical.ts";
import { fixtureBytes } from "../../e2e/fixtures/bitcode.ts";
import { bitcodeFormat } from "../bitcode/format.ts";
import { textFormat } from "../text/format.ts";
import { link } from "./link.ts";

// The expected names and orders are those of llvm-link 22. The live conformance test compares random programs.

const read = (text, index) => textFormat.read(`${index}.ll`, new TextEncoder().encode(text));
const define = (linkage, name, ...callees) =>
  `define ${linkage} void @${name}() {\n${callees.map((callee) => `call void @${callee}()\n`).join("")}ret void\n}\n`;

function linked(...texts) {
  const module = link(
    "linked",
    texts.map((text, index) => ({ module: read(text, index) })),
  );
  return module.symbols.map(
    ({ name, isDefined }, id) => `${name} ${isDefined ? "from" : "wanted by"} ${module.origins[id]}`,
  );
}

test("a definition takes the place of a declaration, and what nobody mentions goes", () => {
  const first = `declare void @late()\ndeclare void @never()\ndeclare void @absent()\n${define("", "main", "late", "absent")}`;
  expect(linked(first, define("linkonce_odr", "spare") + define("linkonce_odr", "late"))).toEqual([
    "main from 0.ll",
    "absent wanted by 0.ll",
    "late from 1.ll",
  ]);
});

test.each([
  ["weak", "", 1],
  ["", "weak", 0],
  ["weak_odr", "weak_odr", 0],
  ["linkonce_odr", "weak_odr", 1],
  ["available_externally", "linkonce", 1],
])("of %j and %j, input %i prevails", (first, second, winner) => {
  expect(linked(define(first, "f") + define("", "user", "f"), define(second, "f"))).toContain(`f from ${winner}.ll`);
});

test("local names stay apart, and give way to external ones", () => {
  const withLocal = (user) => define("internal", "f") + define("", user, "f");
  expect(linked(withLocal("a"), withLocal("b"), define("", "f"))).toEqual([
    "a from 0.ll",
    "f.3 from 0.ll",
    "b from 1.ll",
    "f.1 from 1.ll",
    "f from 2.ll",
  ]);
});

test.each([
  ["i32 1", "i32 1, align 16", true],
  ["i32 1", "i32 2", false],
  ["i32 0", "float 0.0", false],
  ["ptr @v", "ptr @v", false],
])("exactmatch comdats of %s and %s link: %s", (first, second, links) => {
  const texts = [first, second].map((value) => `$v = comdat exactmatch\n@v = global ${value}, comdat\n`);
  if (links) expect(linked(...texts)).toEqual(["v from 0.ll"]);
  else expect(() => linked(...texts)).toThrow("The comdat v has one value in 0.ll and another in 1.ll.");
});

test("a comdat comes whole, from the first input that needs it", () => {
  const group = (user) =>
    `$f = comdat any\n@guard = linkonce_odr global i8 0, comdat($f)\ndefine linkonce_odr void @f() comdat { ret void }\n${define("", user, "f")}`;
  expect(linked(group("a"), group("b"))).toEqual(["guard from 0.ll", "a from 0.ll", "f from 0.ll", "b from 1.ll"]);
});

describe.each([textFormat, bitcodeFormat])("as .$extension", (format) => {
  test.each(["spaces", "visibility", "sizes"])("the whole link of link-%s-* is llvm-link's", (name) => {
    const files = ["a", "b"].map((side) => `link-${name}-${side}.${format.extension}`);
    const module = link(
      "linked",
      files.map((file) => ({ module: format.read(file, fixtureBytes(file)) })),
    );
    const entitiesOf = (...chunks) =>
      canonical(
        Buffer.concat(chunks)
          .toString()
          .replace(/^target datalayout.*|(?<=\S) (?= )| $/gm, ""),
      );
    expect(
      difference(entitiesOf(fixtureBytes(`recorded/link-${name}.ll`)), entitiesOf(...module.code.print())),
    ).toBeUndefined();
  });
});

test("module flags that must be equal, and are not, name both files", () => {
  const withFlag = (size) => `!llvm.module.flags = !{!0}\n!0 = !{i32 1, !"wchar_size", i32 ${size}}`;
  expect(() => linked(withFlag(2), withFlag(4))).toThrow('0.ll and 1.ll disagree on the module flag "wchar_size"');
});

test("a module flag without a value, which llvm-as refuses, names its file", () => {
  const text = '!llvm.module.flags = !{!0}\n!0 = !{i32 7, !"level"}';
  expect(() => linked(text, text)).toThrow("0.ll has a module flag without a value.");
});

test("a chain 50,000 deep", () => {
  const chain = Array.from({ length: 50_000 }, (_, index) =>
    define(index ? "internal" : "", `f${index}`, `f${index + 1}`),
  );
  expect(linked(`${chain.join("")}declare void @f50000()`, define("", "f50000")).at(-1)).toBe("f50000 from 1.ll");
});
