// Mangled names in a text: whole, wrapped over lines, cut short, or with a back end's suffix.

import { cached } from "../module/cached.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { symbolNamed, symbolsWhere } from "../module/symbols.ts";
import { parse } from "./itanium/parser.ts";

interface RawMention {
  readonly text: string;
  readonly at: number;
  readonly end: number;
  /** Several if it is cut short, and none if the module lacks it. */
  readonly symbols: readonly SymbolId[];
}

/** A name may follow the remains of a colour code or an escape, so no word boundary is asked for. */
const START = /_Z(?=[A-Z\d]|[a-z]{2}|$)[\w$]*(?:\.[\w$]+)*|(?<=…|\.\.\.)[\w$]{12,}/g;
/** The next piece of a name that a terminal, a table or a mail has wrapped. */
const CONTINUATION = /\\?[ \t│|]*[\n ][\s│|>]*((?:\.?[\w$]+)+)/y;
const ELLIPSIS = /(?:…|\.\.\.|\[\.\.\.\])([\w$]*)/y;
/** What back ends and linkers add to a name. */
const SUFFIX = /(?:_with_offset|\.[\w$]+)$/;

export function rawMentionsIn(module: Module, text: string): RawMention[] {
  const mentions: RawMention[] = [];
  let end = 0;
  const next = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = end;
    return pattern.exec(text);
  };
  for (const { 0: first, index: at } of text.matchAll(START)) {
    if (at < end) continue;
    end = at + first.length;
    const endingIn = (tail: string, among: readonly SymbolId[]): SymbolId[] =>
      among.filter((symbol) => module.symbols[symbol].name.endsWith(tail));
    if (!first.startsWith("_Z")) {
      const symbols = endingIn(first, sortedSymbols(module));
      if (symbols.length > 0) mentions.push({ text: `…${first}`, at, end, symbols });
      continue;
    }
    // Clang builds some names from others, such as `__const._Z1fv.table`.
    const head = /[\w$.]*$/.exec(text.slice(Math.max(0, at - 64), at))![0];
    const outer = head ? symbolNamed(module, head + first) : undefined;
    if (outer !== undefined) {
      mentions.push({ text: head + first, at: at - head.length, end, symbols: [outer] });
      continue;
    }

    let name = first;
    for (let more; (more = next(CONTINUATION));) {
      const longer = name + more[1];
      if (!isStart(module, longer)) break;
      // The word after a whole name may happen to continue another.
      if (symbolNamed(module, name) !== undefined && symbolNamed(module, longer) === undefined) break;
      name = longer;
      end += more[0].length;
    }
    const ellipsis = next(ELLIPSIS);
    end += ellipsis?.[0].length ?? 0;
    const whole = ellipsis?.[1] ? undefined : wholeSymbol(module, name);
    // A name that is complete is not the start of a longer one, though a linker may have numbered it.
    const start = ellipsis || whole !== undefined || !parse(name) ? name : `${name}.`;
    const symbols = whole === undefined ? endingIn(ellipsis?.[1] ?? "", startingWith(module, start)) : [whole];
    const isInWord = /\w/.test(text.charAt(at - 1));
    if (symbols.length > 0 ? name.length > 4 || whole !== undefined : !isInWord || parse(name))
      mentions.push({ text: name + (ellipsis?.[0] ?? ""), at, end, symbols });
  }
  return mentions;
}

/** By its raw name, with or without suffixes. */
export function wholeSymbol(module: Module, name: string): SymbolId | undefined {
  for (let count = 0; count < 4; count++, name = name.replace(SUFFIX, "")) {
    const symbol = symbolNamed(module, name);
    if (symbol !== undefined) return symbol;
  }
  return undefined;
}

const sortedSymbols = cached((module: Module) =>
  symbolsWhere(module, ({ name }) => name.startsWith("_Z")).sort((a, b) =>
    module.symbols[a].name < module.symbols[b].name ? -1 : 1,
  ),
);

/** How many of the sorted names come before this text. */
function placeOf(module: Module, text: string): number {
  const sorted = sortedSymbols(module);
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (module.symbols[sorted[middle]].name < text) low = middle + 1;
    else high = middle;
  }
  return low;
}

function isStart(module: Module, text: string): boolean {
  return placeOf(module, text) < placeOf(module, `${text}\uffff`);
}

function startingWith(module: Module, start: string): SymbolId[] {
  return sortedSymbols(module)
    .slice(placeOf(module, start), placeOf(module, `${start}\uffff`))
    .sort((a, b) => a - b);
}
