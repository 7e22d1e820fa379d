import { doublingMetadata } from "../module/fixtures/metadata.ts";
import { textFormat } from "../text/format.ts";
import { categorizerOf, parseCategoryRule } from "./category-rules.ts";
import { splitModule } from "./split-module.ts";
import { defaultSettings } from "./tools.ts";
import { expect, test } from "vitest";

const module = textFormat.read(
  "a.ll",
  new TextEncoder().encode(`
target triple = "spir64"
define spir_func void @helper() { ret void }
define spir_kernel void @blur_x() "sycl-module-id"="a.cpp" "tier"="hot" { call spir_func void @helper() ret void }
define spir_kernel void @sum_x() "sycl-module-id"="a.cpp" !lanes !{i32 8} { ret void }
define spir_kernel void @blur_y() "sycl-module-id"="b.cpp" "tier"="hot" { ret void }
define spir_kernel void @sum_y() "sycl-module-id"="b.cpp" !lanes !{i32 16} { ret void }
`),
);

const entryPoints = (settings) =>
  splitModule(module, settings).images.map((image) => image.entryPoints.map((id) => module.symbols[id].name).join(" "));

test.each([
  [["prefix:blur"], ["sum_y", "sum_x", "blur_x blur_y"]],
  [["regex:_(.)$"], ["blur_y sum_y", "blur_x sum_x"]],
  [["attribute:tier"], ["sum_y", "sum_x", "blur_x blur_y"]],
  [["metadata:lanes"], ["blur_y", "blur_x", "sum_y", "sum_x"]],
  [["none=prefix:sum"], ["blur_y", "blur_x"]],
  [["@blur_y=name:sum_x"], ["sum_x blur_y sum_y", "blur_x"]],
  [
    ["@@blur_y=name:sum_x", "none=name:blur_y"],
    ["sum_x sum_y", "blur_x"],
  ],
  [
    ["@@blur_y=name:sum_x", "name:blur_y", "name:sum_y"],
    ["sum_x", "blur_x", "sum_y", "blur_y"],
  ],
  [["name:helper"], ["blur_y sum_y", "blur_x sum_x", "helper"]],
  [["one=name:sum_x", "one=prefix:blur", "none=regex:."], ["blur_x sum_x blur_y"]],
])("rules %j", (rules, expected) => {
  expect(entryPoints({ ...defaultSettings(), categorize: categorizerOf(rules.map(parseCategoryRule)) })).toEqual(
    expected,
  );
});

test("as in LLVM, a callback's images come from the highest number down", () => {
  const numbers = { blur_x: 3, sum_x: 10, sum_y: 3 };
  const categorize = (id) => numbers[module.symbols[id].name];
  expect(entryPoints({ ...defaultSettings("llvm-split"), categorize })).toEqual(["sum_x", "blur_x sum_y"]);
});

test("an expression may hold an equals sign", () => {
  expect(parseCategoryRule("regex:(?=name:)")).toEqual({ kind: "regex", text: "(?=name:)" });
});

test("bad rules are named", () => {
  expect(() => parseCategoryRule("suffix:x")).toThrow('"suffix:x" is not a category rule.');
  expect(() => categorizerOf([{ kind: "regex", text: "(" }])).toThrow(/Invalid regular expression/);
});

test("metadata that doubles with every node is refused as a category", () => {
  const doubling = textFormat.read("b.ll", new TextEncoder().encode(doublingMetadata(60)));
  const categorize = categorizerOf([parseCategoryRule("metadata:tree")]);
  expect(() => splitModule(doubling, { ...defaultSettings(), categorize })).toThrow(/!tree of k is too large/);
});
