// The real tool is played by a script that says how it was called. e2e/conformance/live compares with the binary.

import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";

const example = (name) => resolve(`public/examples/${name}.bc`);
const [ORBITS, FLAGS] = [
  example("orbits"),
  ["-O2", "-split=auto", "-symbols", "-properties", "-spec-const=native", "-emit-only-kernels-as-entry-points"],
];
let folder, prefix;
const at = (path) => join(folder, path);

const prefixOf = (cli = resolve("dist/cli"), cache = at("cache")) =>
  spawnSync(process.execPath, [join(cli, "splitscope.cjs"), "prefix"], {
    encoding: "utf8",
    env: { XDG_CACHE_HOME: cache, TMPDIR: folder },
  }).stdout.trim();

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "splitscope it's $a "));
  mkdirSync(at("out"));
  writeFileSync(at("real"), '#!/bin/sh\nprintf "<%s>" "$@"\nexit 7\n', { mode: 0o755 });
  prefix = prefixOf();
});
afterEach(() => rmSync(folder, { recursive: true }));

/** With no program on the PATH. */
const standIn = (words, env = {}) =>
  spawnSync(join(prefix, "sycl-post-link"), words, {
    cwd: at("out"),
    encoding: "utf8",
    env: { PATH: at("out"), SPLITSCOPE_POST_LINK: at("real"), ...env },
  });

function expectHandOver(words, reason, env = {}) {
  const { status, stdout, stderr } = standIn(words, env);
  expect({ status, stdout }).toEqual({ status: 7, stdout: words.map((word) => `<${word}>`).join("") });
  expect(stderr).toMatch(/^splitscope: the real sycl-post-link does this split, because .*\n$/);
  expect(stderr).toContain(reason);
  expect(readdirSync(at("out"))).toEqual([]);
}

test("it splits by itself, with spaces in every path and no Node on the PATH", () => {
  expect(standIn([...FLAGS, "-o", at("out/a b.table"), ORBITS])).toMatchObject({ status: 0, stdout: "", stderr: "" });
  const rows = readFileSync(at("out/a b.table"), "utf8").split("\n");
  expect(rows[5]).toBe(["bc", "prop", "sym"].map((extension) => at(`out/a b_4.${extension}`)).join("|"));
  expect(readdirSync(at("out"))).toHaveLength(1 + 5 * 3);
});

test.each([
  [["-id-queries-range=uint", "-o", "x.table", ORBITS], "-id-queries-range=uint"],
  [["-symbols=maybe", "-o", "x.table", ORBITS], "-symbols=maybe"],
  [["-ir-output-only", "-o", "x.bc", ORBITS], "-ir-output-only"],
  [["@flags", "-o", "x.table", ORBITS], "@flags"],
  [[ORBITS], "one input file and a table"],
  [["-o", "x.table", ORBITS, ORBITS], "one input file and a table"],
  [["-o", "absent/x.table", ORBITS], "existing folder"],
  [["-o", "a|b.table", ORBITS], "cannot hold the path"],
  [["-o", "x.table", "no\nfile.bc"], "not a file of bitcode"],
  [["-o", "x.table", example("cuda-counter")], "not from oneAPI 2025.3"],
  [["-o", "x.table", example("spec-constant")], "could not lower"],
])("%j goes to the real tool whole", (words, reason) => expectHandOver([...FLAGS, ...words], reason));

test("so does damaged bitcode, and a run in which Node dies or the package is gone", () => {
  const words = [...FLAGS, "-o", "x.table", at("cut.bc")];
  writeFileSync(at("cut.bc"), readFileSync(ORBITS).subarray(0, 4000));
  expectHandOver(words, "Splitscope could not");
  writeFileSync(at("abort.cjs"), "console.error('a trace'); process.kill(process.pid, 'SIGKILL');");
  expectHandOver(words, "status 137", { NODE_OPTIONS: "--require ../abort.cjs" });

  cpSync("dist/cli", at("package"), { recursive: true });
  prefix = prefixOf(at("package"));
  rmSync(at("package"), { recursive: true });
  expectHandOver(words, "status 1");
});

test("what the real tool refuses, it refuses in its own words", () => {
  const words = ["-split=auto", "-device-globals", "-o", "x.table", example("image-scope")];
  expect(standIn(words)).toMatchObject({ status: 7, stderr: "" });
});

test("it never takes a stand-in for the real tool", () => {
  const { status, stderr } = standIn(["--version"], { PATH: prefix, SPLITSCOPE_POST_LINK: "sycl-post-link" });
  expect(status).toBe(1);
  expect(stderr).toContain("cannot find the real sycl-post-link");
});

test("the folder is the same each time, and is elsewhere if the cache cannot be written", () => {
  expect(prefixOf()).toBe(prefix);
  prefix = prefixOf(undefined, at("real"));
  expect(standIn([...FLAGS, "-o", "x.table", ORBITS]).status).toBe(0);
});

test("a launch log sets its kernels apart, and one that is missing is only mentioned", () => {
  const words = [...FLAGS, "-o", "x.table", ORBITS];
  const missing = standIn(words, { SPLITSCOPE_LAUNCHED: at("log") });
  expect(missing).toMatchObject({ status: 0, stderr: expect.stringContaining("SPLITSCOPE_LAUNCHED is ignored") });

  writeFileSync(at("log"), "Radius\n");
  expect(standIn(words, { SPLITSCOPE_LAUNCHED: at("log") }).stderr).toContain("names 1 kernel");
  const last = readFileSync(at("out/x.table"), "utf8").trim().split("|").at(-1);
  expect(readFileSync(at(`out/${last}`), "utf8")).toMatch(/^\w*Radius\w*\n$/);
});
