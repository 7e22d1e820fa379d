import { namesakesOf } from "../explain/duplicates/bodies.ts";
import { DUPLICATE_KINDS } from "../explain/duplicates/duplicate.ts";
import { duplicatesOf, duplicatesWith } from "../explain/duplicates/duplicates.ts";
import { imageTags, imageTitle } from "../explain/keys.ts";
import { counted } from "../explain/words/format.ts";
import { cached } from "../module/cached.ts";
import { groupBy } from "../module/group-by.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { symbolsWhere } from "../module/symbols.ts";
import { namesOf } from "../names/names.ts";
import { searchSymbols } from "../names/search.ts";
import { imagesHolding } from "../overview/colouring.ts";
import type { Split } from "../split/split.ts";
import type { Selection, SplitId } from "./choices.ts";
import type { ImageRef, Session } from "./session.ts";
import { kindOf } from "./symbol-details.ts";
import { selectionOf } from "./worth-doing.ts";

export interface Hit {
  readonly selection: Selection;
  readonly name: { readonly label: string; readonly scope: string };
  readonly image?: ImageRef;
  readonly caption: string;
}

export interface Found {
  readonly splitId: SplitId;
  readonly query: string;
  /** The query is a pasted error, and the hits are the symbols that it names. */
  readonly isMessage: boolean;
  /** The error says that the device lacks this, and the hits include the images that need it. */
  readonly feature?: string;
  readonly hits: readonly Hit[];
  readonly total: number;
}

/** Symbols are what people look for most, so images and sources take few rows from them. */
const FEW = 3;

const sourcesOf = cached((module: Module) => {
  const pathOf = (symbol: number): string => module.symbols[symbol].attributes.get("sycl-module-id") ?? "";
  const withSource = symbolsWhere(module, ({ isDefined }, symbol) => isDefined && !!pathOf(symbol));
  return [...groupBy(withSource, pathOf)];
});

/** An image that goes by its one kernel is found through that kernel, so only its number and tags count. */
const imageWords = cached((split: Split) =>
  split.images.map((image) => {
    const isOneKernel = split.categories[image.category].key.some(({ id }) => id === "name");
    return [isOneKernel ? "" : imageTitle(split, image), ...imageTags(split, image)].join(" ").toLowerCase();
  }),
);

/** As the SYCL runtime and Intel's GPU compiler refuse an image. The first names no kernel. */
function featureNamedIn(error: string): string | undefined {
  return /Double type is not supported/.test(error)
    ? "fp64"
    : /Required aspect (\w+) is not supported/.exec(error)?.[1];
}

/** `name`, `name.1` and so on are one hit. */
function withoutNamesakes(split: Split, symbols: readonly SymbolId[]): SymbolId[] {
  const met = new Set<SymbolId>();
  return symbols.filter((symbol) => {
    if (met.has(symbol)) return false;
    for (const namesake of namesakesOf(split, symbol)) met.add(namesake);
    return true;
  });
}

function captionOf(split: Split, symbol: SymbolId): string {
  const count = imagesHolding(split, namesakesOf(split, symbol)).length;
  const row = duplicatesWith(split, symbol).find(({ kind }) => kind !== "split");
  const kind = row && (row.isEmpty ? "empty" : DUPLICATE_KINDS[row.kind].label.toLowerCase());
  return [kindOf(split.module.symbols[symbol]), count > 0 && counted(count, "image"), kind].filter(Boolean).join(" · ");
}

export function search(session: Session, query: string, limit: number): Found {
  const { splitId, module, split } = session;
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return { splitId, query, isMessage: false, hits: [], total: 0 };
  const { kind, symbols: matching } = searchSymbols(module, query, Infinity);
  const distinct = withoutNamesakes(split, matching);
  const [symbols, total] = [distinct.slice(0, limit), distinct.length];
  const symbolHits = symbols.map((symbol): Hit => ({
    selection: { kind: "symbol", symbol },
    name: session.symbolRef(symbol),
    caption: captionOf(split, symbol),
  }));
  const imageHit = (index: number): Hit => {
    const image = session.imageRef(index);
    return {
      selection: { kind: "image", image: index },
      name: { label: image.title, scope: "" },
      image,
      caption: "Image",
    };
  };
  const feature = featureNamedIn(query);
  if (feature) {
    const needing = [...split.images.keys()].filter((image) => imageTags(split, split.images[image]).includes(feature));
    const hits = [...symbolHits, ...needing.slice(0, Math.max(FEW, limit - symbols.length)).map(imageHit)];
    return { splitId, query, isMessage: true, feature, hits, total: total + needing.length };
  }
  if (kind === "message") return { splitId, query, isMessage: true, hits: symbolHits, total };

  const matches = (text: string): boolean => words.every((word) => text.includes(word));
  const number = Number(/^(?:image )?(\d+)$/.exec(words.join(" "))?.[1]);
  const images = [...split.images.keys()].filter(
    (image) => split.images[image].category === number || matches(imageWords(split)[image]),
  );
  const sources = sourcesOf(module).filter(([path]) => matches(namesOf(module).sourceLabel(path).toLowerCase()));
  const room = Math.max(FEW, limit - symbols.length);
  const sourceHits = sources.slice(0, room).map(([path, members]): Hit => {
    const label = namesOf(module).sourceLabel(path);
    const selection = { kind: "group", label, symbols: members, folded: [] } as const;
    return { selection, name: { label, scope: "" }, caption: `Source · ${counted(members.length, "symbol")}` };
  });
  const imageHits = images.slice(0, room).map(imageHit);
  // A function that is always inlined has no symbol to find.
  const inlined = duplicatesOf(split).rows.filter(
    (row) =>
      row.kind === "inlined" &&
      row.symbols.length === 0 &&
      (matches(row.label.toLowerCase()) || row.members.includes(query.trim())),
  );
  const inlinedHits = inlined.slice(0, room).map((row): Hit => ({
    selection: selectionOf(row),
    name: { label: row.label, scope: "" },
    caption: `Function · inlined ${counted(row.copies, "time")}`,
  }));
  const hits = Number.isNaN(number)
    ? [...symbolHits, ...inlinedHits, ...sourceHits, ...imageHits]
    : [...imageHits, ...symbolHits, ...sourceHits];
  return { splitId, query, isMessage: false, hits, total: total + inlined.length + images.length + sources.length };
}
