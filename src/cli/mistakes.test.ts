import { copyFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { linkedModule } from "../../e2e/fixtures/files/linked-module.ts";
import { runCli, scratchFolder } from "./fixtures/command.ts";

const APP = resolve("public/examples/orbits.bc");
const folder = scratchFolder("splitscope mistakes, é ");
writeFileSync(join(folder, "file"), "");

const splitscope = (...words) => runCli(words, { cwd: folder, timeout: 30_000 });

test.each([
  [["reprot", APP, "--json"], /reprot is neither a command nor a file.\nThe commands are .*report/],
  [["report", APP, "-split=kernel"], /unknown option.*\n`splitscope report --help`/],
  [["report", APP, "--parts", "3"], /has no --parts.\n.*--tool amdgpu/],
  [["split", APP, "-o", "file/x.table"], /Cannot write file: .*\nName a file in a folder/],
  [["split", APP, "-o", "-"], /not a file's name/],
  [["split", APP, "--kernel", "Radius", "-o", "a.bc", "-o", "b.bc"], /writes one file.*\nGive -o once/],
  [["split", APP, "--kernel", "Radius", "-o", "a.bc", "--emit", "ll"], /format that its name says/],
  [["compare", APP, "--launched", APP], /not a launch log.\nRecord a run/],
  [["check", APP], /no finished images in orbits.bc.\nGive --table/],
])("%j gets one message with the next step, and writes nothing", (words, message) => {
  const before = readdirSync(folder, { recursive: true });
  const { status, stdout, stderr } = splitscope(...words);
  expect({ status, stdout, errors: stderr.match(/^error: /gm)?.length }).toEqual({ status: 1, stdout: "", errors: 1 });
  expect(stderr).toMatch(message);
  expect(readdirSync(folder, { recursive: true })).toEqual(before);
});

test("a folder that was linked twice gives its latest link", () => {
  mkdirSync(join(folder, "build"));
  writeFileSync(join(folder, "build/main-111111.bc"), linkedModule("before"));
  writeFileSync(join(folder, "build/main-222222.bc"), linkedModule("after"));
  utimesSync(join(folder, "build/main-111111.bc"), 0, 0);
  expect(JSON.parse(splitscope("report", "build", "--json").stdout).images).toMatchObject([{ entryPoints: ["after"] }]);
});

test("a file of an input folder is not taken for an earlier table, and a looping link there stops no rewrite", () => {
  mkdirSync(join(folder, "odd"));
  copyFileSync(APP, join(folder, "odd/app.bc"));
  writeFileSync(join(folder, "odd/app"), "\x7fELF the program");
  symlinkSync("loop", join(folder, "odd/loop"));
  expect(splitscope("split", "odd", "-o", "odd/app").stderr).toContain("odd/app is an input, and would be overwritten");
  expect(readFileSync(join(folder, "odd/app"), "utf8")).toBe("\x7fELF the program");

  const rewrite = () => splitscope("split", "odd", "--kernel", "Radius", "-o", "radius.bc").status;
  expect([rewrite(), rewrite()]).toEqual([0, 0]);
});
