import { cached } from "../../module/cached.ts";
import { symbolCode } from "../../module/code.ts";
import { groupBy } from "../../module/group-by.ts";
import { type Module, NONE, type SymbolId } from "../../module/module.ts";
import { sumOf } from "../../module/sum.ts";
import { isDiscardable, symbolsWhere } from "../../module/symbols.ts";
import { namesOf } from "../../names/names.ts";
import type { Split } from "../../split/split.ts";
import { copiesOf } from "../copies.ts";
import { type Dominators, dominatorsOf, retainedWeights } from "./dominators.ts";

export type Grouping = "symbol" | "template" | "source";

/** One copied symbol, or several taken together. Sizes are bytes as shipped. */
export interface Duplicate {
  readonly label: string;
  /** Costliest first. */
  readonly symbols: readonly SymbolId[];
  readonly copies: number;
  /** One copy of each symbol. */
  readonly own: number;
  /** The same with everything that is reached only through it. */
  readonly retained: number;
  /** Every copy but the first. Over all rows these add up to the split's extra bytes. */
  readonly extra: number;
  /** The same with everything that is reached only through it. */
  readonly retainedExtra: number;
}

const dominatorsIn = cached((split: Split): Dominators => {
  const { module, images } = split;
  const { counts } = copiesOf(split);
  const isExternalData = (id: SymbolId): boolean =>
    module.symbols[id].kind === "variable" && !isDiscardable(module.symbols[id].linkage);
  const held = symbolsWhere(module, (_, id) => counts[id] > 0);
  const roots = [...images.flatMap(({ entryPoints }) => entryPoints), ...held.filter(isExternalData)];
  // What no use leads to came in by a rule of the tool, such as a possible indirect call, and so is a root too.
  const dominators = dominatorsOf(module.uses, roots);
  const reached = new Set(dominators.order);
  const others = held.filter((symbol) => !reached.has(symbol));
  return others.length === 0 ? dominators : dominatorsOf(module.uses, [...roots, ...others]);
});

const retainedIn = cached((split: Split) => {
  const { bytes, extraBytes } = copiesOf(split);
  return { own: retainedWeights(dominatorsIn(split), bytes), extra: retainedWeights(dominatorsIn(split), extraBytes) };
});

/** Costliest first. */
export function duplicatesOf(split: Split, grouping: Grouping): Duplicate[] {
  const { module } = split;
  const { copied, counts, bytes, extraBytes } = copiesOf(split);
  const names = namesOf(module);
  const labelOf = {
    symbol: (symbol: SymbolId) => names.short(symbol),
    template: (symbol: SymbolId) => {
      const { label, members } = names.family(symbol);
      return members.length > 1 ? `${label.scope}${label.name}<…>` : names.short(symbol);
    },
    source: (symbol: SymbolId) => sourceOf(module, symbol),
  }[grouping];
  const groups = groupBy(copied, (symbol) => (grouping === "symbol" ? symbol : labelOf(symbol)));
  const outermost = outermostMembers(dominatorsIn(split), [...groups.values()]);
  const retained = retainedIn(split);
  const rows = Array.from(groups.values(), (symbols): Duplicate => {
    const tops = symbols.filter((symbol) => outermost.has(symbol));
    return {
      label: labelOf(symbols[0]),
      symbols,
      copies: sumOf(symbols, (symbol) => counts[symbol]),
      own: sumOf(symbols, (symbol) => bytes[symbol]),
      retained: sumOf(tops, (symbol) => retained.own[symbol]),
      extra: sumOf(symbols, (symbol) => extraBytes[symbol]),
      retainedExtra: sumOf(tops, (symbol) => retained.extra[symbol]),
    };
  });
  return rows.sort((a, b) => b.extra - a.extra);
}

/** The members that no other member of their group dominates, so that nothing retained is counted twice. */
function outermostMembers({ parents, order }: Dominators, groups: readonly (readonly SymbolId[])[]): Set<SymbolId> {
  const groupOf = new Int32Array(parents.length).fill(NONE);
  groups.forEach((members, group) => members.forEach((symbol) => (groupOf[symbol] = group)));
  const children = groupBy(order, (symbol) => parents[symbol]);
  const isOpen = new Uint8Array(groups.length);
  const outermost = new Set<SymbolId>();
  // A complemented symbol marks the way back out of its subtree.
  const stack = children.get(NONE) ?? [];
  for (let symbol = stack.pop(); symbol !== undefined; symbol = stack.pop()) {
    if (symbol < 0) {
      isOpen[groupOf[~symbol]] = 0;
      continue;
    }
    if (groupOf[symbol] !== NONE && !isOpen[groupOf[symbol]]) {
      isOpen[groupOf[symbol]] = 1;
      outermost.add(symbol);
      stack.push(~symbol);
    }
    for (const child of children.get(symbol) ?? []) stack.push(child);
  }
  return outermost;
}

const sourcesOf = cached<Module, Map<SymbolId, string>>(() => new Map());

/** Without debug info, only kernels and exported functions say where they came from. */
function sourceOf(module: Module, symbol: SymbolId): string {
  const known = sourcesOf(module);
  if (!known.has(symbol)) {
    const names = namesOf(module);
    const { kind, attributes, debugSize } = module.symbols[symbol];
    const located =
      debugSize > 0 ? symbolCode(module, symbol).instructions.find(({ source }) => source.length > 0) : undefined;
    const path =
      located?.source.at(-1)?.file ?? (names.isLibrary(symbol) ? undefined : attributes.get("sycl-module-id"));
    const unknown = kind === "function" ? "Inline and static functions" : "Variables";
    known.set(symbol, path ? names.sourceLabel(path) : names.isLibrary(symbol) ? "Libraries" : unknown);
  }
  return known.get(symbol)!;
}
