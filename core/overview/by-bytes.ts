// The first picture of a large input: its families as tall as their bytes, beside the functions that cost most.

import { copiesOf } from "../explain/copies.ts";
import type { Duplicate } from "../explain/duplicates/duplicate.ts";
import { duplicatesOf, extraBytesOf, idOf } from "../explain/duplicates/duplicates.ts";
import { writtenFirst } from "../explain/reach.ts";
import { isOwner, OVERHEAD } from "../explain/sizes/breakdown.ts";
import { divideBytes } from "../explain/sizes/shares.ts";
import { sizedFacets } from "../explain/sizes/sized-facets.ts";
import { counted, formatCount, formatShare, formatSize } from "../explain/words/format.ts";
import { agreeing } from "../explain/words/sentence.ts";
import { cached } from "../module/cached.ts";
import { NONE, type SymbolId } from "../module/module.ts";
import { ranked } from "../module/ranked.ts";
import { sumOf } from "../module/sum.ts";
import { namesOf } from "../names/names.ts";
import { totalOf } from "../size/bytes.ts";
import { sizesOf } from "../size/sizes.ts";
import type { Split } from "../split/split.ts";
import { type Palette, paletteOf } from "./colouring.ts";
import { cardOf } from "./draw.ts";
import { type ColourGroup, groupingOf, mainGroups, placesIn } from "./families.ts";
import { definitionsOf } from "./focus.ts";
import { groupsAt, heaviestNodes, treeOf } from "./folding.ts";
import { edgesBetween, entryPointNoun } from "./network.ts";
import { type Card, type Cost, type Edge, type Group, type Picture, symbolsOf } from "./picture.ts";

/** Of all that ships. A function gets a card if its duplicates, or all of its bytes, come to more. */
const LEAST_SHARE = { extra: 0.001, size: 0.01 };
/** The headline names the fewest families that make this much of the kernels' bytes. */
const MOST_OF_IT = 0.8;
const MUCH_DEBUG_INFO = 0.25;

/** Whose the bytes of each symbol are. */
const ownershipOf = cached((split: Split) => {
  const groups = mainGroups(split);
  const column = (): Float64Array => new Float64Array(split.module.symbols.length);
  /** For each of the main groups, the bytes of each symbol that are its kernels'. */
  const portions = groups.map(column);
  /** By entry point, those of its bytes that are duplicates. */
  const extraBytes = column();
  const [places, extra] = [placesIn(groups), extraOf(split)];
  divideBytes(split, (owner, symbol, bytes) => {
    portions[places.get(owner) ?? groups.length - 1][symbol] += bytes;
    extraBytes[owner] += bytes && (bytes * extra[symbol]) / shippedBytes(split, symbol);
  });
  return { portions, extraBytes };
});

/** The duplicates of all kinds among the bytes that these entry points ship. */
export function extraBytesShippedBy(split: Split, entryPoints: readonly SymbolId[]): number {
  return sumOf(entryPoints, (entryPoint) => ownershipOf(split).extraBytes[entryPoint]);
}

function shippedBytes(split: Split, symbol: SymbolId): number {
  const { bytes, extraBytes } = copiesOf(split);
  return bytes[symbol] + extraBytes[symbol];
}

const inlinedRows = (split: Split): Duplicate[] => duplicatesOf(split).rows.filter(({ kind }) => kind === "inlined");

/** By symbol, for all four kinds. The extra bytes of an inlined function are spread over the places where it stands. */
const extraOf = cached((split: Split): Float64Array => {
  const extra = Float64Array.from(split.module.symbols, (_, symbol) => extraBytesOf(split, symbol));
  for (const { calls, extraBytes } of inlinedRows(split)) {
    const whole = sumOf(calls, ({ bytes }) => bytes.code);
    for (const { caller, bytes } of calls) extra[caller] += whole && (extraBytes * bytes.code) / whole;
  }
  return extra;
});

/** The cards of the first column add up to all that ships. */
export function pictureByBytes(split: Split, rows = 8): Picture {
  const groups = mainGroups(split);
  const colouring = groupingOf(split);
  const palette = paletteOf(split, colouring);
  const families = groups.map((group) => familyCard(split, group, palette));

  const held = definitionsOf(split).filter((symbol) => copiesOf(split).counts[symbol] > 0);
  const inlined = inlinedRows(split).filter(({ extraBytes }) => extraBytes > LEAST_SHARE.extra * sizesOf(split).total);
  const functions = [
    ...costliestFunctions(split, held, rows).map((group) => functionCard(split, group, palette)),
    ...inlined.slice(0, rows).map((row) => inlinedCard(split, row)),
  ]
    .sort((a, b) => b.cost.extraBytes - a.cost.extraBytes || b.cost.bytes - a.cost.bytes)
    .slice(0, rows);

  const cards = [...families, overheadCard(split, families), ...functions];
  const uses = edgesBetween(split, cards, held);
  const edges = functions.flatMap((card, index) =>
    families.flatMap((family, from): Edge[] => {
      const to = families.length + 1 + index;
      const bytes = bytesOfFamilyIn(split, from, card, inlined);
      const use = uses.find((edge) => edge.from === from && edge.to === to);
      const kind = card.cost.inlined ? "inlined" : "through";
      return bytes > 0 ? [{ from, to, kind, user: family.leads[0], place: NONE, ...use, bytes }] : [];
    }),
  );
  return { cards, edges, colouring, legend: palette.legend, omittedEdges: 0, headline: headlineOf(split, groups) };
}

