import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../fixtures/command.ts";

function splitscope(command, example, ...options) {
  const input = `public/examples/${example}.bc`;
  return runCli([command, input, ...options]);
}

const json = (...words) => JSON.parse(splitscope(...words, "--json").stdout);

test("report lists images, duplicates and findings by raw names", () => {
  const { images, duplicates, findings } = json("report", "cuda-counter", "--mode", "kernel");
  expect(images.map(({ name }) => name)).toEqual(["cuda-counter_0.bc", "cuda-counter_1.bc"]);
  for (const { entryPoints, definitions } of images)
    expect(definitions).toEqual(expect.arrayContaining([...entryPoints, "hits"]));
  expect(duplicates).toContainEqual(expect.objectContaining({ symbol: "hits", demangled: "hits", copies: 2 }));
  expect(findings).toMatchObject([{ kind: "copied-mutable-variable", symbols: expect.arrayContaining(["hits"]) }]);
});

test("report reads as text, and still reports a split that the real tool refuses", () => {
  const { status, stdout } = splitscope("report", "image-scope");
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /2 images[^]*error: Image-scoped variable fails the link[^]*The problem does not arise in the mode None/,
  );
});

test("a folder goes by its name, however its path is written", () => {
  const folder = join(mkdtempSync(join(tmpdir(), "splitscope-")), "release");
  mkdirSync(join(folder, "objects"), { recursive: true });
  for (const name of ["a", "b"])
    writeFileSync(join(folder, "objects", `${name}.ll`), `define spir_kernel void @${name}() { ret void }`);
  const run = (...words) => runCli(words, { cwd: folder }).stdout;
  for (const path of [folder, ".", "../release/"]) expect(run("report", path)).toMatch(/^release \(/);
  expect(run("report", "objects/a.ll", "objects/b.ll")).toMatch(/^a.ll and b.ll \(/);
  run("split", ".", "-o", "../out/");
  expect(readdirSync(join(folder, "../out"))).toContain("a.table");
  rmSync(dirname(folder), { recursive: true });
});

test("each limit fails one byte past it, and not at it", () => {
  const { images, duplicates } = json("report", "orbits");
  const limits = {
    "--max-duplicated": duplicates.reduce((sum, { extraBytes }) => sum + extraBytes, 0),
    "--max-image": Math.max(...images.map(({ bytes }) => bytes)),
  };
  for (const [option, bytes] of Object.entries(limits)) {
    expect(splitscope("report", "orbits", option, String(bytes)).status).toBe(0);
    expect(splitscope("report", "orbits", option, String(bytes - 1))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(option),
    });
  }
  expect(splitscope("report", "orbits", "--max-image", "lots").stderr).toContain("Give a number of bytes");
});

test.each([
  ["orbits", 0],
  ["spec-constant", 0],
  ["fp64-leak", 1],
  ["undefined-function", 1],
])("--fail-on-findings on %s exits %i", (example, status) => {
  expect(splitscope("report", example, "--fail-on-findings").status).toBe(status);
});

test("why gives a chain from an entry point for each image that holds the symbol", () => {
  const report = json("report", "orbits");
  const { symbol } = report.duplicates.find(({ demangled }) => demangled.includes("("));
  const holders = report.images.filter(({ definitions }) => definitions.includes(symbol));
  const { images } = json("why", "orbits", "--symbol", symbol);
  expect(images.map(({ name }) => name)).toEqual(holders.map(({ name }) => name));
  images.forEach(({ chain }, index) => {
    expect(holders[index].entryPoints).toContain(chain[0].symbol);
    expect(chain.at(-1)).toEqual({ symbol, reason: "call" });
  });
});

test("why takes a demangled name, and refuses one that it does not know", () => {
  expect(splitscope("why", "undefined-function", "--symbol", "checksum").stdout).toContain(
    "The module only declares it",
  );
  expect(splitscope("why", "undefined-function", "--symbol", "check")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("checksum"),
  });
});

test("report ranks all four kinds of duplicate, and --kinds narrows the list and the limit", () => {
  const { duplicates, worthDoing } = json("report", "duplicates");
  expect(duplicates.map(({ kind, copies }) => `${kind} ${copies}`)).toEqual([
    "identical 12",
    "inlined 12",
    "static 3",
    "split 3",
  ]);
  expect(duplicates[1].members).toEqual(["weight"]);
  expect(worthDoing[0]).toMatchObject({ title: "Merge identical kernels", saving: duplicates[0].saving });
  expect(json("report", "duplicates", "--kinds", "split").duplicates).toEqual([duplicates[3]]);
  const limit = ["--max-duplicated", String(duplicates[3].extraBytes)];
  expect(
    [[], ["--kinds", "split"]].map((kinds) => splitscope("report", "duplicates", ...limit, ...kinds).status),
  ).toEqual([1, 0]);
  expect(splitscope("report", "duplicates", "--kinds", "split,all").stderr).toContain("Give some of");
});

test("why takes a static function's copies as one, and finds a function that is always inlined", () => {
  expect(splitscope("why", "duplicates", "--symbol", "decode").stdout).toMatch(
    /is in 3 of 3 images[^]*Compiled in bytes.cpp, floats.cpp and words.cpp/,
  );
  const { images, duplicates } = json("why", "duplicates", "--symbol", "weight");
  expect(images).toEqual([]);
  expect(splitscope("why", "duplicates", "--symbol", "weight", "--against", "decode")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("weight is not one entry point"),
  });
  expect(duplicates).toMatchObject([
    { kind: "inlined", callSites: [{ file: expect.stringContaining("blur.hpp"), line: 26 }] },
  ]);
});
