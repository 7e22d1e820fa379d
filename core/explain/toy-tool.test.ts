// A seventh tool, whole in this file. Explanations know nothing of it but its splits and its traits.

import { expect, test } from "vitest";
import { definedKernels, symbolNamed } from "../module/symbols.ts";
import { Engine } from "../split/engine/engine.ts";
import { planImage } from "../split/engine/planned-image.ts";
import { assemble } from "../split/engine/recipe.ts";
import { splitModule } from "../split/split-module.ts";
import { defaultSettings, TOOLS } from "../split/tools.ts";
import { textFormat } from "../text/format.ts";
import { why } from "../views/why.ts";
import { compareEntryPoints } from "./apart.ts";
import { describe, findingsOf } from "./findings/findings.ts";
import { plainText } from "./words/sentence.ts";

TOOLS.pairs = {
  label: "Pairs",
  description: "Puts kernels into images two by two, with all variables and what the kernels call.",
  program: "pairs",
  modes: [
    { mode: "none", flag: "", explanation: "The module is the one image." },
    { mode: "auto", flag: "-pairs", explanation: "An image for each two kernels." },
  ],
  switches: [],
  defaults: { mode: "auto", switches: [] },
  flagsWithValue: [],
  readFlags: (flags) => ({ mode: flags.length > 0 ? "auto" : "none", switches: [] }),
  traits: {
    whyApart: "An image has room for two kernels.",
    remedies: { "copied-mutable-variable": "Pairs also takes `-share`." },
    whyUndefined: ({ module }, symbol) =>
      module.symbols[symbol].name === "hook" ? { cause: "Pairs drops hooks", remedy: "Give it `-hooks`." } : undefined,
  },
  split(module, settings) {
    const engine = new Engine(module);
    const kernels = definedKernels(module);
    const size = settings.mode === "none" ? kernels.length : 2;
    const categories = Array.from({ length: kernels.length / size }, (_, index) => ({
      key: [],
      entryPoints: kernels.slice(index * size, (index + 1) * size),
      reason: "They are neighbours in the module.",
    }));
    const extract = (roots) =>
      engine.walk
        .over(engine.whole)
        .from(roots, "entry-point")
        .follow({ follows: "calls" })
        .from(engine.variables, "all-variables")
        .copyTo(engine.draft);
    const cut = (category) => {
      const { entryPoints } = categories[category];
      return [
        planImage(settings.mode === "none" ? engine.passThrough(entryPoints) : extract(entryPoints), entryPoints),
      ];
    };
    return assemble(settings, categories, { engine, cut }, () => ({}));
  },
};

const kernel = (name, body) => `define spir_kernel void @${name}(ptr %p) {\n${body}\nret void\n}\n`;
const module = textFormat.read(
  "toy.ll",
  new TextEncoder().encode(`target triple = "spir64"
    @count = global i32 0
    define void @hook() {\nret void\n}
    define void @method() "indirectly-callable" {\nret void\n}
    define void @wide() !sycl_used_aspects !{i32 6} {\nret void\n}
    ${kernel("a", "call void @wide()\nstore i32 1, ptr @count")}${kernel("b", "store ptr @hook, ptr %p")}
    ${kernel("c", "store ptr @method, ptr @count")}${kernel("d", "")}`),
);
// These switches are another tool's, and must change no explanation.
const split = splitModule(module, { ...defaultSettings("pairs"), switches: ["splitEsimd", "imageDependencies"] });
const id = (name) => symbolNamed(module, name);

test("a new tool says why kernels are together or apart, and why a function is in an image", () => {
  const verdict = (first, second) => plainText(compareEntryPoints(split, id(first), id(second)).verdict);
  expect(verdict("a", "b")).toBe("a and b are together in image 0. They are neighbours in the module.");
  expect(verdict("a", "c")).toBe("a and c are apart, in images 0 and 1. An image has room for two kernels.");
  expect(why({ split }, [id("wide")]).groups.map(({ sentence }) => plainText(sentence))).toEqual(["a calls it."]);
  expect(split.images.map((image) => image.requirements().map(({ label }) => label))).toEqual([["fp64"], []]);
});

test("a new tool's findings have its own remedies and modes, and no other tool's", () => {
  const findings = findingsOf(split).map(describe);
  expect(plainText(findings[0].message)).toBe("hook is undefined in image 0: Pairs drops hooks. b reaches it.");
  expect(findings.map(({ kind, remedy }) => `${kind}: ${plainText(remedy)}`)).toEqual([
    "undefined-symbol: Give it -hooks. The problem does not arise in the mode None.",
    "undefined-symbol: Call it directly from the code that needs it. The problem does not arise in the mode None.",
    expect.stringMatching(
      /^copied-mutable-variable: .*argument\. Pairs also takes -share\. The problem does not arise in the mode None\.$/,
    ),
    "spread-requirement: Keep the kernels that need fp64 in images of their own.",
  ]);
});
