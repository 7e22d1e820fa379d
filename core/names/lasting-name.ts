import type { Module, SymbolId } from "../module/module.ts";
import { symbolNamed } from "../module/symbols.ts";

/** A name that outlasts the ids of symbols. A numbered symbol has none, and goes by its place among the symbols. */
export function lastingName(module: Module, symbol: SymbolId): string {
  return module.symbols[symbol].name || `@${symbol}`;
}

export function symbolOfLastingName(module: Module, name: string): SymbolId | undefined {
  const place = Number(/^@(\d+)$/.exec(name)?.[1]);
  return symbolNamed(module, name) ?? (module.symbols[place] ? place : undefined);
}
