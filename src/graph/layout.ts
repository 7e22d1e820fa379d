import { wrap } from "comlink";
import { gather } from "../../core/module/group-by.ts";
import { recent } from "../../core/module/recent.ts";
import { columnsOf } from "../../core/overview/arcs.ts";
import { hueOf, type Picture } from "../../core/overview/picture.ts";
import { roomFor } from "./card-shape.ts";
import type { LayoutWorker, Skeleton, Spacing } from "./layout.worker.ts";
// oxlint-disable-next-line import/default -- Vite makes this module, and puts it inside a saved report.
import GraphvizWorker from "./layout.worker.ts?worker";

/** Where a picture's cards and edges lie, whatever the size of the pane. Arrays follow the picture's own. */
export interface GraphLayout extends Spacing {
  /** Columns become rows, which suits a picture that is deep and narrow. */
  readonly isDownward: boolean;
  readonly columns: readonly number[];
}

/** The width of every card in a downward layout. */
export const DOWNWARD_WIDTH = 204;

const space = wrap<LayoutWorker>(new GraphvizWorker());

/** The layouts of the last few shapes, each with the keys of its cards and edges. */
const layouts = recent<{ cardKeys: string[]; edgeKeys: string[]; layout: Promise<GraphLayout> }>(12);
const MOST_FREE = 30;

/** Pictures that differ only in colours, or in the order of their cards, get the same positions. */
export async function layOut(picture: Picture): Promise<GraphLayout> {
  const { cards, edges } = picture;
  const cardKeys = cards.map((card) => `${card.leads[0]}:${roomFor(card, picture)}`);
  const edgeKeys = edges.map(({ from, to }) => `${cardKeys[from]}>${cardKeys[to]}`);
  const shape = [cardKeys.toSorted(), edgeKeys.toSorted()];
  const known = layouts(shape, () => ({ cardKeys, edgeKeys, layout: compute(picture) }));
  const { isDownward, columns, offsets, bends } = await known.layout;
  return {
    isDownward,
    columns: reordered(columns, known.cardKeys, cardKeys),
    offsets: reordered(offsets, known.cardKeys, cardKeys),
    bends: reordered(bends, known.edgeKeys, edgeKeys),
  };
}

async function compute(picture: Picture): Promise<GraphLayout> {
  const { cards, edges } = picture;
  const isEntryPoint = cards.map((card) => card.isEntryPoint);
  const columns = columnsOf(isEntryPoint, edges);
  if (cards.length === 0) return { isDownward: false, columns, offsets: [], bends: [] };
  const isDownward = fitsBetterDownward(columns);
  const skeleton: Skeleton = {
    nodes: cards.map((card, index) => ({
      column: columns[index],
      size: isDownward ? DOWNWARD_WIDTH : roomFor(card, picture),
    })),
    edges: edges.map(({ from, to }) => (columns[from] < columns[to] ? [from, to] : [to, from])),
    isFlexible: (picture.pageCount ?? 1) === 1,
    orders: gather(cards.keys(), (card) => columns[card]).map((members) =>
      bandsOf(picture, members, columns[members[0]]),
    ),
  };
  return { isDownward, columns, ...(await space(skeleton)) };
}

/** The cards of a page keep their ranking, and entry points of one colour stay together. */
function bandsOf({ cards, isComplete, pageCount = 1 }: Picture, members: number[], column: number): number[][] {
  if (column > 0 && pageCount === 1) return [];
  // Keeping two bands in order takes an edge for each pair of their cards, so many cards get a band each.
  if (pageCount > 1 || members.length > MOST_FREE) return members.map((card) => [card]);
  const rankOf = ([card]: number[]): number => hueOf(cards[card]) ?? Infinity;
  const bands = gather(members, (card) => cards[card].stripes.map(({ swatch }) => swatch.text).join());
  return isComplete ? bands : bands.sort((a, b) => rankOf(a) - rankOf(b) || 0);
}

/** Compares the zoom that each direction would need in a pane of the usual proportions. */
function fitsBetterDownward(columns: readonly number[]): boolean {
  const depth = Math.max(...columns) + 1;
  const breadth = Math.max(...columns.map((column) => columns.filter((other) => other === column).length));
  const zoom = (width: number, height: number): number => Math.min(1, 820 / width, 640 / height);
  return zoom(breadth * 220, depth * 90) > 1.25 * zoom(depth * 220, breadth * 70);
}

/** Values that follow one order of their keys, in another. */
function reordered<Value>(values: readonly Value[], keys: readonly string[], wanted: readonly string[]): Value[] {
  const byKey = new Map(keys.map((key, index) => [key, values[index]]));
  return wanted.map((key) => byKey.get(key)!);
}
