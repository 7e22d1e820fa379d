import { gather } from "../../core/module/group-by.ts";
import { sumOf } from "../../core/module/sum.ts";
import type { Picture } from "../../core/overview/picture.ts";
import type { Dimensions } from "../widgets/use-size.ts";
import { HEIGHTS, roomFor, shapeOf, STACK } from "./card-shape.ts";
import { fitAcross } from "./fit-across.ts";
import { DOWNWARD_WIDTH, type GraphLayout } from "./layout.ts";
import { wishedWidth } from "./paint-card.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** `x` and `y` are those of its centre. */
export interface Rectangle extends Point, Dimensions {}

/** A layout in pixels, fitted to a pane. Arrays follow the picture's own. */
export interface Geometry {
  readonly frames: readonly Rectangle[];
  /** An edge's start, the control points of its curve, and its end. */
  readonly routes: readonly (readonly Point[])[];
  /** Of each edge, where they are ribbons that stand for bytes. */
  readonly widths?: readonly number[];
  /** The same in every mode, unlike the bounds of the frames. */
  readonly bounds: Rectangle;
  readonly isDownward: boolean;
}

/** Where the columns lie in the direction of the edges. */
interface Tracks {
  readonly lengths: readonly number[];
  readonly starts: readonly number[];
  readonly total: number;
}

/** A position along the edges and across them. */
type Spot = readonly [along: number, across: number];

export const MARGIN = 16;
const WIDTH = { least: 100, narrow: 128, usual: 164, most: 280 };
/** A picture that cannot fit even with the least gaps gets narrow ones. */
const GAP = { least: 20, narrow: 40, usual: 72, most: 170 };
const DOWNWARD_GAP = { least: 26, narrow: 34, most: 70 };

/** The cards in the order in which they are read: along the edges first, then across them. */
export function readingOrder({ frames, isDownward }: Geometry): number[] {
  const [along, across] = isDownward ? (["y", "x"] as const) : (["x", "y"] as const);
  return [...frames.keys()].sort(
    (a, b) => frames[a][along] - frames[b][along] || frames[a][across] - frames[b][across],
  );
}

export function geometryOf(picture: Picture, layout: GraphLayout, pane: Dimensions): Geometry {
  const { cards, edges } = picture;
  const { isDownward, columns } = layout;
  const point = ([along, across]: Spot): Point => (isDownward ? { x: across, y: along } : { x: along, y: across });
  const room = point([pane.width - 2 * MARGIN, pane.height - 2 * MARGIN]);
  const ends = edges.map(({ from, to }) => (columns[from] < columns[to] ? [from, to] : [to, from]));

  const occupants = cards.map((card, index) => ({
    column: columns[index],
    offset: layout.offsets[index],
    size: isDownward ? DOWNWARD_WIDTH : roomFor(card, picture),
  }));
  const stops = ends.map(([near, far], edge) => {
    const passes = layout.bends[edge].map((offset, step) => ({ column: columns[near] + 1 + step, offset, size: 0 }));
    return [near, ...passes.map((pass) => occupants.push(pass) - 1), far];
  });
  const { offsets, length } = fitAcross(occupants, room.y);

  const needs = Array.from({ length: Math.max(...columns) + 1 }, () => (isDownward ? HEIGHTS.quiet : 0));
  cards.forEach((card, index) => {
    const need = isDownward ? roomFor(card, picture) : Math.min(wishedWidth(card, picture), WIDTH.most);
    needs[columns[index]] = Math.max(needs[columns[index]], need);
  });
  const tracks = isDownward ? tracksOf(needs, room.x, DOWNWARD_GAP) : tracksOf(widthsFor(needs, room.x), room.x, GAP);

  const frames = cards.map((card, index): Rectangle => {
    const [start, extent] = [tracks.starts[columns[index]], tracks.lengths[columns[index]]];
    const middle = point([start + extent / 2, offsets[index]]);
    return { ...middle, width: isDownward ? DOWNWARD_WIDTH : extent, height: HEIGHTS[shapeOf(card, picture)] };
  });

  const levels = stops.map((path) => path.map((stop) => offsets[stop]));
  for (const arriving of gather(edges.keys(), (edge) => ends[edge][1])) {
    const { width, height } = frames[ends[arriving[0]][1]];
    const step = Math.min(10, ((isDownward ? width : height) - 12) / arriving.length);
    arriving.sort((a, b) => levels[a].at(-2)! - levels[b].at(-2)!);
    arriving.forEach((edge, rank) => {
      levels[edge][levels[edge].length - 1] += Math.round((rank - (arriving.length - 1) / 2) * step);
    });
  }

  const side = (card: number, sign: 1 | -1): number => {
    const { x, y, width, height } = frames[card];
    const stack = cards[card].copies > 1 && sign === (isDownward ? -1 : 1) ? STACK - 2 : 0;
    return (isDownward ? y : x) + sign * ((isDownward ? height : width) / 2 + stack);
  };
  const routes = ends.map(([near, far], edge) => {
    const [start, end]: Spot[] = [
      [side(near, 1), levels[edge][0]],
      [side(far, -1), levels[edge].at(-1)!],
    ];
    const route = [start, ...controlsOf(levels[edge], columns[near], tracks), end].map(point);
    return edges[edge].from === near ? route : route.reverse();
  });

  const { x: width, y: height } = point([tracks.total, length]);
  return { frames, routes, isDownward, bounds: { x: width / 2, y: height / 2, width, height } };
}

/** Four control points for each gap between columns. The outer two lie inside the columns, and keep the edge straight there. */
function controlsOf(levels: readonly number[], firstColumn: number, { starts, lengths }: Tracks): Spot[] {
  const controls = levels.slice(1).flatMap((next, step): Spot[] => {
    const column = firstColumn + step;
    const [start, end, level] = [starts[column] + lengths[column], starts[column + 1], levels[step]];
    return [-0.3, 0.3, 0.7, 1.3].map((share) => [start + (end - start) * share, share < 0.5 ? level : next]);
  });
  return controls.slice(1, -1);
}

/** Where room is short the widest columns give way, then the gaps, then a little of each name. Text keeps its size. */
function widthsFor(needs: readonly number[], room: number): number[] {
  const even = (width: number): number => 2 * Math.ceil(width / 2);
  const capped = (cap: number): number[] => needs.map((need) => even(Math.min(Math.max(need, WIDTH.usual), cap)));
  const fits = (widths: readonly number[], gap: number): boolean =>
    sumOf(widths, (width) => width) + (widths.length - 1) * gap <= room;
  for (let cap = WIDTH.most; cap >= WIDTH.narrow; cap -= 2)
    if (fits(capped(cap), cap > WIDTH.usual ? GAP.usual : GAP.narrow)) return capped(cap);
  const tight = needs.map((need) => even(Math.max(WIDTH.least, Math.min(WIDTH.usual, 0.9 * need))));
  // A picture that must be dragged in any case keeps its names whole.
  return fits(tight, GAP.least) ? tight : needs.map((need) => even(Math.max(need, WIDTH.narrow)));
}

function tracksOf(lengths: readonly number[], room: number, { least, narrow, most }: typeof DOWNWARD_GAP): Tracks {
  const free = room - sumOf(lengths, (length) => length);
  const share = free / Math.max(1, lengths.length - 1);
  const gap = Math.floor(share < least ? narrow : Math.min(share, most));
  let next = 0;
  const starts = lengths.map((length) => (next += length + gap) - length - gap);
  return { lengths, starts, total: next - gap };
}
