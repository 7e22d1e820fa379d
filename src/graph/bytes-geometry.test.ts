import { expect, test } from "vitest";
import { heightsFor } from "./bytes-geometry.ts";

test("heights are in proportion, and small cards take their least height from the large ones", () => {
  expect(heightsFor([300, 100], 400, 44).heights).toEqual([300, 100]);
  expect(heightsFor([600, 300, 1, 0], 388, 44).heights).toEqual([200, 100, 44, 44]);
});

test("a pane that is too short, or cards without bytes, leave each its least height", () => {
  expect(heightsFor([900, 5, 5], 50, 28).heights).toEqual([28, 28, 28]);
  expect(heightsFor([0, 0], 400, 28).heights).toEqual([28, 28]);
});
