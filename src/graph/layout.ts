import { wrap } from "comlink";
import { gather } from "../../core/module/group-by.ts";
import { recent } from "../../core/module/recent.ts";
import { columnsOf } from "../../core/overview/arcs.ts";
import type { Picture } from "../../core/overview/picture.ts";
import { roomFor } from "./card-shape.ts";
import type { LayoutWorker, Skeleton } from "./layout.worker.ts";
// oxlint-disable-next-line import/default -- Vite makes this module, and puts it inside a saved report.
import GraphvizWorker from "./layout.worker.ts?worker";

/** Where a picture's cards and edges lie, whatever the size of the pane. Arrays follow the picture's own. */
export interface GraphLayout {
  /** Columns become rows, which suits a picture that is deep and narrow. */
  readonly isDownward: boolean;
  readonly columns: readonly number[];
  /** The middle of each card within its column. */
  readonly offsets: readonly number[];
  /** Where each edge passes the columns between its ends, from the lowest column on. */
  readonly bends: readonly (readonly number[])[];
}

/** The width of every card in a downward layout. */
export const DOWNWARD_WIDTH = 204;

const space = wrap<LayoutWorker>(new GraphvizWorker());

/** The layouts of the last few shapes, with cards and edges in the order of their keys. */
const layouts = recent<Promise<GraphLayout>>(12);
const MOST_FREE = 30;

/** Pictures that differ only in colours, or in the order of their cards, get the same positions. */
export async function layOut(picture: Picture): Promise<GraphLayout> {
  const { cards, edges } = picture;
  const cardKeys = cards.map((card) => `${card.leads[0]}:${roomFor(card, picture)}`);
  const edgeKeys = edges.map(({ from, to }) => `${cardKeys[from]}>${cardKeys[to]}`);
  const [cardOrder, edgeOrder] = [sortedIndexes(cardKeys), sortedIndexes(edgeKeys)];
  const key = [cardKeys.toSorted(), edgeKeys.toSorted()];
  const known = layouts(key, () => compute(picture).then((layout) => reordered(layout, cardOrder, edgeOrder)));
  return reordered(await known, sortedIndexes(cardOrder), sortedIndexes(edgeOrder));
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
  const { nodes, bends } = await space(skeleton);
  return { isDownward, columns, offsets: nodes, bends };
}

/** The cards of a page keep their ranking, and entry points of one colour stay together. */
function bandsOf({ cards, isComplete, pageCount = 1 }: Picture, members: number[], column: number): number[][] {
  if (column > 0 && pageCount === 1) return [];
  // Keeping two bands in order takes an edge for each pair of their cards, so many cards get a band each.
  if (pageCount > 1 || members.length > MOST_FREE) return members.map((card) => [card]);
  const hueOf = (card: number): number =>
    (cards[card].stripeCount === 1 ? cards[card].stripes[0].swatch.hue : undefined) ?? Infinity;
  const bands = gather(members, (card) => cards[card].stripes.map(({ swatch }) => swatch.text).join());
  return isComplete ? bands : bands.sort((a, b) => hueOf(a[0]) - hueOf(b[0]) || 0);
}

/** Compares the zoom that each direction would need in a pane of the usual proportions. */
function fitsBetterDownward(columns: readonly number[]): boolean {
  const depth = Math.max(...columns) + 1;
  const breadth = Math.max(...columns.map((column) => columns.filter((other) => other === column).length));
  const zoom = (width: number, height: number): number => Math.min(1, 820 / width, 640 / height);
  return zoom(breadth * 220, depth * 90) > 1.25 * zoom(depth * 220, breadth * 70);
}

/** The indexes in the order of their keys. Where the keys are a permutation, this is its inverse. */
function sortedIndexes<Key extends string | number>(keys: readonly Key[]): number[] {
  return [...keys.keys()].sort((a, b) => (keys[a] < keys[b] ? -1 : 1));
}

function reordered(
  { isDownward, columns, offsets, bends }: GraphLayout,
  cards: number[],
  edges: number[],
): GraphLayout {
  return {
    isDownward,
    columns: cards.map((card) => columns[card]),
    offsets: cards.map((card) => offsets[card]),
    bends: edges.map((edge) => bends[edge]),
  };
}
