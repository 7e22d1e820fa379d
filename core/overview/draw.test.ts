import { describe, expect, test } from "vitest";
import { randomModule } from "../../e2e/fixtures/random-module.ts";
import * as copies from "../explain/copies.ts";
import { splitModule } from "../split/split-module.ts";
import { defaultSettings, TOOLS } from "../split/tools.ts";
import { textFormat } from "../text/format.ts";
import { columnsOf } from "./arcs.ts";
import { dotOf } from "./dot.ts";
import { pictureOf } from "./draw.ts";
import { lanesOf } from "./lanes.ts";
import { lightingOf } from "./lighting.ts";
import { symbolsOf } from "./picture.ts";

const WHOLE = { focus: { kind: "module" } };
const range = (count) => [...Array(count).keys()];
const read = (text) => textFormat.read("test.ll", new TextEncoder().encode(text));
const splitOf = (module, mode = "kernel") => splitModule(module, { ...defaultSettings(), mode });

const calls = (callees) => callees.map((callee) => `  call spir_func void @${callee}()\n`).join("");
const kernel = (name, ...callees) =>
  `define spir_kernel void @${name}() "sycl-module-id"="a.cpp" {\n${calls(callees)}  ret void\n}\n`;
const helper = (name, ...callees) =>
  `define linkonce_odr spir_func void @${name}() {\n${calls(callees)}  ret void\n}\n`;

const titles = ({ cards }) => cards.map(({ label }) => label.name);
const cardNamed = (picture, name) => picture.cards[titles(picture).indexOf(name)];
const arrows = (picture) =>
  picture.edges.map(({ from, to, kind }) => `${titles(picture)[from]} ${kind} ${titles(picture)[to]}`).sort();

describe("a small module", () => {
  const module = read(`
@.str = private unnamed_addr constant [2 x i8] c"a\\00"
@table = internal constant [1 x ptr] [ptr @target]
declare spir_func void @__spirv_Barrier()
declare spir_func void @missing()
define spir_kernel void @first() "sycl-module-id"="a.cpp" {
  call spir_func void @shared()
  %pointer = load ptr, ptr @table
  call spir_func void %pointer(i32 0)
  ret void
}
define linkonce_odr spir_func void @target(i32 %x) "referenced-indirectly" {
  %letter = load i8, ptr @.str
  ret void
}
${kernel("second", "shared", "missing", "__spirv_Barrier")}${helper("shared")}${helper("unused", "shared")}`);
  const split = splitOf(module);
  const picture = pictureOf(split, WHOLE);

  test("has an edge of its own kind for each use", () => {
    expect(arrows(picture)).toEqual([
      "first address table",
      "first call shared",
      "first indirect target",
      "second call missing",
      "second call shared",
      "table initializer target",
      "unused call shared",
    ]);
  });

  test.each(Object.keys(TOOLS))("draws the indirect calls that %s follows, and no others", (tool) => {
    const caller = 'define CONVENTION void @caller(ptr %p) "sycl-module-id"="a" {\n  call void %p()\n  ret void\n}';
    const own = splitModule(
      read(`target triple = "${tool === "amdgpu" ? "amdgcn-amd-amdhsa" : "spir64"}"
${caller.replace("CONVENTION", tool === "amdgpu" ? "amdgpu_kernel" : "spir_kernel")}
define weak_odr void @marked() "referenced-indirectly" {\n  ret void\n}
define weak_odr void @unmarked() {\n  ret void\n}
define weak_odr void @unlike(i32 %x) {\n  ret void\n}`),
      { ...defaultSettings(tool), mode: TOOLS[tool].modes.at(-1).mode },
    );
    const followed = own.images
      .flatMap((image) => image.trace())
      .filter(({ reason }) => reason?.kind === "indirect-call")
      .map(({ symbol }) => `caller indirect ${own.module.symbols[symbol].name}`);
    expect(arrows(pictureOf(own, WHOLE))).toEqual(followed.sort());
    expect(followed.length).toBe({ "post-link": 1, "llvm-split": 2, "sycl-linker": 2, amdgpu: 3 }[tool] ?? 0);
  });

  test("says where each symbol went", () => {
    expect(cardNamed(picture, "shared")).toMatchObject({ copies: 2, stripeCount: 2, kind: "function" });
    expect(cardNamed(picture, "unused")).toMatchObject({ copies: 0, stripes: [] });
    expect(cardNamed(picture, "missing").kind).toBe("declaration");
  });

  test("folds a string and hides a built-in until asked", () => {
    expect(cardNamed(picture, "target").folded.map((symbol) => module.symbols[symbol].name)).toEqual([".str"]);
    expect(picture.builtInCount).toBe(1);
    const everything = pictureOf(split, { ...WHOLE, showsBuiltIns: true, isUnfolded: true });
    expect(everything.cards).toHaveLength(module.symbols.length);
  });

  test("leads from an edge to its instruction", () => {
    const edge = picture.edges.find(({ kind }) => kind === "indirect");
    expect([module.symbols[edge.user].name, edge.place]).toEqual(["first", 2]);
  });

  test("lights a trail along its edges, in each of its colours", () => {
    const symbols = ["first", "table", "target"].map((name) => cardNamed(picture, name).leads[0]);
    const { edges } = lightingOf(
      picture,
      [3, 4].map((hue) => ({ symbols, hue })),
    );
    expect([...edges].map(([{ kind }, hues]) => [kind, hues])).toEqual([
      ["address", [3, 4]],
      ["initializer", [3, 4]],
    ]);
  });
});

