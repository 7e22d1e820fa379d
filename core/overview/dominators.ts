import { NONE } from "../module/module.ts";

/** Node `n` points to `targets[offsets[n]]` up to, but not including, `targets[offsets[n + 1]]`. */
export interface Graph {
  readonly offsets: ArrayLike<number>;
  readonly targets: ArrayLike<number>;
}

/** A node dominates another if every path from the roots to the other goes through it. */
export interface Dominators {
  /** Each node's nearest dominator. NONE for a root, a node that several roots reach apart, or one not reached. */
  readonly parents: Int32Array;
  /** The nodes that the roots reach, each after its dominators. */
  readonly order: Uint32Array;
}

/** Lengauer and Tarjan's algorithm with path compression, on loops alone because chains can be very deep. */
export function dominatorsOf(graph: Graph, roots: Iterable<number>): Dominators {
  const { nodes, treeParent, firstEdge, nextEdge, edgeSource } = searchDepthFirst(graph, roots);
  const count = nodes.length;
  const semi = Int32Array.from(nodes, (_, number) => number);
  const best = semi.slice();
  const ancestor = new Int32Array(count).fill(NONE);
  const dominator = new Int32Array(count);
  const firstWaiting = new Int32Array(count).fill(NONE);
  const nextWaiting = new Int32Array(count);
  const path: number[] = [];

  /** Of the linked ancestors of a node, the one with the least semidominator. */
  function leastAncestor(node: number): number {
    if (ancestor[node] === NONE) return node;
    for (let at = node; ancestor[ancestor[at]] !== NONE; at = ancestor[at]) path.push(at);
    for (let at = path.pop(); at !== undefined; at = path.pop()) {
      if (semi[best[ancestor[at]]] < semi[best[at]]) best[at] = best[ancestor[at]];
      ancestor[at] = ancestor[ancestor[at]];
    }
    return best[node];
  }

  for (let node = count - 1; node > 0; node--) {
    for (let edge = firstEdge[node]; edge !== NONE; edge = nextEdge[edge])
      semi[node] = Math.min(semi[node], semi[leastAncestor(edgeSource[edge])]);
    nextWaiting[node] = firstWaiting[semi[node]];
    firstWaiting[semi[node]] = node;
    const parent = (ancestor[node] = treeParent[node]);
    for (let waiting = firstWaiting[parent]; waiting !== NONE; waiting = nextWaiting[waiting]) {
      const least = leastAncestor(waiting);
      dominator[waiting] = semi[least] < semi[waiting] ? least : parent;
    }
    firstWaiting[parent] = NONE;
  }

  const parents = new Int32Array(graph.offsets.length - 1).fill(NONE);
  for (let node = 1; node < count; node++) {
    if (dominator[node] !== semi[node]) dominator[node] = dominator[dominator[node]];
    parents[nodes[node]] = nodes[dominator[node]];
  }
  return { parents, order: Uint32Array.from(nodes.slice(1)) };
}

/** Each node's own weight plus that of all it dominates: what would go if the node went. */
export function retainedWeights({ parents, order }: Dominators, weights: ArrayLike<number>): Float64Array {
  const retained = Float64Array.from(weights);
  for (const node of order.toReversed()) if (parents[node] !== NONE) retained[parents[node]] += retained[node];
  return retained;
}

/** All in depth-first numbers. Number 0 is an imagined node that points to every root. */
interface Search {
  readonly nodes: number[];
  readonly treeParent: number[];
  /** The edges into each node, as linked lists. */
  readonly firstEdge: number[];
  readonly nextEdge: number[];
  readonly edgeSource: number[];
}

function searchDepthFirst({ offsets, targets }: Graph, roots: Iterable<number>): Search {
  const search: Search = { nodes: [NONE], treeParent: [NONE], firstEdge: [NONE], nextEdge: [], edgeSource: [] };
  const numbers = new Int32Array(offsets.length - 1);
  const cursors = Uint32Array.from(offsets);
  const stack: number[] = [];

  function follow(source: number, node: number): void {
    if (numbers[node] === 0) {
      numbers[node] = search.nodes.push(node) - 1;
      search.treeParent.push(source);
      search.firstEdge.push(NONE);
      stack.push(node);
    }
    search.nextEdge.push(search.firstEdge[numbers[node]]);
    search.firstEdge[numbers[node]] = search.edgeSource.push(source) - 1;
  }

  for (const root of roots) {
    follow(0, root);
    for (let node = stack.at(-1); node !== undefined; node = stack.at(-1)) {
      if (cursors[node] < offsets[node + 1]) follow(numbers[node], targets[cursors[node]++]);
      else stack.pop();
    }
  }
  return search;
}
