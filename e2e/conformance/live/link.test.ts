import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readModule } from "../../../core/files/inputs/content.ts";
import { link } from "../../../core/link/link.ts";
import { eachUse } from "../../../core/module/uses.ts";
import { randomModule } from "../../fixtures/random-module.ts";
import { Random } from "../../fixtures/random.ts";
import { inTemporaryFolder, llvm, outputOf, run } from "../real-tools.ts";

const SEEDS = Number(process.env.SEEDS ?? 60);
const LINKAGES = [
  "",
  "weak",
  "weak_odr",
  "linkonce",
  "linkonce_odr",
  "linkonce_odr",
  "internal",
  "private",
  "available_externally",
];

/** Sources that draw on one pool of names, so that they clash in every way. A body's length tells whose it is. */
function randomProgram(seed) {
  const random = new Random(seed);
  return random.several(2, 4, (file) => {
    const names = random.shuffled(random.some(["f", "g", "h", "i", "j", "k", "u", "v", "w", "x"], 0.7));
    const pointer = () => `ptr @${random.pick(names)}`;
    const comdats = new Set();
    const lines = names.map((name) => {
      const isVariable = name >= "u";
      if (random.chance(0.25)) return isVariable ? `@${name} = external global ptr` : `declare void @${name}(...)`;
      const linkage = random.pick(LINKAGES);
      const comdat = linkage.endsWith("_odr") && random.chance(0.6) ? random.pick([name, name, "group"]) : undefined;
      if (comdat) comdats.add(`$${comdat} = comdat any`);
      const inComdat = comdat ? `comdat($${comdat})` : "";
      if (isVariable) return `@${name} = ${linkage} global ${pointer()}${comdat ? ", " : ""}${inComdat}`;
      const callees = random.some(
        names.filter((callee) => callee < "u"),
        0.3,
      );
      const calls = callees.map(
        (callee) => `  call void (...) @${callee}(${random.several(0, 2, pointer).join(", ")})\n`,
      );
      return `define ${linkage} void @${name}(...) ${inComdat} {\n${"  fence seq_cst\n".repeat(10 * file)}${calls.join("")}  ret void\n}`;
    });
    if (names.length > 0 && random.chance(0.3)) lines.push(`@list = appending global [1 x ptr] [${pointer()}]`);
    return [...comdats, ...lines, ""].join("\n");
  });
}

function outline(module) {
  const { symbols, comdats } = module;
  const described = symbols.map(({ kind, name, isDefined, linkage, comdat, instructionCount }, id) => {
    const uses = new Set();
    eachUse(module.uses, id, (target) => uses.add(symbols[target].name));
    return { kind, name, isDefined, linkage, comdat: comdats[comdat]?.name, instructionCount, uses };
  });
  return described.sort((a, b) => a.kind.localeCompare(b.kind));
}

/** Both results pass through LLVM once more, which also verifies ours. */
function expectSameLink(texts, extension, onlyNeeded = false) {
  inTemporaryFolder((folder) => {
    const read = (path) => readModule(path, readFileSync(path));
    const paths = texts.map((text, index) => {
      writeFileSync(`${folder}/${index}.ll`, text);
      if (extension === "bc") outputOf(llvm("llvm-as"), [`${folder}/${index}.ll`]);
      return `${folder}/${index}.${extension}`;
    });
    const ours = () =>
      link(
        "ours",
        paths.map((path, index) => ({ module: read(path), onlyNeeded: onlyNeeded && index > 0 })),
      );
    const real = run(llvm("llvm-link"), [...(onlyNeeded ? ["-only-needed"] : []), ...paths, "-o", `${folder}/real.bc`]);
    if (real.stderr.includes("multiply defined"))
      return expect(ours).toThrow(`${/'(.*)'/.exec(real.stderr)[1]} is defined in both`);
    expect(real.status, real.stderr).toBe(0);
    writeFileSync(`${folder}/ours`, ours().module.bytes);
    outputOf(llvm("opt"), [`${folder}/ours`, "-o", `${folder}/ours.bc`]);
    expect(outline(read(`${folder}/ours.bc`))).toEqual(outline(read(`${folder}/real.bc`)));
  });
}

describe.each(["ll", "bc"])("linking .%s gives the symbols of llvm-link, in its order", (extension) => {
  const seeds = Array.from({ length: SEEDS }, (_, seed) => seed);
  test.each(seeds)("program %i", (seed) => expectSameLink(randomProgram(seed), extension, seed % 3 === 0));
  // llvm-link also follows what only metadata mentions, which no splitter keeps.
  test.each(seeds.slice(0, SEEDS / 3))("module %i", (seed) =>
    expectSameLink([randomModule(seed, { without: ["metadata", "debug-info"] })], extension),
  );
});
