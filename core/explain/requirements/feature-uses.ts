// Where a module's code needs a feature, by the innermost line of the user's own.

import { normalPath } from "../../files/paths.ts";
import { cachedByKey, remembered } from "../../module/cached.ts";
import { gather } from "../../module/group-by.ts";
import type { FeatureUse, Index, Module, SymbolId } from "../../module/module.ts";
import { isKernel, symbolsWhere } from "../../module/symbols.ts";
import { targetsOf } from "../../module/uses.ts";
import { namesOf } from "../../names/names.ts";
import { ownFrameOf, wholePath } from "../../names/toolchain.ts";
import { VALUE_TYPES } from "../../split/sycl/aspects.ts";
import { requirementsOfSymbol } from "../../split/sycl/requirements.ts";
import { routesTo, usersOfSymbol } from "../reach.ts";
import { recordsAspects, requirementLabelled } from "./requirements.ts";
import { callsIn, typeSiteIn, type Site, sitesIn, UNPLACED } from "./sites.ts";

const usesIn = cachedByKey(readUses);

/** Reads only the functions that lead to a mark of the feature. A what-if has the uses of its original. */
export function featureUsesOf(view: Module, feature: string): readonly FeatureUse[] {
  const module = view.original ?? view;
  return module.featureUses ? (module.featureUses.get(feature) ?? []) : usesIn(module, feature);
}

/** The features that some function may need. Without the compiler's marks, only the types of values tell. */
export function possibleFeatures(module: Module): string[] {
  const marked = module.symbols.flatMap((_, symbol) => requirementsOfSymbol(module, symbol).map(({ label }) => label));
  return [...new Set([...marked, ...(recordsAspects(module) ? [] : VALUE_TYPES.keys())])];
}

/** Adds to the saved index of a module what `causesOf` would otherwise read from its code. */
export function withFeatureUses(index: Index, module: Module): Index {
  const features = possibleFeatures(module);
  return { ...index, featureUses: new Map(features.map((feature) => [feature, featureUsesOf(module, feature)])) };
}

/** Equal for one line, however the sources spell the path to it. Undefined without a line of the user's. */
function lineKey({ chain }: Site): string | undefined {
  const own = ownFrameOf(chain);
  return own?.line ? `${normalPath(wholePath(own))}:${own.line}` : undefined;
}

function readUses(module: Module, feature: string): FeatureUse[] {
  const held = [...sitesByFunction(module, feature)].flatMap(([holder, sites]) => {
    const lines = gather(sites, lineKey).filter(([site]) => lineKey(site) !== undefined);
    return (lines.length > 0 ? lines : [sites]).map((alike) => ({ holder, site: merged(alike) }));
  });
  const keyOf = ({ holder, site }: (typeof held)[number]): string =>
    lineKey(site) ?? `${namesOf(module).family(holder).key} ${site.kind} ${site.type}`;
  return gather(held, keyOf).map((alike) => {
    const shown = alike.find(({ site }) => site.kind === "instruction") ?? alike[0];
    return { ...shown.site, holders: [...new Set([shown, ...alike].map(({ holder }) => holder))] };
  });
}

/** One line is only a promotion if each of its instructions is. At a call, the caller knows best where a double is from. */
function merged(sites: readonly Site[]): Site {
  const byPlace = gather(sites, ({ place }) => place).map((same) => ({ ...same[0], chain: same.at(-1)!.chain }));
  return byPlace.find(({ kind }) => kind === "instruction") ?? byPlace[0];
}

function sitesByFunction(module: Module, feature: string): Map<SymbolId, Site[]> {
  const requirementOf = (symbol: SymbolId) => requirementLabelled(module, symbol, feature);
  const marked = symbolsWhere(module, (_, symbol) => requirementOf(symbol) !== undefined);
  if (marked.length > 0 && requirementOf(marked[0])!.kind !== "aspect")
    return new Map(marked.map((symbol) => [symbol, [{ ...UNPLACED, kind: "attribute" }]]));

  const leading = routesTo(module, marked);
  const sites = new Map<SymbolId, Site[]>();
  for (const symbol of recordsAspects(module) ? marked : module.symbols.keys()) {
    const own = sitesIn(module, symbol, feature);
    // Callers inherit marks, so a mark says something new only where nothing that the function uses leads to one.
    const isInherited = targetsOf(module.uses, symbol).some((used) => used !== symbol && leading.has(used));
    if (own.length > 0) sites.set(symbol, own);
    else if (requirementOf(symbol) && !isInherited) {
      // SPIR-V has no marks but those that are read from its instructions.
      sites.set(symbol, [module.symbols[symbol].isDefined ? typeSiteIn(module, symbol, feature) : UNPLACED]);
    }
  }
  return atOwnCode(module, sites);
}

/** Moves the sites of the toolchain's functions, which nobody can edit, to the calls of them. */
function atOwnCode(module: Module, sites: Map<SymbolId, Site[]>): Map<SymbolId, Site[]> {
  const { symbols } = module;
  const isOwn = (symbol: SymbolId, { chain }: Site): boolean =>
    chain.length > 0
      ? ownFrameOf(chain) !== undefined
      : symbols[symbol].isDefined && !namesOf(module).isLibrary(symbol);
  const leading = routesTo(module, sites.keys());
  const callsBy = remembered((user: SymbolId) => callsIn(module, user, leading));
  const moved: SymbolId[] = [];
  // A Map also iterates over the keys that are added on the way.
  for (const [symbol, own] of sites) {
    const users = new Set(usersOfSymbol(module, symbol).filter((user) => user !== symbol));
    if (isKernel(symbols[symbol]) || users.size === 0 || own.some((site) => isOwn(symbol, site))) continue;
    moved.push(symbol);
    const inner = merged(own);
    for (const user of users) {
      if (!sites.has(user)) sites.set(user, []);
      for (const { place, chain } of callsBy(user).get(symbol) ?? [UNPLACED])
        sites.get(user)!.push({ ...inner, place, chain: [...inner.chain, ...chain] });
    }
  }
  for (const symbol of moved) if (!sites.get(symbol)!.some((site) => isOwn(symbol, site))) sites.delete(symbol);
  return sites;
}
