import { expect, test } from "vitest";
import { randomModule } from "../../../e2e/fixtures/random-module.ts";
import { splitModule } from "../../split/split-module.ts";
import { defaultSettings, TOOLS } from "../../split/tools.ts";
import { read } from "../../text/testing.ts";
import { plainText } from "../words/sentence.ts";
import { stepSentence } from "./replay-words.ts";
import { definitionsAt, progressAt, replayOf, stageAt, symbolsAt } from "./replay.ts";

const SEEDS = Number(process.env.SEEDS ?? 25);
const modules = Array.from({ length: SEEDS }, (_, seed) => read(randomModule(seed, { hazards: seed % 3 === 0 })));

function imagesOf(tool) {
  const usual = defaultSettings(tool);
  const switchSets = [usual.switches, [], ["splitEsimd"], ["imageDependencies"]].filter((switches) =>
    switches.every((name) => TOOLS[tool].switches.includes(name)),
  );
  return modules.flatMap((module, seed) =>
    TOOLS[tool].modes.flatMap(({ mode }) =>
      switchSets.flatMap((switches) => {
        const split = splitModule(module, { ...usual, mode, switches });
        const where = `seed ${seed}, ${mode}, ${switches.join()}`;
        return split.images.map((image, index) => ({ split, image, index, where }));
      }),
    ),
  );
}

const ascending = (symbols) => [...symbols].sort((a, b) => a - b);

test.each(Object.keys(TOOLS))("a replay of %s ends in the image's definitions", (tool) => {
  const images = imagesOf(tool);
  expect(images.length).toBeGreaterThan(SEEDS);
  for (const { split, image, where } of images) {
    const replay = replayOf(image);
    const end = replay.moments.length - 1;
    const drawn = [...split.module.symbols.keys()].filter((symbol) => progressAt(replay, end, symbol) === "reached");
    expect([ascending(definitionsAt(replay, end)), replay.counts[end], drawn], where).toEqual([
      [...image.definitions],
      image.definitions.length,
      [...new Set(image.definitions)],
    ]);
  }
});

test("every kind of step has a sentence, a true count and its symbols on the stage", () => {
  const kinds = new Set();
  for (const { split, image, index, where } of ["post-link", "post-link-2022"].flatMap(imagesOf)) {
    const replay = replayOf(image);
    const faults = [...replay.moments.keys()].filter(
      (position) =>
        !/^\S.*[^.]\.$/s.test(plainText(stepSentence(split, index, position))) ||
        replay.counts[position] !== definitionsAt(replay, position).length ||
        !symbolsAt(replay, position).every((symbol) => stageAt(replay, position).includes(symbol)),
    );
    expect(faults, where).toEqual([]);
    for (const { kind } of replay.moments) kinds.add(kind);
  }
  expect(kinds).toEqual(new Set("copy end half internalize join lose reach rename start".split(" ")));
}, 60_000);

const PROGRAM = `
@unused = internal global i32 0
define linkonce_odr void @helper() { ret void }
define spir_kernel void @kernel() "sycl-module-id"="a.cpp" {
  call void @helper()
  ret void
}`;

test("tells an image's story in order", () => {
  const split = splitModule(read(PROGRAM), defaultSettings("igc"));
  const { moments, phases } = replayOf(split.images[0]);
  expect(phases.map(({ kind }) => kind).join(" ")).toBe("start roots uses roots copy delete end");
  expect(moments.map((_, position) => plainText(stepSentence(split, 0, position)))).toEqual([
    expect.stringContaining("Image 0 starts empty"),
    expect.stringContaining("kernel is a kernel, so it is a root"),
    "kernel calls helper, so helper is needed too.",
    expect.stringContaining("unused is a variable"),
    expect.stringContaining("3 definitions reached are copied"),
    expect.stringContaining("unused is deleted"),
    "Image 0 is finished, and defines kernel and helper.",
  ]);
});

test("under the AMDGPU splitter, only the first image is said to get the variables", () => {
  const program = `target triple = "amdgcn-amd-amdhsa"
@spare = internal global i32 0
define amdgpu_kernel void @one() { store i32 1, ptr @spare ret void }
define amdgpu_kernel void @two() { store i32 2, ptr @spare ret void }`;
  const split = splitModule(read(program), { ...defaultSettings("amdgpu"), parts: 2 });
  const stories = split.images.map((image, index) =>
    replayOf(image).moments.map((_, position) => plainText(stepSentence(split, index, position))),
  );
  expect(stories[0]).toContain(
    "spare is a variable, and this tool defines all variables in its first image, and only there.",
  );
  expect(stories[1].join()).not.toContain("spare");
  expect(stories.join()).not.toContain("every");
});

test("the last step names the entry points first, wherever the module has them", () => {
  const split = splitModule(read(PROGRAM), { ...defaultSettings("post-link"), mode: "none" });
  const end = replayOf(split.images[0]).moments.length - 1;
  expect(plainText(stepSentence(split, 0, end))).toBe("Image 0 is finished, and defines kernel and helper.");
});
