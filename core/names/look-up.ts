import type { Module, SymbolId } from "../module/module.ts";
import { symbolNamed, symbolsWhere } from "../module/symbols.ts";
import { namesOf } from "./names.ts";

/** What a name that a person wrote can stand for. A raw or a short name means one symbol; a looser one may fit several. */
export function symbolsCalled(module: Module, name: string): SymbolId[] {
  const raw = symbolNamed(module, name) ?? symbolNamed(module, name.replace(/^@|\.esimd$/g, ""));
  if (raw !== undefined) return [raw];
  const names = namesOf(module);
  const short = module.symbols.findIndex((_, id) => names.short(id) === name);
  if (short >= 0) return [short];
  return symbolsWhere(module, (_, id) => {
    const full = names.full(id);
    return [names.label(id).name, full, full.replace(/\(.*/, "")].includes(name);
  });
}

/** A name that outlasts the ids of symbols. A numbered symbol has none, and goes by its place among the symbols. */
export function lastingName(module: Module, symbol: SymbolId): string {
  return module.symbols[symbol].name || `@${symbol}`;
}

export function symbolOfLastingName(module: Module, name: string): SymbolId | undefined {
  const place = Number(/^@(\d+)$/.exec(name)?.[1]);
  return symbolNamed(module, name) ?? (module.symbols[place] ? place : undefined);
}
