import { bottomUp, cached } from "../module/cached.ts";
import { symbolView } from "../module/code.ts";
import { symbolFact } from "../module/facts.ts";
import { type Module, type ModuleSymbol, NONE, type SymbolId } from "../module/module.ts";
import { sumOf } from "../module/sum.ts";
import { symbolNamed, symbolsWhere } from "../module/symbols.ts";
import {
  eachUse,
  kindsOf,
  targetsOf,
  type Use,
  type UseGraph,
  UseGraphBuilder,
  UseKind,
  usersOf,
  usesBy,
} from "../module/uses.ts";
import { partsOf } from "../module/view/constants.ts";
import { isCall } from "../module/view/operations.ts";
import { elementsOf } from "../module/view/queries.ts";
import type { Constant } from "../module/view/view.ts";
import { isInvokeSimd } from "./builtins.ts";
import type { CutNotice, Draft } from "./engine/draft.ts";
import type { Engine } from "./engine/engine.ts";
import type { Hazard, Image } from "./split.ts";

/** References that LLVM's copy of a module leaves pointing at nothing. */
export function danglingReferences(module: Module, images: readonly Image[], notices: readonly CutNotice[]): Hazard[] {
  return [...missedByWalk(module, notices), strandedPrefixes(module, images, "declarations")];
}

function missedByWalk(module: Module, notices: readonly CutNotice[]): Hazard[] {
  const missed = notices.filter(({ kind }) => kind === "missed-definition");
  return Array.from(new Map(missed.map(({ symbol, user }) => [symbol, user ?? symbol])), ([needed, user]): Hazard => {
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

/** Or prologue data, and it mentions a symbol. */
export const hasPrefixData = symbolFact((module, symbol) => {
  if (module.symbols[symbol].kind !== "function" || !kindsOf(module.uses, symbol).includes(UseKind.Header))
    return false;
  const { prefix, prologue } = symbolView(module, symbol)?.headerData() ?? {};
  return (prefix ?? prologue) !== undefined;
});

/** The copy keeps such data pointing into the original module: on a declaration, and in 2022 on a definition too. */
export function strandedPrefixes(
  module: Module,
  images: readonly Image[],
  among: "declarations" | "definitions",
): Hazard {
  const isStranded = ({ isDefined }: ModuleSymbol, symbol: SymbolId): boolean =>
    isDefined && hasPrefixData(module, symbol) && images.some((image) => image[among].includes(symbol));
  const symbols = module.uses.kinds.includes(UseKind.Header) ? symbolsWhere(module, isStranded) : [];
  const holds = among === "declarations" ? "only declares" : "copies";
  const message = `An image ${holds} a function that has prefix or prologue data, at which the real tool may crash.`;
  return { effect: "crashes", message, remedy: "Keep prefix and prologue data out of device code.", symbols };
}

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
    next = targetsOf(uses, next).find(isLeft);
  }
  return { cycle: next === undefined ? [] : [...path.keys()].slice(path.get(next)), peeled };
}

/** The uses that lie outside of instructions, and the symbols that have some. */
function usesByConstants(whole: Draft): { uses: UseGraph; holders: SymbolId[] } {
  const { uses, symbols } = whole.module;
  const builder = new UseGraphBuilder(symbols.length);
  const holders = new Set<SymbolId>();
  const hasHeaders = uses.kinds.includes(UseKind.Header);
  for (const user of whole.where((symbol) => hasHeaders || symbols[symbol].kind !== "function")) {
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
/** Repeated mentions show only in the initializer, which is worth decoding only where a chain is already this long. */
const LONG_CHAIN = 4;

const mentionCounterOf = cached<Module, (constant: Constant) => number>(() =>
  bottomUp(partsOf, ({ kind }, counts): number => sumOf(counts, Number) + Number(kind === "symbol"), 0),
);

/** How often a symbol's initializer mentions symbols, up to as many as matter. */
export const mentionCount = symbolFact((module, symbol) => {
  const mentionsSome = module.symbols[symbol].kind !== "function" && targetsOf(module.uses, symbol).length > 0;
  const initializer = mentionsSome ? symbolView(module, symbol)?.initializer() : undefined;
  return initializer ? Math.min(mentionCounterOf(module)(initializer), Number.MAX_SAFE_INTEGER) : 0;
});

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
    if (own.depth > LONG_CHAIN)
      own.paths *= Math.max(1, mentionCount(module, holder) / (uses.offsets[holder + 1] - uses.offsets[holder]));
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

/** For each element of a list such as `llvm.used`, whether it is a symbol without a cast. */
export const bareElements = symbolFact((module, list): readonly boolean[] =>
  module.lists.has(list) ? elementsOf(symbolView(module, list)).map(({ kind }) => kind === "symbol") : [],
);

/** The kernels that `llvm.used` lists without a cast, with the number of other uses that each has. */
export function bareUsedKernels(module: Module): { kernel: SymbolId; otherUses: number }[] {
  const list = symbolNamed(module, "llvm.used");
  if (list === undefined) return [];
  const isBare = bareElements(module, list);
  const kernels = (module.lists.get(list) ?? [])
    .flatMap((mentioned, index) => (isBare[index] ? mentioned : []))
    .filter((symbol) => module.symbols[symbol]?.convention === "spir_kernel");
  const isOther = ({ target: user, kind }: Use): boolean => user !== list && kind !== UseKind.BlockAddress;
  return kernels.map((kernel) => ({ kernel, otherUses: usesBy(usersOf(module.uses), kernel).filter(isOther).length }));
}

/** Whether it calls `invoke_simd` with a cast helper, which `processInvokeSimdCall` takes for a function unchecked. */
export const castsSimdHelper = symbolFact((module, caller) => {
  const isBuiltin = (symbol: SymbolId): boolean => isInvokeSimd(module.symbols[symbol]?.name ?? "");
  const view = targetsOf(module.uses, caller).some(isBuiltin) ? symbolView(module, caller) : undefined;
  return (view?.body()?.instructions ?? []).some((call) => {
    const [callee, helper] = call.operands;
    if (!isCall(call) || callee?.kind !== "symbol" || !isBuiltin(view!.idOf(callee))) return false;
    return helper && "opcode" in helper && helper.opcode === "addrspacecast";
  });
});
