import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { randomModule } from "../../e2e/fixtures/random-module.ts";
import { SHIPPED } from "../../e2e/fixtures/shipped/recorded.ts";
import { type WorkKernel, workModule } from "../../e2e/fixtures/work-module.ts";
import { BREAKDOWNS, breakdownOf } from "../explain/sizes/breakdown.ts";
import { unsharedBytes } from "../explain/sizes/unshared.ts";
import { editsOf } from "../explain/compare/what-if.ts";
import { plainText } from "../explain/words/sentence.ts";
import { openFiles } from "../files/open.ts";
import { sumOf } from "../module/sum.ts";
import { sizesOf } from "../size/sizes.ts";
import { defaultSettings } from "../split/tools.ts";
import { familyDetails, familyGrid, openFamily } from "./family.ts";
import { sessionsOf } from "./session.ts";
import { duplicatedShares, sizeEntries, sizeTable } from "./size.ts";
import { savingOfChange, whatIfEffect } from "./what-if.ts";

const MODES = ["none", "auto", "kernel"];
const PARTS = ["code", "names", "debug"];

function sessionFor(contents, mode = "auto", whatIf = [], path = "a.ll") {
  const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
  return sessionsOf(openFiles([{ path, bytes }], {}))({ settings: { ...defaultSettings(), mode }, whatIf });
}

/** With every row open. */
function unfolded(session, question, limit) {
  let limits = { "": limit };
  for (;;) {
    const table = sizeTable(session, { ranking: "total", filter: "", ...question, limits });
    const closed = table.rows.filter(({ kind, key }) => kind === "parent" && !limits[key]);
    if (closed.length === 0) return table;
    limits = { ...limits, ...Object.fromEntries(closed.map(({ key }) => [key, limit])) };
  }
}

function expectToAddUp(session, filter = "") {
  const { total, bytes } = sizesOf(session.split);
  for (const by of BREAKDOWNS) {
    const entries = sizeEntries(session, by);
    expect(sumOf(entries, (entry) => entry.bytes)).toBe(total);
    expect(
      entries.flatMap((entry) => PARTS.filter((part) => !Number.isInteger(entry[part]) || entry[part] < 0)),
    ).toEqual([]);
    const { rows } = unfolded(session, { by, filter }, 2);
    [{ ...bytes, kind: "parent", depth: -1 }, ...rows].forEach((row, index) => {
      if (row.kind !== "parent") return;
      const end = rows.findIndex(({ depth }, at) => at >= index && depth <= row.depth);
      const children = rows.slice(index, end < 0 ? undefined : end).filter(({ depth }) => depth === row.depth + 1);
      for (const part of PARTS)
        expect(
          sumOf(children, (child) => child[part]),
          `${by} ${part}`,
        ).toBe(row[part]);
    });
  }
}

const kernels = fc.uniqueArray(
  fc.record({
    family: fc.constantFrom("Blur", "Sum"),
    width: fc.constantFrom(1, 2, 4),
    tag: fc.constantFrom(0, 1, 2),
    source: fc.constantFrom("x/a-1.cpp", "x/a-2.cpp", "x/a-3.cpp", "x/y/b.cpp", "c.cpp"),
    hasTwin: fc.boolean(),
    isEmpty: fc.boolean(),
  }),
  { minLength: 2, size: "medium", selector: ({ family, width, tag }) => `${family} ${width} ${tag}` },
);

test("every grouping adds up, and so does every open row", () => {
  for (let seed = 0; seed < 25; seed++) for (const mode of MODES) expectToAddUp(sessionFor(randomModule(seed), mode));
  fc.assert(
    fc.property(
      kernels,
      fc.constantFrom(...MODES),
      fc.constantFrom("", "blur", "2", "a-", "zzz"),
      (all, mode, filter) => expectToAddUp(sessionFor(workModule(all), mode), filter),
    ),
    { seed: 14, numRuns: 60 },
  );
});

test("the rows of a shipped library add up to its real SPIR-V", () => {
  const session = sessionFor(SHIPPED["compressed.so"], "auto", [], "compressed.so");
  expectToAddUp(session);
  expect(sizeEntries(session, "image").map(({ bytes }) => bytes)).toContain(SHIPPED["app_0.spv"].length);
  expect(sizeEntries(session, "kernel").map(({ name }) => name)).toContain("precise");
});

