import type { SymbolId } from "../../module/module.ts";
import type { Image } from "../split.ts";
import type { Half } from "../trace.ts";
import { type Draft, isDeclaredAnew, type Piece, State } from "./draft.ts";

/** An image as a tool's rules leave it. */
export interface Cut {
  /** One, or the two halves of a joined image. */
  readonly pieces: readonly Piece[];
  readonly entryPoints: readonly SymbolId[];
  readonly esimd: Image["esimd"];
  /** Set if it is one of two halves that are written apart. */
  readonly half?: Half;
  readonly renamedEntryPoints?: Image["renamedEntryPoints"];
}

/** The image that a draft has become. It lists those entry points that it still defines. */
export function cutOf(draft: Draft, entryPoints: readonly SymbolId[], esimd: Cut["esimd"] = "none", half?: Half): Cut {
  return { pieces: [draft.finish()], entryPoints: entryPoints.filter((symbol) => draft.defines(symbol)), esimd, half };
}

/** A symbol of a finished image. */
export interface HeldSymbol {
  readonly symbol: SymbolId;
  readonly name: string;
  readonly isDefined: boolean;
  readonly hasAttachments: boolean;
  readonly piece: Piece;
}

/** The symbols of an image that pass a test, in its own order. What two halves share by name is there once. */
export function heldSymbols({ pieces }: Cut, test: (symbol: SymbolId) => boolean = () => true): HeldSymbol[] {
  const [first, second = []] = pieces.map((piece) => {
    const held: HeldSymbol[] = [];
    for (let i = 0; i < piece.symbols.length; i++) {
      const symbol = piece.symbols[i];
      if (!test(symbol)) continue;
      const name = piece.names?.get(symbol) ?? piece.program.symbols[symbol].name;
      const hasAttachments = !isDeclaredAnew(piece.states[i], piece.program.symbols[symbol].isDefined);
      held.push({ symbol, name, isDefined: (piece.states[i] & State.Defined) !== 0, hasAttachments, piece });
    }
    // A declaration that stands for an alias comes after all others.
    const isAlias = ({ symbol }: HeldSymbol): number => Number(piece.program.symbols[symbol].kind === "alias");
    if (!piece.order) return held.some(isAlias) ? held.sort((a, b) => isAlias(a) - isAlias(b)) : held;
    const ranks = new Map(piece.order.map((symbol, rank) => [symbol, rank]));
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
