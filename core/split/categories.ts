import { groupBy } from "../module/group-by.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { symbolsWhere } from "../module/symbols.ts";
import type { Categorizer, Settings } from "./settings.ts";
import type { Category, KeyField, KeyFieldId } from "./split.ts";

export function field(id: KeyFieldId, value: string | undefined): KeyField {
  return { id, values: value ? [value] : [] };
}

/** The order of most tools: the key that appears last gives the first image. */
export function lastFirst(
  entryPoints: readonly SymbolId[],
  id: KeyFieldId,
  keyOf: (symbol: SymbolId) => string | undefined,
): Category[] {
  return Array.from(groupBy(entryPoints, keyOf), ([key, members]) => ({
    key: [field(id, key)],
    entryPoints: members,
  })).reverse();
}

/** A category for each entry point, even if it has no name; the last one first. */
export function eachAlone({ symbols }: Module, entryPoints: readonly SymbolId[]): Category[] {
  return entryPoints.map((symbol) => ({ key: [field("name", symbols[symbol].name)], entryPoints: [symbol] })).reverse();
}

/** For the tools that always write an image: with no mode or no entry point, they extract nothing and take the module. */
export function atLeastOne(
  module: Module,
  usual: readonly Category[],
  { mode, categorize }: Settings,
): { categories: readonly Category[]; extracts: boolean } {
  const categories = recategorized(module, usual, categorize).filter(({ entryPoints }) => entryPoints.length > 0);
  if (categories.length === 0) return { categories: [{ key: [], entryPoints: [] }], extracts: false };
  return { categories, extracts: mode !== "none" || categorize !== undefined || categories.length > 1 };
}

/** Those of the tool's categories that are still in use come first, then the user's. */
export function recategorized(
  module: Module,
  categories: readonly Category[],
  categorize?: Categorizer,
): readonly Category[] {
  if (!categorize) return categories;
  const usual = new Map(categories.flatMap((category) => category.entryPoints.map((symbol) => [symbol, category])));
  const functions = symbolsWhere(module, ({ kind, isDefined }) => kind === "function" && isDefined);
  const groups = groupBy(functions, (symbol) => categorize(symbol, module, (other) => usual.get(other)));
  const keys = [...groups.keys()];
  const numbers = keys.filter((key) => typeof key === "number").sort((a, b) => b - a);
  const names = keys.filter((key) => typeof key === "string").reverse();
  return [...categories, ...numbers, ...names].flatMap((key): Category[] => {
    const entryPoints = groups.get(key);
    if (!entryPoints) return [];
    const arrivals = entryPoints.filter((symbol) => usual.get(symbol) !== key);
    const moved = new Map(arrivals.map((symbol) => [symbol, usual.get(symbol)?.key ?? []]));
    if (typeof key === "object") return [{ ...key, entryPoints, moved, founder: key.entryPoints[0] }];
    return [
      { key: [field("category", String(key))], entryPoints, moved, reason: "They were given the same category." },
    ];
  });
}
