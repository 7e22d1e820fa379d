import { type Module, type ModuleSymbol, NONE, type SymbolId } from "../../module/module.ts";
import { symbolsWhere } from "../../module/symbols.ts";
import { eachUse, type UseGraph, UseGraphBuilder, UseKind, usersOf } from "../../module/uses.ts";
import type { Hazard, Image } from "../split.ts";
import type { Draft } from "./draft.ts";
import type { Engine } from "./engine.ts";

/** Some cycle among the symbols, or none; and all that lead into no cycle, each after those that it uses. */
export function cycleAmong(uses: UseGraph, symbols: readonly SymbolId[]): { cycle: SymbolId[]; peeled: SymbolId[] } {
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
  return { cycle: next === undefined ? [] : [...path.keys()].slice(path.get(next)), peeled };
}

/** The uses that lie outside of instructions, and the symbols that have some. */
function usesByConstants(whole: Draft): { uses: UseGraph; holders: SymbolId[] } {
  const { uses, symbols } = whole.program;
  const builder = new UseGraphBuilder(symbols.length);
  const holders = new Set<SymbolId>();
  for (const user of whole.members) {
    eachUse(uses, user, (target, kind) => {
      if (kind !== UseKind.Initializer && kind !== UseKind.Target && kind !== UseKind.Header) return;
      builder.add(user, target, kind, NONE);
      holders.add(user);
    });
  }
  return { uses: builder.build(), holders: [...holders] };
}

/** A real tool follows about this many paths in a minute. */
const MOST_PATHS = 2 ** 30;
/** Repeated mentions show only in the text, which is worth reading only where a chain is already this long. */
const LONG_CHAIN = 4;

/** The first symbol from which too many paths lead down through initializers. */
function tangleAmong(module: Module, uses: UseGraph, holders: readonly SymbolId[]): SymbolId | undefined {
  const below = new Map<SymbolId, { paths: number; depth: number }>();
  return holders.find((holder) => {
    const own = { paths: 0, depth: 0 };
    eachUse(uses, holder, (target) => {
      const { paths, depth } = below.get(target) ?? { paths: 1, depth: 0 };
      own.paths += paths;
      own.depth = Math.max(own.depth, depth + 1);
    });
    if (own.depth > LONG_CHAIN && module.symbols[holder].kind === "variable") {
      const mentions =
        module
          .code(holder)
          .text.replace(/"[^"]*"/g, "")
          .split("@").length - 2;
      own.paths *= Math.max(1, mentions / (uses.offsets[holder + 1] - uses.offsets[holder]));
    }
    below.set(holder, own);
    return own.paths > MOST_PATHS;
  });
}

/** The tools with a dependency graph climb through constants without remembering where they have been. */
export function endlessClimbs({ whole, module }: Engine): Hazard[] {
  const { uses, holders } = usesByConstants(whole);
  const { cycle, peeled } = cycleAmong(uses, holders);
  const remedy = "Set some of the pointers at run time, not in an initializer.";
  if (cycle.length > 0) {
    const holding = cycle.some((symbol) => module.symbols[symbol].kind === "function")
      ? "The personality or prefix data of these functions"
      : "The initializers of these variables";
    const message = `${holding} refer to each other in a cycle, which the real tool follows for ever.`;
    return [{ effect: "hangs", message, remedy, symbols: cycle }];
  }
  const tangle = tangleAmong(module, uses, peeled);
  if (tangle === undefined) return [];
  const message =
    "Over a billion paths lead from this variable through initializers, and the real tool follows each one.";
  return [{ effect: "hangs", message, remedy, symbols: [tangle] }];
}

/** The copy keeps such data on a function that it only declares, pointing into the original module. */
function strandedPrefixes(module: Module, images: readonly Image[]): Hazard[] {
  const symbols = symbolsWhere(module, ({ kind }, symbol) => {
    const { offsets, kinds } = module.uses;
    if (kind !== "function" || !kinds.subarray(offsets[symbol], offsets[symbol + 1]).includes(UseKind.Header))
      return false;
    return (
      /^define .* (?:prefix|prologue) /m.test(module.code(symbol).text) &&
      images.some(({ declarations }) => declarations.includes(symbol))
    );
  });
  if (symbols.length === 0) return [];
  const message =
    "An image only declares a function that has prefix or prologue data, at which the real tool may crash.";
  return [{ effect: "crashes", message, remedy: "Keep prefix and prologue data out of device code.", symbols }];
}

/** References that LLVM's copy of a module leaves pointing at nothing. */
export function danglingReferences(engine: Engine, images: readonly Image[]): Hazard[] {
  return [...missedByWalk(engine), ...strandedPrefixes(engine.module, images)];
}

function missedByWalk({ walk, module }: Engine): Hazard[] {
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
  if (list === undefined) return [];
  const casts = module.code(list).text.match(/cast \([^@]*@("[^"]*"|[\w.$-]+)/g) ?? [];
  const inCasts = new Set(casts.map((cast) => cast.slice(cast.indexOf("@") + 1).replaceAll('"', "")));
  const isBare = ({ name }: ModuleSymbol): boolean =>
    casts.length === 0 || (/^[\w.$-]+$/.test(name) && !inCasts.has(name));
  const kernels = module
    .listElements(list)
    .flat()
    .filter((symbol) => module.symbols[symbol].convention === "spir_kernel" && isBare(module.symbols[symbol]));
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
