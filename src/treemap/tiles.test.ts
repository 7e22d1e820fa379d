import fc from "fast-check";
import { expect, test } from "vitest";
import { placeTiles } from "./tiles.ts";

const size = { width: 800, height: 600 };
const tilesOf = (values) => values.map((value, index) => ({ id: `${index}`, label: `${index}`, value }));
const place = (tiles) => placeTiles(tiles, size, (count) => `${count} things`);

test("areas follow values", () => {
  const [large, small] = place(tilesOf([1, 3])).map(({ box }) => box.width * box.height);
  expect(large / small).toBeCloseTo(3, 0);
});

test("tiles stay inside, never overlap, and lose nothing", () => {
  const values = fc.array(fc.integer({ min: 1, max: 1e6 }), { maxLength: 400, size: "max" });
  const holds = fc.property(values, (numbers) => {
    const placed = place(tilesOf(numbers));
    expect(placed.flatMap(({ tile }) => tile.children ?? [tile])).toHaveLength(numbers.length);
    const boxes = placed.map(({ box }) => ({ ...box, right: box.left + box.width, bottom: box.top + box.height }));
    expect(boxes.filter((box) => box.left < 0 || box.top < 0 || box.right > 800 || box.bottom > 600)).toEqual([]);
    const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    expect(boxes.some((a, index) => boxes.slice(0, index).some((b) => overlap(a, b)))).toBe(false);
  });
  fc.assert(holds, { seed: 1, numRuns: 40 });
});

test("of 100,000 equal tiles, any one is two openings away", () => {
  const first = place(tilesOf(Array(100_000).fill(1)));
  expect(first.length).toBeLessThan(150);
  const second = place(first[0].tile.children);
  expect(place(second[0].tile.children).every(({ tile }) => !tile.children)).toBe(true);
});

test("a group's children lie under its heading", () => {
  const [group, ...children] = place([{ id: "group", label: "group", value: 3, children: tilesOf([1, 2]) }]);
  expect(group.isGroup).toBe(true);
  expect(children.map(({ tile, box }) => [tile.id, box.top >= 24])).toEqual([
    ["1", true],
    ["0", true],
  ]);
});
