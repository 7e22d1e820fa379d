import type { Module } from "../../module/module.ts";
import { sumOf } from "../../module/sum.ts";
import type { Image, Split } from "../../split/split.ts";
import { copiesOf, type ImageId } from "../copies.ts";

/** Bytes by what they hold. The four parts add up to the total. */
export interface Size {
  readonly code: number;
  readonly data: number;
  readonly debug: number;
  /** Names, types, attributes, declarations and other metadata. */
  readonly rest: number;
  readonly total: number;
  /** It is the size of written files. The estimate of an image counts code and data alone, as large as they are in the input. */
  readonly isExact: boolean;
}

export interface Summary {
  readonly imageCount: number;
  readonly copiedSymbols: number;
  /** Code and data in every copy but the first. */
  readonly extraBytes: number;
  readonly total: Size;
  /** Absent if there is no image. */
  readonly largest?: { readonly image: ImageId; readonly size: Size };
}

/** Up to here, writing every image takes a few milliseconds. */
const QUICK = { images: 64, inputBytes: 300_000 };

const SAMPLED_IMAGES = 5;

const written = new WeakMap<Image, Size>();

export function estimatedSize({ symbols }: Module, { definitions }: Image): Size {
  let [code, data] = [0, 0];
  for (const symbol of definitions) {
    const { kind, size } = symbols[symbol];
    if (kind === "function") code += size;
    else data += size;
  }
  return { code, data, debug: 0, rest: 0, total: code + data, isExact: false };
}

/** Writes the image, once. */
export function exactSize(module: Module, image: Image): Size {
  let size = written.get(image);
  if (!size) {
    const { bytes, debugSize: debug } = image.write();
    const estimate = estimatedSize(module, image);
    // Renumbering can make a body smaller than it was in the input.
    const code = Math.min(estimate.code, bytes.length - debug);
    const data = Math.min(estimate.data, bytes.length - debug - code);
    size = { code, data, debug, rest: bytes.length - debug - code - data, total: bytes.length, isExact: true };
    written.set(image, size);
  }
  return size;
}

export function exactSizes({ module, images }: Split): Size[] {
  return images.map((image) => exactSize(module, image));
}

/** One for each image. They are all exact or all estimates, so that they compare: exact where that costs no wait. */
export function imageSizes({ module, images, isWritable }: Split): Size[] {
  const isQuick = isWritable && images.length <= QUICK.images && module.byteCount <= QUICK.inputBytes;
  const measure = isQuick || images.every((image) => image.file || written.has(image)) ? exactSize : estimatedSize;
  return images.map((image) => measure(module, image));
}

export function sumOfSizes(sizes: readonly Size[]): Size {
  const sum = (part: Exclude<keyof Size, "isExact">): number => sumOf(sizes, (size) => size[part]);
  const isExact = sizes.every((size) => size.isExact);
  return { code: sum("code"), data: sum("data"), debug: sum("debug"), rest: sum("rest"), total: sum("total"), isExact };
}

export function summaryOf(split: Split, sizes: readonly Size[] = imageSizes(split)): Summary {
  const { copied, totalExtraBytes } = copiesOf(split);
  const image = sizes.reduce((largest, { total }, next) => (total > sizes[largest].total ? next : largest), 0);
  return {
    imageCount: sizes.length,
    copiedSymbols: copied.length,
    extraBytes: totalExtraBytes,
    total: sumOfSizes(sizes),
    largest: sizes.length > 0 ? { image, size: sizes[image] } : undefined,
  };
}

/**
 * The size of all images. Names, types and debug info can be nearly all of it, so where the images are not all
 * written, those parts are projected from a few that are. The images of a what-if cannot be, and count neither.
 */
export function projectedTotal(split: Split): Size {
  const { module, images } = split;
  const sizes = imageSizes(split);
  const known = sumOfSizes(sizes);
  if (known.isExact || !split.isWritable) return known;

  const bySize = [...images.keys()].sort((a, b) => sizes[a].total - sizes[b].total);
  const count = Math.min(SAMPLED_IMAGES, images.length);
  const samples = Array.from(
    { length: count },
    (_, part) => bySize[Math.floor(((part + 0.5) * images.length) / count)],
  );
  // One image is the input over again, as far as an estimate goes.
  const sample =
    count === 1 ? inputSize(module, known) : sumOfSizes(samples.map((image) => exactSize(module, images[image])));
  const [debug, rest] = [sample.debug, sample.rest].map((bytes) => Math.round((bytes * images.length) / count));
  return { ...known, debug, rest, total: known.total + debug + rest };
}

function inputSize({ symbols, byteCount, sharedDebugSize }: Module, { total }: Size): Pick<Size, "debug" | "rest"> {
  const debug = sharedDebugSize + sumOf(symbols, ({ debugSize }) => debugSize);
  return { debug, rest: Math.max(0, byteCount - debug - total) };
}
