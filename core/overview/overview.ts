import { copiesOf } from "../explain/copies.ts";
import { gather } from "../module/group-by.ts";
import { NONE, type SymbolId } from "../module/module.ts";
import { sumOf } from "../module/sum.ts";
import { withoutNumber } from "../module/symbols.ts";
import { namesOf } from "../names/names.ts";
import type { Split } from "../split/split.ts";
import { type Arc, arcsFrom, columnsOf, reduced } from "./arcs.ts";
import { retainedWeights } from "./dominators.ts";
import { entryGroups } from "./families.ts";
import { dominatorsAmong } from "./folding.ts";
import { edgesBetween, entryPointsOf } from "./network.ts";
import { type Coverage, type Group, type Sketch, symbolsOf } from "./picture.ts";

/** What stays legible without zooming. */
const LIMITS = { entryCards: 8, columns: 3, edges: 30, leastFunctions: 4, leastShare: 0.001, candidates: 40 };
/** Cards that cost next to nothing fill the picture up to this many functions. */
const FILL: Readonly<Record<Coverage["measure"], number>> = { "extra bytes": 5, code: 10 };

/** Template families as a tree of dominators. The first nodes are the cards of the entry points. */
interface Tree {
  readonly sets: readonly (readonly SymbolId[])[];
  readonly entryCount: number;
  readonly parents: Int32Array;
  readonly order: Uint32Array;
  /** A node that is never folded into its parent: it has none, or it is where copying starts. */
  readonly isTop: readonly boolean[];
}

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
  const groups = groupsAt(
    tree,
    chosen.map((index) => nodes[index]),
  ).map(({ leads, folded }, card) => ({ leads: card < tree.entryCount ? leads : leads.toSorted(byCost), folded }));
  const shown = new Set(groups.flatMap(symbolsOf));
  const leftOut = symbols.filter((symbol) => costOf(symbol) > 0 && !shown.has(symbol));
  return {
    groups,
    edges: reduced(groups.length, edgesBetween(split, groups, symbols)),
    coverage: { measure, share: 1 - sumOf(leftOut, costOf) / (total || 1), leftOut },
  };
}

/**
 * The functions and data outside `entries` that cost most, each with what only it brings in: up to `limit`, first
 * for their extra bytes and then for their size. Each must weigh more than `least` by that measure.
 */
export function costliestFunctions(
  split: Split,
  symbols: readonly SymbolId[],
  entries: Tree["sets"],
  weights: Record<"size" | "extra", (symbol: SymbolId) => number>,
  least: Record<"size" | "extra", number>,
  limit: number,
): Group[] {
  const tree = treeOf(split, symbols, entries, (symbol) => weights.extra(symbol) > 0);
  const isOutermost = (node: number): boolean => tree.isTop[node] || tree.parents[node] < tree.entryCount;
  // A kernel's own variables, such as its work-group arrays, say nothing.
  const isOwnData = (node: number): boolean =>
    !tree.isTop[node] && split.module.symbols[tree.sets[node][0]].kind === "variable";
  const nodes = (["extra", "size"] as const)
    .flatMap((measure) => heaviestNodes(tree, weights[measure]).filter(({ weight }) => weight > least[measure]))
    .map(({ node }) => node)
    .filter((node) => isOutermost(node) && !isOwnData(node));
  return groupsAt(tree, [...new Set(nodes)].slice(0, limit));
}

function treeOf(
  split: Split,
  symbols: readonly SymbolId[],
  entries: Tree["sets"],
  isCopied: (symbol: SymbolId) => boolean,
): Tree {
  const names = namesOf(split.module);
  const starts = new Set(entries.flat());
  const others = symbols.filter((symbol) => !starts.has(symbol));
  // A static definition with a plain name is a family of its own in each source, under the linker's numbers.
  const keyOf = (symbol: SymbolId): unknown =>
    (names.family(symbol).members.length === 1 && withoutNumber(split.module.symbols[symbol].name)) ||
    names.family(symbol);
  const sets = [...entries, ...gather(others, keyOf)];
  const { parents, order } = dominatorsAmong(split, sets);
  const isTop = sets.map(() => false);
  const isInCopy = sets.map(() => false);
  for (const node of order) {
    const [parent, hasCopy] = [parents[node], sets[node].some(isCopied)];
    isTop[node] = parent === NONE || (hasCopy && !isInCopy[parent]);
    isInCopy[node] = hasCopy || (!isTop[node] && isInCopy[parent]);
  }
  return { sets, entryCount: entries.length, parents, order, isTop };
}

/** The nodes past the entry points that weigh anything with all that folds into them, heaviest first. */
function heaviestNodes(tree: Tree, weightOf: (symbol: SymbolId) => number): { node: number; weight: number }[] {
  const parents = tree.parents.map((parent, node) => (tree.isTop[node] ? NONE : parent));
  const weights = retainedWeights(
    { parents, order: tree.order },
    tree.sets.map((set) => sumOf(set, weightOf)),
  );
  return [...tree.order]
    .filter((node) => node >= tree.entryCount && weights[node] > 0)
    .sort((a, b) => weights[b] - weights[a])
    .map((node) => ({ node, weight: weights[node] }));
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

/** A group for each chosen node, with the nodes below it that are neither chosen nor tops. */
function groupsAt({ sets, parents, order, isTop }: Tree, chosen: readonly number[]): Group[] {
  const groups = new Map(chosen.map((node) => [node, { leads: sets[node], folded: [] as SymbolId[] }]));
  const owners = new Map(groups);
  for (const node of order) {
    const owner = groups.has(node) || isTop[node] ? undefined : owners.get(parents[node]);
    if (!owner) continue;
    owners.set(node, owner);
    for (const symbol of sets[node]) owner.folded.push(symbol);
  }
  return [...groups.values()];
}
