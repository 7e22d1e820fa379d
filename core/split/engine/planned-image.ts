import type { SymbolId } from "../../module/module.ts";
import type { Image, Requirement } from "../split.ts";
import type { Half } from "../trace.ts";
import { type Draft, isDeclaredAnew, type CutNotice, type SymbolSet, State } from "./draft.ts";

/** An image as a tool's rules leave it. */
export interface PlannedImage {
  /** One, or the two halves of a joined image. */
  readonly parts: readonly SymbolSet[];
  readonly entryPoints: readonly SymbolId[];
  readonly esimd: Image["esimd"];
  /** Set if it is one of two halves that are written apart. */
  readonly half?: Half;
  readonly renamedEntryPoints?: Image["renamedEntryPoints"];
  /** As in its `Category`. */
  readonly hasDefaultConstants?: boolean;
  /** What the named device lacks. The tool leaves such an image out. */
  readonly unmet?: readonly Requirement[];
  readonly notices: readonly CutNotice[];
}

/** The image that a draft has become. It lists those entry points that it still defines. */
export function planImage(
  draft: Draft,
  entryPoints: readonly SymbolId[],
  esimd: Image["esimd"] = "none",
): PlannedImage {
  return {
    parts: [draft.finish()],
    entryPoints: entryPoints.filter((symbol) => draft.defines(symbol)),
    esimd,
    notices: draft.notices,
  };
}

/** A symbol of a finished image. */
export interface HeldSymbol {
  readonly symbol: SymbolId;
  readonly name: string;
  readonly isDefined: boolean;
  readonly hasAttachments: boolean;
  readonly set: SymbolSet;
}

/** The symbols of an image that pass a test, in its own order. What two halves share by name is there once. */
export function heldSymbols({ parts }: PlannedImage, test: (symbol: SymbolId) => boolean = () => true): HeldSymbol[] {
  const [first, second = []] = parts.map((set) => {
    const held: HeldSymbol[] = [];
    for (let i = 0; i < set.symbols.length; i++) {
      const symbol = set.symbols[i];
      if (!test(symbol)) continue;
      const name = set.names?.get(symbol) ?? set.module.symbols[symbol].name;
      const hasAttachments = !isDeclaredAnew(set.states[i], set.module.symbols[symbol].isDefined);
      held.push({ symbol, name, isDefined: (set.states[i] & State.Defined) !== 0, hasAttachments, set });
    }
    // A declaration that stands for an alias comes after all others.
    const isAlias = ({ symbol }: HeldSymbol): number => Number(set.module.symbols[symbol].kind === "alias");
    if (!set.order) return held.some(isAlias) ? held.sort((a, b) => isAlias(a) - isAlias(b)) : held;
    const ranks = new Map(set.order.map((symbol, rank) => [symbol, rank]));
    return held.sort((a, b) => (ranks.get(a.symbol) ?? 0) - (ranks.get(b.symbol) ?? 0));
  });
  if (second.length === 0) return first;
  const byName = new Map<string | HeldSymbol, HeldSymbol>(first.map((held) => [held.name || held, held]));
  for (const held of second) {
    if (held.isDefined) byName.delete(held.name);
    if (!byName.has(held.name)) byName.set(held.name || held, held);
  }
  return [...byName.values()];
}
