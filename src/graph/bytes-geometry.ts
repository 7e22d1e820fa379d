// Where the cards of a picture by bytes lie: families down the left, as tall as their bytes, and functions to the right.

import { gather } from "../../core/module/group-by.ts";
import { sumOf } from "../../core/module/sum.ts";
import type { Card, Picture } from "../../core/overview/picture.ts";
import type { Dimensions } from "../widgets/use-size.ts";
import type { Geometry, Rectangle } from "./geometry.ts";

/** Of a card with two lines, and with one. */
export const COST_HEIGHTS = { usual: 44, least: 28, function: 48 };
const [PAD, GAP] = [16, 8];
const FAMILY_WIDTH = { least: 320, most: 520, alone: 640 };
const FUNCTION_WIDTH = { least: 220, most: 320 };
const LEAST_SPAN = 70;
const MOST_RIBBON = 36;

export const isOnLeft = ({ isEntryPoint, kind }: Card): boolean => isEntryPoint || kind === "overhead";

/** Heights in proportion that fill `room`, but none under `least`. Also the pixels to a byte. */
export function heightsFor(
  sizes: readonly number[],
  room: number,
  least: number,
): { heights: number[]; scale: number } {
  let [free, rest] = [room, sumOf(sizes, (size) => size)];
  for (const size of sizes.toSorted((a, b) => a - b)) {
    if (rest === 0 || (size * free) / rest >= least) break;
    free -= least;
    rest -= size;
  }
  const scale = rest > 0 ? Math.max(0, free) / rest : 0;
  return { heights: sizes.map((size) => Math.max(least, Math.floor(size * scale))), scale };
}

export function bytesGeometryOf({ cards, edges }: Picture, pane: Dimensions): Geometry {
  const [left, right] = [true, false].map((side) => [...cards.keys()].filter((card) => isOnLeft(cards[card]) === side));
  const room = { width: pane.width - 2 * PAD, height: pane.height - PAD };
  const within = (width: number, { least, most }: typeof FUNCTION_WIDTH): number =>
    2 * Math.floor(Math.max(least, Math.min(most, width)) / 2);
  const functionWidth = within(0.36 * room.width, FUNCTION_WIDTH);
  // On a phone the families fill the pane, and the functions are a drag away.
  const familyWidth = Math.min(
    room.width,
    right.length > 0 ? within(0.53 * room.width, FAMILY_WIDTH) : FAMILY_WIDTH.alone,
  );
  const width = right.length > 0 ? Math.max(room.width, familyWidth + LEAST_SPAN + functionWidth) : familyWidth;

  const free = room.height - GAP * (left.length - 1);
  // Small families give up their second line before the large ones would lose their proportions.
  const least = left.length * COST_HEIGHTS.usual < 0.6 * free ? COST_HEIGHTS.usual : COST_HEIGHTS.least;
  const sizes = left.map((card) => cards[card].cost!.bytes);
  const { heights, scale } = heightsFor(sizes, free, least);
  const frames: Rectangle[] = [];
  let bottom = -GAP;
  left.forEach((card, rank) => {
    frames[card] = {
      x: familyWidth / 2,
      y: bottom + GAP + heights[rank] / 2,
      width: familyWidth,
      height: heights[rank],
    };
    bottom += GAP + heights[rank];
  });

  // Each function stands as near to the middle of its callers as the others allow.
  const aimOf = (card: number): number => {
    const arriving = edges.filter(({ to }) => to === card);
    const whole = sumOf(arriving, ({ bytes }) => bytes!);
    return whole > 0 ? sumOf(arriving, ({ from, bytes }) => frames[from].y * bytes!) / whole : bottom;
  };
  const height = COST_HEIGHTS.function;
  const pitch = Math.max(height + GAP + 2, Math.min(height + 24, (bottom - GAP) / right.length));
  let highest = height / 2 + GAP;
  right
    .toSorted((a, b) => aimOf(a) - aimOf(b))
    .forEach((card, rank) => {
      const lowest = bottom - height / 2 - (right.length - 1 - rank) * pitch;
      const y = Math.round(Math.max(highest, Math.min(lowest, aimOf(card) - pitch / 2)));
      frames[card] = { x: width - functionWidth / 2 - 6, y, width: functionWidth, height };
      highest = y + pitch;
    });

  // Ribbons share the families' scale, unless those into one function would then be wider than it.
  const ribbonScale = Math.min(scale, ...right.map((card) => MOST_RIBBON / cards[card].cost!.bytes));
  const widths = edges.map(({ bytes }) => Math.max(1, bytes! * ribbonScale));
  const [starts, ends] = (["from", "to"] as const).map((end) => {
    const levels: number[] = [];
    const farY = (edge: number): number => frames[edges[edge][end === "from" ? "to" : "from"]].y;
    for (const bundle of gather(edges.keys(), (edge) => edges[edge][end])) {
      let next = frames[edges[bundle[0]][end]].y - sumOf(bundle, (edge) => widths[edge] + 1) / 2;
      for (const edge of bundle.sort((a, b) => farY(a) - farY(b))) {
        levels[edge] = next + (widths[edge] + 1) / 2;
        next += widths[edge] + 1;
      }
    }
    return levels;
  });
  const routes = edges.map(({ to }, edge) =>
    [0, 0.35, 0.65, 1].map((share) => ({
      x: familyWidth + share * (frames[to].x - functionWidth / 2 - familyWidth),
      y: share < 0.5 ? starts[edge] : ends[edge],
    })),
  );
  const total = Math.max(bottom, highest - pitch + height / 2);
  return { frames, routes, widths, isDownward: false, bounds: { x: width / 2, y: total / 2, width, height: total } };
}