/** The functions and data that cost most, each with what only it brings in: first for their extra bytes, then for their size. */
function costliestFunctions(split: Split, held: readonly SymbolId[], limit: number): Group[] {
  const entries = mainGroups(split).map(({ entryPoints }) => entryPoints);
  const tree = treeOf(split, held, entries, (symbol) => extraBytesOf(split, symbol) > 0);
  const heavy = (measure: typeof shippedBytes, share: number): { node: number }[] =>
    heaviestNodes(tree, (symbol) => measure(split, symbol)).filter(
      ({ weight }) => weight > share * sizesOf(split).total,
    );
  // A kernel's own variables, such as its work-group arrays, say nothing.
  const isKernelsFunction = (node: number): boolean =>
    tree.parents[node] < tree.entryCount && split.module.symbols[tree.sets[node][0]].kind !== "variable";
  const nodes = [...heavy(extraBytesOf, LEAST_SHARE.extra), ...heavy(shippedBytes, LEAST_SHARE.size)]
    .map(({ node }) => node)
    .filter((node) => tree.isTop[node] || isKernelsFunction(node));
  return groupsAt(tree, [...new Set(nodes)].slice(0, limit));
}

type CostCard = Card & { readonly cost: Cost };

function costOf(split: Split, bytes: number, extraBytes: number): Pick<Cost, "bytes" | "extraBytes" | "share"> {
  return { bytes, extraBytes: Math.round(extraBytes), share: bytes / sizesOf(split).total };
}

const nounOf = (split: Split, count: number): string =>
  groupingOf(split) === "source" ? agreeing(count, "source", "sources") : agreeing(count, "family", "families");

function headlineOf(split: Split, groups: readonly ColourGroup[]): string {
  const sizes = sizesOf(split);
  const whole = sumOf(groups, ({ bytes }) => bytes);
  let [count, bytes] = [0, 0];
  while (groups[count]?.swatch.hue !== undefined && bytes < MOST_OF_IT * whole) bytes += groups[count++].bytes;
  const all = sumOf(groups, ({ names }) => names.length);
  const kind = `${groupingOf(split) === "family" ? "kernel " : ""}${nounOf(split, all)}`;
  const subject = count < all ? `${count} of ${formatCount(all)} ${kind}` : `${count} ${kind}`;
  const debugShare = sizes.bytes.debug / sizes.total;
  const debug = debugShare >= MUCH_DEBUG_INFO ? ` Debug info is ${formatShare(debugShare)} of it.` : "";
  return `${subject} ${agreeing(count, "makes", "make")} ${formatShare(bytes / sizes.total)} of the ${formatSize(sizes)}.${debug}`;
}

function familyCard(split: Split, { entryPoints, names, swatch, bytes }: ColourGroup, palette: Palette): CostCard {
  const { module } = split;
  const card = cardOf(split, { leads: writtenFirst(module, entryPoints), folded: [] }, palette);
  const extra = extraBytesShippedBy(split, entryPoints);
  const isOneFamily = names.length === 1 && groupingOf(split) === "family";
  const name = names.length > 1 ? `${formatCount(names.length)} other ${nounOf(split, names.length)}` : names[0];
  const family = namesOf(module).family(entryPoints[0]);
  const through = isOneFamily && family.through.length > 0 ? `through ${family.through.join(", ")}` : "";
  return {
    ...card,
    label: isOneFamily ? card.label : { scope: "", name },
    caption: [
      counted(entryPoints.length, entryPointNoun(module, entryPoints)),
      ...repeatsAmong(split, entryPoints),
    ].join(", "),
    stripes: [{ swatch, weight: entryPoints.length }],
    stripeCount: 1,
    cost: { ...costOf(split, bytes, extra), through, facet: isOneFamily ? facetOf(split, entryPoints) : undefined },
  };
}

/** The kernels that do nothing, and for each repeated symbol the first of its set. */
const repeatsOf = cached((split: Split) => {
  const [empty, firstOf] = [new Set<SymbolId>(), new Map<SymbolId, SymbolId>()];
  for (const { kind, isEmpty, symbols, sets } of duplicatesOf(split).rows) {
    if (isEmpty) for (const symbol of symbols) empty.add(symbol);
    else if (kind !== "split")
      for (const set of sets)
        for (const { symbol } of set) if (symbol !== set[0].symbol) firstOf.set(symbol, set[0].symbol);
  }
  return { empty, firstOf };
});

