// The symbols whose demangled names fit one that somebody wrote, who may leave out scopes, later arguments and parameters.

import { cachedByKey } from "../module/cached.ts";
import { gather } from "../module/group-by.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { symbolsWhere } from "../module/symbols.ts";
import { namesOf } from "./names.ts";
import { inOneSpelling, isFunction, type List, namesIn, type WrittenName, type WrittenStep } from "./written-name.ts";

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

/** Lower is better, and each kind outweighs any number of those before it. */
const Cost = { scopeLeftOut: 1, argumentLeftOut: 2, otherParameter: 4, ownScope: 1e6, inArguments: 2e6 };

/** What a comparison has come across so far. */
interface Misfits {
  leftOut: number;
  otherParameters: number;
}

/** The best fit among the template arguments, such as the work that a launcher is given. */
function fitInArguments(written: WrittenName, own: WrittenName): number | undefined {
  let best = Infinity;
  for (const { args } of own.steps) {
    for (const inner of args?.items.flat() ?? [])
      best = Math.min(best, fitOf(written, inner) ?? Cost.inArguments + (fitInArguments(written, inner) ?? Infinity));
  }
  return best < Infinity ? best : undefined;
}

/** Undefined if it does not fit. It may also name the function or class that the symbol is in. */
function fitOf(written: WrittenName, own: WrittenName): number | undefined {
  // Most candidates are other instances of the same template, so its arguments are tried before all else.
  const template = written.steps.find(({ word, args }) => args && !isLambda(word));
  const isInstance = ({ word, args }: WrittenStep): boolean =>
    word === template!.word && argumentsFit(template!.args, args, { leftOut: 0, otherParameters: 0 });
  if (template && !own.steps.some(isInstance)) return undefined;
  // Demanglers disagree on the parameters of templates. Those of a plain function tell it from its overloads.
  const isPlain = written.steps.every(({ word, args }) => !args && !isLambda(word));
  for (let last = own.steps.length - 1; last >= 0; last--) {
    const misfits = { leftOut: 0, otherParameters: 0 };
    if (!stepsFit(written, own.steps, last, misfits) || (isPlain && misfits.otherParameters > 0)) continue;
    const isScope = last < own.steps.length - 1 && !written.isCut;
    return misfits.leftOut + misfits.otherParameters * Cost.otherParameter + (isScope ? Cost.ownScope : 0);
  }
  return undefined;
}

const isLambda = (word: string): boolean => word.startsWith("λ");

/** From the end, with the written name's last step at `last`. */
function stepsFit({ steps, isCut }: WrittenName, own: readonly WrittenStep[], last: number, misfits: Misfits): boolean {
  const final = steps.at(-1)!;
  const isPartial = isCut && !final.args && !final.params;
  if (isPartial ? !own[last].word.startsWith(final.word) : !stepFits(final, own[last], misfits)) return false;
  let next = steps.length - 2;
  for (let at = last - 1; at >= 0; at--) {
    if (next >= 0 && stepFits(steps[next], own[at], misfits)) next--;
    // Whoever names one lambda has them all from a demangler.
    else if (isLambda(own[at].word) && steps.some(({ word }) => isLambda(word))) return false;
    else misfits.leftOut |= Cost.scopeLeftOut;
  }
  return next < 0;
}

function stepFits(written: WrittenStep, own: WrittenStep, misfits: Misfits): boolean {
  if (written.word !== own.word) return false;
  if (!isLambda(own.word) && !argumentsFit(written.args, own.args, misfits)) return false;
  if (!written.params) return true;
  const { items, isCut } = written.params;
  const ownItems = own.params?.items ?? [];
  // Demanglers leave out the parameters of `main`.
  if (!own.params) return items.length === 0;
  misfits.otherParameters += items.filter((item, index) => !itemFits(item, ownItems[index], misfits)).length;
  if (!isCut) misfits.otherParameters += Math.max(0, ownItems.length - items.length);
  if (!isCut && written.qualifiers !== own.qualifiers) misfits.leftOut |= Cost.argumentLeftOut;
  return true;
}

function argumentsFit(written: List | undefined, own: List | undefined, misfits: Misfits): boolean {
  if (!own) return !written;
  const items = written?.items ?? [];
  if (items.length < own.items.length && !written?.isCut) misfits.leftOut |= Cost.argumentLeftOut;
  return items.every((item, index) => itemFits(item, own.items[index], misfits));
}

function itemFits(written: readonly WrittenName[], own: readonly WrittenName[] | undefined, misfits: Misfits): boolean {
  const last = written.at(-1);
  // What is cut short may be a return type, which the symbol's side has dropped.
  if (last?.isCut) return true;
  return (
    written.length === own?.length &&
    written.every((name, index) => stepsFit(name, own[index].steps, own[index].steps.length - 1, misfits))
  );
}
