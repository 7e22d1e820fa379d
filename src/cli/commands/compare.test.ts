import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { runCli, scratchFolder } from "../fixtures/command.ts";

const APP = resolve("public/examples/orbits.bc");
const folder = scratchFolder();
const run = (command, ...args) => runCli([command, APP, ...args], { cwd: folder });
const text = (path) => readFileSync(join(folder, path), "utf8");
writeFileSync(join(folder, "run.log"), "TotalForce\nMove\nMissing\n");

test("compare lists every mode, and with a log the split that --launched writes", () => {
  const { stdout, stderr } = run("compare", "--launched", "run.log", "--json");
  expect(stderr).toContain("run.log names 2 kernels of this build. 1 name not found: Missing.");
  const { modes } = JSON.parse(stdout);
  expect(modes.map(({ mode }) => mode).sort()).toEqual(["auto", "kernel", "launched", "none", "source"]);
  const [auto, apart] = ["auto", "launched"].map((name) => modes.find(({ mode }) => mode === name));
  expect(apart.launchBytes).toBeLessThan(auto.launchBytes);

  expect(run("split", "--launched", "run.log", "-o", "apart/x.table").status).toBe(0);
  const rows = text("apart/x.table").trim().split("\n").slice(1);
  expect(rows).toHaveLength(apart.images);
  const listed = rows.slice(-apart.launchImages).flatMap((row) => text(row.split("|").at(-1)).trim().split("\n"));
  expect(listed).toHaveLength(2 + apart.idleKernels);
  expect(listed.join()).toMatch(/TotalForce.*Move|Move.*TotalForce/);
});

test("--kernel writes one kernel and what it calls, as a file or with a table", () => {
  expect(run("split", "--kernel", "TotalForce", "-o", "bug.ll").status).toBe(0);
  expect(text("bug.ll").match(/^define .*spir_kernel.*/gm)).toEqual([expect.stringContaining("TotalForce")]);
  expect(text("bug.ll")).toMatch(/^define .*distance/m);
  expect(run("split", "--kernel", "TotalForce", "--mode", "none", "-o", "one/x.table").status).toBe(0);
  expect(text("one/x.table").trim().split("\n")).toHaveLength(2);
  expect(text("one/x_0.sym")).toMatch(/^\w+TotalForce\n$/);
});

test.each([
  [["--kernel", "distance"], "has no kernel called distance"],
  [["--kernel", "Nothing"], "has no kernel called Nothing"],
  [["--category", "prefix:nothing"], "--category prefix:nothing: This rule matches no entry point."],
  [["--category", "name:Nothing"], "This rule matches no function."],
  [["--category", "@Nothing=name:Radius"], "@Nothing is not the name of exactly one function."],
  [["--category", "none=regex:."], "The rules leave no entry point."],
  [["--launched", "/dev/null"], "names no kernel of"],
  [["--launched", "run.log", "--tool", "igc"], "has no --launched"],
])("split %j is an error, and writes nothing", (words, message) => {
  expect(run("split", ...words, "-o", "bad/x.table")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(join(folder, "bad"))).toBe(false);
});

test("the log is not overwritten", () => {
  expect(run("split", "--launched", "run.log", "-o", "run.log").stderr).toContain("would be overwritten");
  expect(text("run.log")).toContain("Move");
});
