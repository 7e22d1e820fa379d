import fc from "fast-check";
import { expect, test } from "vitest";
import { readProperties, writeProperties } from "./properties.ts";

const setOf = (value) => [{ name: "SYCL/x", values: new Map([["a=b", value]]) }];

test.each([
  [{ bits: 0, bytes: Uint8Array.of() }, "2|AAAAAAAAAAA"],
  [{ bits: 32, bytes: Uint8Array.of(6, 0, 0, 0) }, "2|gAAAAAAAAAgBAAAA"],
  [{ bits: 1, bytes: Uint8Array.of(1) }, "2|BAAAAAAAAAQA"],
  [4294967295, "1|4294967295"],
])("%j is written as sycl-post-link writes it", (value, text) => {
  expect(writeProperties(setOf(value))).toBe(`[SYCL/x]\na=b=${text}\n`);
  expect(readProperties("x.prop", `[SYCL/x]\r\na=b=${text}`)).toEqual(setOf(value));
});

test("any bytes come back", () => {
  const property = fc.property(fc.uint8Array({ maxLength: 300 }), (bytes) => {
    const sets = setOf({ bits: bytes.length * 8, bytes });
    expect(readProperties("x.prop", writeProperties(sets))).toEqual(sets);
  });
  fc.assert(property, { seed: 1 });
});

test("a damaged line is named", () => {
  expect(() => readProperties("x.prop", "[SYCL/x]\na=3|7")).toThrow("x.prop, line 2");
});
