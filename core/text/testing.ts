// Helpers for this format's tests.

import type { Module, SymbolId } from "../module/module.ts";
import { decodeName, encodeName } from "../module/name-bytes.ts";
import { type ImagePart, type SymbolEdit, UNCHANGED } from "../module/plan.ts";
import { targetsOf } from "../module/uses.ts";
import { textFormat } from "./format.ts";

export function read(text: string): Module {
  return textFormat.read("test.ll", encodeName(text));
}

/** A part with these symbols and all that they use. Edits go by name. */
export function partFrom(
  module: Module,
  roots: Iterable<SymbolId> = module.symbols.keys(),
  edits: Readonly<Record<string, SymbolEdit>> = {},
): ImagePart {
  const editOf = (symbol: SymbolId): SymbolEdit => edits[module.symbols[symbol].name] ?? UNCHANGED;
  const reached = new Set(roots);
  for (const user of reached) {
    if (!editOf(user).declare) for (const used of targetsOf(module.uses, user)) reached.add(used);
  }
  const symbols = Uint32Array.from(reached).sort();
  return { module, symbols, edits: Array.from(symbols, editOf), namedMetadata: new Map() };
}

export function written(parts: readonly ImagePart[], prunesDebugInfo = false): string {
  return decodeName(textFormat.write({ parts, prunesDebugInfo }).bytes);
}
