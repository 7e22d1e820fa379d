// What a kernel can get to when it runs, whatever a tool puts in its image. Why a symbol is in an image is never
// decided here, but read from the engine's trace.

import { cached } from "../module/cached.ts";
import { type Module, NONE, type SymbolId } from "../module/module.ts";
import { pointerCallsOf } from "../module/pointer-calls.ts";
import { ranked } from "../module/ranked.ts";
import { targetsOf, usersOf } from "../module/uses.ts";
import { namesOf } from "../names/names.ts";
import type { Split } from "../split/split.ts";
import { isVirtual } from "../split/sycl/attributes.ts";
import type { Chain, Reason } from "../split/trace.ts";
import type { ImageId } from "./copies.ts";

export function usersOfSymbol({ uses }: Module, symbol: SymbolId): Uint32Array {
  return targetsOf(usersOf(uses), symbol);
}

/** Everything that reaches some targets, nearest first, each with the next link of its shortest way there. */
export type Routes = ReadonlyMap<SymbolId, Chain[number] | undefined>;

export function routesTo(module: Module, goals: Iterable<SymbolId>): Routes {
  const { offsets, targets: users, kinds, places } = usersOf(module.uses);
  const unfollowed = new Map(pointerCallsOf(module));
  const routes = new Map<SymbolId, Chain[number] | undefined>();
  for (const goal of goals) routes.set(goal, undefined);
  for (const symbol of routes.keys()) {
    const add = (from: SymbolId, reason: Reason): unknown => routes.has(from) || routes.set(from, { symbol, reason });
    for (let use = offsets[symbol]; use < offsets[symbol + 1]; use++)
      add(users[use], { kind: "use", from: users[use], use: kinds[use], place: places[use] });

    // Virtual functions are left out: the runtime links in only the sets that a kernel names.
    const { signature } = module.symbols[symbol];
    const pointers = isVirtual(module.symbols[symbol]) ? undefined : unfollowed.get(signature);
    if (!pointers || !holds(pointers.callees, symbol)) continue;
    unfollowed.delete(signature);
    for (const from of pointers.callers) {
      const { place } = module.symbols[from].indirectCalls.find((call) => call.signature === signature)!;
      add(from, { kind: "indirect-call", from, signature, place });
    }
  }
  return routes;
}

export function routeFrom(routes: Routes, entryPoint: SymbolId): Chain {
  const chain: Chain[number][] = [{ symbol: entryPoint, reason: { kind: "entry-point" } }];
  for (let link = routes.get(entryPoint); link; link = routes.get(link.symbol)) chain.push(link);
  return chain;
}

/** By symbol, the image that lists it as an entry point, or NONE. */
export const homesOf: (split: Split) => Int32Array = cached(({ module, images, categories }) => {
  const homes = new Int32Array(module.symbols.length).fill(NONE);
  images.forEach(({ entryPoints, category }, image: ImageId) => {
    if (!categories[category].hasDefaultConstants) for (const symbol of entryPoints) homes[symbol] = image;
  });
  return homes;
});

/** Binary search in an ascending list, such as an image's definitions. Gives the symbol's last place, or NONE. */
export function placeIn(ascending: ArrayLike<SymbolId>, symbol: SymbolId): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] <= symbol) low = middle + 1;
    else high = middle;
  }
  return low > 0 && ascending[low - 1] === symbol ? low - 1 : NONE;
}

export function holds(ascending: ArrayLike<SymbolId>, symbol: SymbolId): boolean {
  return placeIn(ascending, symbol) !== NONE;
}

/** The kernels that the user wrote come before those that the SYCL headers added. */
export function writtenFirst(module: Module, kernels: readonly SymbolId[]): SymbolId[] {
  return ranked(kernels, (kernel) => namesOf(module).isPrincipal(kernel));
}

/** For a sentence: leaves out a twin or helper if the kernel that it was made for is there too. */
export function withoutTwins(module: Module, kernels: readonly SymbolId[]): SymbolId[] {
  const listed = new Set(kernels);
  return writtenFirst(module, kernels).filter((kernel) => {
    const principal = namesOf(module).principal(kernel);
    return principal === kernel || !listed.has(principal);
  });
}

/** Kernels with the rounding twins and reduction helpers that the SYCL headers made for them. */
export function withTwins(module: Module, kernels: readonly SymbolId[]): SymbolId[] {
  const names = namesOf(module);
  const twinsOf = (kernel: SymbolId): SymbolId[] =>
    names.family(kernel).members.filter((member) => names.principal(member) === kernel);
  return [...new Set([...kernels, ...kernels.flatMap(twinsOf)])];
}
