import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SHIPPED } from "../../e2e/fixtures/shipped/recorded.ts";
import { openFiles } from "../files/open.ts";
import { sumOf } from "../module/sum.ts";
import { defaultSettings } from "../split/tools.ts";
import { sessionOf } from "../views/session.ts";
import { countedSizesOf, sizesOf } from "./sizes.ts";

const files = [
  { path: "kernels.ll", bytes: readFileSync("e2e/fixtures/shipped/kernels.ll") },
  { path: "lld.so", bytes: SHIPPED["lld.so"] },
];
const session = sessionOf(openFiles(files), defaultSettings());
const REAL = [0, 1, 2, 3].map((number) => SHIPPED[`app_${number}.spv`].length);

test("a what-if that drops a whole image leaves the others exact", () => {
  const sizes = sizesOf(session.splitAfter({ kind: "entry-point", symbol: "precise" }));
  expect([sizes.exact, sizes.images.map(({ total }) => total)]).toEqual([true, REAL.slice(1)]);
});

test("a what-if within an image takes its counted saving off the exact total", () => {
  const after = session.splitAfter({ kind: "cut", user: "precise", symbol: "third" });
  const saving = countedSizesOf(session.split).total - countedSizesOf(after).total;
  expect(saving).toBeGreaterThan(0);
  expect(countedSizesOf(session.split).total).not.toBe(sumOf(REAL, Number));
  expect(sizesOf(after).exact).toBe(false);
  // The function that goes has its exact size, which may differ from the count by a few words.
  expect(Math.abs(sumOf(REAL, Number) - sizesOf(after).total - saving)).toBeLessThanOrEqual(16);
  expect(
    sizesOf(after)
      .images.slice(1)
      .map(({ total }) => total),
  ).toEqual(REAL.slice(1));
});
