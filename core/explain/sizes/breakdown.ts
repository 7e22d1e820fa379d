// Where the bytes of a split go. Every grouping sorts the same pieces, so each adds up to the total.

import { folderOf } from "../../files/paths.ts";
import { cached, cachedByKey } from "../../module/cached.ts";
import { gather, groupBy } from "../../module/group-by.ts";
import type { SymbolId } from "../../module/module.ts";
import { isKernel, sourcePathOf } from "../../module/symbols.ts";
import { labelText } from "../../names/labels.ts";
import { namesOf } from "../../names/names.ts";
import { type Bytes, less, sumOfBytes, totalOf } from "../../size/bytes.ts";
import { sizesOf } from "../../size/sizes.ts";
import type { Split } from "../../split/split.ts";
import type { ImageId } from "../copies.ts";
import { imageTitle } from "../keys.ts";
import { sharesOf } from "./shares.ts";

export const BREAKDOWNS = ["family", "kernel", "source", "directory", "image"] as const;
export type Breakdown = (typeof BREAKDOWNS)[number];

export const OVERHEAD = "Image overhead";
const LIBRARY = "bfloat16 library";
export const UNKNOWN_SOURCE = "Unknown source";

/** Bytes of one image: an entry point's share, or some of those that belong to none. */
export interface Slice extends Bytes {
  readonly image: ImageId;
  readonly owner?: SymbolId;
  /** What it holds, if it has no owner. */
  readonly holds?: string;
}

export interface Weight extends Bytes {
  readonly total: number;
  /** Each once, twins and helpers included. */
  readonly kernels: number;
}

export interface SizeGroup extends Weight {
  readonly name: string;
  readonly slices: readonly Slice[];
  /** It holds what the grouping gives to nobody: the image overhead, or the images of a library. */
  readonly isOverhead: boolean;
}

/** All bytes of the split. */
export const slicesOf: (split: Split) => readonly Slice[] = cached((split) =>
  sizesOf(split).images.flatMap(({ bytes, overhead }, image): Slice[] => {
    if (split.images[image].file?.bfloat16Library) return [{ ...bytes, image, holds: LIBRARY }];
    const shares = sharesOf(split)[image];
    const unreached = less(less(bytes, overhead), sumOfBytes(shares));
    return [
      ...shares,
      { ...overhead, image, holds: "Headers, types and shared debug info" },
      ...(totalOf(unreached) > 0 ? [{ ...unreached, image, holds: "Definitions that no entry point reaches" }] : []),
    ];
  }),
);

export function ownersOf(slices: readonly Slice[]): SymbolId[] {
  return [...new Set(slices.map(({ owner }) => owner))].filter((owner) => owner !== undefined);
}

export function weigh({ module }: Split, slices: readonly Slice[]): Weight {
  const bytes = sumOfBytes(slices);
  const kernels = ownersOf(slices).filter((owner) => isKernel(module.symbols[owner])).length;
  return { ...bytes, total: totalOf(bytes), kernels };
}

const slicesByOwner = cached((split: Split) => groupBy(slicesOf(split), ({ owner }) => owner));

/** What some entry points ship, such as the members of a family or those with one value of an argument. */
export function weightOf(split: Split, owners: readonly SymbolId[]): Weight {
  const slices = owners.flatMap((owner) => slicesByOwner(split).get(owner) ?? []);
  return weigh(split, slices);
}

/** Whether some image holds it as an entry point. */
export function isOwner(split: Split, symbol: SymbolId): boolean {
  return slicesByOwner(split).has(symbol);
}

/** The label of an entry point's source. Code that does not name its source goes by the input that it came from. */
export function sourceOfOwner({ module, kind }: Split, owner: SymbolId): string {
  const path = sourcePathOf(module.symbols[owner]);
  if (path) return namesOf(module).sourceLabel(path);
  return kind === "own" ? (module.origins?.[owner] ?? module.name) : UNKNOWN_SOURCE;
}

/** The group that a slice goes to, or undefined for overhead. */
type Grouping = (slice: Slice) => string | undefined;

function byOwner(nameOf: (owner: SymbolId) => string): Grouping {
  return ({ owner }) => (owner === undefined ? undefined : nameOf(owner));
}

/** An image whose entry points are all of one group goes to that group whole. Any other keeps its overhead apart. */
function withOverhead(split: Split, groupOf: Grouping): Grouping {
  const only = sharesOf(split).map((shares) => {
    const groups = new Set(shares.map(groupOf));
    return groups.size === 1 ? [...groups][0] : undefined;
  });
  return (slice) => only[slice.image] ?? groupOf(slice);
}

function groupingBy(split: Split, by: Breakdown): Grouping {
  const names = namesOf(split.module);
  const sourceOf = (owner: SymbolId): string => sourceOfOwner(split, owner);
  const directoryOf = (owner: SymbolId): string =>
    sourceOf(owner) === UNKNOWN_SOURCE ? UNKNOWN_SOURCE : folderOf(sourceOf(owner)) || "./";
  switch (by) {
    case "family":
      return byOwner((owner) => labelText(names.family(owner).label));
    case "kernel":
      return byOwner((owner) => names.short(owner));
    case "source":
    case "directory":
      return withOverhead(split, byOwner(by === "source" ? sourceOf : directoryOf));
    case "image":
      return ({ image }) => imageTitle(split, split.images[image]);
  }
}

/** The largest first, and the overhead last. Only images can have equal names. */
export const breakdownOf = cachedByKey((split: Split, by: Breakdown): readonly SizeGroup[] => {
  const groupOf = groupingBy(split, by);
  const keyOf = (slice: Slice): unknown => (by === "image" ? slice.image : (groupOf(slice) ?? slice.holds === LIBRARY));
  const rankOf = ({ isOverhead, name }: SizeGroup): number => (isOverhead ? (name === LIBRARY ? 1 : 2) : 0);
  return gather(slicesOf(split), keyOf)
    .map((slices): SizeGroup => {
      const own = groupOf(slices[0]);
      const name = own ?? (slices[0].holds === LIBRARY ? LIBRARY : OVERHEAD);
      return { name, ...weigh(split, slices), slices, isOverhead: own === undefined };
    })
    .sort((a, b) => rankOf(a) - rankOf(b) || b.total - a.total);
});
