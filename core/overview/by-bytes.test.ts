import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { randomModule } from "../../e2e/fixtures/random-module.ts";
import { bitcodeFormat } from "../bitcode/format.ts";
import { duplicatesOf } from "../explain/duplicates/duplicates.ts";
import { breakdownOf } from "../explain/sizes/breakdown.ts";
import { sumOf } from "../module/sum.ts";
import { sizesOf } from "../size/sizes.ts";
import { splitModule } from "../split/split-module.ts";
import { defaultSettings } from "../split/tools.ts";
import { textFormat } from "../text/format.ts";
import { pictureByBytes } from "./by-bytes.ts";
import { familySwatch, imageSwatch } from "./colouring.ts";
import { isLarge } from "./focus.ts";

const range = (count) => [...Array(count).keys()];
const read = (text) => textFormat.read("test.ll", new TextEncoder().encode(text));
const splitOf = (module, mode = "auto") => splitModule(module, { ...defaultSettings(), mode });
const stores = (value, count) => `  store volatile i32 ${value}, ptr null\n`.repeat(count);
const kernel = (name, body, source = "a.cpp") =>
  `define spir_kernel void @${name}() "sycl-module-id"="${source}" {\n${body}  ret void\n}\n`;
const firstColumn = ({ cards }) => cards.filter(({ isEntryPoint, kind }) => isEntryPoint || kind === "overhead");

test("where each image has a colour, a family has that of its image, or none", () => {
  const instances = [0, 1].map((n) => kernel(`_Z5heavyILi${n}EEvv`, stores(n, 9), `${n}.cpp`));
  const split = splitOf(read([...instances, kernel("light", stores(7, 1), "1.cpp")].join("")));
  const [heavy, , light] = split.module.symbols.keys();
  const home = split.images.findIndex(({ entryPoints }) => entryPoints.includes(light));
  expect(familySwatch(split, light)).toEqual(imageSwatch(split, home));
  expect(familySwatch(split, heavy).hue).toBeUndefined();
});

describe("a program with waste", () => {
  // The code of heavy<N, M> depends on N alone, and heavy<0, M> is empty. Each source has its own copy of `cap`.
  const heavy = range(5).flatMap((n) => range(2).map((m) => kernel(`_Z5heavyILi${n}ELi${m}EEvv`, stores(n, 90 * n))));
  const same = range(12).map((n) =>
    kernel(`_Z4sameILi${n}EEvv`, `  call spir_func void @cap.${n % 3}()\n${stores(7, 10)}`, `s${n % 3}.cpp`),
  );
  const caps = range(3).map((n) => `define internal spir_func void @cap.${n}() {\n${stores(9, 30)}  ret void\n}\n`);
  const split = splitOf(
    read([...same, ...heavy, ...caps, kernel("x", stores(1, 1)), kernel("y", stores(2, 1))].join("")),
  );
  const picture = pictureByBytes(split);
  const [first, second, others, , cap] = picture.cards;

  test("ranks its families, and says what is repeated in each", () => {
    expect(isLarge(split)).toBe(true);
    expect(picture.cards.map(({ label, caption }) => `${label.name}: ${caption}`)).toEqual([
      "heavy: 10 kernels, 2 empty, only 4 different",
      "same: 12 kernels, all identical",
      "2 other families: 2 kernels",
      "Image overhead: Types, constants and headers of 4 images",
      "cap: 3 symbols in 3 images",
    ]);
    expect([first, second, others].map(({ stripes }) => stripes[0].swatch.text)).toEqual(["A", "B", "…"]);
    expect(picture.headline).toMatch(/^1 of 4 kernel families makes \d\d% of the ~[\d.]+ kB\.$/);
  });

  test("gives each family the bytes of its row in Size, and parts the first by the argument that matters", () => {
    const rows = breakdownOf(split, "family");
    expect([first.cost.bytes, second.cost.bytes]).toEqual(rows.slice(0, 2).map(({ total }) => total));
    expect(first.cost.facet.values.map(({ text }) => text)).toEqual(["4", "3", "2", "1", "0"]);
    expect(sumOf(first.cost.facet.values, ({ bytes }) => bytes)).toBe(first.cost.bytes);
    expect(second.cost.facet).toBeUndefined();
  });

  test("draws a static function beside the one family that pays for it", () => {
    expect(cap.duplicate).toBe("static");
    expect(cap.cost.extraBytes / cap.cost.bytes).toBeCloseTo(2 / 3, 2);
    expect(picture.edges).toMatchObject([{ from: 1, to: 4, kind: "call", bytes: cap.cost.bytes }]);
  });
});

test("kernels that are no templates go by their sources", () => {
  const kernels = range(200).map((n) => kernel(`k${n}`, stores(n, n % 2 ? 9 : 3), n % 2 ? "odd.cpp" : "even.cpp"));
  const picture = pictureByBytes(splitOf(read(kernels.join(""))));
  expect(picture.cards.map(({ label }) => label.name)).toEqual(["odd.cpp", "even.cpp", "Image overhead"]);
  expect(picture.headline).toMatch(/^2 sources make/);
});

test("each kind of duplicate has a card, even inlined code, which has no symbol", () => {
  const split = splitOf(bitcodeFormat.read("a.bc", readFileSync("public/examples/duplicates.bc")));
  const row = duplicatesOf(split).rows.find(({ kind }) => kind === "inlined");
  const { cards, edges } = pictureByBytes(split);
  const index = cards.findIndex(({ duplicate, label }) => duplicate === "inlined" && label.name === row.label);
  expect(cards.flatMap(({ duplicate }) => duplicate ?? []).sort()).toEqual(["identical", "inlined", "split", "static"]);
  expect(cards[index].cost.extraBytes).toBe(row.extraBytes);
  expect(new Set(edges.filter(({ to }) => to === index).map(({ kind }) => kind))).toEqual(new Set(["inlined"]));
});

test.each(range(16))("the cards of random module %i add up to what ships and to what is duplicated", (seed) => {
  const split = splitOf(read(randomModule(seed, { scale: 8 })), seed % 2 ? "kernel" : "auto");
  const picture = pictureByBytes(split);
  const costs = firstColumn(picture).map(({ cost }) => cost);
  expect(sumOf(costs, ({ bytes }) => bytes)).toBe(sizesOf(split).total);
  expect(Math.abs(sumOf(costs, ({ extraBytes }) => extraBytes) - duplicatesOf(split).extraBytes)).toBeLessThan(9);
  for (const { cost } of picture.cards) expect(cost.extraBytes).toBeLessThanOrEqual(cost.bytes);
  for (const [index, { cost }] of picture.cards.entries()) {
    const arriving = picture.edges.filter(({ to }) => to === index);
    expect(sumOf(arriving, ({ bytes }) => bytes)).toBeLessThanOrEqual(cost.bytes);
  }
});
