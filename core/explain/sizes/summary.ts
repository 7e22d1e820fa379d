import { sumOf } from "../../module/sum.ts";
import { type Sizes, sizesOf } from "../../size/sizes.ts";
import type { Split } from "../../split/split.ts";
import { copiesOf, type ImageId } from "../copies.ts";
import { duplicatesOf } from "../duplicates/duplicates.ts";
import { formatBytes, formatSize, type Size } from "../words/format.ts";

export type SplitSize = Omit<Sizes, "images">;

export interface Summary {
  readonly imageCount: number;
  readonly copiedSymbols: number;
  /** Of all kinds of duplicate. */
  readonly extraBytes: number;
  readonly size: SplitSize;
  /** Absent if there is no image. */
  readonly largest?: { readonly image: ImageId; readonly size: Size };
}

/** Without the bytes of each definition, so that it is cheap to send. */
export function imageSize(split: Split, image: ImageId): Size {
  const { total, exact } = sizesOf(split).images[image];
  return { total, exact };
}

/** Some of a split's bytes, with a tilde unless its sizes are measured and these are no estimate. */
export function formatBytesOf(split: Split, total: number, isRough = false): string {
  return formatSize({ total, exact: sizesOf(split).exact && !isRough });
}

export function summaryOf(split: Split): Summary {
  const { images, ...size } = sizesOf(split);
  const image = images.reduce((largest, { total }, next) => (total > images[largest].total ? next : largest), 0);
  return {
    imageCount: images.length,
    copiedSymbols: copiesOf(split).copied.length,
    extraBytes: duplicatesOf(split).extraBytes,
    size,
    largest: images.length > 0 ? { image, size: imageSize(split, image) } : undefined,
  };
}

const ROUGH_SHARE = 0.05;

/** Enough of the total is only a rough guide to cast doubt on it. One small ESIMD image is not. */
export function isMostlyRough(split: Split): boolean {
  const { images, total } = sizesOf(split);
  return sumOf(images, (image) => (image.isRough ? image.total : 0)) > ROUGH_SHARE * total;
}

/** What the figures are, to follow "Sizes are". */
export function measureText({ unit, exact, isRough }: SplitSize): string {
  if (isRough) return "a rough guide";
  return `${unit === "spirv" ? "SPIR-V" : "machine code"}, ${exact ? "measured" : "counted"}`;
}

/** The same in full. */
export function measureNote({ unit, exact, isRough }: SplitSize): string {
  if (exact)
    return `Sizes are bytes of ${unit === "spirv" ? "SPIR-V" : "device code"}, read from the images as they ship.`;
  const counted = "Sizes with ~ are bytes of SPIR-V, counted from the IR.";
  return isRough ? `${counted} They are only a rough guide for ESIMD and for targets that ship machine code.` : counted;
}

/** Empty unless the shipped file holds the images compressed. */
export function storedText({ total, stored = total }: { readonly total: number; readonly stored?: number }): string {
  return stored === total ? "" : formatBytes(stored);
}
