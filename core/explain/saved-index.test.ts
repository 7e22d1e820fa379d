import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readModule } from "../files/inputs/content.ts";
import { indexOf } from "../module/indexing.ts";
import { chainsIn } from "../split/chains.ts";
import type { ToolId } from "../split/settings.ts";
import { splitModule } from "../split/split-module.ts";
import { defaultSettings, TOOLS } from "../split/tools.ts";
import { withEdits } from "./compare/edited-module.ts";
import { findingsOf } from "./findings/findings.ts";

const paths = ["e2e/cases", "public/examples"].flatMap((folder) =>
  readdirSync(folder).flatMap((name) => (/\.(?:ll|bc)$/.test(name) ? `${folder}/${name}` : [])),
);
const read = (path) => readModule(path, readFileSync(path));

/** All but what needs code: sizes, quoted instructions, crashes that depend on a constant's form, and a parameter's place. */
function answersOf(module, tool) {
  const split = splitModule(module, defaultSettings(tool));
  return {
    categories: split.categories,
    refusal: split.refusal,
    warnings: split.warnings(),
    images: split.images.map((image) => ({
      entryPoints: image.entryPoints,
      names: image.definitionNames(),
      declarations: image.declarations,
      requirements: image.requirements(),
      properties: image.properties().filter(({ name }) => name !== "SYCL/implicit local arg"),
      chains: Array.from(image.definitions.subarray(0, 20), (symbol) => chainsIn(image, symbol)),
    })),
    findings: findingsOf(split)
      .filter(({ kind }) => kind !== "real-tool-crashes")
      .map((finding) => ({
        ...finding,
        explain: finding.explain().message.filter(({ text }) => !/^~?[\d.]+ k?B$/.test(text)),
      })),
  };
}

test.each(paths)("the saved index of %s gives the same splits, findings and chains", (path) => {
  const module = read(path);
  const saved = structuredClone(indexOf(module));
  for (const tool of Object.keys(TOOLS) as ToolId[]) expect(answersOf(saved, tool)).toEqual(answersOf(module, tool));
});

test("a saved index takes a what-if, and refuses to be written", () => {
  const module = read("public/examples/orbits.bc");
  const saved = structuredClone(indexOf(module));
  const [image] = splitModule(module, defaultSettings()).images;
  const whatIf = { cuts: [], leftOut: [image.entryPoints[0]] };
  const changed = answersOf(withEdits(saved, whatIf), "post-link");
  expect(changed).toEqual(answersOf(withEdits(module, whatIf), "post-link"));
  expect(changed).not.toEqual(answersOf(saved, "post-link"));

  const split = splitModule(saved, defaultSettings());
  expect(() => split.images[0].write()).toThrow("nothing can be written");
});
