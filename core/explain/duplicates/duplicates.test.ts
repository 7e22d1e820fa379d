import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { textFile } from "../../../e2e/fixtures/files/recorded.ts";
import { openFiles, splitOf } from "../../files/open.ts";
import { sumOf } from "../../module/sum.ts";
import { symbolNamed } from "../../module/symbols.ts";
import { totalOf } from "../../size/bytes.ts";
import { sizesOf } from "../../size/sizes.ts";
import { defaultSettings } from "../../split/tools.ts";
import { differingSymbols } from "../compare/differences.ts";
import { plainText } from "../words/sentence.ts";
import { answerOf } from "./answer.ts";
import { namesakesOf } from "./bodies.ts";
import { duplicatesOf, duplicateWithId, idOf } from "./duplicates.ts";
import { remedyOf } from "./remedies.ts";
import { tallyOf } from "./tally.ts";
import { adviceFor } from "./worth-doing.ts";

/** Long enough for a remedy to be worth it. Bodies are equal exactly if their seeds are. */
const work = (seed) => Array.from({ length: 20 }, (_, step) => `store volatile i32 ${seed + 100 * step}, ptr %p`);
const define = (head, name, tail, lines) =>
  `define ${head} void @${name}(ptr %p) ${tail} {\n${lines.join("\n")}\nret void\n}`;
const call = (name) => `call spir_func void @${name}(ptr %p)`;
const helper = (linkage, name, seed = 0) => define(`${linkage} spir_func`, name, "", work(seed));
const kernel = (name, ...lines) => define("weak_odr spir_kernel", name, '"sycl-module-id"="SOURCE"', lines.flat());

/** Each list is one source. */
function splitOfSources(sources, mode = "auto", choices = {}) {
  const files = sources.map((parts, index) =>
    textFile(`s${index}.ll`, ['target triple = "spir64"', ...parts].join("\n").replaceAll("SOURCE", `s${index}.cpp`)),
  );
  return splitOf(openFiles(files, choices), { ...defaultSettings(), mode });
}

const outline = (split) => duplicatesOf(split).rows.map(({ kind, copies, kept }) => `${kind} ${copies} ${kept}`);
const firstRow = (split) => duplicatesOf(split).rows[0];
const firstRemedy = (split) => remedyOf(split, firstRow(split));
/** What the definitions take, without the images' overhead. */
const definedBytes = (split) => sumOf(sizesOf(split).images, ({ definitions }) => sumOf(definitions, totalOf));

describe("a helper in a header of three sources", () => {
  const sourcesWith = (linkage, seeds = [0, 0, 0]) =>
    seeds.map((seed, index) => [helper(linkage, "tone", seed), kernel(`k${index}`, work(index + 1), call("tone"))]);

  test("is copied by the split if it is inline, and compiled once per source if it is static", () => {
    expect(outline(splitOfSources(sourcesWith("linkonce_odr")))).toEqual(["split 3 1"]);
    expect(outline(splitOfSources(sourcesWith("linkonce_odr"), "none"))).toEqual([]);
    for (const mode of ["none", "auto"])
      expect(outline(splitOfSources(sourcesWith("internal"), mode))).toEqual(["static 3 1"]);
  });

  test("is one function under the linker's numbers, and names its sources", () => {
    const split = splitOfSources(sourcesWith("internal"));
    expect(firstRow(split)).toMatchObject({ label: "tone", members: ["tone", expect.any(String), expect.any(String)] });
    expect(answerOf(split, firstRow(split)).sources).toEqual(["s0.cpp", "s1.cpp", "s2.cpp"]);
    expect(namesakesOf(split, symbolNamed(split.module, "tone"))).toEqual(firstRow(split).symbols);
  });

  test("ships as often as there are sources, also where one has fitted it to its calls", () => {
    const split = splitOfSources(sourcesWith("internal", [0, 0, 1]));
    expect([outline(split), tallyOf(split, firstRow(split))]).toEqual([["static 2 1"], { copies: 3, kept: 2 }]);
    expect(plainText(adviceFor(split)[0].reason)).toBe("tone ships 3 times.");
  });

  test("is one function where two modes are compared", () => {
    const sources = [0, 1, 2].map((index) => [
      helper("internal", "tone"),
      kernel(`a${index}`, call("tone")),
      kernel(`b${index}`, call("tone")),
    ]);
    const [auto, each] = ["auto", "kernel"].map((label) => ({ label, split: splitOfSources(sources, label) }));
    expect(differingSymbols(auto, each).flatMap(({ symbols }) => symbols.map(({ copies }) => copies))).toEqual([
      [3, 6],
    ]);
  });

  test("is not one function with others that merely share its name", () => {
    const split = splitOfSources(sourcesWith("internal", [1, 2, 3]));
    expect(outline(split)).toEqual([]);
    expect(namesakesOf(split, symbolNamed(split.module, "tone"))).toHaveLength(1);
  });

  test("is made inline only where the split would not copy it again, and that saves what is predicted", () => {
    const [before, after] = ["internal", "linkonce_odr"].map((linkage) => splitOfSources(sourcesWith(linkage), "none"));
    const { action, saving } = firstRemedy(before);
    expect(action).toBe("make-inline");
    expect(saving / (sizesOf(before).total - sizesOf(after).total)).toBeCloseTo(1, 1);
    expect(firstRemedy(splitOfSources(sourcesWith("internal"))).action).toBe("share-functions");
  });
});

