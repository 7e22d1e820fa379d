import fc from "fast-check";
import { expect, test } from "vitest";
import { byteOrderKey, decodeName, encodeName } from "./name-bytes.ts";

test("any bytes survive as a name", () => {
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      expect(encodeName(decodeName(bytes))).toEqual(bytes);
    }),
    { seed: 1 },
  );
});

test("UTF-8 reads as text", () => {
  expect(decodeName(Uint8Array.of(0x63, 0x61, 0x66, 0xc3, 0xa9))).toBe("café");
});

test("names order by their bytes, not by UTF-16 units", () => {
  expect(byteOrderKey("\uff5e") < byteOrderKey("\u{1f600}")).toBe(true);
});
