import { copiesOf, type ImageId } from "../explain/copies.ts";
import { imageSize } from "../explain/sizes/summary.ts";
import { counted, type Size } from "../explain/words/format.ts";
import { sumOf } from "../module/sum.ts";
import { isKernel } from "../module/symbols.ts";
import { namesOf } from "../names/names.ts";
import { imagesByFamily } from "../overview/families.ts";
import type { Swatch } from "../overview/picture.ts";
import type { Split } from "../split/split.ts";
import type { ImageRef, Session, SymbolRef } from "./session.ts";

export type ImageOrder = "family" | "number" | "size";

export type ImageRow = { readonly size: Size; readonly position: number; readonly siblings: number } & (
  | { readonly kind: "family"; readonly family: number; readonly swatch: Swatch; readonly count: number }
  | { readonly kind: "image"; readonly image: ImageRef; readonly contents: string; readonly share: number }
  | { readonly kind: "member"; readonly image: ImageRef; readonly label: string }
);

export interface ImageList {
  /** For each row of the whole list, 1 if it is a member of a family. */
  readonly depths: Uint8Array;
  /** The rows that were asked for start here. */
  readonly start: number;
  readonly rows: readonly ImageRow[];
  /** The row of the selected image, or of its closed family; -1 for none. */
  readonly selectedRow: number;
  readonly selected: ImageId;
}

interface ImageFamily {
  readonly swatch: Swatch;
  readonly images: readonly ImageId[];
  readonly size: Size;
}

function largestFirst(sizes: readonly Size[], images: Iterable<ImageId>): ImageId[] {
  return Array.from(images).sort((a, b) => sizes[b].total - sizes[a].total);
}

function familiesOf(split: Split, sizes: readonly Size[]): ImageFamily[] {
  return imagesByFamily(split).map(({ swatch, images }) => ({
    swatch,
    images: largestFirst(sizes, images),
    size: { total: sumOf(images, (image) => sizes[image].total), exact: images.every((image) => sizes[image].exact) },
  }));
}

function imageRow(session: Session, image: ImageId, position: number, size: Size, largest: number): ImageRow {
  const { split, module } = session;
  const { entryPoints } = split.images[image];
  const noun = entryPoints.every((symbol) => isKernel(module.symbols[symbol])) ? "kernel" : "entry point";
  const row = { image: session.imageRef(image), size, position, siblings: split.images.length };
  return { kind: "image", ...row, share: size.total / largest, contents: counted(entryPoints.length, noun) };
}

const ROLES = { "rounding twin": " twin", "reduction helper": " helper", none: "" };

function memberRow(session: Session, { images, swatch }: ImageFamily, position: number, size: Size): ImageRow {
  const { split, module } = session;
  const image = session.imageRef(images[position]);
  const { entryPoints } = split.images[image.index];
  const names = namesOf(module);
  const isInstance = entryPoints.length === 1 && swatch.hue !== undefined;
  const instance = isInstance ? names.instance(entryPoints[0]) : "";
  const label = instance
    ? `${instance}${ROLES[names.role(entryPoints[0]) ?? "none"]}`
    : [image.title, ...image.tags].join(" · ");
  return { kind: "member", image, label, size, position, siblings: images.length };
}

interface ListWindow {
  readonly order: ImageOrder;
  readonly expanded: readonly number[];
  readonly start: number;
  readonly end: number;
  readonly selected?: ImageId;
}

export function imageList(session: Session, { order, expanded, start, end, selected = -1 }: ListWindow): ImageList {
  const { split } = session;
  const sizes = split.images.map((_, image) => imageSize(split, image));
  if (order !== "family") {
    const images = order === "size" ? largestFirst(sizes, sizes.keys()) : [...split.images.keys()];
    const largest = sizes.reduce((most, { total }) => Math.max(most, total), 1);
    const rows = images
      .slice(start, end)
      .map((image, index) => imageRow(session, image, start + index, sizes[image], largest));
    return { depths: new Uint8Array(images.length), start, rows, selected, selectedRow: images.indexOf(selected) };
  }
  const families = familiesOf(split, sizes);
  const [depths, rows]: [number[], ImageRow[]] = [[], []];
  const add = (depth: number, row: () => ImageRow): void => {
    if (depths.length >= start && depths.length < end) rows.push(row());
    depths.push(depth);
  };
  let selectedRow = -1;
  families.forEach(({ swatch, images, size }, family) => {
    const [isExpanded, member] = [expanded.includes(family), images.indexOf(selected)];
    if (member >= 0) selectedRow = depths.length + (isExpanded ? member + 1 : 0);
    const place = { position: family, siblings: families.length };
    add(0, () => ({ kind: "family", family, swatch, count: images.length, size, ...place }));
    if (isExpanded)
      for (const position of images.keys())
        add(1, () => memberRow(session, families[family], position, sizes[images[position]]));
  });
  return { depths: Uint8Array.from(depths), start, rows, selected, selectedRow };
}

/** As many as fit beside a name. */
const MATRIX_COLUMNS = 7;

export interface CopiedRow {
  readonly symbol: SymbolRef;
  readonly copies: number;
  readonly extraBytes: number;
  /** With few images, a slot for each: the image if it holds the symbol. */
  readonly slots?: readonly (ImageRef | undefined)[];
}

export function copiedSymbols(session: Session, limit: number): CopiedRow[] {
  const { images } = session.split;
  const copies = copiesOf(session.split);
  return copies.copied.slice(0, limit).map((symbol) => ({
    symbol: session.symbolRef(symbol),
    copies: copies.counts[symbol],
    extraBytes: copies.extraBytes[symbol],
    slots:
      images.length <= MATRIX_COLUMNS
        ? images.map((_, image) => (copies.imagesOf(symbol).includes(image) ? session.imageRef(image) : undefined))
        : undefined,
  }));
}
