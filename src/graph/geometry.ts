import { gather } from "../../core/overview/gather.ts";
import type { Picture } from "../../core/overview/picture.ts";
import type { Size } from "../treemap/use-size.ts";
import { HEIGHTS, roomFor, shapeOf, STACK } from "./card-shape.ts";
import { DOWNWARD_WIDTH, type Layout } from "./layout.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Its point is its middle. */
export interface Frame extends Point, Size {}

/** A layout in pixels, fitted to a pane. Arrays follow the picture's own. */
export interface Geometry {
  readonly frames: readonly Frame[];
  /** A link's start, the control points of its curve, and its end. */
  readonly routes: readonly (readonly Point[])[];
  /** The same in every mode, unlike the bounds of the frames. */
  readonly bounds: Frame;
  readonly isDownward: boolean;
}

export const MARGIN = 22;
const WIDTH = { least: 164, most: 260 };
const GAP = { least: 56, usual: 90, most: 170, downward: 34 };
const MOST_STRETCH = 1.5;

/** `wishes` has the width at which each card would show its whole name. */
export function geometryOf(picture: Picture, layout: Layout, wishes: readonly number[], pane: Size): Geometry {
  const { cards, links } = picture;
  const { isDownward, columns } = layout;
  // "Along" is the direction of the links, and "across" that of the columns.
  const point = (along: number, across: number): Point =>
    isDownward ? { x: across, y: along } : { x: along, y: across };
  const [roomAlong, roomAcross] = (isDownward ? [pane.height, pane.width] : [pane.width, pane.height]).map(
    (length) => length - 2 * MARGIN,
  );

  const halves = cards.map((card) => (isDownward ? DOWNWARD_WIDTH : roomFor(card, picture)) / 2);
  const edges = layout.offsets.flatMap((offset, card) => [offset - halves[card], offset + halves[card]]);
  const [first, last] = extentOf(edges.concat(layout.bends.flat()));
  const stretch = isDownward ? 1 : clamp(roomAcross / (last - first), 1, MOST_STRETCH);
  const across = (offset: number): number => Math.round((offset - first) * stretch);

  const needs = Array.from({ length: Math.max(0, ...columns) + 1 }, () => (isDownward ? HEIGHTS.quiet : WIDTH.least));
  cards.forEach((card, index) => {
    const need = isDownward ? roomFor(card, picture) : Math.min(wishes[index], WIDTH.most);
    needs[columns[index]] = Math.max(needs[columns[index]], need);
  });
  // Where the other direction forces a zoom out, there is more room in this one.
  const room = roomAlong * Math.max(1, (last - first) / roomAcross);
  const { lengths, starts, total } = isDownward ? tracks(needs, room, GAP.downward, 70) : fittedTracks(needs, room);

  const frames = cards.map((card, index): Frame => {
    const [width, height] = [isDownward ? DOWNWARD_WIDTH : lengths[columns[index]], HEIGHTS[shapeOf(card, picture)]];
    return {
      ...point(starts[columns[index]] + lengths[columns[index]] / 2, across(layout.offsets[index])),
      width,
      height,
    };
  });

  const ends = links.map(({ from, to }) => (columns[from] < columns[to] ? [from, to] : [to, from]));
  const approach = (link: number): number => layout.bends[link].at(-1) ?? layout.offsets[ends[link][0]];
  const arrivals: number[] = [];
  for (const arriving of gather(links.keys(), (link) => ends[link][1])) {
    const { width, height } = frames[ends[arriving[0]][1]];
    const step = Math.min(10, ((isDownward ? width : height) - 12) / arriving.length);
    arriving
      .sort((a, b) => approach(a) - approach(b))
      .forEach((link, rank) => (arrivals[link] = Math.round((rank - (arriving.length - 1) / 2) * step)));
  }

  const side = (card: number, sign: number): number => {
    const { x, y, width, height } = frames[card];
    const stack = cards[card].copies > 1 && sign > 0 !== isDownward ? STACK : 0;
    return (isDownward ? y : x) + sign * ((isDownward ? height : width) / 2 + stack);
  };
  const routes = links.map(({ from }, link) => {
    const [near, far] = ends[link];
    const levels = [layout.offsets[near], ...layout.bends[link], layout.offsets[far]].map(across);
    levels[levels.length - 1] += arrivals[link];
    const controls = levels.slice(1).flatMap((level, step) => {
      const column = columns[near] + step;
      const [start, end] = [starts[column] + lengths[column], starts[column + 1]];
      const at = (share: number): number => start + (end - start) * share;
      const curve = [point(at(0.3), levels[step]), point(at(0.7), level)];
      // A mirror image beyond each side keeps the line level while it passes a column.
      return [
        ...(step > 0 ? [point(at(-0.3), levels[step])] : []),
        ...curve,
        ...(column + 1 < columns[far] ? [point(at(1.3), level)] : []),
      ];
    });
    const route = [point(side(near, 1), levels[0]), ...controls, point(side(far, -1), levels[levels.length - 1])];
    return from === near ? route : route.reverse();
  });

  const [top, bottom] = extentOf([
    ...layout.offsets.flatMap((offset, card) => [across(offset) - halves[card], across(offset) + halves[card]]),
    ...layout.bends.flat().map(across),
  ]);
  const { x: width, y: height } = point(total, bottom - top);
  return { frames, routes, isDownward, bounds: { ...point(total / 2, (top + bottom) / 2), width, height } };
}

interface Tracks {
  readonly lengths: readonly number[];
  readonly starts: readonly number[];
  readonly total: number;
}

/** Wide cards give way first, then the gaps. */
function fittedTracks(needs: readonly number[], room: number): Tracks {
  const surplus = needs.reduce((sum, need) => sum + need - WIDTH.least, 0);
  const spare = room - needs.length * WIDTH.least - (needs.length - 1) * GAP.usual;
  // A picture far too deep for the pane is read by zooming in, so its names stay whole.
  const share = spare < -room / 2 ? 1 : clamp(spare / (surplus || 1), 0.35, 1);
  const lengths = needs.map((need) => 2 * Math.round((WIDTH.least + (need - WIDTH.least) * share) / 2));
  return tracks(lengths, room, GAP.least, GAP.most);
}

function tracks(lengths: readonly number[], room: number, leastGap: number, mostGap: number): Tracks {
  const filled = lengths.reduce((sum, length) => sum + length, 0);
  const gap = Math.floor(clamp((room - filled) / Math.max(1, lengths.length - 1), leastGap, mostGap));
  let next = 0;
  const starts = lengths.map((length) => (next += length + gap) - length - gap);
  return { lengths, starts, total: next - gap };
}

function extentOf(values: readonly number[]): [number, number] {
  const start = values[0] ?? 0;
  return values.reduce(([least, most], value) => [Math.min(least, value), Math.max(most, value)], [start, start + 1]);
}

function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
