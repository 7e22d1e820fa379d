// Text and bitcode must give one result, in whole modules: for links, llvm-link's.
import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readModule } from "../../../core/files/inputs/content.ts";
import { link } from "../../../core/link/link.ts";
import { readCommand } from "../../../core/split/command.ts";
import { splitModule } from "../../../core/split/split-module.ts";
import { defaultSettings } from "../../../core/split/tools.ts";
import { randomModule } from "../../fixtures/random-module.ts";
import { randomProgram } from "../../fixtures/random-program.ts";
import { commandOf } from "../answer.ts";
import { canonical, difference, symbolOrder } from "../canonical.ts";
import { disassemble } from "../compare.ts";
import { inTemporaryFolder, llvm, outputOf, run } from "../real-tools.ts";
import { randomTrials, titleOf } from "../trials.ts";

const SEEDS = Number(process.env.SEEDS ?? 60);
const seeds = Array.from({ length: SEEDS }, (_, index) => Number(process.env.FIRST_SEED ?? 0) + index);
const EXTENSIONS = ["ll", "bc"];

const read = (path) => readModule(path, readFileSync(path));

function writeInBothFormats(stem, text) {
  writeFileSync(`${stem}.ll`, text);
  outputOf(llvm("llvm-as"), [`${stem}.ll`]);
}

/** LLVM reads the module, which also verifies it. */
function entitiesOf(path, bytes?) {
  if (bytes) writeFileSync(path, bytes);
  return canonical(disassemble(path));
}

function expectSameModule(expected, actual, what) {
  expect(difference(expected, actual), what).toBeUndefined();
  expect(symbolOrder(actual), what).toBe(symbolOrder(expected));
}

function expectSameLink(texts, onlyNeeded = false) {
  inTemporaryFolder((folder) => {
    texts.forEach((text, index) => writeInBothFormats(`${folder}/${index}`, text));
    const paths = (extension) => texts.map((_, index) => `${folder}/${index}.${extension}`);
    const ours = (extension) =>
      link(
        "ours",
        paths(extension).map((path, index) => ({ module: read(path), onlyNeeded: onlyNeeded && index > 0 })),
      );
    const real = run(llvm("llvm-link"), [
      ...(onlyNeeded ? ["-only-needed"] : []),
      ...paths("bc"),
      "-o",
      `${folder}/real.bc`,
    ]);
    if (real.status !== 0) {
      const [, culprit] =
        /^error: [lL]inking (?:globals named|COMDATs named|module flags) '(\w+)'/m.exec(real.stderr) ?? [];
      expect(culprit, real.stderr).toBeDefined();
      for (const extension of EXTENSIONS) expect(() => ours(extension)).toThrow(new RegExp(`\\b${culprit}\\b`));
      return;
    }
    const expected = entitiesOf(`${folder}/real.bc`);
    for (const extension of EXTENSIONS)
      expectSameModule(expected, entitiesOf(`${folder}/ours.${extension}`, ours(extension).code.bytes), extension);
  });
}

describe("a link is llvm-link's", () => {
  test.each(seeds)("program %i", (seed) => expectSameLink(randomProgram(seed), seed % 3 === 0));
  // llvm-link also follows what only metadata mentions, which no splitter keeps.
  test.each(seeds.slice(0, SEEDS / 3))("module %i", (seed) =>
    expectSameLink([randomModule(seed, { without: ["metadata", "debug-info"] })]),
  );
});

function expectSameSplit(trial) {
  const command = commandOf(trial);
  const settings = command ? readCommand(command, trial.tool) : defaultSettings(trial.tool);
  inTemporaryFolder((folder) => {
    writeInBothFormats(`${folder}/input`, trial.bytes);
    const [text, bitcode] = EXTENSIONS.map((extension) => splitModule(read(`${folder}/input.${extension}`), settings));
    expect(bitcode.refusal?.message).toBe(text.refusal?.message);
    expect(bitcode.images.length).toBe(text.images.length);
    for (const [index, image] of text.refusal ? [] : text.images.entries()) {
      const expected = entitiesOf(`${folder}/text.ll`, image.write().bytes);
      expectSameModule(
        expected,
        entitiesOf(`${folder}/image.bc`, bitcode.images[index].write().bytes),
        `image ${index}`,
      );
    }
  });
}

describe("text and bitcode give the same images", () => {
  const trials = randomTrials(Math.ceil(SEEDS / 10), 1000 + seeds[0]);
  test.each(trials.map((trial) => [titleOf(trial), trial]))("split of %s", (_, trial) => expectSameSplit(trial));

  const joined = (seed) =>
    Buffer.from(randomModule(seed, { features: ["esimd", "comdats", "variables", "metadata", "debug-info"] }));
  test.each(seeds.slice(0, SEEDS / 3))("join %i", (seed) =>
    expectSameSplit({ tool: "post-link", flags: "-symbols", bytes: joined(seed) }),
  );
});
