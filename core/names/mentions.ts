// The one matcher of names: it finds the symbols that any text names, be it one name, an error or a log.

import { cached } from "../module/cached.ts";
import { groupBy } from "../module/group-by.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { sumOf } from "../module/sum.ts";
import { isKernel, symbolNamed } from "../module/symbols.ts";
import { fitting } from "./fitting.ts";
import { labelText } from "./labels.ts";
import { namesOf } from "./names.ts";
import { rawMentionsIn } from "./raw-mentions.ts";
import { inOneSpelling, isFunction, namesIn, type WrittenName } from "./written-name.ts";

export interface Mention {
  /** The name as the text has it, less colour codes and line breaks. */
  readonly text: string;
  /** Those that it fits best. Several if it is cut short or vague, and none if the module lacks it. */
  readonly symbols: readonly SymbolId[];
  /** Those that it fits less well, best first: the lambdas in a function, say, or a kernel's rounding twin. */
  readonly others: () => SymbolId[];
}

/** Limits the symbols that a name can mean. */
export type Among = (symbol: SymbolId) => boolean;

/** A colour code, also as JSON, `cat -v` and a clipboard that drops the escape show it. */
// oxlint-disable-next-line no-control-regex -- Colour codes begin with the escape character.
const COLOUR = /(?:\x1b|\\u001b|\\x1b|\\033|\\e|\^\[|␛)\[[\d;]*[A-Za-z]|\[[\d;]+m|\[[mK](?![a-z\]])/gi;
const ENTITIES: Readonly<Record<string, string>> = { lt: "<", gt: ">", amp: "&", quot: '"', "#39": "'" };

/** Without what a terminal, JSON or HTML has added. */
export function withoutMarkup(text: string): string {
  return text
    .replace(COLOUR, "")
    .replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replace(/&(lt|gt|amp|quot|#39);/g, (_, name: string) => ENTITIES[name])
    .replace(/\r\n?|(?:\\r)?\\n/g, "\n")
    .replace(/\\t/g, "\t")
    .replace(/[\u00a0\u202f]/g, " ")
    .replace(/[\u200b\ufeff]/g, "");
}

/** Each name once, in the order of the text. Words that may be plain English are left out unless they fit a symbol. */
export function mentionsIn(module: Module, text: string, among: Among = () => true): Mention[] {
  const clean = withoutMarkup(text);
  const read = reader(module, among);
  const asItIs = read(clean);
  const joined = unwrapped(clean);
  if (joined === clean) return asItIs;
  // Nothing says whether a line was wrapped, so the reading that explains more of the text wins.
  const explained = (mentions: readonly Mention[]): number =>
    sumOf(mentions, (mention) => (mention.symbols.length === 1 ? mention.text.length : 0));
  const asJoined = read(joined);
  return explained(asJoined) > explained(asItIs) ? asJoined : asItIs;
}

/** Joins each line to the next if it is as wide as the widest, leaves a bracket open, or ends at a `::`. */
function unwrapped(text: string): string {
  const lines = text.split("\n");
  const width = lines.reduce((widest, { length }) => Math.max(widest, length), 0);
  const count = (line: string, brackets: RegExp): number => line.match(brackets)?.length ?? 0;
  let open = 0;
  const pieces = lines.map((line, index) => {
    const piece = open > 0 ? line.replace(/^\s{2,}/, "") : line;
    open = Math.max(0, open + count(line, /[<({]/g) - count(line, /[>)}]/g));
    const isAtScope = line.endsWith("::") || lines[index + 1]?.startsWith("::");
    return line.length === width || open > 0 || isAtScope ? piece : `${piece}\n`;
  });
  const joined = pieces.join("");
  return joined.trimEnd() === text.trimEnd() ? text : joined;
}

/** A word such as `error` or `main` may be plain English, unless it is quoted, announced or a table's cell. */
const ANNOUNCED = /\b(?:symbol|named|function|kernel|variable|reference to|definition of):? [`'"‘“]?$/i;
const [CELL_START, CELL_END] = [/(?:^|[`'"‘“@,;|\t]| {2}|[,;|] )$/, /^(?:$|[`'"’”,;|\t(]| {2}| \|)/];

function reader(module: Module, among: Among): (text: string) => Mention[] {
  const known = new Map<string, Mention>();
  /** `find` gives groups of equal fit, from the best. The later ones cost more, and are seldom needed. */
  const mention = (text: string, find: () => Iterable<readonly SymbolId[]>): Mention => {
    if (known.has(text)) return known.get(text)!;
    let symbols: SymbolId[] = [];
    for (const alike of find()) if ((symbols = alike.filter(among)).length > 0) break;
    const best = new Set(symbols);
    const others = (): SymbolId[] => [...find()].flat().filter((symbol) => among(symbol) && !best.has(symbol));
    return known.set(text, { text, symbols, others }).get(text)!;
  };

  function inLine(line: string): Mention[] {
    const whole = line.trim();
    if (!/\p{L}/u.test(whole)) return [];
    const called = calledSo(module, whole);
    if (called.some((alike) => alike.some(among))) return [mention(whole, () => called)];

    const spelled = inOneSpelling(whole);
    const names = namesIn(spelled);
    return withoutReturnTypes(spelled, names).flatMap(function look(name): Mention[] {
      const { steps, start, end, isCut } = name;
      const text = spelled.slice(start, end);
      const before = spelled.slice(Math.max(0, start - 16), start);
      const isWord = steps.length === 1 && !steps[0].args && !steps[0].params && !isCut;
      const isAlone = end === spelled.length && (start === 0 || isFunction(name));
      const isLikely = !isWord || /[_\d]|.[A-Z]/.test(text);
      const isCell = CELL_START.test(before) && CELL_END.test(spelled.slice(end, end + 2));
      const found = mention(text, () => (isWord ? calledSo(module, text) : fitting(module, name)));
      const isKernelName = /^[A-Z]/.test(text) && found.symbols.every((symbol) => isKernel(module.symbols[symbol]));
      if (found.symbols.length > 0) return isLikely || isCell || isKernelName || ANNOUNCED.test(before) ? [found] : [];
      if (isAlone && start === 0) return [{ ...found, text: whole }];
      if (isAlone || (isLikely && ANNOUNCED.test(before))) return [found];
      // A log may put a name in the brackets of a word of its own.
      return steps.length === 1 && steps[0].word !== "decltype"
        ? (steps[0].params?.items.flat().flatMap(look) ?? [])
        : [];
    });
  }

  return (text) => {
    const raw = rawMentionsIn(module, text);
    const found = raw.map(({ text: name, at, symbols }) => ({ at, mention: mention(name, () => [symbols]) }));
    // The later pieces of a wrapped name are no names of their own.
    const rest = [...raw, { at: text.length, end: text.length }]
      .map(({ at, end }, index) => text.slice(raw[index - 1]?.end ?? 0, at) + "·".repeat(end - at))
      .join("");
    const seen = new Set<string>();
    for (const { 0: line, index: at } of rest.matchAll(/.+/g)) {
      if (seen.size === seen.add(line).size) continue;
      for (const one of inLine(line)) found.push({ at, mention: one });
    }
    const inOrder = found.sort((a, b) => a.at - b.at).map((each) => each.mention);
    return [...new Map(inOrder.map((one) => [one.text, one])).values()];
  };
}

function withoutReturnTypes(text: string, names: readonly WrittenName[]): WrittenName[] {
  const starts = new Set(names.filter(isFunction).map(({ start }) => start));
  return names.filter((name) => {
    const gap = /^(?:[ *&]|const\b|AS\d+\b)*/.exec(text.slice(name.end, name.end + 40))![0];
    return isFunction(name) || name.steps.length === 1 || !starts.has(name.end + gap.length);
  });
}

/** Each symbol under its short name, and then under the vaguer ones that the page shows for it. */
const labelIndexes = cached((module: Module) => {
  const names = namesOf(module);
  const all = [...module.symbols.keys()];
  const principals = all.filter((symbol) => names.isPrincipal(symbol));
  return [
    groupBy(all, (symbol) => names.short(symbol)),
    groupBy(all, (symbol) => names.label(symbol).name),
    groupBy(principals, (symbol) => labelText(names.family(symbol).label)),
    groupBy(principals, (symbol) => names.family(symbol).label.name),
  ];
});

/** The symbols with exactly this raw name or label, in groups from the best. */
function calledSo(module: Module, text: string): SymbolId[][] {
  const raw = symbolNamed(module, text) ?? symbolNamed(module, text.replace(/^@"?|"$|\.esimd$|\.kd$/g, ""));
  return raw === undefined ? labelIndexes(module).map((index) => index.get(text) ?? []) : [[raw]];
}
