import type { SymbolId } from "../../module/module.ts";
import { ranked } from "../../module/ranked.ts";
import { sumOf } from "../../module/sum.ts";

/** Roots that must share a part, and all the functions that they reach. */
export interface RootCluster {
  readonly roots: readonly SymbolId[];
  readonly nodes: readonly SymbolId[];
}

/** The real search tries both candidate parts for this many clusters. */
const FREE_FORKS = 8;
/** The real search forks without limit for large clusters. This one stops at the greatest depth that LLVM can be set to. */
const MOST_FORKS = 16;
const MERGE_OVERLAP = Math.fround(0.7);

interface Partition {
  readonly clusters: RootCluster[];
  /** How many of its clusters hold each function, so that the search can take a cluster out again. */
  readonly holders: Uint32Array;
  cost: number;
}

/** Matches `RecursiveSearchSplitting::pickPartition` and `evaluateProposal`. Returns the roots of each part that is not empty. */
export function balance(clusters: readonly RootCluster[], costs: readonly number[], mostParts: number): SymbolId[][] {
  const costOf = (symbols: readonly SymbolId[]): number => sumOf(symbols, (symbol) => costs[symbol]);
  const moduleCost = costs.reduce((sum, cost) => sum + cost, 0);
  const large = 2 * Math.floor(moduleCost / mostParts);
  const work = ranked(
    clusters.map(({ roots, nodes }) => ({ roots, nodes, shareable: costOf(nodes) - costOf(roots) })),
    ({ nodes }) => costOf(nodes),
    ({ shareable }) => shareable,
    ({ roots, nodes }) => nodes.length - roots.length,
    ({ nodes }) => nodes.length,
  );
  // Highest index first, since that one wins ties. With more parts than clusters, the lowest stay empty.
  const parts = Array.from({ length: Math.min(mostParts, work.length) }, (): Partition => ({
    clusters: [],
    holders: new Uint32Array(costs.length),
    cost: 0,
  }));

  const move = (part: Partition, cluster: RootCluster, direction: 1 | -1): void => {
    const { nodes } = cluster;
    const { holders } = part;
    const turningPoint = direction > 0 ? 1 : 0;
    let change = 0;
    for (let i = 0; i < nodes.length; i++)
      if ((holders[nodes[i]] += direction) === turningPoint) change += costs[nodes[i]];
    part.cost += direction * change;
    if (direction < 0) part.clusters.pop();
    else part.clusters.push(cluster);
  };

  const choices = ({ roots, nodes, shareable }: (typeof work)[number], forks: number): Partition[] => {
    const cheapest = parts.reduce((best, part) => (part.cost < best.cost ? part : best));
    if (forks >= FREE_FORKS && shareable <= large) return [cheapest];
    let [sharing, shared] = [cheapest, 0];
    for (const part of nodes.length > roots.length ? parts : []) {
      let cost = 0;
      for (const node of nodes) if (part.holders[node]) cost += costs[node];
      if (cost > shared) [sharing, shared] = [part, cost];
    }
    if (sharing === cheapest) return [cheapest];
    if (forks >= FREE_FORKS && shared / shareable > MERGE_OVERLAP) return [sharing];
    return forks < MOST_FORKS ? [cheapest, sharing] : [cheapest];
  };

  const score = (cost: number): number => Math.ceil((cost / moduleCost) * 100);
  let best = { dearest: Infinity, total: Infinity, roots: [] as SymbolId[][] };
  const search = (start: number, forks: number): void => {
    const placed: Partition[] = [];
    let options: Partition[] = [];
    let next = start;
    for (; next < work.length && (options = choices(work[next], forks)).length === 1; next++) {
      move(options[0], work[next], 1);
      placed.push(options[0]);
    }
    if (next < work.length) {
      for (const part of options) {
        move(part, work[next], 1);
        search(next + 1, forks + 1);
        move(part, work[next], -1);
      }
    } else {
      const dearest = score(parts.reduce((most, { cost }) => Math.max(most, cost), 0));
      const total = score(parts.reduce((sum, { cost }) => sum + cost, 0));
      if (dearest < best.dearest || (dearest === best.dearest && total < best.total)) {
        best = { dearest, total, roots: parts.map((part) => part.clusters.flatMap(({ roots }) => roots)) };
      }
    }
    for (let i = placed.length - 1; i >= 0; i--) move(placed[i], work[start + i], -1);
  };
  search(0, 0);
  return best.roots.filter((roots) => roots.length > 0).reverse();
}