test("an overview merges templates, folds by dominator and ranks by cost", () => {
  const instances = range(40).map((n) => `_Z5applyILi${n}EEvv`);
  const inner = range(10).map((n) => `inner${n}`);
  const text = [
    ...instances.flatMap((name, n) => [kernel(`_Z3runILi${n}EEvv`, name), kernel(`_Z4scanILi${n}EEvv`, name)]),
    ...instances.map((name) => helper(name, ...inner)),
    ...inner.map((name) => helper(name)),
  ];
  const picture = pictureOf(splitOf(read(text.join(""))), WHOLE);
  expect(arrows(picture).filter((arrow) => !arrow.includes("inner"))).toEqual(["run call apply", "scan call apply"]);
  const apply = cardNamed(picture, "apply");
  // Four of the ten that it dominates are drawn, to fill the picture.
  expect([apply.caption, apply.copies, apply.folded.length]).toEqual(["40 instances", 80, 6]);
  expect(apply.stripes.map(({ swatch, weight }) => [swatch.text, weight])).toEqual([
    ["A", 40],
    ["B", 40],
  ]);
  expect(picture.coverage).toEqual({ measure: "extra bytes", share: 1, leftOut: [] });
});

test("a long family can be narrowed, and says how long it is", () => {
  const split = splitOf(
    read(
      range(300)
        .map((n) => kernel(`_Z3runILi${n % 100}ELi${Math.floor(n / 100) + 200}EEvv`))
        .join(""),
    ),
  );
  const focus = { kind: "fold", group: { leads: range(300), folded: [] }, page: 30 };
  expect(pictureOf(split, { focus })).toMatchObject({ pageCount: 38, listed: { total: 300, matches: 300 } });
  const narrowed = pictureOf(split, { focus, filter: "<2, " });
  expect(titles(narrowed).sort()).toEqual(["run<2, 200>", "run<2, 201>", "run<2, 202>"]);
  expect(narrowed).toMatchObject({ pageCount: 1, listed: { total: 300, matches: 3 } });
  expect(pictureOf(split, { focus, filter: "absent" }).cards).toEqual([]);
});

test("an opened kernel lists the helpers that it leaves out", () => {
  const direct = range(6).map((n) => `direct${n}`);
  const split = splitOf(
    read(kernel("a", ...direct) + direct.map((name) => helper(name, "deep")).join("") + helper("deep")),
  );
  const undrawn = (focus) => pictureOf(split, { focus }).undrawn.map((symbol) => split.module.symbols[symbol].name);
  expect(undrawn({ kind: "symbol", symbol: 0, page: 0 })).toEqual(["deep"]);
  expect(undrawn({ kind: "fold", group: { leads: [0], folded: [] }, page: 0 })).toEqual(["direct4", "direct5", "deep"]);
});

test("a chain 50,000 deep is folded, and can be entered anywhere", () => {
  const edges = range(50_000).map((n) => helper(`f${n}`, ...(n < 49_999 ? [`f${n + 1}`] : [])));
  const module = read(kernel("a", "f0") + kernel("b", "f0") + edges.join(""));
  const split = splitOf(module);
  const picture = pictureOf(split, WHOLE);
  expect(picture.cards.flatMap(symbolsOf)).toHaveLength(50_002);
  const symbol = module.symbols.findIndex(({ name }) => name === "f30000");
  expect(arrows(pictureOf(split, { focus: { kind: "symbol", symbol, page: 0 } }))).toEqual([
    "a through f29999",
    "b through f29999",
    "f29999 call f30000",
    "f30000 call f30001",
  ]);
});

test("a picture too tangled to lay out keeps its short edges, and counts the others", () => {
  const chain = range(280).map((n) => helper(`f${n}`, "leaf", ...(n < 279 ? [`f${n + 1}`] : [])));
  const picture = pictureOf(splitOf(read(kernel("a", "f0") + chain.join("") + helper("leaf"))), {
    ...WHOLE,
    isUnfolded: true,
  });
  expect(arrows(picture).filter((arrow) => !arrow.endsWith("leaf"))).toHaveLength(280);
  expect(picture.omittedEdges).toBeGreaterThan(0);
  expect(picture.edges.length + picture.omittedEdges).toBe(560);
});

