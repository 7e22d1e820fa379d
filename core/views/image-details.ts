import { copiesOf, type ImageId } from "../explain/copies.ts";
import { FIELD_LABELS, fieldText } from "../explain/keys.ts";
import { storedText } from "../explain/sizes/summary.ts";
import { traitsOf } from "../explain/traits.ts";
import { formatSize, type Size } from "../explain/words/format.ts";
import { sideFilesOf } from "../files/outputs.ts";
import { describeProperty, hexOf } from "../files/side-files/describe-property.ts";
import { symbolTableFields } from "../files/side-files/symbol-table.ts";
import type { SymbolId } from "../module/module.ts";
import { ranked } from "../module/ranked.ts";
import { symbolNamed } from "../module/symbols.ts";
import { entryPointNoun } from "../overview/network.ts";
import { totalOf } from "../size/bytes.ts";
import { sizesOf } from "../size/sizes.ts";
import { aspectsOf } from "../split/sycl/aspects.ts";
import type { Loss } from "../split/trace.ts";
import { filesOfImage } from "./downloads.ts";
import { type Fact, type Page, pageOf, type SizedRow } from "./rows.ts";
import type { ImageRef, Session, SymbolRef } from "./session.ts";

interface ImageDetails {
  readonly image: ImageRef;
  readonly entryPointCount: number;
  readonly entryPointNoun: string;
  readonly definitionCount: number;
  readonly copiedCount: number;
  readonly size: Size;
  readonly isRough: boolean;
  readonly facts: readonly Fact[];
  readonly files: readonly string[];
  /** Why there are none. */
  readonly filesNote?: string;
  /** It is copied from oneAPI, so there are no steps by which it is made. */
  readonly isLibrary: boolean;
  readonly cleanUpNote?: string;
}

export function imageDetails(session: Session, index: ImageId): ImageDetails {
  const { module, split } = session;
  const image = split.images[index];
  const size = sizesOf(split).images[index];
  const { bytes, total, exact, isRough } = size;
  const key = split.categories[image.category].key.filter(({ id, values }) => id !== "name" && values.some(Boolean));
  const parts = { Code: bytes.code, Names: bytes.names, "Debug info": bytes.debug };
  const absence = image.isAbsent
    ? "To download this image, open oneAPI's lib/libsycl-*.bc with your files."
    : undefined;
  const unwritten = split.module.isSaved
    ? "A saved report holds no code, so it has no files to download."
    : "A what-if has no files. End it to download this image.";
  const filesNote = split.isWritable ? absence : unwritten;
  return {
    image: session.imageRef(index),
    entryPointCount: image.entryPoints.length,
    entryPointNoun: entryPointNoun(module, image.entryPoints),
    definitionCount: image.definitions.length,
    copiedCount: image.definitions.filter((symbol) => copiesOf(split).counts[symbol] > 1).length,
    size: { total, exact },
    isRough,
    facts: [
      ...key.map((field): Fact => [FIELD_LABELS[field.id], fieldText(module, field)]),
      ...Object.entries(parts).map(([part, total]): Fact => [part, total > 0 ? formatSize({ total, exact }) : ""]),
      ["Compressed", storedText(size)],
    ],
    files: filesNote ? [] : filesOfImage(session, index).map(({ path }) => path),
    filesNote,
    isLibrary: image.file?.bfloat16Library !== undefined,
    cleanUpNote: traitsOf(split).cleanUpNote,
  };
}

export type Listing = "entry points" | "definitions" | "declarations" | "lost";

const LOSSES: Readonly<Record<Loss, string>> = {
  unused: "nothing uses it",
  virtual: "virtual, so only declared",
  "not-joined": "left out by the ESIMD join",
};

/** Largest first. */
export function imageContents(session: Session, index: ImageId, listing: Listing, limit: number): Page<SizedRow> {
  const { split } = session;
  const image = split.images[index];
  const losses = new Map<SymbolId, Loss>();
  if (listing === "lost") {
    for (const step of image.trace()) if (step.kind === "lose") losses.set(step.symbol, step.loss);
    // One half may lose what the other keeps.
    for (const symbol of image.definitions) losses.delete(symbol);
  }
  const entryPoints = new Set(image.entryPoints);
  const symbols = {
    "entry points": () => entryPoints,
    definitions: () => image.definitions.filter((symbol) => !entryPoints.has(symbol)),
    declarations: () => image.declarations,
    lost: () => losses.keys(),
  }[listing]();
  const sizes = sizesOf(split).images[index].definitions;
  const held = new Map(Array.from(image.definitions, (symbol, place) => [symbol, totalOf(sizes[place])]));
  const largestFirst = ranked(new Set(symbols), (symbol) => held.get(symbol) ?? 0);
  return pageOf(largestFirst, limit, (symbol): SizedRow => {
    const [copies, loss] = [copiesOf(split).counts[symbol], losses.get(symbol)];
    const note = listing === "declarations" ? (copies > 0 ? "in another image" : "") : copies > 1 ? `×${copies}` : "";
    const bytes = listing === "declarations" ? undefined : held.get(symbol);
    return { symbol: session.symbolRef(symbol), bytes, note: loss ? LOSSES[loss] : note };
  });
}

interface PropertyRow {
  readonly set: string;
  /** A symbol where the key names one. */
  readonly key: SymbolRef | string;
  readonly value: string;
}

export function imageProperties(session: Session, index: ImageId, limit: number): Page<PropertyRow> {
  const { module, split } = session;
  // Sets with a line for every kernel go last, so that they do not bury the others.
  const sets = split.images[index].properties().toSorted((a, b) => a.values.size - b.values.size);
  const all = sets.flatMap(({ name: set, values }) => Array.from(values, ([key, value]) => ({ set, key, value })));
  return pageOf(all, limit, ({ set, key, value }) => {
    const symbol = symbolNamed(module, key);
    const text = describeProperty(set, key, value, (aspect) => aspectsOf(module).nameOf(aspect));
    return { set, key: symbol === undefined ? key : session.symbolRef(symbol), value: text };
  });
}

/** Of a longer field, such as a mangled name, the first of these many bytes are shown. */
const SHOWN_BYTES = 16;

/** Empty for a tool that writes none. */
export function symbolTable(
  { module, split }: Session,
  index: ImageId,
  limit: number,
): Page<{ offset: number; hex: string; meaning: string }> {
  if (!sideFilesOf(split).includes("symbolTable")) return { rows: [], total: 0 };
  const fields = symbolTableFields(split.images[index].entryPoints.map((symbol) => module.symbols[symbol].name));
  return pageOf(fields, limit, ({ offset, bytes, meaning }) => {
    const more = bytes.length > SHOWN_BYTES ? ` and ${bytes.length - SHOWN_BYTES} more` : "";
    return { offset, hex: hexOf(bytes.subarray(0, SHOWN_BYTES)) + more, meaning };
  });
}
