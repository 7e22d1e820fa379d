import fc from "fast-check";
import { expect, test } from "vitest";
import { attend, BASE, buildWith, NEXT } from "../../../e2e/fixtures/builds.ts";
import { textFile } from "../../../e2e/fixtures/files/recorded.ts";
import { SHIPPED } from "../../../e2e/fixtures/shipped/recorded.ts";
import { openFiles, splitOf } from "../../files/open.ts";
import { indexOf } from "../../module/indexing.ts";
import { sumOf } from "../../module/sum.ts";
import { splitModule } from "../../split/split-module.ts";
import { defaultSettings } from "../../split/tools.ts";
import { causesOf } from "../requirements/causes.ts";
import { withFeatureUses } from "../requirements/feature-uses.ts";
import { buildOf } from "./build.ts";
import { imageRows } from "./change-words.ts";
import { changesBetween } from "./changes.ts";

/** Through JSON, as a saved build would go. */
function build(input, mode = "auto") {
  const files = [input].flat().map((each, index) => (typeof each === "string" ? textFile(`${index}.ll`, each) : each));
  return JSON.parse(JSON.stringify(buildOf(splitOf(openFiles(files), { ...defaultSettings(), mode }))));
}

const between = (base, head, mode?) => changesBetween(build(base, mode), build(head, mode));
const names = (entries) => entries.map(({ name }) => name);
const required = ({ newRequirements }) => newRequirements.map(({ feature, entries }) => [feature, ...names(entries)]);

test("kernels are added, removed and changed, and a new value names those that have it", () => {
  const changes = between(BASE, NEXT);
  const { added, removed, changed } = changes.kernels;
  expect([added, removed, changed].map(names)).toEqual([
    [attend(96, true), attend(96, false)],
    ["centre"],
    ["scale", "biased", "alibi"],
  ]);
  expect(required(changes)).toEqual([["fp64", "biased", "alibi"]]);
  expect(changes.families[0]).toMatchObject({ name: "attend", note: "Argument 1 = 96 is new", tally: { added: 2 } });
  expect(imageRows(changes)[0]).toMatchObject({ name: "main.cpp", note: "fp64", base: undefined });

  const back = between(NEXT, BASE);
  expect(back.families[0].note).toBe("Argument 1 = 96 is gone");
  expect([required(back), names(back.liftedRequirements[0].entries)]).toEqual([[], ["biased", "alibi"]]);
});

test("an added kernel's requirement is new unless its family had it, or it was only renamed", () => {
  const base = { [attend(32, true)]: "pow", plain: 2 } as const;
  expect(required(between(buildWith(base), buildWith({ ...base, [attend(64, true)]: "pow" })))).toEqual([]);
  expect(required(between(buildWith(base), buildWith({ ...base, fresh: "pow" })))).toEqual([["fp64", "fresh"]]);
  expect(required(between(buildWith({ old: "pow" }), buildWith({ renamed: "pow" })))).toEqual([]);
});

test("without a split, the neighbours of a kernel newly need its feature, which is also a new finding", () => {
  const changes = between(buildWith({ a: 2, b: 3 }), buildWith({ a: "pow", b: 3 }), "none");
  expect(required(changes)).toEqual([["fp64", "a", "b"]]);
  expect(changes.findings).toMatchObject({ added: [{ kind: "spread-requirement" }], resolved: [] });
});

test("of many findings of a kind, one that is new or resolved leaves the others as they were", () => {
  const lacking = (count) => {
    const all = Array.from({ length: count }, (_, index) => `@u${index}()`);
    const calls = all.map((name) => `call void ${name}\n`).join("");
    return `${all.map((name) => `declare void ${name}\n`).join("")}define spir_kernel void @k() {\n${calls}ret void\n}`;
  };
  const holdsLast = [{ symbols: expect.arrayContaining(["u29"]) }];
  expect(between(lacking(30), lacking(29)).findings).toMatchObject({ added: [], resolved: holdsLast });
  expect(between(lacking(29), lacking(30)).findings).toMatchObject({ added: holdsLast, resolved: [] });
});

test("a launch that moves to another function brings no new requirement, though its body changes", () => {
  const moved = (options?) =>
    buildWith({ moved: "pow" }, options).replace("  ret void", "  store i32 0, ptr addrspace(1) %p\nret void");
  const base = buildWith({ [attend(32, true)]: "pow", [attend(64, true)]: "pow" });
  expect(required(between(base, moved()))).toEqual([]);
  expect(required(between(base, moved({ sources: { moved: "other.cpp" } })))).toEqual([["fp64", "moved"]]);
  expect(required(between(buildWith({ old: 2 }), moved()))).toEqual([["fp64", "moved"]]);
});

test("a lambda that takes the number of another brings no new requirement", () => {
  const base = buildWith({ first: 2, second: "pow" });
  expect(required(between(base, buildWith({ first: "pow" })))).toEqual([]);
  expect(required(between(base, buildWith({ first: "pow", second: "pow" })))).toEqual([["fp64", "first"]]);
});

