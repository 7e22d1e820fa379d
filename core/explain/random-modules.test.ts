import { expect, test } from "vitest";
import { randomModule } from "../../e2e/fixtures/random-module.ts";
import { splitModule } from "../split/split-module.ts";
import { defaultSettings, TOOLS } from "../split/tools.ts";
import { textFormat } from "../text/format.ts";
import { differingSymbols, movedEntryPoints } from "./compare/differences.ts";
import { copiesOf } from "./copies.ts";
import { describe, findingsOf } from "./findings/findings.ts";
import { usersOfSymbol } from "./reach.ts";
import { needsOf, needsOfImage } from "./requirements/requirements.ts";
import { sizesOf } from "../size/sizes.ts";
import { answerOf } from "./duplicates/answer.ts";
import { duplicatesOf } from "./duplicates/duplicates.ts";
import { remedyOf } from "./duplicates/remedies.ts";
import { copiesWithReasons, groupByReason, whyAbsent } from "./why.ts";
import { plainText } from "./words/sentence.ts";

const SEEDS = Number(process.env.SEEDS ?? 30);

const SETTINGS = Object.entries(TOOLS).flatMap(([tool, { modes }]) =>
  modes.map(({ mode }) => ({ ...defaultSettings(tool), mode })),
);
SETTINGS.push({ ...defaultSettings(), switches: [] }, { ...defaultSettings(), switches: ["imageDependencies"] });

const splits = Array.from({ length: SEEDS }, (_, seed) => {
  const module = textFormat.read(
    `seed-${seed}.ll`,
    new TextEncoder().encode(randomModule(seed, { hazards: seed % 3 === 0 })),
  );
  return SETTINGS.map((settings) => splitModule(module, settings));
});

const where = ({ module, settings }) => `${module.name} ${settings.tool} ${settings.mode} ${settings.switches.length}`;

function usesOf({ uses: { offsets, targets, kinds, places } }, user) {
  return Array.from({ length: offsets[user + 1] - offsets[user] }, (_, index) => {
    const use = offsets[user] + index;
    return { target: targets[use], kind: kinds[use], place: places[use] };
  });
}

/** An alias is in the comdat of its target. */
function comdatOf(module, symbol) {
  const { kind, comdat } = module.symbols[symbol];
  return kind === "alias" ? comdatOf(module, usesOf(module, symbol)[0].target) : comdat;
}

function linkExists(module, { symbol, reason }) {
  const from = module.symbols[reason.from];
  switch (reason.kind) {
    case "use":
      return usesOf(module, reason.from).some(
        ({ target, kind, place }) => target === symbol && kind === reason.use && place === reason.place,
      );
    case "through":
      return usesOf(module, reason.from).some(({ target }) => target === reason.via);
    case "indirect-call":
      // AMDGPU takes a call through an alias to be indirect.
      const aliasCalls = usesOf(module, reason.from)
        .filter(({ target }) => ["alias", "ifunc"].includes(module.symbols[target].kind))
        .map(({ target, place }) => ({ signature: module.symbols[target].signature, place }));
      return [...from.indirectCalls, ...aliasCalls].some(
        ({ signature, place }) => signature === reason.signature && place === reason.place,
      );
    case "comdat":
      return comdatOf(module, symbol) >= 0 && comdatOf(module, symbol) === comdatOf(module, reason.from);
    default:
      return false;
  }
}

function isSound(module, chain) {
  const isLinked = (link, index) => link.reason.from === chain[index].symbol && linkExists(module, link);
  return !("from" in chain[0].reason) && chain.slice(1).every(isLinked);
}

