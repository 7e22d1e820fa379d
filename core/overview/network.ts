import { cached } from "../module/cached.ts";
import { type Module, NONE, type SymbolId } from "../module/module.ts";
import { definedKernels, isIntrinsic, isKernel, symbolsWhere } from "../module/symbols.ts";
import { targetsOf, type UseGraph, UseGraphBuilder, UseKind } from "../module/uses.ts";
import { namesOf } from "../names/names.ts";
import type { Split } from "../split/split.ts";
import type { Graph } from "./dominators.ts";
import { type Edge, type EdgeKind, type Group, symbolsOf } from "./picture.ts";

/**
 * The module's uses together with the indirect calls that the tool follows. Those go through an extra node for each
 * list of callees, numbered after the symbols, so that many callers and many candidates do not multiply.
 */
export const networkOf: (split: Split) => UseGraph = cached((split) => {
  const { symbols, uses } = split.module;
  const callers = symbolsWhere(split.module, ({ indirectCalls }) => indirectCalls.length > 0);
  const calls = new Map(callers.map((caller) => [caller, split.possibleCalls(caller)]));
  const lists = new Set([...calls.values()].flat().map(({ callees }) => callees));
  if (lists.size === 0) return uses;

  const junctions = new Map([...lists].map((callees, index) => [callees, symbols.length + index]));
  const builder = new UseGraphBuilder(symbols.length + junctions.size);
  for (const user of symbols.keys()) {
    for (let use = uses.offsets[user]; use < uses.offsets[user + 1]; use++)
      builder.add(user, uses.targets[use], uses.kinds[use], uses.places[use]);
    for (const { callees, place } of calls.get(user) ?? [])
      builder.add(user, junctions.get(callees)!, UseKind.Call, place);
  }
  for (const [callees, junction] of junctions)
    for (const callee of callees) builder.add(junction, callee, UseKind.Call, NONE);
  return builder.build();
});

/** Kernels count even if this tool makes no image for them. In the order of the images. */
export const entryPointsOf: (split: Split) => ReadonlySet<SymbolId> = cached(({ module, categories }) => {
  const entryPoints = new Set(categories.flatMap((category) => category.entryPoints));
  for (const kernel of definedKernels(module)) entryPoints.add(kernel);
  return entryPoints;
});

/** What to call some entry points. */
export function entryPointNoun({ symbols }: Module, entryPoints: readonly SymbolId[]): "kernel" | "entry point" {
  return entryPoints.every((symbol) => isKernel(symbols[symbol])) ? "kernel" : "entry point";
}

/** What the compiler or the driver provides: its own lists, and declarations that need no definition. */
export function isBuiltIn(module: Module, symbol: SymbolId): boolean {
  const { name, isDefined } = module.symbols[symbol];
  return isIntrinsic(name) || (!isDefined && namesOf(module).isLibrary(symbol));
}

/** The starts and all that they lead to, nearest first. */
export function reachedFrom({ offsets, targets }: Graph, starts: readonly number[]): number[] {
  const isReached = new Uint8Array(offsets.length - 1);
  const queue = [...starts];
  for (const start of starts) isReached[start] = 1;
  for (const node of queue) {
    for (let use = offsets[node]; use < offsets[node + 1]; use++) {
      if (!isReached[targets[use]]) queue.push(targets[use]);
      isReached[targets[use]] = 1;
    }
  }
  return queue;
}

/** The symbols one use away from any of these, in the network or in its reverse. They are not their own neighbours. */
export function neighboursOf(module: Module, graph: UseGraph, symbols: readonly SymbolId[]): SymbolId[] {
  const step = (node: number): number[] => [...targetsOf(graph, node)];
  const direct = [...new Set(symbols.flatMap(step))];
  const neighbours = new Set(direct.flatMap((node) => (node < module.symbols.length ? node : step(node))));
  for (const symbol of symbols) neighbours.delete(symbol);
  return [...neighbours];
}

const KIND_OF_USE: Readonly<Record<UseKind, EdgeKind>> = {
  [UseKind.Call]: "call",
  [UseKind.Invoke]: "call",
  [UseKind.Argument]: "address",
  [UseKind.Address]: "address",
  [UseKind.Header]: "address",
  [UseKind.BlockAddress]: "address",
  [UseKind.Initializer]: "initializer",
  [UseKind.Target]: "initializer",
};

/**
 * One edge for each pair of groups of which the first uses a lead of the second, directly or over symbols that lead no
 * group. With `within`, such a path must stay among those symbols.
 */
export function edgesBetween(split: Split, groups: readonly Group[], within?: Iterable<SymbolId>): Edge[] {
  const { offsets, targets, kinds, places } = networkOf(split);
  const symbolCount = split.module.symbols.length;
  const groupOf = new Int32Array(offsets.length - 1).fill(NONE);
  groups.forEach((group, index) => symbolsOf(group).forEach((symbol) => (groupOf[symbol] = index)));
  const isFolded = new Uint8Array(groupOf.length);
  for (const { folded } of groups) for (const symbol of folded) isFolded[symbol] = 1;
  // The last group that visited each node. Nodes outside `within` count as visited by all.
  const visitedBy = new Int32Array(groupOf.length).fill(NONE);
  if (within) {
    visitedBy.fill(groups.length, 0, symbolCount);
    for (const symbol of within) visitedBy[symbol] = NONE;
  }
  const [firstUser, firstUse] = [groupOf.slice(), groupOf.slice()];

  return groups.flatMap((group, from) => {
    const edges = new Map<number, Edge>();
    const queue = symbolsOf(group);
    for (const node of queue) {
      const isOwn = groupOf[node] === from;
      for (let use = offsets[node]; use < offsets[node + 1]; use++) {
        const [target, user, start] = [targets[use], isOwn ? node : firstUser[node], isOwn ? use : firstUse[node]];
        const to = isFolded[target] && groupOf[target] !== from ? NONE : groupOf[target];
        if (to === NONE && visitedBy[target] < from) {
          visitedBy[target] = from;
          firstUser[target] = user;
          firstUse[target] = start;
          queue.push(target);
        } else if (to !== NONE && to !== from) {
          const isJunction = node >= symbolCount && targets[start] === node;
          const kind = isOwn ? KIND_OF_USE[kinds[use] as UseKind] : isJunction ? "indirect" : "through";
          const known = edges.get(to)?.kind;
          if (!known || (kind === "call" && known !== "call") || (known === "through" && kind === "indirect"))
            edges.set(to, { from, to, kind, user, place: places[start] });
        }
      }
    }
    return [...edges.values()];
  });
}

export function isBridge({ kind }: Edge): boolean {
  return kind === "through";
}