test("the order of the link, and the numbers and hashes in local names, are no change", () => {
  const source = (
    name,
    factor,
    hash,
  ) => `define internal float @helper(float %x) {\n%y = fmul float %x, ${factor}.0\nret float %y\n}
    define internal spir_kernel void @local(ptr %p) "sycl-module-id"="${name}.cpp" {\n%y = call float @helper(float 1.0)\nstore float %y, ptr %p\nret void\n}
    define spir_kernel void @${name}.intern.${hash}(ptr %p) "sycl-module-id"="${name}.cpp" {\ncall spir_kernel void @local(ptr %p)\nret void\n}`;
  const changes = between(
    [source("a", 2, "12ab"), source("b", 3, "34cd")],
    [source("b", 3, "56ef"), source("a", 2, "7890")],
  );
  expect(changes).toMatchObject({ isSame: true, growth: 0, kernels: { same: { length: 4 } } });
});

test("another folder is no growth, but debug info is", () => {
  const moved = between(buildWith({ a: 2 }), buildWith({ a: 2 }, { folder: "/builds/a/much/longer/folder" }));
  expect(moved.head.size.total).toBeGreaterThan(moved.base.size.total);
  expect(moved).toMatchObject({ isSame: true, growth: 0 });
  const bare = buildWith({ a: 2 }).replace(/,? !dbg !\d+|^!llvm\.dbg.*/gm, "");
  expect(between(bare, buildWith({ a: 2 }))).toMatchObject({
    isSame: false,
    kernels: { changed: [] },
    notes: ["Only the later build has debug info."],
  });
});

test("a source keeps its row when a new folder changes its label", () => {
  const sources = { a: "ops/a.cpp", b: "ops/b.cpp", c: "new/c.cpp" };
  const rows = between(buildWith({ a: 2, b: 3 }, { sources }), buildWith({ a: 2, b: 3, c: 4 }, { sources })).sources;
  expect(rows.filter(({ base, head }) => !base || !head).map(({ name }) => name)).toEqual(["new/c.cpp"]);
});

test("IR against shipped images compares names and requirements, and says so", () => {
  const library = { path: "x.so", bytes: SHIPPED["compressed.so"] };
  const shipped = build(library).entries.filter(({ isKernel }) => isKernel);
  const changes = between(buildWith(Object.fromEntries(names(shipped).map((name) => [name, 2]))), library);
  expect(changes).toMatchObject({
    comparesBodies: false,
    isSame: false,
    duplicates: undefined,
    kernels: { added: [], removed: [], changed: [] },
  });
  expect(required(changes)).toContainEqual(["fp64", "precise"]);
  expect(changes.notes[0]).toMatch(/^The earlier build is IR and the later one SPIR-V, so bodies/);
  expect(between(library, library).isSame).toBe(true);
});

test("saved indexes give the same kernels, requirements and lines as their IR", () => {
  const [base, head] = [BASE, NEXT].map((text) => {
    const { module } = openFiles([textFile("x.ll", text)]);
    return splitModule(structuredClone(withFeatureUses(indexOf(module), module)), defaultSettings());
  });
  const [saved, live] = [changesBetween(buildOf(base), buildOf(head)), between(BASE, NEXT)];
  expect(Object.values(saved.kernels).map(names)).toEqual(Object.values(live.kernels).map(names));
  expect(required(saved)).toEqual([["fp64", "biased", "alibi"]]);
  expect(causesOf(head, "fp64")[0].at).toMatchObject({ file: "include/lib/math.hpp", line: 3 });
});

test("rows add up to the totals, and each to the rows in it", () => {
  const pool = ["a", "b", ...[1, 2, 3, 4, 5, 6, 7, 8].flatMap((head) => [attend(head, true), attend(head, false)])];
  const kernel = fc.record({ work: fc.constantFrom("pow", 2, 3), source: fc.constantFrom("a.cpp", "x/b.cpp") });
  const builds = fc.dictionary(fc.constantFrom(...pool), kernel, { minKeys: 1, maxKeys: 18 }).map((kernels) => {
    const each = (field) => Object.fromEntries(Object.entries(kernels).map(([name, own]) => [name, own[field]]));
    return buildWith(each("work"), { sources: each("source") });
  });
  function expectSum(rows, base, head) {
    expect(["base", "head"].map((side) => sumOf(rows, (row) => row[side] ?? 0))).toEqual([base, head]);
    for (const row of rows) if (row.rows) expectSum(row.rows, row.base ?? 0, row.head ?? 0);
  }
  const property = fc.property(builds, builds, fc.constantFrom("auto", "none", "kernel"), (base, head, mode) => {
    const changes = between(base, head, mode);
    for (const rows of [changes.families, changes.sources])
      expectSum(rows, changes.base.size.total, changes.head.size.total);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});
