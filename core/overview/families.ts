import { writtenFirst } from "../explain/reach.ts";
import { UNKNOWN_SOURCE, weightOf } from "../explain/sizes/breakdown.ts";
import { cached, cachedByKey } from "../module/cached.ts";
import { gather, groupBy } from "../module/group-by.ts";
import type { SymbolId } from "../module/module.ts";
import { ranked } from "../module/ranked.ts";
import { sumOf } from "../module/sum.ts";
import { sourcePathOf } from "../module/symbols.ts";
import { labelText } from "../names/labels.ts";
import { namesOf } from "../names/names.ts";
import { sizesOf } from "../size/sizes.ts";
import type { Split } from "../split/split.ts";
import { entryPointsOf } from "./network.ts";
import type { Group, Swatch } from "./picture.ts";

export type Grouping = "family" | "source";

/** Entry points that share a colour. */
export interface ColourGroup {
  readonly swatch: Swatch;
  /** Of its families or sources. Only the others have several. */
  readonly names: readonly string[];
  readonly entryPoints: readonly SymbolId[];
  /** As shipped, with their shares of what they reach. */
  readonly bytes: number;
}

const LETTERS = "ABCDEFG";
/** Of all that ships. Anything smaller is grey. */
const LEAST_SHARE = 0.01;
export const OTHERS: Swatch = { text: "…", name: "Others" };

/** The families or sources of entry points that ship the most, as A to G from the largest down, and one for any others. */
export const colourGroups: (split: Split, grouping: Grouping) => ColourGroup[] = cachedByKey((split, grouping) => {
  const ordered = [...entryPointsOf(split)].sort((a, b) => a - b);
  const sets = groupBy(ordered, (symbol) => groupName(split, grouping, symbol));
  const groupOf = (names: string[], swatch: Swatch): ColourGroup => {
    const entryPoints = names.flatMap((name) => sets.get(name)!);
    return { swatch, names, entryPoints, bytes: weightOf(split, entryPoints).total };
  };
  const largestFirst = ranked(sets.keys(), (name) => weightOf(split, sets.get(name)!).total);
  // The largest has a colour in any case, as debug info alone can make nearly all of the total.
  const groups = largestFirst
    .slice(0, LETTERS.length)
    .map((name, hue) => groupOf([name], { text: LETTERS[hue], name, hue }))
    .filter(({ bytes }, rank) => rank === 0 || bytes > LEAST_SHARE * sizesOf(split).total);
  const rest = largestFirst.slice(groups.length);
  return rest.length > 0 ? [...groups, groupOf(rest, OTHERS)] : groups;
});

/** The place of each entry point's group among these. */
export const placesIn: (groups: readonly ColourGroup[]) => ReadonlyMap<SymbolId, number> = cached(
  (groups) =>
    new Map(groups.flatMap(({ entryPoints }, place) => entryPoints.map((symbol) => [symbol, place] as const))),
);

/** Where kernels are not templates, a few families say little about the whole, and source files say more. */
export const groupingOf: (split: Split) => Grouping = cached((split) => {
  const families = colourGroups(split, "family");
  const rest = families.find(({ swatch }) => swatch === OTHERS)?.bytes ?? 0;
  const isScattered = rest > 0.6 * sumOf(families, ({ bytes }) => bytes);
  return isScattered && colourGroups(split, "source").length > 1 ? "source" : "family";
});

/** The groups that a large input is coloured by: its families, or else its sources. */
export function mainGroups(split: Split): readonly ColourGroup[] {
  return colourGroups(split, groupingOf(split));
}

export function groupName(split: Split, grouping: Grouping, entryPoint: SymbolId): string {
  return grouping === "family" ? familyOf(split, entryPoint) : sourceOf(split, entryPoint) || UNKNOWN_SOURCE;
}

export function familyOf({ module }: Split, symbol: SymbolId): string {
  return labelText(namesOf(module).family(symbol).label);
}

export function sourceOf({ module }: Split, symbol: SymbolId): string {
  const path = sourcePathOf(module.symbols[symbol]);
  return path ? namesOf(module).sourceLabel(path) : "";
}

/** Up to `limit` cards for these entry points: one for each kernel if they fit, else for each family or source. */
export function entryGroups(split: Split, entryPoints: readonly SymbolId[], limit: number): Group[] {
  const names = namesOf(split.module);
  const ordered = entryPoints.toSorted((a, b) => a - b);
  const kernels = gather(ordered, (symbol) => names.principal(symbol));
  let sets = kernels.length <= limit ? kernels : gather(ordered, (symbol) => names.family(symbol));
  if (sets.length > limit && groupingOf(split) === "source") {
    const sources = gather(ordered, (symbol) => sourceOf(split, symbol));
    if (sources.length > 1) sets = sources;
  }
  // Of too many, the lightest share the last card.
  const rest = sets.length > limit ? ranked(sets, (set) => weightOf(split, set).total).slice(limit - 1) : [];
  const isRest = new Set(rest);
  const groups = sets
    .filter((set) => !isRest.has(set))
    .map((set) => ({ leads: writtenFirst(split.module, set), folded: [] }));
  return rest.length > 0 ? [...groups, { leads: rest.flat(), folded: [] }] : groups;
}
