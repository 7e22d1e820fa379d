import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { assemble, differenceFromRealTool, driverLine, prefixIn } from "./stand-in.ts";

const folder = mkdtempSync(join(tmpdir(), "splitscope-"));
const prefix = prefixIn(folder);
afterAll(() => rmSync(folder, { recursive: true }));

const CASES = "e2e/fixtures/lowering";
const bitcodeOf = (name) => assemble(join(CASES, name), join(folder, `${name}.bc`));
const differenceOn = (input, flags) => differenceFromRealTool(prefix, flags, input);

test.each(readdirSync(CASES).filter((name) => name !== "sanitizer.ll"))("it equals the real tool on %s", (name) => {
  const input = bitcodeOf(name);
  const own = Array.from(readFileSync(join(CASES, name), "utf8").matchAll(/^; post-link:(.*)/gm), ([, flags]) => flags);
  for (const flags of [...own, driverLine("-split=kernel")]) expect(differenceOn(input, flags), flags).toBeUndefined();
});

test.each(["esimd", "spec-constant", "virtual-functions", "undefined-function", "image-scope"])(
  "it equals the real tool on the example %s",
  (name) => expect(differenceOn(`public/examples/${name}.bc`, driverLine("-split=auto"))).toBeUndefined(),
);

test.each(["targets.ll", "default-images.ll"])("it writes the real tool's tables for devices on %s", (name) => {
  const tables = "-o intel_gpu_acm_g10,x.table -o nvidia_gpu_sm_50,y.table";
  const flags = `${driverLine("-split=kernel")} -generate-device-image-default-spec-consts ${tables}`;
  expect(differenceOn(bitcodeOf(name), flags)).toBeUndefined();
});

test("sanitized code differs only by the line that says who splits it", () => {
  const difference = differenceOn(bitcodeOf("sanitizer.ll"), driverLine("-split=auto"));
  const [expected, actual] = difference.replace("expected ", "").split("\nactual ");
  expect(actual.replace(/^splitscope: .*because the code has a sanitizer\.\n/m, "")).toBe(expected);
});
