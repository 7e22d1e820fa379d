// All that a split ships more than once, as one ranked list in which no byte counts twice.

import { cached } from "../../module/cached.ts";
import { gather, groupBy } from "../../module/group-by.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import { sumOf } from "../../module/sum.ts";
import { isKernel, withoutNumber } from "../../module/symbols.ts";
import { labelText } from "../../names/labels.ts";
import { lastingName } from "../../names/lasting-name.ts";
import { type Family, namesOf } from "../../names/names.ts";
import { bytesIn, sumOfBytes, totalOf } from "../../size/bytes.ts";
import type { Split } from "../../split/split.ts";
import { code, plainText, say, type Sentence, wordList } from "../words/sentence.ts";
import { shippedIn } from "./bodies.ts";
import type { Definition, Duplicate, DuplicateKind } from "./duplicate.ts";
import { inlinedIn, sourceLineOf, stretchesOf } from "./inlined.ts";

export interface Duplicates {
  /** The most extra bytes first. */
  readonly rows: readonly Duplicate[];
  readonly byKind: Readonly<Record<DuplicateKind, number>>;
  readonly extraBytes: number;
  /** Set if inlined code could not be looked for, with the way to find it. */
  readonly whyInlinedIsUnknown?: Sentence;
}

/** Decodes every body that ships. `copiesOf` knows the copies of one name without that. */
export const duplicatesOf: (split: Split) => Duplicates = cached((split) => {
  const { module } = split;
  const { bodies } = shippedIn(split);
  const located = bodies.map(([[first]]) => first).filter((body) => stretchesOf(split, body) !== undefined);
  const rows = [...repeatedIn(split), ...inlinedIn(split, located)]
    .filter(({ extraBytes }) => extraBytes > 0)
    .sort((a, b) => b.extraBytes - a.extraBytes);
  const sum = (kind: DuplicateKind): number => sumOf(rows, (row) => (row.kind === kind ? row.extraBytes : 0));
  return {
    rows,
    byKind: { split: sum("split"), static: sum("static"), identical: sum("identical"), inlined: sum("inlined") },
    extraBytes: sumOf(rows, ({ extraBytes }) => extraBytes),
    whyInlinedIsUnknown: located.length > 0 ? undefined : howToSeeInlined(module),
  };
});

/** Outlasts the split, so that a link or another mode finds the row again. */
export function idOf({ kind, isEmpty, members }: Duplicate): string {
  return `${isEmpty ? "empty" : kind} ${members[0]}`;
}

/** In another mode a row may have other members, so any of them finds it. So does its label, in a link written by hand. */
export function duplicateWithId(split: Split, id: string): Duplicate | undefined {
  const { rows } = duplicatesOf(split);
  const name = id.slice(id.indexOf(" ") + 1);
  const isCalled = (row: Duplicate): boolean => row.members.includes(name) || row.label === name;
  return (
    rows.find((row) => idOf(row) === id) ??
    rows.find((row) => isCalled(row) && idOf({ ...row, members: [name] }) === id)
  );
}

const rowsBySymbol = cached((split: Split) => {
  const memberships = duplicatesOf(split).rows.flatMap((row) => row.symbols.map((symbol) => ({ row, symbol })));
  return groupBy(memberships, ({ symbol }) => symbol);
});

/** The rows that some symbols are members of, costliest first. */
export function duplicatesAmong(split: Split, symbols: readonly SymbolId[]): Duplicate[] {
  const rows = symbols.flatMap((symbol) => rowsBySymbol(split).get(symbol) ?? []).map(({ row }) => row);
  return [...new Set(rows)].sort((a, b) => b.extraBytes - a.extraBytes);
}

/** The rows that go by a name which a person wrote, with or without its scope. */
export function duplicatesCalled(split: Split, name: string): Duplicate[] {
  return duplicatesOf(split).rows.filter(
    ({ kind, label, members }) =>
      label === name ||
      label.endsWith(`::${name}`) ||
      (kind === "inlined" && (members.includes(name) || name.endsWith(`::${label}`))),
  );
}

/** A row of `split` holds a whole family. This gives one for each of its symbols. */
export function bySymbol({ module }: Split, row: Duplicate): Duplicate[] {
  return row.kind === "split" && row.sets.length > 1 ? row.sets.map((set) => rowOf(module, "split", [set])) : [row];
}

