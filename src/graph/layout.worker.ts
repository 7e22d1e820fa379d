import { instance, type Viz } from "@viz-js/viz";
import { expose } from "comlink";
import { sumOf } from "../../core/module/sum.ts";

/** Nodes of one column in bands. The bands keep their order, and within one the order is free. */
type Bands = readonly (readonly number[])[];

/** Cards in columns, to be ordered and spaced within them. */
export interface Skeleton {
  readonly nodes: readonly { readonly column: number; readonly size: number }[];
  /** Each from a lower column to a higher. */
  readonly edges: readonly (readonly [number, number])[];
  readonly orders: readonly Bands[];
  /** The orders may give way if that untangles the edges. */
  readonly isFlexible: boolean;
}

/** Positions across the columns, in pixels. */
export interface Spacing {
  /** The middle of each card within its column. */
  readonly offsets: readonly number[];
  /** For each edge, where it passes each column between its ends, from the lowest column on. */
  readonly bends: readonly (readonly number[])[];
}

const graphviz = instance();
const PIXELS_PER_INCH = 72;
/** Up to this many edges, several layouts take no noticeable time. */
const FEW_EDGES = 60;
/** The crossings that it must save to shuffle the bands, and to break them up. */
const WORTH = { shuffling: 3, breaking: 5 };

async function space(skeleton: Skeleton): Promise<Spacing> {
  const viz = await graphviz;
  const ordered = runDot(viz, skeleton);
  const tangle = (spacing: Spacing): number => countCrossings(skeleton, spacing);
  if (!skeleton.isFlexible || skeleton.edges.length > FEW_EDGES || tangle(ordered) < WORTH.shuffling) return ordered;

  const free = runDot(viz, { ...skeleton, orders: [] });
  const shuffled = shuffle(viz, skeleton, shuffle(viz, skeleton, free));
  const scores = [tangle(ordered) + 0.5, tangle(shuffled) + WORTH.shuffling, tangle(free) + WORTH.breaking];
  return [ordered, shuffled, free][scores.indexOf(Math.min(...scores))];
}

/** Lays out again with each band where its edges lead in `spacing`. */
function shuffle(viz: Viz, skeleton: Skeleton, spacing: Spacing): Spacing {
  const aimOf = (band: readonly number[]): number => {
    const aims = skeleton.edges.flatMap(([from, to], edge) =>
      band.includes(from) ? (spacing.bends[edge][0] ?? spacing.offsets[to]) : [],
    );
    return aims.length > 0 ? sumOf(aims, (aim) => aim) / aims.length : spacing.offsets[band[0]];
  };
  return runDot(viz, {
    ...skeleton,
    orders: skeleton.orders.map((bands) => bands.toSorted((a, b) => aimOf(a) - aimOf(b))),
  });
}

/** A long edge gets a thin node of its own in each column that it crosses, so it never runs through a card. */
function runDot(viz: Viz, { nodes, edges, orders }: Skeleton): Spacing {
  const all = [...nodes];
  const lines: string[] = [];
  const passes = edges.map(([from, to]) => {
    const stops: number[] = [];
    for (let column = nodes[from].column + 1; column < nodes[to].column; column++)
      stops.push(all.push({ column, size: 1 }) - 1);
    // Heavier pieces run straighter: a long edge stays level, and turns as it arrives.
    [...stops, to].forEach((end, step) => {
      const weight = stops.length === 0 ? 2 : end === to ? 4 : step === 0 ? 8 : 16;
      lines.push(`${stops[step - 1] ?? from}->${end} [weight=${weight}]`);
    });
    return stops;
  });
  const columns = Array.from({ length: Math.max(...nodes.map(({ column }) => column)) + 1 }, (): string[] => []);
  all.forEach(({ column, size }, node) => columns[column].push(`${node} [height=${size / PIXELS_PER_INCH}]`));

  const effort = all.length < 200 ? "mclimit=4" : "mclimit=0.3 nslimit=1";
  const source = [
    `digraph { rankdir=LR splines=none nodesep=0.2 ${effort}`,
    'node [shape=box fixedsize=true label="" width=0.1 height=0.01]',
    ...columns.map((members, column) => `{ rank=same ${members.join(" ")} column${column} }`),
    `${columns.map((_, column) => `column${column}`).join("->")} [weight=0]`,
    ...orders.map((bands) => bands.map((band) => `{${band.join(" ")}}`).join("->")),
    ...lines,
    "}",
  ].join("\n");

  const positions: number[] = [];
  for (const [, node, y] of viz.renderString(source, { format: "plain" }).matchAll(/^node (\d+) \S+ (\S+)/gm))
    positions[Number(node)] = -Number(y) * PIXELS_PER_INCH;
  return {
    offsets: positions.slice(0, nodes.length),
    bends: passes.map((stops) => stops.map((stop) => positions[stop])),
  };
}

function countCrossings({ nodes, edges }: Skeleton, spacing: Spacing): number {
  const pieces = edges.flatMap(([from, to], edge) => {
    const levels = [spacing.offsets[from], ...spacing.bends[edge], spacing.offsets[to]];
    return levels.slice(1).map((end, step) => ({ column: nodes[from].column + step, start: levels[step], end }));
  });
  return pieces.flatMap((a) => pieces.filter((b) => a.column === b.column && a.start < b.start && a.end > b.end))
    .length;
}

export type LayoutWorker = typeof space;

expose(space);
