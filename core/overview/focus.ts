import { copiesOf, type ImageId } from "../explain/copies.ts";
import { writtenFirst } from "../explain/reach.ts";
import { cached } from "../module/cached.ts";
import { gather } from "../module/group-by.ts";
import type { SymbolId } from "../module/module.ts";
import { ranked } from "../module/ranked.ts";
import { sumOf } from "../module/sum.ts";
import { isKernel, symbolsWhere } from "../module/symbols.ts";
import { usersOf } from "../module/uses.ts";
import { namesOf } from "../names/names.ts";
import type { Split } from "../split/split.ts";
import { columnsOf, reduced } from "./arcs.ts";
import { entryGroups, sourceOf } from "./families.ts";
import { matcherOf } from "./filter.ts";
import { foldDetails } from "./folding.ts";
import { edgesBetween, entryPointsOf, isBridge, isBuiltIn, neighboursOf, networkOf, reachedFrom } from "./network.ts";
import { overviewOf } from "./overview.ts";
import { alone, type Group, type PictureOptions, type Sketch, symbolsOf } from "./picture.ts";

/** The cards of one column. */
const PAGE = 8;
/** So few symbols need no pages, and no merging. */
const FEW = 12;

export function sketchOf(split: Split, options: PictureOptions): Sketch {
  const { focus } = options;
  switch (focus.kind) {
    case "module":
      return wholeSketch(split, undefined, options);
    case "image":
      return wholeSketch(split, focus.image, options);
    case "symbol":
      return symbolSketch(split, focus.symbol, focus.page, options);
    case "fold":
      return foldSketch(split, focus.group, focus.page, options.filter);
    case "symbols":
      return symbolsSketch(split, focus.symbols, focus.page);
  }
}

/** A symbol between a page of its users and a page of what it uses, after the entry points that reach it. */
function symbolSketch(split: Split, symbol: SymbolId, page: number, { showsBuiltIns, filter }: PictureOptions): Sketch {
  const { module } = split;
  const network = networkOf(split);
  const entryPoints = entryPointsOf(split);
  const everyUse = neighboursOf(module, network, [symbol]);
  const ownUses = everyUse.filter((used) => !isBuiltIn(module, used));
  const taken = new Set([symbol, ...everyUse]);
  const directUsers = neighboursOf(module, usersOf(network), [symbol]);
  const sides = [
    directUsers.filter((user) => !taken.has(user) && !entryPoints.has(user)),
    showsBuiltIns ? everyUse : ownUses,
  ];
  const isLong = sides.some((side) => merged(split, side, PAGE).length > PAGE);
  const matches = sides.map((side) => (isLong ? matching(split, side, filter) : side));
  const [users, uses] = matches.map((side) => merged(split, side, PAGE));

  const pageCount = Math.max(pagesOf(users), pagesOf(uses));
  const entries = entriesReaching(split, [symbol], taken, PAGE);
  const tiers = [entries, pageOf(users, page), [alone(symbol)], pageOf(uses, page)];
  const groups = tiers.flat();
  const tierOf = tiers.flatMap((tier, index) => tier.map(() => index));
  const centre = tierOf.indexOf(2);
  const edges = edgesBetween(split, groups).filter((edge) => {
    const touchesCentre = edge.from === centre || edge.to === centre;
    return tierOf[edge.from] === 0 ? tierOf[edge.to] === 1 || touchesCentre : touchesCentre && !isBridge(edge);
  });
  return {
    groups,
    edges: reduced(groups.length, edges, isBridge),
    pageCount,
    listed: isLong ? { total: sides.flat().length, matches: matches.flat().length } : undefined,
    undrawn: undrawnOf(split, [symbol], groups),
    builtInCount: everyUse.length - ownUses.length,
  };
}

/** A page of a fold's symbols, with the entry points that reach them or, if they are entry points, what they use. */
function foldSketch(split: Split, group: Group, page: number, filter?: string): Sketch {
  const { module } = split;
  const isFew = symbolsOf(group).length <= FEW;
  const matches = [group.leads, group.folded].map((symbols) => matching(split, symbols, filter));
  const all = isFew ? symbolsOf(group).map(alone) : matches.flatMap((symbols) => merged(split, symbols, 1));
  const members = isFew ? all : pageOf(all, page);
  const symbols = members.flatMap(symbolsOf);
  const taken = new Set(symbols);
  const starts = symbols.filter((symbol) => entryPointsOf(split).has(symbol));
  const used = neighboursOf(module, networkOf(split), starts).filter((s) => !taken.has(s) && !isBuiltIn(module, s));
  const context = starts.length > 0 ? merged(split, used, PAGE).slice(0, PAGE / 2) : [];
  const groups = [
    ...(starts.length > 0 ? [] : entriesReaching(split, symbols, taken, PAGE / 2)),
    ...members,
    ...context,
  ];
  const edges = reduced(groups.length, edgesBetween(split, groups), isBridge);
  const undrawn = undrawnOf(split, starts, groups);
  if (isFew) return { groups, edges, undrawn, pageCount: 1 };
  const listed = { total: symbolsOf(group).length, matches: matches.flat().length };
  return { groups, edges, undrawn, listed, pageCount: pagesOf(all) };
}

function matching({ module }: Split, symbols: readonly SymbolId[], filter = ""): readonly SymbolId[] {
  const matches = matcherOf(filter);
  return filter ? symbols.filter((symbol) => matches(namesOf(module).short(symbol))) : symbols;
}

function undrawnOf(split: Split, starts: readonly SymbolId[], groups: readonly Group[]): SymbolId[] {
  const { module } = split;
  const drawn = new Set(groups.flatMap(symbolsOf));
  return reachedFrom(networkOf(split), starts).filter(
    (node) =>
      node < module.symbols.length && module.symbols[node].isDefined && !isBuiltIn(module, node) && !drawn.has(node),
  );
}

