import { instance } from "@viz-js/viz";
import { expose } from "comlink";

/** Cards in columns, to be ordered and spaced within them. */
export interface Skeleton {
  readonly nodes: readonly { readonly column: number; readonly size: number }[];
  /** Each from a lower column to a higher. */
  readonly edges: readonly (readonly [number, number])[];
  /** Each is for one column: its bands of nodes keep their order, and within a band the order is free. */
  readonly orders: readonly (readonly (readonly number[])[])[];
}

/** Positions across the columns, in pixels. */
export interface Spacing {
  readonly nodes: readonly number[];
  /** For each edge, where it passes each column between its ends. */
  readonly bends: readonly (readonly number[])[];
}

const graphviz = instance();
const PIXELS_PER_INCH = 72;

/** A long edge gets a thin node of its own in each column that it crosses, so it never runs through a card. */
async function space({ nodes, edges, orders }: Skeleton): Promise<Spacing> {
  const all = [...nodes];
  const lines: string[] = [];
  const passes = edges.map(([from, to]) => {
    const stops: number[] = [];
    for (let column = nodes[from].column + 1; column < nodes[to].column; column++)
      stops.push(all.push({ column, size: 1 }) - 1);
    lines.push(`${[from, ...stops, to].join("->")} [weight=${stops.length > 0 ? 8 : 2}]`);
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
  const output = (await graphviz).renderString(source, { format: "plain" });
  for (const [, node, y] of output.matchAll(/^node (\d+) \S+ (\S+)/gm)) positions[+node] = -Number(y) * PIXELS_PER_INCH;
  return {
    nodes: positions.slice(0, nodes.length),
    bends: passes.map((stops) => stops.map((stop) => positions[stop])),
  };
}

export type LayoutWorker = typeof space;

expose(space);
