import { cached } from "../explain/cached.ts";
import type { Graph } from "../explain/dominators.ts";
import { type Module, NONE, type SignatureId, type SymbolId } from "../module/module.ts";
import { isIntrinsic, isKernel } from "../module/symbols.ts";
import { type UseGraph, UseGraphBuilder, UseKind } from "../module/uses.ts";
import { namesOf } from "../names/names.ts";
import type { Split } from "../split/split.ts";

/**
 * The module's uses together with its possible indirect calls. Those go through an extra node for each signature,
 * numbered after the symbols, so that many callers and many candidates do not multiply.
 */
export const networkOf: (module: Module) => UseGraph = cached(({ symbols, uses }) => {
  const junctions = new Map<SignatureId, number>();
  for (const { indirectCalls } of symbols) {
    for (const { signature } of indirectCalls)
      if (!junctions.has(signature)) junctions.set(signature, symbols.length + junctions.size);
  }
  if (junctions.size === 0) return uses;

  const builder = new UseGraphBuilder(symbols.length + junctions.size);
  symbols.forEach(({ indirectCalls }, user) => {
    for (let use = uses.offsets[user]; use < uses.offsets[user + 1]; use++)
      builder.add(user, uses.targets[use], uses.kinds[use], uses.places[use]);
    for (const { signature, place } of indirectCalls) builder.add(user, junctions.get(signature)!, UseKind.Call, place);
  });
  symbols.forEach((symbol, id) => {
    const junction = junctions.get(symbol.signature);
    if (junction !== undefined && symbol.attributes.has("referenced-indirectly") && !isKernel(symbol))
      builder.add(junction, id, UseKind.Call, NONE);
  });
  return builder.build();
});

/** Kernels count even if this tool makes no image for them. In the order of the images. */
export const entryPointsOf: (split: Split) => ReadonlySet<SymbolId> = cached(({ module, categories }) => {
  const entryPoints = new Set(categories.flatMap((category) => category.entryPoints));
  module.symbols.forEach((symbol, id) => symbol.isDefined && isKernel(symbol) && entryPoints.add(id));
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
  const step = (node: number): number[] => [...graph.targets.subarray(graph.offsets[node], graph.offsets[node + 1])];
  const direct = [...new Set(symbols.flatMap(step))];
  const neighbours = new Set(direct.flatMap((node) => (node < module.symbols.length ? node : step(node))));
  for (const symbol of symbols) neighbours.delete(symbol);
  return [...neighbours];
}
