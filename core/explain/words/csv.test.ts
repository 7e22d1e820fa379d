import { expect, test } from "vitest";
import { toCsv } from "./csv.ts";

test.each(["=cmd|' /C calc'!A0", "+1", "-1", "@SUM(A1)", "\tx", " =1"])("%j stays text", (name) => {
  expect(toCsv([[name]])).toBe(`"'${name}"\r\n`);
});

test("quotes, commas and numbers survive", () => {
  expect(toCsv([['say "a, b"', -3]])).toBe('"say ""a, b""",-3\r\n');
});
