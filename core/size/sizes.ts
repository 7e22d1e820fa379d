import { UnitedImage } from "../files/united-image.ts";
import { cached } from "../module/cached.ts";
import { isIr } from "../module/code.ts";
import { groupBy } from "../module/group-by.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { sumOf } from "../module/sum.ts";
import { isInvokeSimd } from "../split/builtins.ts";
import type { Image, ShippedImage, Split } from "../split/split.ts";
import { BFLOAT16_NAME_BYTES } from "../split/sycl/library-images.ts";
import { type Bytes, bytesIn, type Contents, less, NO_BYTES, sumOfBytes, totalOf } from "./bytes.ts";
import { type CountedImage, countImages } from "./count/images.ts";
import { measurementOf } from "./measure.ts";

export interface ImageSize extends Contents {
  readonly total: number;
  /** What no definition owns: the header, types, constants, declarations and shared debug info. */
  readonly overhead: Bytes;
  /** The bytes that it takes in the shipped file: less than `total` if it is compressed there. */
  readonly stored?: number;
  /** It is read from the shipped image, and not counted from IR. */
  readonly exact: boolean;
  /** It is counted, but the real tools rewrite the code first (ESIMD) or ship machine code. */
  readonly isRough: boolean;
}

export interface Sizes {
  /** `machine-code` only for shipped images that were compiled ahead of time. */
  readonly unit: "spirv" | "machine-code";
  /** Every image is. */
  readonly exact: boolean;
  /** Some image is. */
  readonly isRough: boolean;
  readonly total: number;
  readonly bytes: Bytes;
  /** Known if it is for every image. */
  readonly stored?: number;
  /** One for each of `Split.images`. */
  readonly images: readonly ImageSize[];
}

/** The bytes that a split ships. */
export const sizesOf: (split: Split) => Sizes = cached((split) => {
  if (split.real && sizesOf(split.real) !== countedSizesOf(split.real)) return whatIfSizes(split, split.real);
  const shipped = split.shipped?.();
  return shipped ? sizesWith(split, shipped) : countedSizesOf(split);
});

/** The same without `Split.shipped`. */
export const countedSizesOf: (split: Split) => Sizes = cached((split) => sizesWith(split));

/**
 * A what-if has no shipped images. Counted alone, its total would jump by the error of the count, however little it
 * changes. So each image starts from the exact size of its real counterpart.
 */
function whatIfSizes(split: Split, real: Split): Sizes {
  const origins = new Map(real.images.flatMap((image, index) => keysOf(real, image).map((key) => [key, index])));
  const images = split.images.map((image, index) => {
    const after = countedSizesOf(split).images[index];
    const origin = origins.get(keysOf(split, image)[0]);
    if (origin === undefined) return after;
    const [exact, before] = [sizesOf(real).images[origin], countedSizesOf(real).images[origin]];
    const held = real.images[origin].definitions;
    if (held.join() === image.definitions.join() && before.total === after.total) return exact;
    const places = new Map(Array.from(held, (symbol, place) => [symbol, place]));
    const definitions = after.definitions.map((bytes, at) => {
      const place = places.get(image.definitions[at]);
      return place === undefined ? bytes : moved(exact.definitions[place], before.definitions[place], bytes);
    });
    const overhead = moved(exact.overhead, before.overhead, after.overhead);
    return sizeOf({ bytes: sumOfBytes([overhead, ...definitions]), definitions }, after);
  });
  return summed(sizesOf(real).unit, images);
}

/** `exact`, changed by as much as the count has changed. */
function moved(exact: Bytes, before: Bytes, after: Bytes): Bytes {
  const { code, names, debug } = less(sumOfBytes([exact, after]), before);
  return { code: Math.max(0, code), names: Math.max(0, names), debug: Math.max(0, debug) };
}

/** An image of the what-if descends from the real one that has a key in common with it. */
function keysOf({ categories }: Split, { entryPoints, category, esimd, file }: Image): string[] {
  const kind = `${file?.bfloat16Library} ${esimd === "only"} ${!!categories[category].hasDefaultConstants}`;
  return entryPoints.length > 0 ? entryPoints.map((symbol) => `${kind} ${symbol}`) : [kind];
}

/** A definition as the first image that holds it has it, or else as it would be in an image of its own. */
export function symbolBytes(split: Split, symbol: SymbolId): Bytes {
  const { module } = split;
  const holder = split.images.findIndex(({ definitions }) => definitions.includes(symbol));
  if (holder >= 0) return sizesOf(split).images[holder].definitions[split.images[holder].definitions.indexOf(symbol)];
  if (!module.symbols[symbol].isDefined) return NO_BYTES;
  const united = split.images.find(
    (image): image is UnitedImage => image instanceof UnitedImage && image.member.ids.includes(symbol),
  );
  if (!united && split.images[0] instanceof UnitedImage) return NO_BYTES;
  const definitions = Uint32Array.of(united?.member.ids.indexOf(symbol) ?? symbol);
  return countImages(united?.member.module ?? module, [{ definitions, declarations: new Uint32Array() }])[0]
    .definitions[0];
}

