import { cached } from "../module/cached.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { ranked } from "../module/ranked.ts";
import { symbolsWhere } from "../module/symbols.ts";
import { demangle } from "./demangle.ts";
import { KEYWORDS } from "./itanium/vocabulary.ts";
import { type Mention, mentionsIn, withoutMarkup } from "./mentions.ts";
import { namesOf } from "./names.ts";
import { inOneSpelling, namesIn } from "./written-name.ts";

export interface SearchResult {
  /** A "message" is a pasted error: its matches are the symbols that it names. */
  readonly kind: "words" | "message";
  /** Best first. */
  readonly symbols: readonly SymbolId[];
  /** Where nothing matches: other instances and overloads of the names in the query, the likest first. */
  readonly nearest: readonly SymbolId[];
}

const IDENTIFIER = /[\p{L}\p{N}_$]+/gu;
const ERROR_WORDS =
  /\b(?:error|warning|undefined|unresolved|not found|was found|multiple definition|duplicate symbol|failed|what\(\)|terminate called)(?!\w)|(?:^|\W)_Z\w/i;

/**
 * First the symbols that the query names, in any form. Then, unless it is a message, those that have each of its words
 * in their name, mangled or not, or in their label. Case does not matter for words.
 */
export function searchSymbols(module: Module, query: string): SearchResult {
  const text = withoutMarkup(query).trim();
  const isMessage = text.includes("\n") || (text.split(/\s+/, 3).length === 3 && ERROR_WORDS.test(text));
  const byWords = isMessage ? [] : matchWords(module, text);
  // Plain words are ranked well as they are, and each is only part of the query.
  const mentions = byWords.length > 0 && /^[\w\s]*$/.test(text) ? [] : mentionsIn(module, query);
  const named = mentions.flatMap(({ symbols, others }) => (isMessage ? symbols : [...symbols, ...others()]));
  const found = [...new Set([...named, ...byWords])];
  const nearest = found.length > 0 ? [] : nearestTo(module, mentions, text);
  return { kind: isMessage ? "message" : "words", symbols: found, nearest };
}

/** For a field that narrows a list: whether a symbol is among those that a search for the text finds. */
export function nameFilter(module: Module, text: string): (symbol: SymbolId) => boolean {
  if (!text.trim()) return () => true;
  const found = new Set(searchSymbols(module, text).symbols);
  return (symbol) => found.has(symbol);
}

const MOST_NAMES = 20;

/** A name may be cut short without a sign. Or it has what no symbol shows, such as an enumerator, so its family is offered. */
function nearestTo(module: Module, mentions: readonly Mention[], text: string): SymbolId[] {
  const ifCutShort = mentionsIn(module, `${text}…`).flatMap(({ symbols, others }) => [...symbols, ...others()]);
  if (ifCutShort.length > 0) return [...new Set(ifCutShort)];
  const names = namesOf(module);
  const written = [...mentions.map((mention) => mention.text), text].slice(0, MOST_NAMES).map(demangle);
  const steps = written.flatMap((one) => namesIn(inOneSpelling(one))).flatMap((name) => name.steps);
  const stems = new Set(steps.flatMap(({ word, args, params }) => (args || params ? word : [])));
  const words = new Set(written.join(" ").match(IDENTIFIER));
  const sharedWords = (label: string): number => label.match(IDENTIFIER)?.filter((word) => words.has(word)).length ?? 0;
  const related = symbolsWhere(module, (_, symbol) => stems.has(/^[\w$]*/.exec(names.family(symbol).label.name)![0]));
  return ranked(related, (symbol) => sharedWords(names.short(symbol)));
}

/** In lower case. A mangled name has all identifiers of the full name in it, so no full name is ever printed for this. */
interface SearchEntry {
  readonly name: string;
  readonly label: string;
  /** Where the label's scope ends. */
  readonly start: number;
  readonly keywords: number;
  /** Orders matches of one rank: the user's code before libraries, and both before what the graph folds or hides. */
  readonly remoteness: number;
}

const indexOf = cached((module: Module): SearchEntry[] => {
  const names = namesOf(module);
  return module.symbols.map(({ name, isDefined }, id) => ({
    name: name.toLowerCase(),
    label: names.short(id).toLowerCase(),
    start: names.label(id).scope.length,
    keywords: names.keywords(id),
    remoteness: (names.isLibrary(id) ? 2 : 0) + (!isDefined || !names.isPrincipal(id) ? 1 : 0),
  }));
});

const REMOTENESSES = 4;
const Rank = { exact: 0, labelStart: 1, labelPhrase: 2, labelWords: 3, name: 4 };

function matchWords(module: Module, text: string): SymbolId[] {
  if (!text) return [];
  const query = text.toLowerCase();
  const tests = [...new Set(query.match(IDENTIFIER) ?? [query])].map(wordTest);
  const ranks = Array.from({ length: (Rank.name + 1) * REMOTENESSES }, (): SymbolId[] => []);

  const rankOf = (entry: SearchEntry): number | undefined => {
    const { name, label, start } = entry;
    if (name === query) return Rank.exact;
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
    const rank = rankOf(entry);
    if (rank !== undefined) ranks[rank * REMOTENESSES + entry.remoteness].push(id);
  });
  return ranks.flat();
}

function wordTest(word: string): { inLabel: (label: string) => boolean; inName: (entry: SearchEntry) => boolean } {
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
