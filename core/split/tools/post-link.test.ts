import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { whyAbsent } from "../../explain/why.ts";
import {
  symbolNamed,
  describeFinding,
  findingsOf,
  openFiles,
  outputFiles,
  plainText,
  readCommand,
  splitOf,
} from "../../index.ts";
import { defaultSettings } from "../tools.ts";

const open = (name) => openFiles([{ path: name, bytes: readFileSync(`e2e/fixtures/driver/${name}`) }]);
const rowsOf = ({ module, images }) =>
  images.map(({ suffix, entryPoints }) => [suffix, ...entryPoints.map((id) => module.symbols[id].name)].join(" "));
const LINE = "sycl-post-link -split=auto -symbols -properties";

// The rows are those of the real tool's tables, and e2e/conformance/live/devices.test.ts holds them against it.
test.each([
  ["intel_gpu_acm_g10", ["_2 plain"]],
  ["intel_gpu_pvc", ["_0 precise", "_2 plain"]],
  ["intel_gpu_dg2_g10", ["_0 precise", "_1 wide", "_2 plain"]],
])("the table for %s has the rows %j", (device, rows) => {
  expect(rowsOf(splitOf(open("device-filter.ll"), readCommand(`${LINE} -o ${device},x.table`)))).toEqual(rows);
});

test("code for a named GPU takes that device, unless the settings name another or none", () => {
  const opened = { ...open("device-filter.ll"), target: "spir64_gen-acm_g10" };
  const countFor = (device) => splitOf(opened, { ...defaultSettings(), device }).images.length;
  expect([undefined, "intel_gpu_pvc", ""].map(countFor)).toEqual([1, 2, 3]);
});

test("a finding names the kernels that will be missing, and the modes that lose fewer", () => {
  const split = splitOf(open("device-filter.ll"), { ...defaultSettings(), mode: "none", device: "intel_gpu_acm_g10" });
  const { message, remedy } = describeFinding(findingsOf(split).find(({ kind }) => kind === "dropped-image"));
  expect(split.images).toEqual([]);
  expect(plainText(message)).toMatch(/lacks fp64.*plain, precise and wide will be missing/);
  expect(plainText(remedy)).toContain("Auto, Per source and Per kernel");
});

test("a kernel that is left out says so when asked why", () => {
  const split = splitOf(open("device-filter.ll"), { ...defaultSettings(), device: "intel_gpu_pvc" });
  expect(plainText(whyAbsent(split, symbolNamed(split.module, "wide")).sentence)).toContain("intel_gpu_pvc cannot run");
});

test("an image that reads constants is followed by a copy, which needs lowering too", () => {
  const line = "sycl-post-link -split=kernel -generate-device-image-default-spec-consts";
  const split = splitOf(open("default-constants.ll"), readCommand(line));
  expect(rowsOf(split)).toEqual(["_0 blur", "_1 blur", "_2 another"]);
  expect(findingsOf(split).map((finding) => plainText(describeFinding(finding).message))).toEqual([
    expect.stringMatching(/^Images 0 and 1 hold specialization constants/),
  ]);
});

test("-S asks for text, unless the caller asks for bitcode", () => {
  const opened = openFiles([{ path: "a.bc", bytes: readFileSync("public/examples/orbits.bc") }]);
  const split = splitOf(opened, readCommand(`${LINE} -S`));
  const firstPath = (asText) => outputFiles(split, { table: "x.table", asText })[0].path;
  expect([undefined, false].map(firstPath)).toEqual(["x_0.ll", "x_0.bc"]);
});

test("-suppress-undefined-func-warnings silences them", () => {
  const bytes = readFileSync("e2e/cases/post-link-undefined-functions.ll");
  const warnings = (line) => splitOf(openFiles([{ path: "a.ll", bytes }]), readCommand(line)).warnings();
  expect(warnings(LINE)).not.toEqual([]);
  expect(warnings(`${LINE} -suppress-undefined-func-warnings`)).toEqual([]);
});
