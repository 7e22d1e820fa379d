// The symbols whose demangled names fit a written one.

import { cachedByKey } from "../module/cached.ts";
import { gather } from "../module/group-by.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { symbolsWhere } from "../module/symbols.ts";
import { fitInArguments, fitOf } from "./fit.ts";
import { namesOf } from "./names.ts";
import { inOneSpelling, isFunction, namesIn, type WrittenName } from "./written-name.ts";

/** Words of a demangled name that its mangled form does not spell out. */
const IMPLIED =
  /^(?:[^a-zA-Z_$]|operator\b|std$|(?:basic_)?(?:string|i?o?stream)$|allocator$|char_traits$|nullptr_t$|_Float|half$|auto$)/;

/** Its demangled name, read as a written one is. Empty if that holds no name. */
const ownNameOf = cachedByKey((module: Module, symbol: SymbolId): WrittenName[] => {
  const names = namesIn(inOneSpelling(namesOf(module).full(symbol)));
  const last = names.findLast(isFunction);
  return last ? [last] : names.slice(-1);
});

const holding = cachedByKey(
  (module: Module, word: string) => new Set(symbolsWhere(module, ({ name }) => name.includes(word))),
);

/** In groups of equal fit, from the best. Few names are demangled, since the mangled one must hold the words and numbers. */
export function* fitting(module: Module, name: WrittenName): Generator<SymbolId[]> {
  // A word that is cut short may be the start of one that is implied.
  const isPartial = name.isCut && name.steps.length > 1 && "operator".startsWith(name.steps.at(-1)!.word);
  const words = name.steps
    .slice(0, isPartial ? -1 : undefined)
    .map(({ word }) => word)
    .filter((word) => !IMPLIED.test(word));
  const isOperator = name.steps.some(({ word }) => word.startsWith("operator"));
  if (words.length === 0 && !isOperator) return;
  const numbers = name.steps
    .flatMap(({ args }) => args?.items.flat() ?? [])
    .flatMap(({ steps: [{ word }] }) => (/^\d+$/.test(word) ? `${word}E` : []));
  const [fewest, ...others] = (words.length > 0 ? [...new Set([...words, ...numbers])] : ["_Z"])
    .map((word) => holding(module, word))
    .sort((a, b) => a.size - b.size);
  const candidates = [...fewest].filter((symbol) => others.every((holders) => holders.has(symbol)));
  for (const measure of [fitOf, fitInArguments]) {
    const fits = candidates.flatMap((symbol) => {
      const own = ownNameOf(module, symbol).at(0);
      const fit = own && measure(name, own);
      // The kernels that the SYCL headers add have the user's name inside theirs.
      return fit === undefined ? [] : { symbol, fit: fit + (namesOf(module).role(symbol) ? 0.5 : 0) };
    });
    fits.sort((a, b) => a.fit - b.fit);
    for (const alike of gather(fits, ({ fit }) => fit)) yield alike.map(({ symbol }) => symbol);
  }
}
