import { namesakesOf } from "../explain/duplicates/bodies.ts";
import { DUPLICATE_KINDS } from "../explain/duplicates/duplicate.ts";
import { duplicatesAmong, duplicatesOf } from "../explain/duplicates/duplicates.ts";
import { imageTags, imageTitle } from "../explain/keys.ts";
import { writtenFirst } from "../explain/reach.ts";
import { demandsOf } from "../explain/requirements/requirements.ts";
import { isMeant, refusedLaunchIn } from "../explain/requirements/runtime-errors.ts";
import { counted } from "../explain/words/format.ts";
import { cached } from "../module/cached.ts";
import { groupBy } from "../module/group-by.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { sourcePathOf, symbolsWhere } from "../module/symbols.ts";
import { withoutMarkup } from "../names/mentions.ts";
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
  /** What the hits are, or why there are none. */
  readonly heading: string;
  readonly hits: readonly Hit[];
  readonly total: number;
}

/** Symbols are what people look for most, so images and sources take few rows from them. */
const FEW = 3;

const sourcesOf = cached((module: Module) => {
  const pathOf = (symbol: number): string => sourcePathOf(module.symbols[symbol]) ?? "";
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
  const row = duplicatesAmong(split, [symbol]).find(({ kind }) => kind !== "split");
  const kind = row && (row.isEmpty ? "empty" : DUPLICATE_KINDS[row.kind].label.toLowerCase());
  return [kindOf(split.module.symbols[symbol]), count > 0 && counted(count, "image"), kind].filter(Boolean).join(" · ");
}

export function search(session: Session, query: string, limit: number): Found {
  const { splitId, module, split } = session;
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return { splitId, query, heading: "", hits: [], total: 0 };
  const { kind, symbols: matching, nearest: near } = searchSymbols(module, query);
  const distinct = withoutNamesakes(split, matching);
  const [symbols, total, nearest] = [distinct.slice(0, limit), distinct.length, near.slice(0, limit)];
  const symbolHit = (symbol: SymbolId): Hit => ({
    selection: { kind: "symbol", symbol },
    name: session.symbolRef(symbol),
    caption: captionOf(split, symbol),
  });
  const symbolHits = symbols.map(symbolHit);
  const imageHit = (index: number): Hit => {
    const image = session.imageRef(index);
    return {
      selection: { kind: "image", image: index },
      name: { label: image.title, scope: "" },
      image,
      caption: "Image",
    };
  };
  const refusal = refusedLaunchIn(query);
  if (refusal) {
    const demands = [...demandsOf(split).values()].filter(({ requirement }) => isMeant(requirement, refusal));
    const kernels = [
      ...new Set([
        ...symbols,
        ...writtenFirst(
          module,
          demands.flatMap(({ users }) => users),
        ),
      ]),
    ];
    const needing = [...split.images.keys()].filter((image) =>
      split.images[image].requirements().some((requirement) => isMeant(requirement, refusal)),
    );
    const imageHits = needing.slice(0, Math.max(FEW, limit - kernels.length)).map(imageHit);
    const hits = [...kernels.slice(0, limit).map(symbolHit), ...imageHits];
    const { feature, isLacking } = refusal;
    const heading =
      hits.length === 0
        ? `No kernel here needs ${feature}`
        : isLacking
          ? `The device lacks ${feature}. Look at these`
          : `These must be launched with ${feature}`;
    return { splitId, query, heading, hits, total: kernels.length + needing.length };
  }
  const matches = (text: string): boolean => words.every((word) => text.includes(word));
  const room = Math.max(FEW, limit - symbols.length);
  const tokens = new Set(withoutMarkup(query).match(/[\w$.]+/g));
  // A function that is always inlined has no symbol to find.
  const inlined = duplicatesOf(split).rows.filter(
    (row) =>
      row.kind === "inlined" &&
      row.symbols.length === 0 &&
      (matches(row.label.toLowerCase()) || row.members.some((name) => tokens.has(name))),
  );
  const inlinedHits = inlined.slice(0, room).map((row): Hit => ({
    selection: selectionOf(row),
    name: { label: row.label, scope: "" },
    caption: `Function · inlined ${counted(row.copies, "time")}`,
  }));
  const nearMiss = {
    splitId,
    query,
    heading: "No symbol has exactly this name. The nearest are",
    hits: nearest.map(symbolHit),
    total: near.length,
  };
  if (kind === "message") {
    const named = total + inlined.length;
    if (named === 0 && nearest.length > 0) return nearMiss;
    const heading =
      named > 0 ? `This message names ${counted(named, "symbol")}` : "No name in this message was found in this module";
    return { splitId, query, heading, hits: [...symbolHits, ...inlinedHits], total: named };
  }

  const number = Number(/^(?:image )?(\d+)$/.exec(words.join(" "))?.[1]);
  const images = [...split.images.keys()].filter(
    (image) => split.images[image].category === number || matches(imageWords(split)[image]),
  );
  const sources = sourcesOf(module).filter(([path]) => matches(namesOf(module).sourceLabel(path).toLowerCase()));
  const sourceHits = sources.slice(0, room).map(([path, members]): Hit => {
    const label = namesOf(module).sourceLabel(path);
    const selection = { kind: "group", label, symbols: members, folded: [] } as const;
    return { selection, name: { label, scope: "" }, caption: `Source · ${counted(members.length, "symbol")}` };
  });
  const imageHits = images.slice(0, room).map(imageHit);
  const hits = Number.isNaN(number)
    ? [...symbolHits, ...inlinedHits, ...sourceHits, ...imageHits]
    : [...imageHits, ...symbolHits, ...sourceHits];
  const all = total + inlined.length + images.length + sources.length;
  if (all === 0 && nearest.length > 0) return nearMiss;
  const heading = all > 0 ? counted(all, "match", "matches") : "No symbol, source or image matches";
  return { splitId, query, heading, hits, total: all };
}

/** For the filter of a list: see `rowFilter`. */
export function symbolsFound({ module }: Session, text: string): ReadonlySet<SymbolId> {
  return new Set(searchSymbols(module, text).symbols);
}