test("every copy of every symbol has a chain whose links exist, and every other symbol a reason for being absent", () => {
  for (const split of splits.flat()) {
    const { module } = split;
    for (const [symbol, { name }] of module.symbols.entries()) {
      const copies = [...copiesWithReasons(split, [symbol])];
      const holders = split.images.flatMap(({ definitions }, image) =>
        [...definitions].filter((held) => held === symbol).map(() => image),
      );
      const context = `${where(split)} ${name}`;
      expect(
        copies.map(({ image }) => image),
        context,
      ).toEqual(holders);
      expect(
        copies.filter(({ chain }) => chain.at(-1).symbol !== symbol || !isSound(module, chain)),
        context,
      ).toEqual([]);
      expect(groupByReason(split, copies, "it").flatMap(({ images }) => images).length, context).toBe(holders.length);
      if (holders.length > 0) continue;
      const { sentence, chain } = whyAbsent(split, symbol);
      expect(chain.length === 0 || isSound(module, chain), context).toBe(true);
      if (plainText(sentence).startsWith("No entry point reaches it"))
        expect(
          split.categories.flatMap(({ entryPoints }) => entryPoints),
          context,
        ).not.toContain(symbol);
      if (plainText(sentence).includes("takes it off the list"))
        expect(
          usersOfSymbol(module, symbol).some((user) => module.symbols[user].name.startsWith("llvm.")),
          context,
        ).toBe(true);
    }
  }
});

test("copies are those counted in the written files, and each duplicate has a cause and a remedy", () => {
  for (const split of splits.flat()) {
    const files = split.images.map((image) => image.write().bytes);
    const written = files.flatMap((bytes) =>
      textFormat.read("image.ll", bytes).symbols.filter(({ isDefined }) => isDefined),
    );
    const { counts, totalExtraBytes } = copiesOf(split);
    expect(
      counts.reduce((sum, count) => sum + count, 0),
      where(split),
    ).toBe(written.length);

    const renames = split.images.flatMap((image) =>
      image.definitionNames().map((name, index) => [name, image.definitions[index]]),
    );
    for (const [symbol, { name }] of split.module.symbols.entries()) {
      const names = new Set([name, ...renames.filter(([, id]) => id === symbol).map(([renamed]) => renamed)]);
      if (name)
        expect(counts[symbol], `${where(split)} ${name}`).toBe(written.filter((held) => names.has(held.name)).length);
    }

    const { rows, byKind, extraBytes } = duplicatesOf(split);
    expect(byKind.split).toBeLessThanOrEqual(totalExtraBytes);
    expect(extraBytes).toBeLessThanOrEqual(sizesOf(split).total);
    for (const row of rows) {
      expect(plainText(answerOf(split, row).cause)).toMatch(/\.$/);
      expect(remedyOf(split, row).saving).toBeLessThanOrEqual(sizesOf(split).total);
    }
  }
});

test("findings and requirements show only paths that exist", () => {
  for (const split of splits.flat()) {
    const needs = split.images.flatMap(({ entryPoints }, image) => [
      ...needsOfImage(split, image),
      ...entryPoints.flatMap((symbol) => needsOf(split, symbol)),
    ]);
    const evidence = [
      ...findingsOf(split).flatMap((finding) => describe(finding).evidence),
      ...needs.flatMap((need) => need.evidence ?? []),
    ];
    for (const { chain, sentence } of evidence)
      expect(chain.length === 0 || isSound(split.module, chain), `${where(split)}: ${plainText(sentence)}`).toBe(true);
  }
});

test("an image needs the features that its property file lists", () => {
  for (const split of splits.flat().filter(({ settings }) => settings.tool === "post-link")) {
    for (const image of split.images) {
      const { bytes } = image
        .properties()
        .find(({ name }) => name === "SYCL/device requirements")
        .values.get("aspects");
      const aspects = image.requirements().filter(({ kind }) => kind === "aspect");
      expect(
        aspects.flatMap(({ values }) => values),
        where(split),
      ).toEqual([...new Uint32Array(bytes.slice().buffer)]);
    }
  }
});

test("two splits differ in every symbol whose copies differ, and a split does not differ from itself", () => {
  for (const [first, ...others] of splits) {
    const side = { split: first, label: "A" };
    expect([...differingSymbols(side, side), ...movedEntryPoints(side, side)]).toEqual([]);
    for (const split of others) {
      const listed = differingSymbols(side, { split, label: "B" }).flatMap(({ symbols }) =>
        symbols.map(({ symbol }) => symbol),
      );
      const changed = [...first.module.symbols.keys()].filter(
        (symbol) => copiesOf(first).counts[symbol] !== copiesOf(split).counts[symbol],
      );
      expect(listed, where(split)).toEqual(expect.arrayContaining(changed));
    }
  }
});