function symbolsSketch(split: Split, symbols: readonly SymbolId[], page: number): Sketch {
  const all = [...new Set(symbols)].map(alone);
  const groups = pageOf(all, page, 2 * FEW);
  return {
    groups,
    edges: reduced(groups.length, edgesBetween(split, groups), isBridge),
    pageCount: pagesOf(all, 2 * FEW),
  };
}

function entriesReaching(split: Split, symbols: SymbolId[], taken: ReadonlySet<SymbolId>, limit: number): Group[] {
  const entryPoints = entryPointsOf(split);
  const reaching = reachedFrom(usersOf(networkOf(split)), symbols);
  return entryGroups(
    split,
    reaching.filter((symbol) => entryPoints.has(symbol) && !taken.has(symbol)),
    limit,
  );
}

/**
 * Costliest first, and if there are more than `room`, merged by template or else by kernel. Merging never leaves a
 * single card, so opening one fold after another ends at the symbols themselves.
 */
function merged(split: Split, symbols: readonly SymbolId[], room: number): Group[] {
  const { module } = split;
  const names = namesOf(module);
  const { bytes, extraBytes } = copiesOf(split);
  const byKey = (keyOf: (symbol: SymbolId) => unknown): SymbolId[][] | undefined => {
    const sets = symbols.length > room ? gather(symbols, keyOf) : [];
    return sets.length > 1 ? sets : undefined;
  };
  const sets = byKey((s) => names.family(s)) ?? byKey((s) => names.principal(s)) ?? symbols.map((symbol) => [symbol]);
  const total = (column: Float64Array) => (set: SymbolId[]) => sumOf(set, (symbol) => column[symbol]);
  return ranked(sets, total(extraBytes), total(bytes)).map((set) => ({ leads: writtenFirst(module, set), folded: [] }));
}

function pagesOf(groups: readonly Group[], size = PAGE): number {
  return Math.max(1, Math.ceil(groups.length / size));
}

/** Past the last page, the last. */
function pageOf(groups: readonly Group[], page: number, size = PAGE): Group[] {
  const start = Math.min(page, pagesOf(groups, size) - 1) * size;
  return groups.slice(start, start + size);
}

/** Everything is drawn if it comes to a few cards, or to some more in a few columns, with a screenful of kernels. */
const SMALL = { few: 16, most: 30, columns: 4, kernels: 12 };
const MOST_UNFOLDED = 300;

/** The module, or one image. While it is small, its cards and edges are the same in every mode. */
export function wholeSketch(
  split: Split,
  image: ImageId | undefined,
  { isUnfolded, showsBuiltIns, rows }: Omit<PictureOptions, "focus">,
): Sketch {
  const { module } = split;
  const held = image === undefined ? undefined : split.images[image];
  const definitions = definitionsOf(split, image);
  const fitsUnfolded = definitions.length <= MOST_UNFOLDED;
  const details = detailsOf(split, definitions);
  const canUnfold = fitsUnfolded && details?.length !== definitions.length;
  const drawn = isUnfolded && canUnfold ? definitions.map(alone) : details;

  if (!drawn) {
    const { counts } = copiesOf(split);
    const kept = definitions.filter((symbol) => counts[symbol] > 0);
    const inNoImage = definitions.filter((symbol) => counts[symbol] === 0);
    return { ...overviewOf(split, kept, !held, rows), inNoImage, canUnfold };
  }

  const outside = neighboursOf(module, networkOf(split), definitions);
  const declared = held ? new Set(held.declarations) : undefined;
  const used = outside.filter((symbol) => declared?.has(symbol) ?? true).slice(0, MOST_UNFOLDED);
  const builtInCount = used.filter((symbol) => isBuiltIn(module, symbol)).length;
  const declarations = used.filter((symbol) => showsBuiltIns || !isBuiltIn(module, symbol)).map(alone);
  const groups = [...entriesFirst(split, drawn), ...declarations];
  return { groups, edges: edgesBetween(split, groups, []), isComplete: true, builtInCount, canUnfold };
}

/** Whether the module is too large for a card for each of the user's symbols. */
export const isLarge: (split: Split) => boolean = cached((split) => !detailsOf(split, definitionsOf(split)));

export function definitionsOf({ module, images }: Split, image?: ImageId): SymbolId[] {
  const all =
    image === undefined ? symbolsWhere(module, ({ isDefined }) => isDefined) : [...new Set(images[image].definitions)];
  return all.filter((symbol) => !isBuiltIn(module, symbol));
}

/** A group for each of the user's symbols, if those are few enough to read. */
function detailsOf(split: Split, definitions: readonly SymbolId[]): Group[] | undefined {
  const groups = foldDetails(split, definitions, SMALL.most);
  if (!groups || groups.length <= SMALL.few) return groups;
  const isStart = groups.map(({ leads }) => isKernel(split.module.symbols[leads[0]]));
  if (isStart.filter(Boolean).length > SMALL.kernels) return undefined;
  return Math.max(...columnsOf(isStart, edgesBetween(split, groups, []))) < SMALL.columns ? groups : undefined;
}

/** Entry points go in the order of the images, but by source first, so that they also lie well in other modes. */
function entriesFirst(split: Split, groups: readonly Group[]): Group[] {
  const groupOf = new Map(groups.flatMap((group) => symbolsOf(group).map((symbol) => [symbol, group] as const)));
  const entryPoints = [...entryPointsOf(split)].filter((symbol) => groupOf.has(symbol));
  const bySource = gather(entryPoints, (symbol: SymbolId) => sourceOf(split, symbol)).flat();
  return [...new Set([...bySource.map((symbol) => groupOf.get(symbol)!), ...groups])];
}
