import type { ImageId } from "../explain/copies.ts";
import { sharesOf } from "../explain/sizes/shares.ts";
import { cached } from "../module/cached.ts";
import { gather } from "../module/group-by.ts";
import type { SymbolId } from "../module/module.ts";
import { sumOf } from "../module/sum.ts";
import { namesOf } from "../names/names.ts";
import { totalOf } from "../size/bytes.ts";
import type { Split } from "../split/split.ts";
import { principalFirst } from "./folding.ts";
import { entryPointsOf } from "./network.ts";
import type { Group, Swatch } from "./picture.ts";

/** Entry points that share a colour. */
export interface ColourGroup {
  readonly swatch: Swatch;
  readonly entryPoints: readonly SymbolId[];
  /** The images that list any of them. */
  readonly images: readonly ImageId[];
}

const LETTERS = "ABCDEFG";

/** The shipped bytes that each entry point stands for. */
const weightsOf: (split: Split) => Float64Array = cached((split) => {
  const weights = new Float64Array(split.module.symbols.length);
  for (const shares of sharesOf(split)) for (const share of shares) weights[share.owner] += totalOf(share);
  return weights;
});

/** The heaviest sets of entry points, in their given order, and all of the rest as one. */
function heaviest(split: Split, sets: SymbolId[][], limit: number): { kept: SymbolId[][]; rest: SymbolId[] } {
  const weights = weightsOf(split);
  const weighed = sets.map((set) => ({ set, weight: sumOf(set, (symbol) => weights[symbol]) }));
  const ranked = weighed.sort((a, b) => b.weight - a.weight).map(({ set }) => set);
  const kept = new Set(ranked.slice(0, limit));
  return { kept: sets.filter((set) => kept.has(set)), rest: ranked.slice(limit).flat() };
}

function colourGroupsBy(split: Split, nameOf: (entryPoint: SymbolId) => string): ColourGroup[] {
  const entryPoints = [...entryPointsOf(split)].sort((a, b) => a - b);
  const { kept, rest } = heaviest(split, gather(entryPoints, nameOf), LETTERS.length);
  const group = (swatch: Swatch, members: SymbolId[]): ColourGroup => {
    const isMember = new Set(members);
    const images = split.images.flatMap((image, id) => (image.entryPoints.some((e) => isMember.has(e)) ? id : []));
    return { swatch, entryPoints: members, images };
  };
  const groups = kept.map((set, hue) => group({ text: LETTERS[hue], name: nameOf(set[0]), hue }, set));
  return rest.length > 0 ? [...groups, group({ text: "…", name: "Others" }, rest)] : groups;
}

/** The seven families of entry points that make the most output, as A to G, and one for any others. */
export const kernelFamilies: (split: Split) => ColourGroup[] = cached((split) =>
  colourGroupsBy(split, (entryPoint) => {
    const { scope, name } = namesOf(split.module).family(entryPoint).label;
    return scope + name;
  }),
);

/** Every image once: one that several families share goes under the first. */
export function imagesByFamily(split: Split): Pick<ColourGroup, "swatch" | "images">[] {
  const unlisted = new Set(split.images.keys());
  const rest = { swatch: { text: "–", name: "No entry points" }, images: [...unlisted] };
  return [...kernelFamilies(split), rest]
    .map(({ swatch, images }) => ({ swatch, images: images.filter((image) => unlisted.delete(image)) }))
    .filter(({ images }) => images.length > 0);
}

export const kernelSources: (split: Split) => ColourGroup[] = cached((split) =>
  colourGroupsBy(split, (entryPoint) => sourceOf(split, entryPoint) || "Unknown source"),
);

/** Where kernels are not templates, a few families say little about the whole, and source files say more. */
export const goesBySource: (split: Split) => boolean = cached((split) => {
  const weights = weightsOf(split);
  const weightOf = (symbols: Iterable<SymbolId>): number => sumOf(symbols, (symbol) => weights[symbol]);
  const rest = kernelFamilies(split).at(LETTERS.length)?.entryPoints ?? [];
  return weightOf(rest) > 0.6 * weightOf(entryPointsOf(split)) && kernelSources(split).length > 1;
});

export function sourceOf({ module }: Split, symbol: SymbolId): string {
  const path = module.symbols[symbol].attributes.get("sycl-module-id");
  return path ? namesOf(module).sourceLabel(path) : "";
}

/** Up to `limit` cards for these entry points: one for each kernel if they fit, else for each family or source. */
export function entryGroups(split: Split, entryPoints: readonly SymbolId[], limit: number): Group[] {
  const names = namesOf(split.module);
  const ordered = entryPoints.toSorted((a, b) => a - b);
  const kernels = gather(ordered, (symbol) => names.principal(symbol));
  let sets = kernels.length <= limit ? kernels : gather(ordered, (symbol) => names.family(symbol));
  if (sets.length > limit && goesBySource(split)) {
    const sources = gather(ordered, (symbol) => sourceOf(split, symbol));
    if (sources.length > 1) sets = sources;
  }
  const { kept, rest } = heaviest(split, sets, sets.length <= limit ? limit : limit - 1);
  const groups = kept.map((set) => ({ leads: principalFirst(split.module, set), folded: [] }));
  return rest.length > 0 ? [...groups, { leads: rest, folded: [] }] : groups;
}