/** Such as `54 empty` and `only 16 different`. */
function repeatsAmong(split: Split, entryPoints: readonly SymbolId[]): string[] {
  const { empty, firstOf } = repeatsOf(split);
  // A static copy leads to the first of its name, and that may be identical to another.
  const bodyOf = (symbol: SymbolId): SymbolId =>
    firstOf.get(firstOf.get(symbol) ?? symbol) ?? firstOf.get(symbol) ?? symbol;
  const withCode = entryPoints.filter((symbol) => !empty.has(symbol));
  const [emptyCount, bodyCount] = [entryPoints.length - withCode.length, new Set(withCode.map(bodyOf)).size];
  const notes = emptyCount === 0 ? [] : [`${withCode.length === 0 ? "all" : formatCount(emptyCount)} empty`];
  if (bodyCount === withCode.length) return notes;
  if (bodyCount > withCode.length / 2) return [...notes, `${formatCount(withCode.length - bodyCount)} repeated`];
  return [...notes, bodyCount === 1 && emptyCount === 0 ? "all identical" : `only ${formatCount(bodyCount)} different`];
}

/** The template argument that multiplies the family's code most. */
function facetOf(split: Split, entryPoints: readonly SymbolId[]): Cost["facet"] {
  const shipped = entryPoints.filter((symbol) => isOwner(split, symbol));
  const facets = sizedFacets(split, namesOf(split.module).family(entryPoints[0]), shipped);
  const facet = ranked(facets, ({ codeFactor = 0 }) => codeFactor).at(0);
  const factor = Math.round(facet?.codeFactor ?? 0);
  if (!facet || factor < 2) return undefined;
  return {
    title: `${facet.name}: ${counted(facet.values.length, "value")} make ${factor} times the code`,
    values: facet.values.map(({ text, total }) => ({ text, bytes: total })).sort((a, b) => b.bytes - a.bytes),
  };
}

function functionCard(split: Split, group: Group, palette: Palette): CostCard {
  const card = cardOf(split, group, palette);
  const symbols = symbolsOf(group);
  const [bytes, extra] = [shippedBytes, extraBytesOf].map((measure) => sumOf(symbols, (s) => measure(split, s)));
  const count = group.leads.length > 1 ? `${counted(group.leads.length, "symbol")} in` : "In";
  return { ...card, caption: `${count} ${counted(card.imageCount, "image")}`, cost: costOf(split, bytes, extra) };
}

/** A card that stands for no symbol. */
function bareCard(kind: Card["kind"], name: string, caption: string, cost: Cost): CostCard {
  const blank = { leads: [], folded: [], stripes: [], stripeCount: 0, imageCount: 0, copies: 1, extraBytes: 0 };
  const flags = { isFamily: false, isEntryPoint: false, isEsimd: false };
  return { ...blank, ...flags, kind, label: { scope: "", name }, stem: name, caption, cost };
}

function inlinedCard(split: Split, row: Duplicate): CostCard {
  const inCalls = sumOf(row.calls, (call) => totalOf(call.bytes));
  const inlined = { id: idOf(row), callers: [...new Set(row.calls.map(({ caller }) => caller))] };
  const cost = { ...costOf(split, Math.max(row.extraBytes, inCalls), row.extraBytes), inlined };
  return { ...bareCard("function", row.label, `In ${counted(row.copies, "place")}`, cost), duplicate: "inlined" };
}

function overheadCard(split: Split, families: readonly CostCard[]): CostCard {
  const { total, bytes } = sizesOf(split);
  const rest = total - sumOf(families, ({ cost }) => cost.bytes);
  const extra = duplicatesOf(split).extraBytes - sumOf(families, ({ cost }) => cost.extraBytes);
  const parts = bytes.debug > 0 ? "Debug tables, types and headers" : "Types, constants and headers";
  const caption = `${parts} of ${counted(split.images.length, "image")}`;
  // What is left of the extra bytes may be only the families' rounding.
  return bareCard("overhead", OVERHEAD, caption, costOf(split, rest, extra > families.length ? extra : 0));
}

function bytesOfFamilyIn(split: Split, family: number, card: CostCard, inlined: readonly Duplicate[]): number {
  const row = inlined.find((each) => idOf(each) === card.cost.inlined?.id);
  const portions = ownershipOf(split).portions[family];
  if (!row) return sumOf(symbolsOf(card), (symbol) => portions[symbol]);
  const shareOf = (symbol: SymbolId): number => portions[symbol] && portions[symbol] / shippedBytes(split, symbol);
  return Math.round(sumOf(row.calls, ({ caller, bytes }) => shareOf(caller) * totalOf(bytes)));
}
