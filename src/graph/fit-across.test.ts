import fc from "fast-check";
import { expect, test } from "vitest";
import { fitAcross } from "./fit-across.ts";

const column = fc.array(fc.record({ size: fc.constantFrom(0, 30, 56), gap: fc.integer({ min: 14, max: 300 }) }), {
  minLength: 1,
});

test("cards keep their order, never touch, and stay within the length", () => {
  const holds = fc.property(fc.array(column, { minLength: 1 }), fc.integer({ min: 50, max: 1500 }), (columns, room) => {
    const occupants = columns.flatMap((items, column) => {
      let end = 0;
      return items.map(({ size, gap }) => ({ column, size, offset: (end += gap + size) - size / 2 }));
    });
    fc.pre(occupants.some(({ size }) => size > 0));
    const { offsets, length } = fitAcross(occupants, room);
    occupants.forEach(({ column, size }, index) => {
      const before = occupants[index - 1];
      const top = before?.column === column ? offsets[index - 1] + before.size / 2 + 5 : -1;
      expect(offsets[index] - size / 2).toBeGreaterThanOrEqual(top);
      expect(offsets[index] + size / 2).toBeLessThanOrEqual(length + 1);
    });
  });
  fc.assert(holds, { seed: 1 });
});

test("empty space gives way to the room", () => {
  const occupants = [0, 1000].map((offset) => ({ column: 0, offset, size: 40 }));
  expect(fitAcross(occupants, 208)).toEqual({ offsets: [20, 188], length: 208 });
});