test("a mutable static variable is never a duplicate of another, nor are its users", () => {
  const sources = [0, 1].map((index) => [
    "@count = internal global i32 0",
    kernel(`k${index}`, "store volatile i32 1, ptr @count"),
  ]);
  for (const separately of [false, true]) expect(outline(splitOfSources(sources, "auto", { separately }))).toEqual([]);
  const constants = sources.map((parts) => parts.map((part) => part.replace("global", "constant")));
  expect(outline(splitOfSources(constants)).sort()).toEqual(["identical 2 1", "static 2 1"]);
});

describe("the instances of a kernel template", () => {
  const PAIRS = [1, 2].flatMap((first) => [1, 2, 3].map((second) => [first, second]));
  const instance = (...values) => `_ZTS4BlurI${values.map((value) => `Li${value}E`).join("")}E`;
  const kernelsBy = (bodyOf) => [PAIRS.map((pair) => kernel(instance(...pair), bodyOf(...pair)))];

  test("say which argument changes nothing, and save what the others take", () => {
    const split = splitOfSources(kernelsBy(work));
    expect(outline(split)).toEqual(["identical 6 2"]);
    expect(answerOf(split, firstRow(split)).arguments).toEqual([
      { name: "Argument 1", values: ["1", "2"], changesCode: true },
      { name: "Argument 2", values: ["1", "2", "3"], changesCode: false },
    ]);
    expect(plainText(firstRemedy(split).summary)).toContain("It ignores argument 2.");
    const merged = splitOfSources([[1, 2].map((first) => kernel(instance(first, 1), work(first)))]);
    expect(firstRemedy(split).saving).toBe(definedBytes(split) - definedBytes(merged));
  });

  test("save whole images when each has its own", () => {
    const split = splitOfSources(kernelsBy(work), "kernel");
    expect(firstRemedy(split).saving).toBe((sizesOf(split).total * 4) / 6);
  });

  test("say that images go, since they then save more than is duplicated", () => {
    const split = splitOfSources(kernelsBy(work), "kernel");
    const [{ saving, reason }] = adviceFor(split);
    expect(saving).toBeGreaterThan(duplicatesOf(split).extraBytes);
    expect(plainText(reason)).toBe("6 kernels of Blur have only 2 bodies. 4 whole images go too.");
  });

  test("say so when images go only after earlier advice", () => {
    const sources = [1, 2, 3].map((index) => [kernel(instance(1, index), work(1)), kernel(`_ZTS4IdleILi${index}EE`)]);
    expect(adviceFor(splitOfSources(sources)).map(({ reason }) => plainText(reason))).toEqual([
      "3 kernels of Blur have only 1 body.",
      "3 instances of Idle do nothing. With the above done, 2 whole images go too.",
    ]);
  });

  test("are counted as on their card, with those that have a body of their own", () => {
    const split = splitOfSources(kernelsBy((first, second) => work(first + second === 5 ? 9 : 1)));
    expect(outline(split)).toEqual(["identical 5 1"]);
    expect(plainText(adviceFor(split)[0].reason)).toBe("6 kernels of Blur have only 2 bodies.");
  });

  test("are all extra where they are empty", () => {
    const split = splitOfSources(kernelsBy((first, second) => (first === 1 ? work(second) : [])));
    expect(outline(split)).toEqual(["identical 3 0"]);
    expect(firstRemedy(split).action).toBe("drop-kernels");
  });

  test("take along a static function that only they call, and its bytes are advised once", () => {
    const sources = [1, 2, 3].map((value) => [helper("internal", "tone"), kernel(instance(value), call("tone"))]);
    const split = splitOfSources(sources, "none");
    const [ofHelper, ofKernels] = ["static", "identical"].map((kind) =>
      duplicatesOf(split).rows.find((row) => row.kind === kind),
    );
    expect(remedyOf(split, ofHelper)).toMatchObject({ action: undefined, goesWith: [ofKernels] });
    expect(adviceFor(split)).toMatchObject([{ action: "merge-kernels", saving: duplicatesOf(split).extraBytes }]);
  });

  test("are found again in another mode", () => {
    const id = idOf(firstRow(splitOfSources(kernelsBy(work))));
    expect(duplicateWithId(splitOfSources(kernelsBy(work), "kernel"), id)).toMatchObject({ copies: 6 });
  });
});

