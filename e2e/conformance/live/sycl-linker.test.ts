// The oracle of the other tests sweeps both sides, since llvm-split does. libLLVM 23 shows the images before any sweep.

import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { defaultSettings } from "../../../core/split/tools.ts";
import { splitModule } from "../../../core/split/split-module.ts";
import { textFormat } from "../../../core/text/format.ts";
import { CLANG_23, outputOf } from "../real-tools.ts";

const folder = mkdtempSync(join(tmpdir(), "splitscope-"));
const program = join(folder, "sycl-linker");

beforeAll(() => {
  const lib = join(dirname(CLANG_23), "../lib");
  const source = "e2e/conformance/live/sycl-linker.cpp";
  outputOf(CLANG_23, ["--driver-mode=g++", source, "-o", program, `-L${lib}`, "-lLLVM-23", `-Wl,-rpath,${lib}`]);
});
afterAll(() => rmSync(folder, { recursive: true }));

/** A known difference: LLVM's linker also takes the symbols that only metadata mentions. */
const ONLY_IN_METADATA = {
  "splitters-metadata-constants.ll": "gone",
  "syntax-metadata-and-attributes.ll": "only_in_metadata",
};

/** The symbols of each kind, in the order of the file. */
function symbolsIn(bytes, except) {
  const { symbols } = textFormat.read("image.ll", bytes);
  const lines = symbols
    .filter(({ name }) => name !== except)
    .map(({ kind, name, isDefined, linkage }) => [kind, `${name} ${isDefined} ${linkage}`]);
  return lines.sort(([a], [b]) => a.localeCompare(b)).map((line) => line.join(" "));
}

test.each(readdirSync("e2e/cases").filter((name) => name.endsWith(".ll")))("%s splits as in libLLVM 23", (name) => {
  const path = join("e2e/cases", name);
  const real = outputOf(program, [path])
    .split(/^; image\n/m)
    .slice(1);
  const split = splitModule(textFormat.read(name, readFileSync(path)), {
    ...defaultSettings("sycl-linker"),
    mode: "kernel",
  });
  // Without kernels the library makes no image, and the tool takes the whole module.
  const images = split.images.filter(({ category }) => split.categories[category].entryPoints.length > 0);
  expect(images.map((image) => symbolsIn(image.write().bytes))).toEqual(
    real.map((text) => symbolsIn(Buffer.from(text, "latin1"), ONLY_IN_METADATA[name])),
  );
});
