import { expect, test } from "vitest";
import { fitLabel } from "./fit-label.ts";

function fitAll(texts, room) {
  const labels = texts.map((text) => ({ scope: text.match(/^.*::/)?.[0] ?? "", name: text.replace(/^.*::/, "") }));
  const fits = ({ scope, name }) => (scope + name).length <= room;
  return labels
    .map((label) =>
      fitLabel(
        label,
        labels.filter((other) => other !== label),
        fits,
      ),
    )
    .map(({ scope, name }) => scope + name);
}

test("the scope goes first, then the middle", () => {
  expect(fitAll(["id::get", "accessor::size", "abcdefghijklmnop"], 9)).toEqual(["id::get", "size", "abcde…nop"]);
});

test.each([
  [["accessor::operator[]", "local_accessor::operator[]"]],
  [["convert_row_from_float_to_half_kernel", "convert_row_from_short_to_half_kernel"]],
  [[1, 2, 3].map((digit) => `${"a".repeat(40)}${digit}${"z".repeat(40)}`)],
])("names that differ stay different: %s", (texts) => {
  const fitted = fitAll(texts, 16);
  expect(new Set(fitted).size).toBe(texts.length);
  expect(Math.max(...fitted.map(({ length }) => length))).toBeLessThanOrEqual(16);
});
