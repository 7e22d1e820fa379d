import { symbolView } from "../../module/code.ts";
import { type Module, NONE, type SymbolId } from "../../module/module.ts";
import { eachUse, type UseGraph, UseGraphBuilder, UseKind } from "../../module/uses.ts";
import { fromParts, partsOf } from "../../module/view/constants.ts";
import type { Draft } from "../engine/draft.ts";
import type { Engine } from "../engine/engine.ts";
import type { Hazard } from "../split.ts";
import { cycleAmong } from "./cycles.ts";

/** The uses that lie outside of instructions, and the symbols that have some. */
function usesByConstants(whole: Draft): { uses: UseGraph; holders: SymbolId[] } {
  const { uses, symbols } = whole.module;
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
/** Repeated mentions show only in the initializer, which is worth decoding only where a chain is already this long. */
const LONG_CHAIN = 4;

/** The first symbol from which too many paths lead down through initializers. */
function tangleAmong(module: Module, uses: UseGraph, holders: readonly SymbolId[]): SymbolId | undefined {
  const below = new Map<SymbolId, { paths: number; depth: number }>();
  const mentionsIn = fromParts<number>((constant, inPart) =>
    partsOf(constant).reduce((sum, part) => sum + inPart(part), Number(constant.kind === "symbol")),
  );
  return holders.find((holder) => {
    const own = { paths: 0, depth: 0 };
    eachUse(uses, holder, (target) => {
      const { paths, depth } = below.get(target) ?? { paths: 1, depth: 0 };
      own.paths += paths;
      own.depth = Math.max(own.depth, depth + 1);
    });
    const initializer = own.depth > LONG_CHAIN ? symbolView(module, holder)?.initializer() : undefined;
    if (initializer)
      own.paths *= Math.max(1, mentionsIn(initializer) / (uses.offsets[holder + 1] - uses.offsets[holder]));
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
