import type { SymbolId } from "../../module/module.ts";
import { eachUse, type UseGraph, UseKind, usersOf } from "../../module/uses.ts";
import type { Hazard } from "../split.ts";
import type { Engine } from "./engine.ts";

/** Some cycle among the symbols, or none. */
export function cycleAmong(uses: UseGraph, symbols: readonly SymbolId[]): SymbolId[] {
  // Peel off whatever uses nothing that is left. From any symbol that remains, the uses lead into a cycle.
  const remainingUses = new Map(symbols.map((symbol) => [symbol, 0]));
  const count = (symbol: SymbolId, change: number): void => {
    const before = remainingUses.get(symbol);
    if (before !== undefined) remainingUses.set(symbol, before + change);
  };
  for (const symbol of symbols) eachUse(uses, symbol, (target) => remainingUses.has(target) && count(symbol, 1));
  const peeled = symbols.filter((symbol) => remainingUses.get(symbol) === 0);
  for (const symbol of peeled) {
    eachUse(usersOf(uses), symbol, (user) => {
      count(user, -1);
      if (remainingUses.get(user) === 0) peeled.push(user);
    });
  }
  const isLeft = (symbol: SymbolId): boolean => (remainingUses.get(symbol) ?? 0) > 0;
  const path = new Map<SymbolId, number>();
  let next = symbols.find(isLeft);
  while (next !== undefined && !path.has(next)) {
    path.set(next, path.size);
    next = uses.targets.subarray(uses.offsets[next], uses.offsets[next + 1]).find(isLeft);
  }
  return next === undefined ? [] : [...path.keys()].slice(path.get(next));
}

/** The tools with a dependency graph climb through initializers without remembering where they have been. */
export function initializerCycle({ whole }: Engine): Hazard[] {
  const { symbols, uses } = whole.program;
  const cycle = cycleAmong(
    uses,
    whole.where((symbol) => symbols[symbol].kind !== "function"),
  );
  if (cycle.length === 0) return [];
  return [
    {
      effect: "hangs",
      message:
        "The initializers of these variables refer to each other in a cycle, which the real tool follows for ever.",
      remedy: "Set one of the pointers at run time, not in an initializer.",
      symbols: cycle,
    },
  ];
}

/** See `Walk.missed`. */
export function danglingReferences({ walk, module }: Engine): Hazard[] {
  return Array.from(walk.missed, ([needed, user]): Hazard => {
    const what =
      module.symbols[user].kind === "ifunc" ? "an ifunc without its resolver" : "a block address without its function";
    return {
      effect: "crashes",
      message: `The real tool copies ${what}, and then crashes or writes a broken image. Splitscope copies both.`,
      remedy: "Keep ifuncs, and addresses of labels that leave their function, out of device code.",
      symbols: [user, needed],
    };
  });
}

/** The kernels that `llvm.used` lists without a cast, with the number of other uses that each has. */
export function bareUsedKernels(
  { module }: Engine,
  list: SymbolId | undefined,
): { kernel: SymbolId; otherUses: number }[] {
  if (list === undefined || /cast \(/.test(module.code(list).text)) return [];
  const kernels = module
    .listElements(list)
    .flat()
    .filter((symbol) => module.symbols[symbol].convention === "spir_kernel");
  return kernels.map((kernel) => {
    let otherUses = 0;
    eachUse(
      usersOf(module.uses),
      kernel,
      (user, kind) => user !== list && kind !== UseKind.BlockAddress && otherUses++,
    );
    return { kernel, otherUses };
  });
}