test("merging functions that both halves of a joined image define saves what a rebuild does", () => {
  const joinedWith = (names) => {
    const exported = names.map((name) => define("spir_func", name, '"sycl-module-id"="a.cpp"', work(0)));
    const calls = [names[0], names.at(-1)].map(call);
    const esimd = define("spir_kernel", "k", '"sycl-module-id"="a.cpp" !sycl_explicit_simd !{}', calls);
    const file = textFile("a.ll", ['target triple = "spir64"', ...exported, esimd].join("\n"));
    return splitOf(openFiles([file]), { ...defaultSettings(), switches: [] });
  };
  const [split, rebuilt] = [joinedWith(["f", "g"]), joinedWith(["f"])];
  expect(split.images.map(({ esimd, definitions }) => [esimd, definitions.length])).toEqual([["joined", 5]]);
  const [{ reason, saving }] = adviceFor(split);
  expect(plainText(reason)).toBe("2 definitions of f and g have only 1 body.");
  expect(saving).toBe(definedBytes(split) - definedBytes(rebuilt));
});

test("merging a function of each half of a joined image is not advised, since a rebuild ships as much", () => {
  const joinedWith = (other) => {
    const esimd = define("spir_kernel", "e", '"sycl-module-id"="SOURCE" !sycl_explicit_simd !{}', [call(other)]);
    const helpers = [...new Set(["f", other])].map((name) => helper("linkonce_odr", name));
    const file = textFile("a.ll", ['target triple = "spir64"', ...helpers, kernel("k", call("f")), esimd].join("\n"));
    return splitOf(openFiles([file]), { ...defaultSettings(), switches: [] });
  };
  const [split, rebuilt] = [joinedWith("g"), joinedWith("f")];
  expect([split, rebuilt].map(({ images }) => images.map(({ definitions }) => definitions.length))).toEqual([[4], [4]]);
  expect([outline(split), firstRemedy(split).saving, adviceFor(split)]).toEqual([["identical 2 1"], 0, []]);
});

test("without debug info, inlined code is unknown, and the way to it is named", () => {
  const { whyInlinedIsUnknown } = duplicatesOf(splitOfSources([[kernel("k", work(0))]]));
  expect(plainText(whyInlinedIsUnknown)).toContain("-g");
});

test("in a random program, what is not extra is one definition of each body, and no advice saves more than ships", () => {
  const HELPERS = [0, 1, 2];
  const program = fc.record({
    helpers: fc.tuple(...HELPERS.map(() => fc.tuple(fc.constantFrom("internal", "linkonce_odr"), fc.nat(1)))),
    sources: fc.array(fc.array(fc.tuple(fc.nat(1), fc.nat(2)), { minLength: 1, maxLength: 3 }), {
      minLength: 2,
      maxLength: 4,
    }),
    mode: fc.constantFrom("none", "auto", "kernel"),
  });
  const property = fc.property(program, ({ helpers, sources, mode }) => {
    const split = splitOfSources(
      sources.map((kernels, source) => [
        ...helpers.map(([linkage, seed], index) => helper(linkage, `h${index}`, seed)),
        ...kernels.map(([seed, callee], index) => kernel(`k${source}${index}`, work(seed), call(`h${callee}`))),
      ]),
      mode,
    );
    // The generator knows which bodies are equal, without any fingerprint.
    const bodyOf = (name) => {
      const [, letter, first, second] = /^(.)(\d)(\d?)/.exec(name);
      if (letter === "h") return `helper ${helpers[first][1]}`;
      const [seed, callee] = sources[first][second];
      return `kernel ${seed} ${helpers[callee][1]}`;
    };
    const { rows, extraBytes, byKind } = duplicatesOf(split);
    const extras = rows.flatMap(({ sets }) => sets.flatMap((set) => set.slice(1)));
    expect(new Set(extras).size).toBe(extras.length);
    for (const set of rows.flatMap(({ sets }) => sets))
      expect(new Set(set.map(({ symbol }) => bodyOf(split.module.symbols[symbol].name))).size).toBe(1);
    const shipped = split.images.flatMap((image) => image.definitionNames());
    expect(shipped.length - extras.length).toBe(new Set(shipped.map(bodyOf)).size);
    expect(sumOf(extras, ({ bytes }) => totalOf(bytes))).toBe(extraBytes);
    expect(sumOf(Object.values(byKind), (bytes) => bytes)).toBe(extraBytes);
    expect(sumOf(adviceFor(split), ({ saving }) => saving)).toBeLessThan(sizesOf(split).total);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
