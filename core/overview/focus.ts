import { copiesOf } from "../explain/copies.ts";
import type { SymbolId } from "../module/module.ts";
import { sumOf } from "../module/sum.ts";
import { usersOf } from "../module/uses.ts";
import { namesOf } from "../names/names.ts";
import type { Split } from "../split/split.ts";
import { reduced } from "./arcs.ts";
import { entryGroups } from "./families.ts";
import { principalFirst } from "./folding.ts";
import { gather } from "./gather.ts";
import { isBridge, linksBetween } from "./links.ts";
import { entryPointsOf, isBuiltIn, neighboursOf, networkOf, reachedFrom } from "./network.ts";
import { alone, type Group, type Outline, symbolsOf } from "./picture.ts";

/** The cards of one column. */
const PAGE = 8;
/** So few symbols need no pages, and no merging. */
const FEW = 12;

/** A symbol between a page of its users and a page of what it uses, after the entry points that reach it. */
export function symbolOutline(split: Split, symbol: SymbolId, page: number, showsBuiltIns = false): Outline {
  const { module } = split;
  const network = networkOf(split);
  const entryPoints = entryPointsOf(split);
  const everyUse = neighboursOf(module, network, [symbol]);
  const ownUses = everyUse.filter((used) => !isBuiltIn(module, used));
  const taken = new Set([symbol, ...everyUse]);
  const directUsers = neighboursOf(module, usersOf(network), [symbol]);
  const users = merged(
    split,
    directUsers.filter((user) => !taken.has(user) && !entryPoints.has(user)),
    PAGE,
  );
  const uses = merged(split, showsBuiltIns ? everyUse : ownUses, PAGE);

  const pageCount = Math.max(pagesOf(users), pagesOf(uses));
  const entries = entriesReaching(split, [symbol], taken, PAGE);
  const tiers = [entries, pageOf(users, page), [alone(symbol)], pageOf(uses, page)];
  const groups = tiers.flat();
  const tierOf = tiers.flatMap((tier, index) => tier.map(() => index));
  const centre = tierOf.indexOf(2);
  const links = linksBetween(split, groups).filter((link) => {
    const touchesCentre = link.from === centre || link.to === centre;
    return tierOf[link.from] === 0 ? tierOf[link.to] === 1 || touchesCentre : touchesCentre && !isBridge(link);
  });
  return {
    groups,
    links: reduced(groups.length, links, isBridge),
    pageCount,
    builtInCount: everyUse.length - ownUses.length,
  };
}

/** A page of a fold's symbols, with the entry points that reach them or, if they are entry points, what they use. */
export function foldOutline(split: Split, group: Group, page: number): Outline {
  const { module } = split;
  const isFew = symbolsOf(group).length <= FEW;
  const all = isFew
    ? symbolsOf(group).map(alone)
    : [group.leads, group.folded].flatMap((symbols) => merged(split, symbols, 1));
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
  const links = reduced(groups.length, linksBetween(split, groups), isBridge);
  return { groups, links, pageCount: isFew ? 1 : pagesOf(all) };
}

export function symbolsOutline(split: Split, symbols: readonly SymbolId[], page: number): Outline {
  const all = [...new Set(symbols)].map(alone);
  const groups = pageOf(all, page, 2 * FEW);
  return {
    groups,
    links: reduced(groups.length, linksBetween(split, groups), isBridge),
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
  const { extraBytes } = copiesOf(split);
  const byKey = (keyOf: (symbol: SymbolId) => unknown): SymbolId[][] | undefined => {
    const sets = symbols.length > room ? gather(symbols, keyOf) : [];
    return sets.length > 1 ? sets : undefined;
  };
  const sets = byKey((s) => names.family(s)) ?? byKey((s) => names.principal(s)) ?? symbols.map((symbol) => [symbol]);
  return sets
    .map((set) => ({
      set,
      extra: sumOf(set, (symbol) => extraBytes[symbol]),
      size: sumOf(set, (symbol) => module.symbols[symbol].size),
    }))
    .sort((a, b) => b.extra - a.extra || b.size - a.size)
    .map(({ set }) => ({ leads: principalFirst(module, set), folded: [] }));
}

function pagesOf(groups: readonly Group[], size = PAGE): number {
  return Math.max(1, Math.ceil(groups.length / size));
}

/** Past the last page, the last. */
function pageOf(groups: readonly Group[], page: number, size = PAGE): Group[] {
  const start = Math.min(page, pagesOf(groups, size) - 1) * size;
  return groups.slice(start, start + size);
}
