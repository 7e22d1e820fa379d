import { writtenFirst } from "../explain/reach.ts";
import { gather } from "../module/group-by.ts";
import { type Module, NONE, type SymbolId } from "../module/module.ts";
import { sumOf } from "../module/sum.ts";
import { isDiscardable, isLocal, withoutNumber } from "../module/symbols.ts";
import { UseGraphBuilder, UseKind } from "../module/uses.ts";
import { namesOf } from "../names/names.ts";
import type { Split } from "../split/split.ts";
import { type Dominators, dominatorsOf, retainedWeights } from "./dominators.ts";
import { entryPointsOf, networkOf, reachedFrom } from "./network.ts";
import type { Group } from "./picture.ts";

/**
 * The dominators among sets of symbols, by index, as if each set were one symbol and there were no others. A set is a
 * root if it holds what an image gets without a use, or if no root reaches it.
 */
function dominatorsAmong(split: Split, sets: readonly (readonly SymbolId[])[]): Dominators {
  const { symbols } = split.module;
  const network = networkOf(split);
  const junctions = Array.from({ length: network.offsets.length - 1 - symbols.length }, (_, n) => [symbols.length + n]);
  const nodes = [...sets, ...junctions];
  const nodeOf = new Int32Array(network.offsets.length - 1).fill(NONE);
  nodes.forEach((set, node) => set.forEach((symbol) => (nodeOf[symbol] = node)));

  const builder = new UseGraphBuilder(nodes.length);
  const isUsed = new Uint8Array(nodes.length);
  nodes.forEach((set, node) => {
    for (const symbol of set) {
      for (let use = network.offsets[symbol]; use < network.offsets[symbol + 1]; use++) {
        const target = nodeOf[network.targets[use]];
        if (target === NONE || target === node) continue;
        builder.add(node, target, UseKind.Call, NONE);
        isUsed[target] = 1;
      }
    }
  });
  const graph = builder.build();

  const entryPoints = entryPointsOf(split);
  const needsNoUse = (symbol: SymbolId): boolean =>
    entryPoints.has(symbol) || (symbols[symbol].kind === "variable" && !isDiscardable(symbols[symbol].linkage));
  const roots = [...sets.keys()].filter((node) => !isUsed[node] || sets[node].some(needsNoUse));
  const reached = new Set(reachedFrom(graph, roots));
  const { parents, order } = dominatorsOf(graph, roots.concat([...sets.keys()].filter((node) => !reached.has(node))));
  for (const node of order) if (parents[node] >= sets.length) parents[node] = parents[parents[node]];
  return { parents, order: order.filter((node) => node < sets.length) };
}

/** Template families as a tree of dominators. The first nodes are the cards of the entry points. */
interface Tree extends Dominators {
  readonly sets: readonly (readonly SymbolId[])[];
  readonly entryCount: number;
  /** A node that is never folded into its parent: it has none, or it is where copying starts. */
  readonly isTop: readonly boolean[];
}

export function treeOf(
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
export function heaviestNodes(tree: Tree, weightOf: (symbol: SymbolId) => number): { node: number; weight: number }[] {
  const parents = tree.parents.map((parent, node) => (tree.isTop[node] ? NONE : parent));
  const own = tree.sets.map((set) => sumOf(set, weightOf));
  const weights = retainedWeights({ parents, order: tree.order }, own);
  return [...tree.order]
    .filter((node) => node >= tree.entryCount && weights[node] > 0)
    .sort((a, b) => weights[b] - weights[a])
    .map((node) => ({ node, weight: weights[node] }));
}

/** A group for each chosen node, with the nodes below it that are neither chosen nor tops. */
export function groupsAt({ sets, parents, order, isTop }: Tree, chosen: readonly number[]): Group[] {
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

/**
 * The folds that hide nothing of the user's own: a kernel's twins, strings, and the insides of libraries. Undefined if
 * more than `limit` groups remain.
 */
export function foldDetails(split: Split, symbols: readonly SymbolId[], limit: number): Group[] | undefined {
  const { module } = split;
  const names = namesOf(module);
  const entryPoints = entryPointsOf(split);
  const sets = gather(symbols, (symbol) => names.principal(symbol));
  const mayFold = ([symbol]: SymbolId[]): boolean => isString(module, symbol) || names.isLibrary(symbol);
  if (sets.length - sets.filter(mayFold).length > limit) return undefined;
  const { parents, order } = dominatorsAmong(split, sets);
  const groups: { leads: SymbolId[]; folded: SymbolId[] }[] = [];
  for (const node of order) {
    const [symbol] = sets[node];
    const parent = parents[node] === NONE ? undefined : groups[parents[node]];
    const isInLibrary = (user: SymbolId): boolean =>
      !entryPoints.has(user) && names.isLibrary(user) && names.isLibrary(symbol);
    if (parent && (isString(module, symbol) || isInLibrary(parent.leads[0]))) {
      parent.folded.push(symbol);
      groups[node] = parent;
    } else groups[node] = { leads: writtenFirst(module, sets[node]), folded: [] };
  }
  const kept = groups.filter((group, node) => group.leads.includes(sets[node][0]));
  return kept.length <= limit ? kept : undefined;
}

/** A string literal, or another constant that the compiler made and named. */
function isString({ symbols }: Module, symbol: SymbolId): boolean {
  const { kind, isConstant, linkage, name } = symbols[symbol];
  return kind === "variable" && isConstant && isLocal(linkage) && /^(\.|__|$)/.test(name);
}
