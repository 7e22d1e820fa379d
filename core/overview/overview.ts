import { copiesOf } from "../explain/copies.ts";
import { gather } from "../module/group-by.ts";
import type { SymbolId } from "../module/module.ts";
import { sumOf } from "../module/sum.ts";
import type { Split } from "../split/split.ts";
import { type Arc, arcsFrom, columnsOf, reduced } from "./arcs.ts";
import { entryGroups } from "./families.ts";
import { groupsAt, heaviestNodes, treeOf } from "./folding.ts";
import { edgesBetween, entryPointsOf } from "./network.ts";
import { type Coverage, type Sketch, symbolsOf } from "./picture.ts";

/** What stays legible without zooming. */
const LIMITS = { entryCards: 8, columns: 3, edges: 30, leastFunctions: 4, leastShare: 0.001, candidates: 40 };
/** Cards that cost next to nothing fill the picture up to this many functions. */
const FILL: Readonly<Record<Coverage["measure"], number>> = { "extra bytes": 5, code: 10 };

/** A legible picture of too many definitions: their entry points by family, and the functions that cost most. */
export function overviewOf(split: Split, symbols: readonly SymbolId[], weighsCopies: boolean, rows = 8): Sketch {
  const { bytes, extraBytes } = copiesOf(split);
  const sizeOf = (symbol: SymbolId): number => bytes[symbol];
  const measure = weighsCopies && symbols.some((symbol) => extraBytes[symbol] > 0) ? "extra bytes" : "code";
  const costOf = measure === "code" ? sizeOf : (symbol: SymbolId): number => extraBytes[symbol];
  const isCopied = (symbol: SymbolId): boolean => measure === "extra bytes" && extraBytes[symbol] > 0;
  // An exported function that others call is of interest as a copy.
  const starts = symbols.filter((symbol) => entryPointsOf(split).has(symbol) && !isCopied(symbol));
  const entries = entryGroups(split, starts, LIMITS.entryCards).map(({ leads }) => leads);
  const tree = treeOf(split, symbols, entries, isCopied);

  const total = sumOf(symbols, costOf);
  const costly = heaviestNodes(tree, costOf)
    .filter(({ node }) => tree.isTop[node])
    .slice(0, LIMITS.candidates);
  const costlyCount = costly.filter(({ weight }) => weight > total * LIMITS.leastShare).length;
  const candidates = new Set(
    [...costly, ...heaviestNodes(tree, sizeOf).slice(0, LIMITS.candidates)].map(({ node }) => node),
  );
  const nodes = [...Array(tree.entryCount).keys(), ...candidates];
  const leadsOnly = nodes.map((node) => ({ leads: tree.sets[node], folded: [] }));
  const outgoing = arcsFrom(nodes.length, edgesBetween(split, leadsOnly, symbols));

  let chosen = [...Array(tree.entryCount).keys()];
  for (let next = tree.entryCount; next < nodes.length; next++) {
    if (next >= tree.entryCount + costlyCount && chosen.length >= tree.entryCount + FILL[measure]) break;
    if (isLegible([...chosen, next], tree.entryCount, outgoing, rows)) chosen = [...chosen, next];
  }

  const byCost = (a: SymbolId, b: SymbolId): number => costOf(b) - costOf(a);
  const drawn = chosen.map((index) => nodes[index]);
  const groups = groupsAt(tree, drawn).map((group, card) =>
    card < tree.entryCount ? group : { ...group, leads: group.leads.toSorted(byCost) },
  );
  const shown = new Set(groups.flatMap(symbolsOf));
  const leftOut = symbols.filter((symbol) => costOf(symbol) > 0 && !shown.has(symbol));
  return {
    groups,
    edges: reduced(groups.length, edgesBetween(split, groups, symbols)),
    coverage: { measure, share: 1 - sumOf(leftOut, costOf) / (total || 1), leftOut },
  };
}

/** Whether these candidates fit the limits, with the other candidates bridged. */
function isLegible(chosen: readonly number[], entryCount: number, outgoing: readonly Arc[][], rows: number): boolean {
  const arcs = chosen.flatMap((start, from) => {
    const reached = new Set([start]);
    for (const node of reached)
      if (node === start || !chosen.includes(node)) for (const { to } of outgoing[node]) reached.add(to);
    return chosen.flatMap((node, to) => (to !== from && reached.has(node) ? { from, to } : []));
  });
  const isEntryPoint = chosen.map((node) => node < entryCount);
  const columns = columnsOf(isEntryPoint, arcs).slice(entryCount);
  return (
    Math.max(...columns) < LIMITS.columns &&
    gather(columns, (each) => each).every(({ length }) => length <= rows) &&
    (columns.length <= LIMITS.leastFunctions || reduced(chosen.length, arcs).length <= LIMITS.edges)
  );
}
