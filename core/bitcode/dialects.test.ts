import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fixtureBytes, idOf, linesOf, partOf, wholePart } from "../../e2e/fixtures/bitcode.ts";
import { targetOfModule } from "../files/inputs/targets.ts";
import { UNCHANGED } from "../module/plan.ts";
import { textFormat } from "../text/format.ts";
import { ModuleCode } from "./codes.ts";
import { bitcodeFormat } from "./format.ts";

const newest = (path) => new Uint8Array(readFileSync(new URL(`print/fixtures/${path}`, import.meta.url)));
const rewritten = ({ code: { format } }, ...parts) =>
  format.read("image", format.write({ parts, prunesDebugInfo: false }).bytes);

describe.each([
  bitcodeFormat.read("bitcode", newest("recorded/newest-23.bc")),
  textFormat.read("printed text", newest("recorded/newest-23.ll")),
  textFormat.read("typed text", newest("newest.ll")),
])("LLVM 23's $name", (module) => {
  test("has its processor in the triple", () => expect(targetOfModule(module)).toBe("amdgcn-gfx90a"));

  test("keeps its assembly and a kernel's properties in an image", () => {
    const image = rewritten(module, partOf(module, new Map([[idOf(module, "first"), UNCHANGED]])));
    expect(image.symbols.map(({ name }) => name).sort()).toEqual(["bytes", "callee", "first", "words"]);
    expect(image.symbols[idOf(image, "first")].instructionCount).toBe(12);
    const text = linesOf(image).join("\n");
    expect(text).toMatch(
      /"s_nop 0"\nmodule asm\(target_features: "\+wavefrontsize64", target_cpu: "gfx90a"\)\n +"s_nop 1"\n +"s_nop 2"/,
    );
    expect(text).toMatch(/@first\(ptr %p, i32 %i\) prefalign\(8\) !guid /);
  });
});

test("an image does not keep the list of GUIDs, which goes by the input's ids", () => {
  const module = bitcodeFormat.read("bitcode", newest("recorded/newest-23.bc"));
  const guids = ({ code: { bitcode } }) => bitcode.records.length(bitcode.header.get(ModuleCode.Guids));
  expect(guids(module)).toBeGreaterThan(0);
  expect(guids(rewritten(module, wholePart(module)))).toBe(0);
});

test.each([bitcodeFormat, textFormat])("oneAPI's device triples stay in an image, as $extension", (format) => {
  const module = format.read("openmp", fixtureBytes(`openmp.${format.extension}`));
  const lines = linesOf(rewritten(module, wholePart(module)));
  expect(lines).toContain('target device_triples = "spir64"');
  expect(lines.join()).not.toContain("module asm");
});
