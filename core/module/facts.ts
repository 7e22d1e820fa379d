// A fact is what an analysis reads from code, as plain data. A saved report holds the facts in place of the code, so
// whatever must work on one reads code only through a fact, and core/report/facts.ts lists it.

import type { Module, SymbolId } from "./module.ts";

export interface ModuleFact<Value> {
  (module: Module): Value;
  /** From now on the module has this value, and its code is not read. */
  restore(module: Module, value: Value): void;
}

export interface SymbolFact<Value> {
  (module: Module, symbol: SymbolId): Value;
  /** The values go by symbol. */
  restore(module: Module, values: readonly Value[]): void;
}

/** It is read once. A what-if has the facts of its original. */
export function fact<Value extends {}>(read: (module: Module) => Value): ModuleFact<Value> {
  const known = new WeakMap<Module, Value>();
  const restore = (module: Module, value: Value): void => void known.set(module, value);
  const get = (view: Module): Value => {
    const module = view.original ?? view;
    if (!known.has(module)) restore(module, read(module));
    return known.get(module)!;
  };
  return Object.assign(get, { restore });
}

/** The same for each symbol, when it is first asked for. */
export function symbolFact<Value>(read: (module: Module, symbol: SymbolId) => Value): SymbolFact<Value> {
  const table = fact((module): ((symbol: SymbolId) => Value) => {
    const known = new Map<SymbolId, Value>();
    return (symbol) => (known.has(symbol) ? known : known.set(symbol, read(module, symbol))).get(symbol)!;
  });
  return Object.assign((module: Module, symbol: SymbolId) => table(module)(symbol), {
    restore: (module: Module, values: readonly Value[]) => table.restore(module, (symbol) => values[symbol]),
  });
}
