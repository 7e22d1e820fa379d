import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { CLI } from "../fixtures/command.ts";

const APP = resolve("public/examples/orbits.bc");
let folder;
const at = (path) => join(folder, path);
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "splitscope-"));
  mkdirSync(at("b"));
  mkdirSync(at("out"));
});
afterEach(() => rmSync(folder, { recursive: true }));

const shell = (script) =>
  spawnSync("bash", ["-c", `splitscope() { "$NODE" "$CLI" "$@"; }; ${script}`], {
    cwd: folder,
    encoding: "utf8",
    env: { ...process.env, NODE: process.execPath, CLI, APP },
  });

test.each([
  ["by name", "b/app_0.bc -o b/app.table"],
  ["in a folder", "b -o b/app.table"],
  ["in a linked folder", "linked -o b/app.table"],
  ["under a linked output folder", "b -o linked/app.table"],
  ["through a symbolic link", "soft.bc -o b/app.table"],
  ["through a hard link", "hard.bc -o b/app.table"],
  ["as the table", "b -o b/app_0.bc"],
])("an input %s is not overwritten", (_, words) => {
  copyFileSync(APP, at("b/app_0.bc"));
  symlinkSync("b", at("linked"));
  symlinkSync("b/app_0.bc", at("soft.bc"));
  linkSync(at("b/app_0.bc"), at("hard.bc"));
  const { status, stderr } = shell(`splitscope split ${words}`);
  expect(status).toBe(1);
  expect(stderr).toContain("app_0.bc is an input, and would be overwritten");
  expect(readdirSync(at("b"))).toEqual(["app_0.bc"]);
  expect(readFileSync(at("b/app_0.bc"))).toEqual(readFileSync(APP));
});

test("a link in the output folder is replaced, and what it led to stays", () => {
  writeFileSync(at("notes"), "mine");
  symlinkSync("../notes", at("out/x_0.sym"));
  expect(shell('splitscope split "$APP" -o out/x.table').status).toBe(0);
  expect(readFileSync(at("notes"), "utf8")).toBe("mine");
  expect(readFileSync(at("out/x_0.sym"), "utf8")).toMatch(/^_ZTS/);
});

test("a folder can be split again into itself", () => {
  copyFileSync(APP, at("b/app.bc"));
  const { status, stderr } = shell("splitscope split b -o b/x.table && splitscope split b --mode none -o b/x.table");
  expect(status, stderr).toBe(0);
  expect(readFileSync(at("b/x.table"), "utf8")).toBe("[Code|Properties|Symbols]\nb/x_0.bc|b/x_0.prop|b/x_0.sym\n");
});

test.each(["out", "out/", "new/"])("-o %s names the table after the input", (output) => {
  expect(shell(`splitscope split "$APP" --mode none -o ${output}`).status).toBe(0);
  expect(readdirSync(at(output))).toEqual(["orbits.table", "orbits_0.bc", "orbits_0.prop", "orbits_0.sym"]);
});

test("10,000 warnings are summed up, and a reader that leaves does not stop the writing", () => {
  const names = Array.from({ length: 10_000 }, (_, index) => `@missing${index}()`);
  const declarations = names.map((name) => `declare void ${name}\n`).join("");
  const calls = names.map((name) => `  call void ${name}\n`).join("");
  writeFileSync(at("in.ll"), `${declarations}define spir_kernel void @k() {\n${calls}  ret void\n}\n`);

  const { stderr } = shell("splitscope split in.ll -o b/x.table");
  expect(stderr.match(/^warning: /gm)).toHaveLength(21);
  expect(stderr).toContain("9,980 more warnings");

  expect(shell("set -o pipefail; splitscope split in.ll -o out/x.table 2>&1 | true").status).toBe(0);
  expect(readdirSync(at("out"))).toEqual(["x.table", "x_0.ll", "x_0.prop", "x_0.sym"]);
});

test.each(["report --json", "report", "print", "why --symbol distance"])(
  "%s fails when the disk fills up",
  (command) => {
    const { status, stderr } = shell(
      `head -c 1000 /dev/zero > full; ulimit -f 1; splitscope ${command} "$APP" >> full`,
    );
    expect(status).toBe(1);
    expect(stderr).toContain("error: Cannot write the output: file too large.");
  },
);