test("leaving out a family, a value or the empty kernels equals taking them out of the code", () => {
  const choice = fc.record({ at: fc.nat(), byWidth: fc.boolean(), onlyEmpty: fc.boolean() });
  fc.assert(
    fc.property(kernels, fc.constantFrom(...MODES), fc.array(choice, { maxLength: 2 }), (random, mode, choices) => {
      // With these, width and tag never vary together, and no image is left without a kernel.
      const fixed = ["Blur", "Sum"].flatMap((family) =>
        [8, 16].flatMap((width) => [8, 9].map((tag) => ({ family, width, tag, source: "c.cpp" }))),
      );
      const all: WorkKernel[] = [...random, ...fixed, { family: "Stays", width: 1, tag: 0, source: "c.cpp" }];
      const text = workModule(all);
      let [left, whatIf] = [all, []];
      for (const { at, byWidth, onlyEmpty } of choices) {
        const { family, width } = random[at % random.length];
        const picks = byWidth ? [{ argument: "Argument 1", value: String(width) }] : [];
        const change = { kind: "family", family, picks, onlyEmpty };
        const before = sessionFor(text, mode, whatIf);
        whatIf = [...whatIf, change];
        left = left.filter(
          (one) => one.family !== family || (byWidth && one.width !== width) || (onlyEmpty && !one.isEmpty),
        );

        const [tried, made] = [sessionFor(text, mode, whatIf), sessionFor(workModule(left), mode)];
        const bytesByKernel = (session) => sizeEntries(session, "kernel").map(({ name, bytes }) => [name, bytes]);
        expect(bytesByKernel(tried)).toEqual(bytesByKernel(made));
        const saving = sizesOf(before.split).total - sizesOf(made.split).total;
        expect(savingOfChange(before, change)).toBe(saving);
        const least = unsharedBytes(before.split, editsOf(before.module, [change]).leftOut);
        expect(least).toBeLessThanOrEqual(saving);
        expect(least > 0).toBe(saving > 0);
      }
    }),
    { seed: 18, numRuns: 60 },
  );
});

/** The code depends on the width alone, and the widest kernels are empty. */
const GRID = workModule(
  [1, 2, 4, 8].flatMap((width) =>
    [0, 1, 2].map((tag) => ({ family: "Blur", width, tag, source: `s-${tag}.cpp`, isEmpty: width === 8 })),
  ),
);
const question = { family: "Blur", ranking: "total", filter: "", picks: [] };

test("each argument divides the family's bytes, and says how much it multiplies the code", () => {
  const session = sessionFor(GRID);
  const [{ total }] = breakdownOf(session.split, "family");
  const picks = [{ argument: "Argument 1", value: "2" }];
  const { facets, picked, kernels: listed, unlisted, others } = openFamily(session, { ...question, picks }, 2);
  expect(facets.map(({ name, codeFactor }) => [name, codeFactor])).toEqual([
    ["Argument 1", 4],
    ["Argument 2", 1],
  ]);
  for (const { values } of facets) expect(sumOf(values.rows, (value) => value.total)).toBe(total);
  expect([picked.kernels, others.kernels, picked.total + others.total]).toEqual([3, 9, total]);
  expect(sumOf(listed.rows, (row) => row.total) + unlisted.total).toBe(picked.total);
  expect(familyDetails(session, "Blur", picks)).toMatchObject({
    kernels: 12,
    bodies: 3,
    emptyKernels: 3,
    sources: [{ name: "s-*", sources: 3, total }],
    offers: [{ label: "The 3 empty kernels" }, { label: "Argument 1 = 2" }, { label: "The whole family" }],
  });
  const { rows } = familyGrid(session, "Blur", {});
  expect(rows.map(({ cells }) => cells.every(({ isEmpty }) => isEmpty))).toEqual([false, false, false, true]);
});

test("a family's duplicated part takes in the functions that it calls", () => {
  const twins = [0, 1, 2, 3].map((tag) => ({ family: "Blur", width: 16, tag, source: `${tag}.cpp` }));
  const shares = duplicatedShares(
    sessionFor(workModule([...twins, { family: "Sum", width: 1, tag: 0, source: "0.cpp" }])),
  );
  // Three of four kernels repeat the first, and three of four images copy its helper.
  expect(shares.get("Blur")).toBeCloseTo(0.75, 1);
  expect(shares.get("Sum")).toBe(0);
});

test("a value that is left out leaves the arguments, and a step that names nothing says so", () => {
  const whatIf = [
    { kind: "family", family: "Blur", picks: [{ argument: "Argument 1", value: "2" }] },
    { kind: "entry-point", symbol: "gone" },
  ];
  const session = sessionFor(GRID, "auto", whatIf);
  const [width] = openFamily(session, question, 0).facets;
  expect([width.codeFactor, width.values.rows.map(({ text }) => text)]).toEqual([3, ["1", "4", "8"]]);
  expect(plainText(whatIfEffect(session, whatIf, 0).changes)).toBe(
    "all kernels of Blur with Argument 1 = 2 were left out and gone was left out (not found in this code)",
  );
});

test.each(["O2", "O0"])("debug info names the arguments of a function and of a functor, at -%s", (level) => {
  const session = sessionFor(readFileSync(`core/names/fixtures/parameters-${level}.ll`));
  const namesIn = (family) => openFamily(session, { ...question, family }, 0).facets.map(({ name }) => name);
  expect(namesIn("smooth")).toEqual(["Radius", "Sample"]);
  expect(namesIn("Fill")).toEqual(["Element, Values[0]"]);
  expect(familyDetails(session, "smooth", []).declaration).toMatchObject({ line: 3, parameters: ["Radius", "Sample"] });
});
