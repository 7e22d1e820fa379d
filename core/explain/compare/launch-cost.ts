// What the runtime compiles to launch kernels: each kernel's whole image, and the images that it links that one with.

import { cached } from "../../module/cached.ts";
import { type ModuleSymbol, NONE, type SymbolId } from "../../module/module.ts";
import { sumOf } from "../../module/sum.ts";
import { isKernel } from "../../module/symbols.ts";
import { namesOf } from "../../names/names.ts";
import { shipsMachineCode, sizesOf } from "../../size/sizes.ts";
import type { Split } from "../../split/split.ts";
import { isBfloat16Conversion } from "../../split/sycl/device-library.ts";
import type { ImageId } from "../copies.ts";
import { homesOf } from "../reach.ts";
import { traitsOf } from "../traits.ts";

export interface LaunchCost {
  /** Nothing for code that was compiled ahead of time. */
  readonly launchBytes: number;
  /** The images that are loaded, in the order of the launches. Empty for the cost of an average kernel. */
  readonly loaded: readonly ImageId[];
  /** How many kernels in them are not launched. */
  readonly idleKernels: number;
}

/** Without kernels, the mean over the user's kernels, each launched alone. A rounding twin runs only in its kernel's place. */
export function launchCost(split: Split, launched: readonly SymbolId[]): LaunchCost {
  const { module, images } = split;
  const bytesOf = (loaded: readonly ImageId[]): number =>
    shipsMachineCode(split, module) ? 0 : sumOf(loaded, (image) => sizesOf(split).images[image].total);
  const kernelsIn = (image: ImageId): SymbolId[] =>
    images[image].entryPoints.filter((symbol) => homesOf(split)[symbol] === image && isKernel(module.symbols[symbol]));

  if (launched.length > 0) {
    const homes = launched.map((kernel) => homesOf(split)[kernel]).filter((image) => image !== NONE);
    const loaded = withLinked(split, homes);
    const idleKernels = sumOf(loaded, (image) => kernelsIn(image).length) - homes.length;
    return { launchBytes: bytesOf(loaded), loaded, idleKernels };
  }
  const counts = images.map((_, image) => kernelsIn(image).filter((id) => namesOf(module).isPrincipal(id)).length);
  const bytes = sumOf(counts.keys(), (image) => counts[image] && counts[image] * bytesOf(withLinked(split, [image])));
  return { launchBytes: Math.round(bytes / (sumOf(counts, (count) => count) || 1)), loaded: [], idleKernels: 0 };
}

const virtualSetsOf = ({ attributes }: ModuleSymbol): string[] =>
  ["indirectly-callable", "calls-indirectly"].flatMap((name) => attributes.get(name)?.split(",") ?? []);

/** By set of virtual functions, the images that define or use it. The runtime links them all as soon as it needs one. */
const imagesOfSets = cached((split: Split) => {
  const images = new Map<string, Set<ImageId>>();
  homesOf(split).forEach((image, symbol) => {
    if (image === NONE) return;
    for (const set of virtualSetsOf(split.module.symbols[symbol]))
      images.set(set, (images.get(set) ?? new Set<ImageId>()).add(image));
  });
  return images;
});

/** Devices without bfloat16 instructions, the CPU among them, take the fallback. It is the larger of the two. */
const libraryOf = cached(({ images }: Split) => images.findIndex(({ file }) => file?.bfloat16Library === "fallback"));

function withLinked(split: Split, homes: readonly ImageId[]): ImageId[] {
  const { module, images } = split;
  const loaded = new Set(homes);
  const sets = new Set<string>();
  for (const image of loaded) {
    const { declarations, entryPoints } = images[image];
    for (const symbol of declarations) {
      const home = homesOf(split)[symbol];
      if (home !== NONE && traitsOf(split).imports?.(split, symbol)) loaded.add(home);
      else if (libraryOf(split) >= 0 && isBfloat16Conversion(module.symbols[symbol].name)) loaded.add(libraryOf(split));
    }
    if (imagesOfSets(split).size === 0) continue;
    for (const set of entryPoints.flatMap((symbol) => virtualSetsOf(module.symbols[symbol]))) {
      if (sets.size === sets.add(set).size) continue;
      for (const other of imagesOfSets(split).get(set) ?? []) loaded.add(other);
    }
  }
  return [...loaded];
}
