import { cached } from "../module/cached.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { KEYWORDS } from "./itanium/vocabulary.ts";
import { IDENTIFIER, mentionedSymbols } from "./mentions.ts";
import { namesOf } from "./names.ts";

export interface SearchResult {
  /** A "message" is a pasted error: its matches are the symbols that it names, so a total of 0 means none is in this module. */
  readonly kind: "words" | "message";
  /** The best matches, best first. */
  readonly symbols: readonly SymbolId[];
  readonly total: number;
}

const ERROR_WORDS =
  /\b(?:error|warning|undefined|unresolved|not found|was found|multiple definition|duplicate symbol|failed|what\(\)|terminate called)(?!\w)|(?:^|\W)_Z\w/i;

/** Every word of the query must be in a symbol's name, mangled or not, or in its label. Case does not matter. */
export function searchSymbols(module: Module, query: string, limit: number): SearchResult {
  const text = query.trim();
  const isMessage = text.includes("\n") || (text.split(/\s+/, 3).length === 3 && ERROR_WORDS.test(text));
  const found = isMessage ? mentionedSymbols(module, text) : matchWords(module, text);
  return { kind: isMessage ? "message" : "words", symbols: found.slice(0, limit), total: found.length };
}

/** In lower case. A mangled name has all identifiers of the full name in it, so no full name is ever printed for this. */
interface Entry {
  readonly name: string;
  readonly label: string;
  /** Where the label's scope ends. */
  readonly start: number;
  readonly keywords: number;
  /** Orders matches of one rank: the user's code before libraries, and both before what the graph folds or hides. */
  readonly remoteness: number;
}

const indexOf = cached((module: Module): Entry[] => {
  const names = namesOf(module);
  return module.symbols.map(({ name, isDefined }, id) => ({
    name: name.toLowerCase(),
    label: names.short(id).toLowerCase(),
    start: names.label(id).scope.length,
    keywords: names.keywords(id),
    remoteness: (names.isLibrary(id) ? 2 : 0) + (!isDefined || names.principal(id) !== id ? 1 : 0),
  }));
});

const REMOTENESSES = 4;
const Rank = { exact: 0, labelStart: 1, labelPhrase: 2, labelWords: 3, name: 4 };

function matchWords(module: Module, text: string): SymbolId[] {
  if (!text) return [];
  const query = text.toLowerCase();
  const tests = [...new Set(query.match(IDENTIFIER) ?? [query])].map(wordTest);
  const exact = new Set(/\(|::/.test(text) ? mentionedSymbols(module, text) : []);
  const ranks = Array.from({ length: (Rank.name + 1) * REMOTENESSES }, (): SymbolId[] => []);

  const rankOf = (entry: Entry, id: SymbolId): number | undefined => {
    const { name, label, start } = entry;
    if (exact.has(id) || name === query) return Rank.exact;
    const at = label.indexOf(query);
    if (at === 0 || at === start) return at + query.length === label.length ? Rank.exact : Rank.labelStart;
    if (at > 0) return Rank.labelPhrase;
    let rank = Rank.labelWords;
    for (const { inLabel, inName } of tests) {
      if (inLabel(label)) continue;
      if (!inName(entry)) return undefined;
      rank = Rank.name;
    }
    return rank;
  };
  indexOf(module).forEach((entry, id) => {
    const rank = rankOf(entry, id);
    if (rank !== undefined) ranks[rank * REMOTENESSES + entry.remoteness].push(id);
  });
  return ranks.flat();
}

function wordTest(word: string): { inLabel: (label: string) => boolean; inName: (entry: Entry) => boolean } {
  if (/^\d{1,20}$/.test(word)) {
    // Mangled names are full of lengths and indexes, so a number must be a whole template argument, or in a C name.
    const whole = new RegExp(`(?<!\\d)${word}(?!\\d)`);
    const argument = new RegExp(`l[a-z]n?${word}e`);
    return {
      inLabel: (label) => whole.test(label),
      inName: ({ name }) => (name.startsWith("_z") ? argument : whole).test(name),
    };
  }
  const mask = KEYWORDS.reduce(
    (bits, keyword, bit) => (keyword.toLowerCase().includes(word) ? bits | (1 << bit) : bits),
    0,
  );
  return {
    inLabel: (label) => label.includes(word),
    inName: ({ name, keywords }) => (keywords & mask) !== 0 || name.includes(word),
  };
}