const extraBySymbol = cached((split: Split) => {
  const extra = new Float64Array(split.module.symbols.length);
  for (const { sets, isEmpty } of duplicatesOf(split).rows)
    for (const set of sets) for (const { symbol, bytes } of set.slice(isEmpty ? 0 : 1)) extra[symbol] += totalOf(bytes);
  return extra;
});

/** The bytes of a symbol's definitions that count as extra. Code that is inlined in it is left out. */
export function extraBytesOf(split: Split, symbol: SymbolId): number {
  return extraBySymbol(split)[symbol];
}

function howToSeeInlined({ extension }: Module): Sentence {
  const files = extension === "spv" || extension === "bin" ? ", and open the object files" : "";
  return say`Inlined code shows only in IR with debug info. Compile with ${code("-g")} as well as your usual options${files}.`;
}

type CopySet = readonly Definition[];

/** The first three kinds. A set's first definition is kept there, and may be extra in a set of a later kind. */
function repeatedIn(split: Split): Duplicate[] {
  const { module } = split;
  const { symbols } = module;
  const nameOf = ({ symbol }: Definition): string | SymbolId => withoutNumber(symbols[symbol].name) || symbol;
  const [splitSets, staticSets, identicalSets, empty]: CopySet[][] = [[], [], [], []];
  /** Notes the groups that have several, and gives the first of each. */
  const firstsOf = (groups: Iterable<CopySet>, found: CopySet[]): Definition[] =>
    Array.from(groups, (group) => (group.length > 1 && found.push(group), group[0]));

  for (const body of shippedIn(split).bodies) {
    const first = symbols[body[0][0].symbol];
    if (first.returnsAtOnce && isKernel(first)) empty.push(body.flat());
    else if (body.length > 1 || body[0].length > 1) {
      const onePerSymbol = firstsOf(body, splitSets);
      const onePerName = firstsOf(gather(onePerSymbol, nameOf), staticSets);
      firstsOf([onePerName], identicalSets);
    }
  }

  const familyOf = ({ symbol }: Definition): Family => namesOf(module).family(symbol);
  const familiesIn = (set: CopySet): string =>
    [...new Set(set.map((it) => familyOf(it).key))].sort((a, b) => a - b).join();
  return [
    ...gather(splitSets, ([first]) => familyOf(first)).map((sets) => rowOf(module, "split", sets)),
    ...gather(staticSets, familiesIn).map((sets) => rowOf(module, "static", sets)),
    ...gather(identicalSets, familiesIn).map((sets) => rowOf(module, "identical", sets)),
    ...gather(empty.flat(), familyOf).map((set) => rowOf(module, "identical", [set], true)),
  ];
}

function rowOf(module: Module, kind: DuplicateKind, sets: CopySet[], isEmpty = false): Duplicate {
  const named = kind === "split" ? sets.map(([first]) => first) : sets.flat();
  const symbols = [...new Set(named.map(({ symbol }) => symbol))].sort((a, b) => a - b);
  const extra = sumOfBytes(sets.map((set) => bytesIn(set.slice(isEmpty ? 0 : 1))));
  return {
    kind,
    label: labelOf(module, symbols),
    symbols,
    members: symbols.map((symbol) => lastingName(module, symbol)),
    isEmpty,
    copies: isEmpty ? symbols.length : sumOf(sets, ({ length }) => length),
    kept: isEmpty ? 0 : sets.length,
    extra,
    extraBytes: totalOf(extra),
    sets: sets.sort((a, b) => b.length - a.length),
    calls: [],
    source: sourceLineOf(module, symbols[0]),
  };
}

/** One function goes by its own label, without the linker's number, and several by their families. */
function labelOf(module: Module, symbols: readonly SymbolId[]): string {
  const names = namesOf(module);
  const isOne = new Set(symbols.map((symbol) => withoutNumber(module.symbols[symbol].name))).size === 1;
  const { name, kind } = module.symbols[symbols[0]];
  if (isOne) return name || symbols.length === 1 ? withoutNumber(names.short(symbols[0])) : `Unnamed ${kind}s`;
  const families = [...groupBy(symbols, (symbol) => names.family(symbol))].sort(([, a], [, b]) => b.length - a.length);
  const labels = new Set(families.map(([family]) => withoutNumber(labelText(family.label))));
  return plainText(wordList([...labels], 2));
}
