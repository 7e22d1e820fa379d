// The images of a split under their sources or kernel families, largest first.

import type { ImageId } from "../explain/copies.ts";
import { imageTags, imageTitle } from "../explain/keys.ts";
import { sharesOf } from "../explain/sizes/shares.ts";
import { cached } from "../module/cached.ts";
import { groupBy } from "../module/group-by.ts";
import { ranked } from "../module/ranked.ts";
import { sumOf } from "../module/sum.ts";
import { type Headed, underHeadings } from "../names/headings.ts";
import { totalOf } from "../size/bytes.ts";
import { sizesOf } from "../size/sizes.ts";
import type { Split } from "../split/split.ts";
import { imageSwatch, schemeOf } from "./colouring.ts";
import { familyOf, type Grouping, groupName, mainGroups, placesIn, sourceOf } from "./families.ts";
import { matcherOf } from "./filter.ts";
import type { Swatch } from "./picture.ts";

export interface ImageBranch {
  readonly kind: "heading" | "source" | "family" | "image";
  /** Distinct among the branches of its kind, unless it is an image. */
  readonly name: string;
  /** The name without what the branch above it says. */
  readonly label: string;
  readonly images: readonly ImageId[];
  /** None if it has just one image, for which it then stands. */
  readonly children: readonly ImageBranch[];
}

export const imagesBySource: (split: Split) => ImageBranch[] = cached((split) => {
  const groups = imagesBy(split, "source", "Several sources");
  const branchOf = ({ name, label, children: headed }: Headed): ImageBranch => {
    if (!headed) return branchOver(split, "source", name, groups.get(name)!, label);
    const children = largestFirst(split, headed.map(branchOf));
    return { kind: "heading", name, label, images: children.flatMap(({ images }) => images), children };
  };
  return largestFirst(split, underHeadings([...groups.keys()]).map(branchOf));
});

export const imagesByFamily: (split: Split) => ImageBranch[] = cached((split) => {
  const groups = imagesBy(split, "family", "Several families");
  const branches = Array.from(groups, ([name, images]) => branchOver(split, "family", name, images));
  return largestFirst(split, branches);
});

/** An image goes under a name only if all of its entry points have it. */
function imagesBy(split: Split, grouping: Grouping, several: string): Map<string, ImageId[]> {
  return groupBy(split.images.keys(), (image) => {
    const { entryPoints, file, category } = split.images[image];
    if (file?.bfloat16Library) return "bfloat16 library";
    if (entryPoints.length === 0) return "No entry points";
    if (split.categories[category].key.some(({ id }) => id === "launched")) return "Launched kernels";
    const name = groupName(split, grouping, entryPoints[0]);
    return entryPoints.every((symbol) => groupName(split, grouping, symbol) === name) ? name : several;
  });
}

function branchOver(
  split: Split,
  kind: ImageBranch["kind"],
  name: string,
  images: readonly ImageId[],
  label = name,
): ImageBranch {
  const leaves = images.length > 1 ? images.map((image) => leafOf(split, image, name)) : [];
  return { kind, name, label, images, children: largestFirst(split, leaves) };
}

/** Its words are made when they are read, as there may be thousands of images that nobody scrolls to. */
function leafOf(split: Split, image: ImageId, above = ""): ImageBranch {
  const wordsOf = (): string[] => [imageTitle(split, split.images[image]), ...imageTags(split, split.images[image])];
  return {
    kind: "image",
    images: [image],
    children: [],
    get name() {
      return wordsOf().join(" · ");
    },
    get label() {
      const [title, ...tags] = wordsOf();
      const own = title.startsWith(above) ? title.slice(above.length).trim() : title;
      return own || tags.join(", ") || "no requirements";
    },
  };
}

export const imagesAlone: (split: Split) => ImageBranch[] = cached((split) =>
  split.images.map((_, image) => leafOf(split, image)),
);

export const imagesBySize: (split: Split) => ImageBranch[] = cached((split) => largestFirst(split, imagesAlone(split)));

const wordsOfImages = cached((split: Split) =>
  imagesAlone(split).map(({ name }, image) => {
    const { entryPoints } = split.images[image];
    const held = entryPoints.flatMap((symbol) => [sourceOf(split, symbol), familyOf(split, symbol)]);
    return [name, ...new Set(held)].join("\n");
  }),
);

/** Those of these images that have this number, or every word of it in their title, tags, sources or families. */
export function imagesMatching(split: Split, filter: string, leaves: readonly ImageBranch[]): ImageBranch[] {
  const matches = matcherOf(filter);
  return leaves.filter(
    ({ images: [image] }) => imageSwatch(split, image).text === filter.trim() || matches(wordsOfImages(split)[image]),
  );
}

export function bytesIn(split: Split, images: readonly ImageId[]): number {
  return sumOf(images, (image) => sizesOf(split).images[image].total);
}

function largestFirst(split: Split, branches: readonly ImageBranch[]): ImageBranch[] {
  return ranked(branches, ({ images }) => bytesIn(split, images));
}

/** A stretch of a bar. */
export interface BarPart {
  /** Absent for what belongs to no entry point. */
  readonly swatch?: Swatch;
  readonly share: number;
}

/** The bytes of these images by colour, as shares of `whole`. Each family has only the bytes of its own kernels. */
export function barOf(split: Split, images: readonly ImageId[], whole: number): BarPart[] {
  if (schemeOf(split) === "image")
    return images.map((image) => ({ swatch: imageSwatch(split, image), share: bytesIn(split, [image]) / whole }));
  const groups = mainGroups(split);
  const bytes = groups.map(() => 0);
  for (const share of images.flatMap((image) => sharesOf(split)[image]))
    bytes[placesIn(groups).get(share.owner) ?? groups.length - 1] += totalOf(share);
  const overhead = bytesIn(split, images) - sumOf(bytes, (each) => each);
  const parts = groups.map(({ swatch }, place) => ({ swatch, share: bytes[place] / whole }));
  return [...parts, { share: overhead / whole }].filter(({ share }) => share > 0);
}
