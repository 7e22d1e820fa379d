import fc from "fast-check";
import { expect, test } from "vitest";
import { demangle } from "./demangle.ts";
import { HOSTILE, RECORDED } from "./fixtures/modules.ts";

test.each(Object.entries(RECORDED))("prints the names of %s.cpp as llvm-cxxfilt does", (_, rows) => {
  expect(rows.map(([name]) => demangle(name))).toEqual(rows.map(([, text]) => text));
});

test.each([
  ["_Z4biasf.esimd", "bias(float) (.esimd)"],
  ["_ZL5table.1.2", "table (.1.2)"],
])("keeps the suffix of %s", (name, text) => expect(demangle(name)).toBe(text));

test.each(["", "main", "i", "_Z", "_Z9short", "_Z1fS_", "_Z1fT_", "_Z1fv$", "_ZN1a"])("leaves %j as it is", (name) => {
  expect(demangle(name)).toBe(name);
});

test.each(Object.entries(HOSTILE))("gives up on %s", (_, name) => expect(demangle(name) === name).toBe(true));

test("a damaged name gives some text, never an error", () => {
  const names = Object.values(RECORDED).flatMap((rows) => rows.map(([name]) => name));
  const damage = fc.tuple(fc.constantFrom(...names), fc.nat(), fc.nat(3), fc.stringMatching(/^\w{0,3}$/));
  const holds = ([name, seed, cut, filler]) => {
    const at = 2 + (seed % (name.length - 1));
    return demangle(name.slice(0, at) + filler + name.slice(at + cut)) !== "" && demangle(name.slice(0, at)) !== "";
  };
  fc.assert(fc.property(damage, holds), { seed: 1, numRuns: 5000 });
});
