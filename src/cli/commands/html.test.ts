import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BASE, NEXT } from "../../../e2e/fixtures/builds.ts";
import { runCli, scratchFolder } from "../fixtures/command.ts";

const folder = scratchFolder();
const at = (path) => join(folder, path);
mkdirSync(at("build"));
writeFileSync(at("build/base.ll"), BASE);
writeFileSync(at("next.ll"), NEXT);

const run = (line) => runCli(line.split(" "), { cwd: folder });
function json(line) {
  const { stdout, stderr, status } = run(`${line} --json`);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout, (key, value) => (key === "instruction" ? undefined : value));
}

const CHOICES = "--mode kernel --no-split-esimd --category mine=regex:attend";

test("the commands take a report as they took its input, under the sender's options unless others are given", () => {
  expect(run(`report next.ll ${CHOICES} --html next.html`)).toMatchObject({ status: 0, stdout: "" });
  for (const command of ["report", "size", "compare", "why --feature fp64"])
    expect(json(`${command} next.html`)).toEqual(json(`${command} next.ll ${CHOICES}`));
  expect(json("report next.html --mode none")).toEqual(json(`report next.ll ${CHOICES} --mode none`));
  expect(json("report next.html --tool llvm-split")).toEqual(json("report next.ll --tool llvm-split"));
  for (const line of ["split next.html -o out/a.table", "print next.html", "check next.html"])
    expect(run(line)).toMatchObject({ status: 1, stderr: expect.stringContaining("looks like a saved report") });
});

test("a report is a baseline, and both sides are split as it was", () => {
  run("report build --mode kernel --html base.html");
  const expected = json("diff build next.ll --mode kernel");
  expect(json("diff base.html next.ll")).toEqual(expected);
  expect(json("diff base.html build").unchanged).toBe(true);

  const gate = run("diff base.html next.ll --fail-on-new-requirement --markdown --html changes.html");
  expect(gate).toMatchObject({ status: 1, stdout: expect.stringContaining("math.hpp:3") });
  expect(json("diff build changes.html")).toEqual(expected);
});

test("replaces an earlier report in the build folder, but no input", () => {
  for (const mode of ["none", "kernel"]) expect(run(`report build --mode ${mode} --html build/a.html`).status).toBe(0);
  for (const line of [
    "report next.ll --html next.ll",
    "report build --html build/base.ll",
    "diff build/a.html next.ll --html build/a.html",
  ])
    expect(run(line).stderr).toContain("is an input, and would be overwritten");
  expect(readFileSync(at("next.ll"), "utf8")).toBe(NEXT);
  expect(run("report missing.ll --html none.html").status).toBe(1);
  expect(existsSync(at("none.html"))).toBe(false);
});
