// Finds the symbols that a runtime's or linker's message names.

import type { Module, SymbolId } from "../module/module.ts";
import { symbolNamed } from "../module/symbols.ts";
import { namesOf } from "./names.ts";

export const IDENTIFIER = /[\p{L}\p{N}_$]+/gu;

/** In the order of the text. */
export function mentionedSymbols(module: Module, text: string): SymbolId[] {
  const found = [...rawMentions(module, text), ...demangledMentions(module, text)];
  return [...new Set(found.sort((a, b) => a.at - b.at).map(({ symbol }) => symbol))];
}

interface Mention {
  readonly symbol: SymbolId;
  readonly at: number;
}

/** A C name such as `error` or `main` may be an ordinary word, unless it is quoted or announced. */
const ANNOUNCEMENT = /(?:[`'"‘“@]|\b(?:symbol|named?|function|kernel|variable|reference to|definition of):? )$/i;

function rawMentions(module: Module, text: string): Mention[] {
  return [...text.matchAll(/(?:\.?[\p{L}\p{N}_$]+)+/gu)].flatMap(({ 0: name, index: at }) => {
    const symbol = symbolNamed(module, name);
    const isName = /[_.\d]|.[A-Z]/.test(name) || ANNOUNCEMENT.test(text.slice(Math.max(0, at - 16), at));
    return symbol !== undefined && isName && !text.endsWith("::", at) ? [{ symbol, at }] : [];
  });
}

/** Few names need printing: the words of a symbol's label must all be in the text first. */
function demangledMentions(module: Module, text: string): Mention[] {
  const names = namesOf(module);
  const spelling = inOneSpelling(text);
  const words = new Set(text.match(IDENTIFIER));
  const numbers = new Set(text.match(/\d+/g));
  const isInText = (part: string): boolean => part === "λ" || words.has(part) || numbers.has(part);
  const plausible = new Map<number, boolean>();
  const found: (Mention & { end: number })[] = [];
  module.symbols.forEach(({ name }, symbol) => {
    if (!name.startsWith("_Z")) return;
    const { key, label } = names.family(symbol);
    if (!plausible.has(key)) plausible.set(key, text.includes(firstWord(label.name)));
    if (!plausible.get(key) || !(names.instance(symbol).match(IDENTIFIER) ?? []).every(isInText)) return;
    const full = inOneSpelling(names.full(symbol));
    const at = wholeIndexOf(spelling, full);
    if (at >= 0) found.push({ symbol, at, end: at + full.length });
  });
  // A twin's name has its kernel's inside, but names only the twin.
  let outer = { at: 0, end: 0 };
  return found
    .sort((a, b) => a.at - b.at || b.end - a.end)
    .filter((mention) => {
      if (mention.end > outer.end) outer = mention;
      return mention.at === outer.at && mention.end === outer.end;
    });
}

/** Unlike "λ" or "body", a label's first word is always from the name. */
function firstWord(label: string): string {
  return /^[\w$]*/.exec(label)![0];
}

/** Where `name` stands on its own, rather than inside a longer name. */
function wholeIndexOf(text: string, name: string): number {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    const end = at + name.length;
    if (
      !/(?:[\w$]|::)$/.test(text.slice(Math.max(0, at - 2), at)) &&
      !/^(?:[\w$(<>]|::)/.test(text.slice(end, end + 2))
    )
      return at;
  }
  return -1;
}

/** GNU tools print `> >`, `{lambda(auto:1)#2}` and `[clone .1]` where LLVM's print `>>`, `'lambda0'(auto)` and `(.1)`. LLD starts notes with `>>>`. */
function inOneSpelling(text: string): string {
  return text
    .replace(
      /\{lambda(\([^{}]*\))#(\d+)\}/g,
      (_, params: string, number: string) => `'lambda${number === "1" ? "" : Number(number) - 2}'${params}`,
    )
    .replace(/\bauto:\d+/g, "auto")
    .replace(/\[clone (\.[\w.]+)\]/g, "($1)")
    .replace(/(?<=\s)>>> (?=referenced|defined|did you)/g, "")
    .replace(/\s+/g, " ")
    .replace(/(?<=,) |(?<=>) (?=>)| (?=[*&])/g, "");
}
