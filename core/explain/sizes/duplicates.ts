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
import type { Size } from "./sizes.ts";

export type Grouping = "symbol" | "template" | "source";

/** One copied symbol, or several taken together. Sizes are code and data as in the input. */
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
  /** Debug info inside the bodies of the extra copies. */
  readonly extraDebug: number;
}

/** The size of all images, by what the bytes hold. The parts add up to `total`. */
export interface Breakdown {
  readonly parts: readonly {
    readonly kind: "code" | "data" | "debug" | "rest";
    readonly label: string;
    readonly bytes: number;
    readonly isExtra: boolean;
  }[];
  readonly total: number;
  readonly isExact: boolean;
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
  const { counts, extraBytes } = copiesOf(split);
  const sizes = split.module.symbols.map(({ size }, symbol) => (counts[symbol] > 0 ? size : 0));
  return { own: retainedWeights(dominatorsIn(split), sizes), extra: retainedWeights(dominatorsIn(split), extraBytes) };
});

/** Costliest first. */
export function duplicatesOf(split: Split, grouping: Grouping): Duplicate[] {
  const { module } = split;
  const { copied, counts, extraBytes } = copiesOf(split);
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
      own: sumOf(symbols, (symbol) => module.symbols[symbol].size),
      retained: sumOf(tops, (symbol) => retained.own[symbol]),
      extra: sumOf(symbols, (symbol) => extraBytes[symbol]),
      retainedExtra: sumOf(tops, (symbol) => retained.extra[symbol]),
      extraDebug: sumOf(symbols, (symbol) => (counts[symbol] - 1) * module.symbols[symbol].debugSize),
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

/** `size` is that of all images of the split. */
export function breakdownOf(split: Split, { code, data, debug, rest, total, isExact }: Size): Breakdown {
  const { copied, extraBytes } = copiesOf(split);
  const isCode = (symbol: SymbolId): boolean => split.module.symbols[symbol].kind === "function";
  const extraCode = Math.min(
    code,
    sumOf(copied, (symbol) => (isCode(symbol) ? extraBytes[symbol] : 0)),
  );
  const extraData = Math.min(
    data,
    sumOf(copied, (symbol) => (isCode(symbol) ? 0 : extraBytes[symbol])),
  );
  const parts: Breakdown["parts"] = [
    { kind: "code", label: "Code", bytes: code - extraCode, isExtra: false },
    { kind: "code", label: "Extra copies of code", bytes: extraCode, isExtra: true },
    { kind: "data", label: "Data", bytes: data - extraData, isExtra: false },
    { kind: "data", label: "Extra copies of data", bytes: extraData, isExtra: true },
    { kind: "debug", label: "Debug info", bytes: debug, isExtra: false },
    { kind: "rest", label: "Names, types and metadata", bytes: rest, isExtra: false },
  ];
  return { parts: parts.filter(({ bytes }) => bytes > 0), total, isExact };
}
