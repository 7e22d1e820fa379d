import type { SymbolId } from "../../module/module.ts";
import { eachUse, targetsOf, type UseGraph, usersOf } from "../../module/uses.ts";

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
