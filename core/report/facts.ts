// All that the views read from a module's code, which a report holds instead of it.

import { definedAt, stretchesIn } from "../explain/duplicates/inlined.ts";
import { withFeatureUses } from "../explain/requirements/feature-uses.ts";
import { typedUsesIn } from "../explain/requirements/requirements.ts";
import { sourcesOfUses } from "../explain/words/instructions.ts";
import { isIr } from "../module/code.ts";
import type { SymbolFact } from "../module/facts.ts";
import { fingerprintOf } from "../module/fingerprint/fingerprint.ts";
import type { Index, Module } from "../module/module.ts";
import { type Declaration, savedDeclarations } from "../names/declaration.ts";
import { namesOf } from "../names/names.ts";
import { mergedCosts } from "../size/count/merged.ts";
import { type Costs, ownCostsOf } from "../size/count/symbols.ts";
import { type Measurement, measurementOf } from "../size/measure.ts";
import { operationsOf } from "../size/shipped.ts";
import { bareElements, castsSimdHelper, hasPrefixData, mentionCount } from "../split/hazards.ts";
import { implicitLocalParameter } from "../split/sycl/properties/sets.ts";
import { demand } from "./columns.ts";

/** What a module is there for. A lone module has several roles; a union is only shown, and its members are not. */
export type ModuleRole = "shown" | "split" | "sized" | "matched with a program";

/** Stored reports hold the facts under these names, so none may be renamed. */
const BY_SYMBOL = {
  shown: { definedAt, sourcesOfUses, typedUses: typedUsesIn },
  split: { hasPrefixData, mentionCount, bareElements, castsSimdHelper, implicitLocalParameter },
  sized: { stretches: stretchesIn },
  "matched with a program": { outline: operationsOf },
} satisfies Record<ModuleRole, object>;

type SymbolFacts = (typeof BY_SYMBOL)["shown"] &
  (typeof BY_SYMBOL)["split"] &
  (typeof BY_SYMBOL)["sized"] &
  (typeof BY_SYMBOL)["matched with a program"];

export type SavedFacts = Pick<Index, "fingerprints" | "featureUses"> & {
  readonly declarations?: readonly (Declaration | undefined)[];
  readonly costs?: Costs;
  readonly measurement?: Measurement;
} & { readonly [Name in keyof SymbolFacts]?: readonly ReturnType<SymbolFacts[Name]>[] };

const factsFor = (roles: readonly ModuleRole[]): [string, SymbolFact<unknown>][] =>
  roles.flatMap((role) => Object.entries<SymbolFact<unknown>>(BY_SYMBOL[role]));

export function factsOf(module: Module, roles: readonly ModuleRole[]): SavedFacts {
  const each = <Value>(read: (module: Module, symbol: number) => Value): Value[] =>
    module.symbols.map((_, symbol) => read(module, symbol));
  const [isShown, isSized] = [roles.includes("shown"), roles.includes("sized")];
  const names = isShown ? namesOf(module) : undefined;
  return {
    ...Object.fromEntries(factsFor(roles).map(([name, read]) => [name, each(read)])),
    fingerprints: each(fingerprintOf),
    featureUses: isShown ? withFeatureUses(module, module).featureUses : undefined,
    declarations: names && each((_, symbol) => names.declaration(names.family(symbol))),
    costs: isSized && isIr(module) ? mergedCosts(ownCostsOf(module)) : undefined,
    measurement: isSized && module.extension === "spv" ? measurementOf(module) : undefined,
  };
}

/** Gives a module that was just made the facts that were saved with it. */
export function restoreFacts(module: Module, facts: SavedFacts): void {
  const { fingerprints, featureUses, declarations, costs, measurement } = facts;
  const fitting = <Value>(values: readonly Value[]): readonly Value[] => {
    demand(values.length === module.symbols.length);
    return values;
  };
  Object.assign(module, { fingerprints: fingerprints && fitting(fingerprints), featureUses });
  if (declarations) savedDeclarations.restore(module, fitting(declarations));
  if (costs) ownCostsOf.restore(module, { ...costs, symbols: fitting(costs.symbols) });
  if (measurement) measurementOf.restore(module, measurement);
  for (const [name, fact] of factsFor(Object.keys(BY_SYMBOL) as ModuleRole[])) {
    const values = facts[name as keyof SymbolFacts];
    if (values) fact.restore(module, fitting<unknown>(values));
  }
}
