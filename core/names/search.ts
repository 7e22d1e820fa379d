import type { Module, SymbolId } from "../module/module.ts";
import { symbolsWhere } from "../module/symbols.ts";

export interface SearchResult {
  /** A "message" is a pasted error: its matches are the symbols that it names, so a total of 0 means none is in this module. */
  readonly kind: "words" | "message";
  /** The best matches, best first. */
  readonly symbols: readonly SymbolId[];
  readonly total: number;
}

export function searchSymbols(module: Module, query: string, limit: number): SearchResult {
  const found = symbolsWhere(module, ({ name }) => name.includes(query));
  return { kind: "words", symbols: found.slice(0, limit), total: found.length };
}
