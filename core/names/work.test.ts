import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openFiles } from "../files/open.ts";
import { definedKernels } from "../module/symbols.ts";
import { labelText } from "./labels.ts";
import { namesOf } from "./names.ts";

function familiesIn(bytes) {
  const { module } = openFiles([{ path: "input", bytes }]);
  const names = namesOf(module);
  const families = [...new Set(definedKernels(module).map((kernel) => names.family(kernel)))];
  return {
    names,
    families,
    counts: Object.fromEntries(families.map(({ label, members }) => [labelText(label), members.length])),
  };
}

/** Kernels by the mangled type that names them, each with a number that decides its code. */
function withKernels(kernels) {
  const body = (code) => "  store volatile i32 0, ptr null\n".repeat(code);
  const text = kernels.map(([type, code]) => `define spir_kernel void @_ZTS${type}() {\n${body(code)}  ret void\n}\n`);
  return familiesIn(new TextEncoder().encode(text.join("")));
}

const id = (name) => `${name.length}${name}`;
const template = (name, ...args) => `${id(name)}I${args.join("")}E`;
const number = (value) => `Li${value}E`;
const address = (name, ...args) => `XadL_Z${template(name, ...args)}vvEE`;
/** The lambda in `void name<args>(params)`. */
const lambdaOf = (name, args, params = "v", ordinal = "") => `Z${template(name, ...args)}v${params}EUlvE${ordinal}_`;

test("kernels are named for the work behind a library's launchers", () => {
  const { counts, families } = familiesIn(readFileSync("core/names/fixtures/wrappers.bc"));
  expect(counts).toEqual({ Scale: 2, Zero: 1, "main λ1": 1, "main λ2": 1, "stage::run λ": 2, Tally: 1 });
  expect(families.find(({ label }) => label.name === "Scale").through).toEqual(["RangeLauncher"]);
});

test("a launcher parts into its functions, unless its code ignores them", () => {
  const works = [1, 2, 3].flatMap((size) => [address("tile", number(size)), address("vec", number(size))]);
  const { counts } = withKernels(
    works.flatMap((work, index) => [
      [lambdaOf("launch", [work]), index + 1],
      [lambdaOf("launch", [work], "v", "0"), 1],
    ]),
  );
  expect(counts).toEqual({ tile: 3, vec: 3, "launch λ": 6 });
});

test.each([
  ["a class that is taken by value", [lambdaOf("run", [id("Blur")], "T_")], { Blur: 1 }],
  ["a class that is taken by reference", [lambdaOf("run", [id("Blur")], "RKT_")], { Blur: 1 }],
  ["no class that is pointed to", [lambdaOf("run", [id("Body")], "PT_")], { "run λ": 1 }],
  [
    "no class beside a plain type",
    [lambdaOf("run", [id("Complex")], "T_"), lambdaOf("run", ["f"], "T_")],
    { "run λ": 2 },
  ],
  ["no lone argument of a name", [template("Name", template("Vec", "f", number(4)))], { Name: 1 }],
])("the work is %s", (_, types, counts) => {
  expect(withKernels(types.map((type, index) => [type, index + 1])).counts).toEqual(counts);
});

test("facets are the arguments that vary, with what each does to the code", () => {
  const kernels = [64, 8, 16].flatMap((head, code) =>
    ["f", "d"].map((type) => [
      lambdaOf("launch", [address("attend", number(head), number(2 * head), "i", type), number(head)]),
      code + 1,
    ]),
  );
  const { names, families } = withKernels(kernels);
  const facets = names
    .facets(families[0])
    .map(({ name, values, codeFactor }) => [
      name,
      values.map(({ text, members }) => `${text}: ${members.length}`),
      codeFactor,
    ]);
  expect(facets).toEqual([
    ["Arguments 1, 2", ["8, 16: 2", "16, 32: 2", "64, 128: 2"], 3],
    ["Argument 4", ["float: 3", "double: 3"], 1],
  ]);
});

test("members may differ in their number of arguments", () => {
  const { names, families } = withKernels([
    [template("Sum", "JfE"), 1],
    [template("Sum", "JfiE"), 2],
  ]);
  expect(families[0].members.map((kernel) => names.short(kernel))).toEqual(["Sum<float>", "Sum<float, int>"]);
  expect(names.facets(families[0]).map(({ values }) => values.map(({ text }) => text))).toEqual([["none", "int"]]);
});