test("names stay text in DOT", () => {
  const dot = dotOf(pictureOf(splitOf(read(kernel('"a\\22]; x [y=\\5CN &lt;\\0A"'))), WHOLE), () => "#000000");
  expect(dot).toContain('0 [label="a\\"]; x [y=\\\\N &amp;lt; \\nimage 0"');
});

describe.each(range(24))("random module %i", (seed) => {
  const module = read(randomModule(seed, { scale: seed % 2 ? 8 : 1 }));
  const split = splitOf(module);
  const picture = pictureOf(split, WHOLE);
  const copiesOf = (symbol) =>
    split.images.flatMap(({ definitions }) => [...definitions]).filter((s) => s === symbol).length;

  /** Straight from the module: what a symbol uses, and what it may call through a pointer. */
  function usesOf(symbol) {
    const { offsets, targets } = module.uses;
    const signatures = module.symbols[symbol].indirectCalls.map(({ signature }) => signature);
    const isCandidate = ({ signature, attributes }) =>
      signatures.includes(signature) && attributes.has("referenced-indirectly");
    return [
      ...targets.subarray(offsets[symbol], offsets[symbol + 1]),
      ...range(module.symbols.length).filter((s) => isCandidate(module.symbols[s])),
    ];
  }

  function expectTruthful({ cards, edges }) {
    const drawn = cards.flatMap(symbolsOf);
    expect(new Set(drawn).size).toBe(drawn.length);
    for (const { from, to, kind, user } of edges) {
      expect(symbolsOf(cards[from])).toContain(user);
      const reached = new Set(usesOf(user));
      if (kind === "through") for (const symbol of reached) for (const next of usesOf(symbol)) reached.add(next);
      expect(cards[to].leads.some((symbol) => reached.has(symbol))).toBe(true);
    }
    for (const { leads, copies } of cards) if (leads.length === 1) expect(copies).toBe(copiesOf(leads[0]));
  }

  test("every picture's edges and counts are true", () => {
    expectTruthful(picture);
    for (const image of range(split.images.length).slice(0, 3))
      expectTruthful(pictureOf(split, { focus: { kind: "image", image } }));
    for (const { leads } of picture.cards)
      expectTruthful(pictureOf(split, { focus: { kind: "symbol", symbol: leads[0], page: 0 } }));
  });

  test("a complete picture is the same in every mode, and an overview is legible and adds up", () => {
    if (picture.isComplete) {
      const shape = ({ cards }) => cards.map((card) => symbolsOf(card).join()).sort();
      const other = pictureOf(splitOf(module, "none"), WHOLE);
      expect([shape(other), arrows(other)]).toEqual([shape(picture), arrows(picture)]);
      return;
    }
    expect(picture.cards.length).toBeLessThanOrEqual(24);
    expect(
      Math.max(
        ...columnsOf(
          picture.cards.map((card) => card.isEntryPoint),
          picture.edges,
        ),
      ),
    ).toBeLessThan(5);
    const extraOf = (symbols) => symbols.reduce((sum, s) => sum + copies.copiesOf(split).extraBytes[s], 0);
    const total = extraOf(range(module.symbols.length).filter((s) => !module.symbols[s].name.startsWith("llvm.")));
    const shown = picture.cards.reduce((sum, { extraBytes }) => sum + extraBytes, 0);
    expect(shown + extraOf(picture.coverage.leftOut)).toBe(total);
    if (total > 0) expect(picture.coverage.share).toBeCloseTo(shown / total);
  });

  test("opening folds page by page comes to every symbol", () => {
    const found = new Set();
    const open = (group) => {
      const inside = new Set(symbolsOf(group));
      if (inside.size === 1) return found.add(group.leads[0]);
      for (let page = 0, pageCount = 1; page < pageCount; page++) {
        const opened = pictureOf(split, { focus: { kind: "fold", group, page } });
        pageCount = opened.pageCount;
        opened.cards.filter(({ leads }) => inside.has(leads[0])).forEach(open);
      }
    };
    open({ leads: range(module.symbols.length), folded: [] });
    expect(found.size).toBe(module.symbols.length);
  });

  test("a lane holds only its image's symbols, and copies share a column", () => {
    const auto = splitOf(module, "auto");
    const columns = new Map();
    for (const { image, cards } of lanesOf(auto, 5)) {
      expect([...auto.images[image].definitions]).toEqual(expect.arrayContaining(cards.flatMap(symbolsOf)));
      expect(new Set(cards.map(({ row, column }) => `${row} ${column}`)).size).toBe(cards.length);
      for (const { identity, column } of cards) {
        expect(column).toBe(columns.get(identity) ?? column);
        columns.set(identity, column);
      }
    }
  });
});
