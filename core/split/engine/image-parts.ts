// From the pieces of a cut to what a writer is told.

import type { Metadata } from "../../module/metadata.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import type { ImagePart, SymbolEdit } from "../../module/plan.ts";
import { eachUse, UseKind } from "../../module/uses.ts";
import { type Cut, heldSymbols } from "./cut.ts";
import { type Piece, State } from "./draft.ts";
import { editOf } from "./edits.ts";

const NO_METADATA = new Map<string, readonly Metadata[]>();

export function partOf(module: Module, { program, symbols, states, names }: Piece): ImagePart {
  const edits: SymbolEdit[] = [];
  for (let i = 0; i < symbols.length; i++) {
    const edit = editOf(program, symbols[i], states[i]);
    const name = names?.get(symbols[i]);
    edits.push(name === undefined ? edit : { ...edit, name });
  }
  return { module, symbols, edits, namedMetadata: NO_METADATA };
}

export function ranksInJoin(cut: Cut): (symbol: SymbolId, piece: Piece) => number {
  const keyOf = (symbol: SymbolId, piece: Piece): string | number =>
    piece.names?.get(symbol) ?? (piece.program.symbols[symbol].name || symbol * 2 + cut.pieces.indexOf(piece));
  const ranks = new Map(heldSymbols(cut).map(({ symbol, piece }, rank) => [keyOf(symbol, piece), rank]));
  return (symbol, piece) => ranks.get(keyOf(symbol, piece)) ?? 0;
}

export function withDeclarations(piece: Piece, isKept: (symbol: SymbolId) => boolean): Piece {
  const all = new Uint16Array(piece.program.symbols.length).map((_, symbol) => (isKept(symbol) ? State.Present : 0));
  piece.symbols.forEach((symbol, i) => (all[symbol] = piece.states[i]));
  const symbols = new Uint32Array(all.length).map((_, symbol) => symbol).filter((symbol) => all[symbol]);
  return { ...piece, symbols, states: all.filter(Boolean) };
}

/** One symbol, and declarations of what it uses. A block address needs its function's body too. */
export function excerpt(piece: Piece, symbol: SymbolId): Piece {
  const stateOf = new Map(Array.from(piece.symbols, (member, i) => [member, piece.states[i]]));
  const whole = new Set([symbol]);
  const mentioned = new Set([symbol]);
  for (const user of whole) {
    if (!((stateOf.get(user) ?? 0) & State.Defined)) continue;
    eachUse(piece.program.uses, user, (target, kind) => {
      mentioned.add(target);
      if (kind === UseKind.BlockAddress) whole.add(target);
    });
  }
  const symbols = Uint32Array.from(mentioned).sort();
  const states = Uint16Array.from(
    symbols,
    (member) => (stateOf.get(member) ?? 0) & (whole.has(member) ? ~0 : ~State.Defined),
  );
  return { ...piece, symbols, states };
}
