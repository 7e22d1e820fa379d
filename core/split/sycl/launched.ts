// The split that no mode of the real tool makes: the kernels that a program launches get images of their own, so that
// the runtime compiles nothing else.

import { DisjointSets } from "../../module/disjoint-sets.ts";
import { gather, groupBy } from "../../module/group-by.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import { pointerCallsOf } from "../../module/pointer-calls.ts";
import { symbolsNamed, symbolsWhere } from "../../module/symbols.ts";
import { targetsOf, usersOf } from "../../module/uses.ts";
import { isImportable } from "../builtins.ts";
import { field } from "../categories.ts";
import type { Settings } from "../settings.ts";
import type { Category, KeyField } from "../split.ts";
import { isImageState, isVirtual } from "./attributes.ts";
import { sourceKey } from "./keys.ts";
import type { Prepared } from "./prepare.ts";

/** Entry points of one category that must stay in one image, and the symbols through which they reach state. */
interface Cluster {
  readonly entryPoints: SymbolId[];
  readonly ties: SymbolId[];
}

const REASON =
  "They are launched, or share state with a kernel that is, and they need the same of a device. Their source files do not matter.";

/**
 * The categories less the launched kernels, and then new ones for those, parted by requirements. The program computes
 * the same: two kernels use one copy of a variable afterwards exactly if they did before.
 */
export function launchedApart(
  module: Module,
  { attachments, esimd }: Prepared,
  categories: readonly Category[],
  settings: Settings,
): readonly Category[] {
  const launched = launchedEntryPoints(module, settings);
  if (launched.size === 0) return categories;
  const clustersOf = clustering(module, settings.switches.includes("imageDependencies"));
  const isLaunched = (symbol: SymbolId): boolean => launched.has(symbol);
  // In the mode None, virtual functions lie beside their callers, and parting those would need a link at run time.
  const holdsVirtuals = (entryPoints: readonly SymbolId[]): boolean =>
    entryPoints.some((symbol) => isVirtual(module.symbols[symbol]));
  const moving = categories
    .filter(({ entryPoints }) => entryPoints.some(isLaunched) && !holdsVirtuals(entryPoints))
    .flatMap(({ entryPoints }) => clustersOf(entryPoints).filter((cluster) => cluster.entryPoints.some(isLaunched)));

  const keyOf = (symbol: SymbolId): KeyField[] =>
    sourceKey({ symbols: module.symbols, attachments }, symbol).filter(({ id }) => id !== "source");
  // Only the mode None leaves kernels of different requirements in one cluster.
  const requirementsOf = ({ entryPoints }: Cluster): string =>
    [...new Set(entryPoints.map((symbol) => JSON.stringify([keyOf(symbol), esimd.has(symbol)])))].sort().join();
  const added = gather(moving, requirementsOf).flatMap((alike) =>
    withoutCommonTies(alike).map((entryPoints, index): Category => {
      const title = field("launched", index === 0 ? "Launched kernels" : `Launched kernels ${index + 1}`);
      return { key: [title, ...keyOf(entryPoints[0])], entryPoints: entryPoints.sort((a, b) => a - b), reason: REASON };
    }),
  );
  const moved = new Set(added.flatMap(({ entryPoints }) => entryPoints));
  const rest = categories.map((category) => ({
    ...category,
    entryPoints: category.entryPoints.filter((symbol) => !moved.has(symbol)),
  }));
  return [...rest.filter(({ entryPoints }) => entryPoints.length > 0), ...added];
}

/** Where images import from each other, a launch also loads the functions that its kernel calls. */
function launchedEntryPoints(module: Module, { launched = [], switches }: Settings): Set<SymbolId> {
  const symbols = new Set(symbolsNamed(module, launched));
  if (switches.includes("imageDependencies"))
    for (const symbol of symbols) for (const used of targetsOf(module.uses, symbol)) symbols.add(used);
  return symbols;
}

/** Clusters of different categories had a copy each of what they both reach, and must not come to share one. */
function withoutCommonTies(clusters: readonly Cluster[]): SymbolId[][] {
  const images: SymbolId[][] = [];
  const firstWithout = new Map<SymbolId, number>();
  for (const { entryPoints, ties } of clusters) {
    const image = ties.reduce((first, tie) => Math.max(first, firstWithout.get(tie) ?? 0), 0);
    for (const tie of ties) firstWithout.set(tie, image + 1);
    images[image] ??= [];
    for (const symbol of entryPoints) images[image].push(symbol);
  }
  return images;
}

/**
 * Entry points are tied if they reach one variable that each image has a copy of. They are also tied by a function
 * that one of them may call through a pointer which the other made, since a pointer is good only in its own image.
 * Virtual functions tie nothing, because the runtime links all images that use them. Where images may import, an exported
 * function ties its callers in its own category: parting them would need a link at run time, which can fail.
 */
function clustering(module: Module, allowsImports: boolean): (entryPoints: readonly SymbolId[]) => Cluster[] {
  const { symbols, uses } = module;
  const callees = new Map<SymbolId, SymbolId[]>();
  const stateful = new Set(symbolsWhere(module, (symbol) => symbol.isDefined && isImageState(symbol)));
  for (const calls of pointerCallsOf(module).values()) {
    const plain = calls.callees.filter((callee) => !isVirtual(symbols[callee]));
    if (plain.length === 0) continue;
    for (const caller of calls.callers) callees.set(caller, callees.get(caller)?.concat(plain) ?? plain);
    for (const symbol of [...plain, ...calls.callers]) stateful.add(symbol);
  }
  const addUsers = (set: Set<SymbolId>): void => {
    for (const symbol of set) for (const user of targetsOf(usersOf(uses), symbol)) set.add(user);
  };
  addUsers(stateful);

  return (entryPoints) => {
    const importing = new Set(allowsImports ? entryPoints.filter((symbol) => isImportable(symbols[symbol], true)) : []);
    addUsers(importing);
    const isTying = (symbol: SymbolId): boolean => stateful.has(symbol) || importing.has(symbol);
    // A walk that meets an earlier walk's symbol joins that walk's cluster, and need not go on from there.
    const met = new Set<SymbolId>();
    const clusters = new DisjointSets<SymbolId>();
    for (const entryPoint of entryPoints) {
      if (met.has(entryPoint)) continue;
      met.add(entryPoint);
      const queue = isTying(entryPoint) ? [entryPoint] : [];
      for (const user of queue) {
        for (const used of [...targetsOf(uses, user), ...(callees.get(user) ?? [])]) {
          if (!isTying(used)) continue;
          if (!met.has(used)) queue.push(used);
          met.add(used);
          clusters.join(used, entryPoint);
        }
      }
    }
    const ties = groupBy(met, clusters.leaderOf);
    return Array.from(groupBy(entryPoints, clusters.leaderOf), ([leader, members]) => ({
      entryPoints: members,
      ties: ties.get(leader)!.filter((symbol) => stateful.has(symbol)),
    }));
  };
}
