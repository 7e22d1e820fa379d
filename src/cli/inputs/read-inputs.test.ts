import { mkdirSync, mkdtempSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { openFiles } from "../../../core/files/open.ts";
import { RECORDED, refusalOf } from "../../../e2e/fixtures/files/recorded.ts";
import { readInputs } from "./read-inputs.ts";

let folder;
const at = (name) => join(folder, name);
const latin1 = (name) => Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(name, "latin1")]);
const open = () => openFiles(readInputs([folder]));

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "splitscope-"));
  writeFileSync(at("kernels.o"), RECORDED["kernels.o"]);
});
afterEach(() => rmSync(folder, { recursive: true }));

test.runIf(process.platform === "linux")("names in Latin-1 are read", () => {
  mkdirSync(latin1("größe"));
  writeFileSync(latin1("größe/café.o"), RECORDED["helper.o"]);
  expect(open().inputCount).toBe(2);
});

test.each([
  ["a looping link", () => symlinkSync("bad.o", at("bad.o")), "too many symbolic links"],
  ["a link to its own folder", () => symlinkSync(".", at("bad.o")), "not followed"],
  ["a dangling link", () => symlinkSync("gone.o", at("bad.o")), "no such file"],
  ["a file that is cut short", () => writeFileSync(at("bad.o"), RECORDED["helper.o"].slice(0, 99)), "cut short"],
  ["a broken table", () => writeFileSync(at("bad.o"), "[Properties]\nx\n"), "no Code column"],
])("%s is named, and does not stop the folder", (_, make, reason) => {
  make();
  expect(open().notes).toEqual([expect.stringMatching(`^Skipped as unreadable: ${at("bad.o")}\\. .*${reason}`)]);
});

test("so is a build file that cannot be read", () => {
  symlinkSync("build.ninja", at("build.ninja"));
  expect(open().notes.join()).toContain(`Skipped as unreadable: ${at("build.ninja")}`);
});

test("a file that shrinks after it was listed is refused", () => {
  const files = readInputs([at("kernels.o")]);
  truncateSync(at("kernels.o"), 10);
  expect(refusalOf(() => openFiles(files))).toContain("changed while it was read");
});

test("device code may lie past 4 GB", () => {
  const object = Buffer.from(RECORDED["helper.o"]);
  const header = (length) => `${"m/".padEnd(48)}${String(length).padEnd(10)}\`\n`;
  writeFileSync(at("large.a"), `!<arch>\n${header(5e9)}`);
  truncateSync(at("large.a"), 68 + 5e9);
  writeFileSync(at("large.a"), Buffer.concat([Buffer.from(header(object.length)), object]), { flag: "a" });
  expect(openFiles(readInputs([at("kernels.o"), at("large.a")])).inputCount).toBe(2);
});
