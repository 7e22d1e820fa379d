import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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

test("many scattered images with constants share runs of the real tool, and still equal its own", () => {
  const read = "@_Z37__sycl_getScalar2020SpecConstantValueIiET_PKcPKvS4_";
  const kernels = Array.from({ length: 80 }, (_, index) => {
    const value = index % 2 ? `call i32 ${read}(ptr @label, ptr @taps, ptr null)` : "add i32 1, 2";
    return `define spir_kernel void @k${index + 10}(ptr %p) {\n %n = ${value}\n store i32 %n, ptr %p\n ret void\n}`;
  });
  const variables = '@label = private constant [4 x i8] c"taps"\n@taps = internal constant { i32 } { i32 3 }';
  writeFileSync(join(folder, "many.ll"), [variables, `declare i32 ${read}(ptr, ptr, ptr)`, ...kernels].join("\n"));
  const input = assemble(join(folder, "many.ll"), join(folder, "many.bc"));
  expect(differenceFromRealTool(prefix, driverLine("-split=kernel"), input, 9)).toBeUndefined();
});