/** An image in the terms of the file that it comes from, where the split's module is a union of several. */
export function ownImageOf(split: Split, image: Image): { readonly module: Module; readonly own: CountedImage } {
  return image instanceof UnitedImage
    ? { module: image.member.module, own: image.own }
    : { module: split.module, own: image };
}

function sizesWith(split: Split, shipped?: readonly (ShippedImage | undefined)[]): Sizes {
  const images = Array<ImageSize>(split.images.length);
  const sources = split.images.map((image) => ownImageOf(split, image));
  const toCount: number[] = [];
  let unit: Sizes["unit"] = "spirv";
  split.images.forEach((image, index) => {
    const { module } = sources[index];
    const code = shipped?.[index]?.code ?? module;
    const stored = shipped?.[index]?.storedSize ?? image.file?.storedSize;
    if (code.extension === "bin") unit = "machine-code";
    if (code === module && split.kind === "own" && image.file) images[index] = librarySize(image.file.size);
    else if (isIr(code)) toCount.push(index);
    else images[index] = sizeOf(measured(image, code), { stored, exact: true, isRough: false });
  });
  for (const [module, indexes] of groupBy(toCount, (index) => sources[index].module)) {
    const own = indexes.map((index) => sources[index].own);
    countImages(module, own).forEach((counted, at) => {
      const image = split.images[indexes[at]];
      images[indexes[at]] = sizeOf(inOrderOf(image, counted), { exact: false, isRough: isRough(split, image) });
    });
  }
  return summed(unit, images);
}

function summed(unit: Sizes["unit"], images: readonly ImageSize[]): Sizes {
  const bytes = bytesIn(images);
  const isStored = images.length > 0 && images.every(({ stored }) => stored !== undefined);
  return {
    unit,
    exact: images.length > 0 && images.every(({ exact }) => exact),
    isRough: images.some(({ isRough }) => isRough),
    total: totalOf(bytes),
    bytes,
    stored: isStored ? sumOf(images, ({ stored }) => stored ?? 0) : undefined,
    images,
  };
}

function sizeOf(
  { bytes, definitions }: Contents,
  { stored, exact, isRough }: Pick<ImageSize, "stored" | "exact" | "isRough">,
): ImageSize {
  const overhead = less(bytes, sumOfBytes(definitions));
  return { bytes, definitions, total: totalOf(bytes), overhead, stored, exact, isRough };
}

/** A bfloat16 library is not counted, since its file may be absent. */
function librarySize(total: number): ImageSize {
  const bytes = { ...NO_BYTES, code: total - BFLOAT16_NAME_BYTES, names: BFLOAT16_NAME_BYTES };
  return sizeOf({ bytes, definitions: [] }, { exact: false, isRough: false });
}

/** Code without a triple is taken for SPIR. */
const SPIR = /^(?:spirv?(?:32|64)?(?:v[\d.]+)?(?:-|$)|$)/;

/** The code is compiled ahead of time. */
export function shipsMachineCode(split: Split, { triple }: Module): boolean {
  return !SPIR.test(triple) || (split.kind === "own" && !!split.settings.device);
}

/** What ships is machine code, or what the real tool's optimizer makes of ESIMD code and of the calls into it. */
export function isRough(split: Split, image: Image): boolean {
  const { module, own } = ownImageOf(split, image);
  if (shipsMachineCode(split, module)) return true;
  return image.esimd !== "none" || own.declarations.some((symbol) => isInvokeSimd(module.symbols[symbol].name));
}

/** A union numbers its symbols anew, and so orders an image's definitions differently. */
function inOrderOf(image: Image, contents: Contents): Contents {
  if (!(image instanceof UnitedImage)) return contents;
  const united = (index: number): SymbolId => image.member.ids[image.own.definitions[index]];
  const order = [...contents.definitions.keys()].sort((a, b) => united(a) - united(b));
  return { ...contents, definitions: order.map((index) => contents.definitions[index]) };
}

/** Symbols are found by name. What the file holds besides, such as functions of a device library, is overhead. */
function measured(image: Image, code: Module): Contents {
  if (code.extension === "bin") {
    // Machine code is not read, so its kernels have equal shares.
    const share = { ...NO_BYTES, code: Math.floor(code.byteCount / image.definitions.length) };
    return { bytes: { ...NO_BYTES, code: code.byteCount }, definitions: Array.from(image.definitions, () => share) };
  }
  const { bytes, named, unnamed } = measurementOf(code);
  const taken = new Set<string>();
  let unnamedCount = 0;
  const definitions = image.definitionNames().map((name) => {
    if (name === "") return unnamed[unnamedCount++] ?? NO_BYTES;
    return (taken.size < taken.add(name).size && named.get(name)) || NO_BYTES;
  });
  return { bytes, definitions };
}
