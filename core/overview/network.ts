import type { Graph } from "../explain/sizes/dominators.ts";
import { cached } from "../module/cached.ts";
import { type Module, NONE, type SymbolId } from "../module/module.ts";
import { definedKernels, isIntrinsic, symbolsWhere } from "../module/symbols.ts";
import { targetsOf, type UseGraph, UseGraphBuilder, UseKind } from "../module/uses.ts";
import { namesOf } from "../names/names.ts";
import type { Split } from "../split/split.ts";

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
