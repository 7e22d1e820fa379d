import type { ImageId } from "../explain/copies.ts";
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
import { sumOf } from "../module/sum.ts";
import { sourcePathOf, symbolsWhere } from "../module/symbols.ts";
import { withoutMarkup } from "../names/mentions.ts";
import { namesOf } from "../names/names.ts";
import { searchSymbols } from "../names/search.ts";
import { imagesHolding } from "../overview/colouring.ts";
import type { Requirement, Split } from "../split/split.ts";
import type { Selection, SplitId } from "./choices.ts";
import { selectionOf } from "./duplicates.ts";
import { type Page, pageOf } from "./rows.ts";
import type { ImageRef, Session } from "./session.ts";
import { kindOf } from "./symbol-details.ts";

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

const unscoped = (label: string): Hit["name"] => ({ label, scope: "" });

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

function symbolHits({ split, module, symbolRef }: Session, symbols: readonly SymbolId[], limit: number): Page<Hit> {
  return pageOf(symbols, limit, (symbol) => {
    const count = imagesHolding(split, namesakesOf(split, symbol)).length;
    const row = duplicatesAmong(split, [symbol]).find(({ kind }) => kind !== "split");
    const kind = row && (row.isEmpty ? "empty" : DUPLICATE_KINDS[row.kind].label.toLowerCase());
    const notes = [kindOf(module.symbols[symbol]), count > 0 && counted(count, "image"), kind];
    return {
      selection: { kind: "symbol", symbol },
      name: symbolRef(symbol),
      caption: notes.filter(Boolean).join(" · "),
    };
  });
}

function imageHits({ split, imageRef }: Session, isFound: (image: ImageId) => boolean, limit: number): Page<Hit> {
  return pageOf([...split.images.keys()].filter(isFound), limit, (index) => {
    const image = imageRef(index);
    return { selection: { kind: "image", image: index }, name: unscoped(image.title), image, caption: "Image" };
  });
}

export function search(session: Session, query: string, limit: number): Found {
  const { splitId, module, split } = session;
  const found = (heading: string, ...pages: Page<Hit>[]): Found => ({
    splitId,
    query,
    heading,
    hits: pages.flatMap(({ rows }) => rows),
    total: sumOf(pages, ({ total }) => total),
  });
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return found("");
  const { kind, symbols: matching, nearest } = searchSymbols(module, query);
  const distinct = withoutNamesakes(split, matching);

  const refusal = refusedLaunchIn(query);
  if (refusal) {
    const { feature, isLacking } = refusal;
    const isRefused = (requirement: Requirement): boolean => isMeant(requirement, refusal);
    const demands = [...demandsOf(split).values()].filter(({ requirement }) => isRefused(requirement));
    const needing = demands.flatMap(({ users }) => users);
    const kernels = [...new Set([...distinct.slice(0, limit), ...writtenFirst(module, needing)])];
    const room = Math.max(FEW, limit - kernels.length);
    const images = imageHits(session, (image) => split.images[image].requirements().some(isRefused), room);
    if (kernels.length + images.total === 0) return found(`No kernel here needs ${feature}`);
    const heading = isLacking ? `The device lacks ${feature}. Look at these` : `These must be launched with ${feature}`;
    return found(heading, symbolHits(session, kernels, limit), images);
  }

  const nothing = (heading: string): Found =>
    nearest.length > 0
      ? found("No symbol has exactly this name. The nearest are", symbolHits(session, nearest, limit))
      : found(heading);
  const matches = (text: string): boolean => words.every((word) => text.includes(word));
  const room = Math.max(FEW, limit - distinct.length);
  const symbols = symbolHits(session, distinct, limit);
  const tokens = new Set(withoutMarkup(query).match(/[\w$.]+/g));
  // A function that is always inlined has no symbol to find.
  const inlinedRows = duplicatesOf(split).rows.filter(
    (row) =>
      row.kind === "inlined" &&
      row.symbols.length === 0 &&
      (matches(row.label.toLowerCase()) || row.members.some((name) => tokens.has(name))),
  );
  const inlined = pageOf(inlinedRows, room, (row): Hit => ({
    selection: selectionOf(row),
    name: unscoped(row.label),
    caption: `Function · inlined ${counted(row.copies, "time")}`,
  }));
  const named = symbols.total + inlined.total;
  if (kind === "message") {
    if (named === 0) return nothing("No name in this message was found in this module");
    return found(`This message names ${counted(named, "symbol")}`, symbols, inlined);
  }

  const number = Number(/^(?:image )?(\d+)$/.exec(words.join(" "))?.[1]);
  const isFound = (image: ImageId): boolean =>
    split.images[image].category === number || matches(imageWords(split)[image]);
  const images = imageHits(session, isFound, room);
  const paths = sourcesOf(module).filter(([path]) => matches(namesOf(module).sourceLabel(path).toLowerCase()));
  const sources = pageOf(paths, room, ([path, members]): Hit => {
    const label = namesOf(module).sourceLabel(path);
    const selection = { kind: "group", label, symbols: members, folded: [] } as const;
    return { selection, name: unscoped(label), caption: `Source · ${counted(members.length, "symbol")}` };
  });
  const all = named + images.total + sources.total;
  if (all === 0) return nothing("No symbol, source or image matches");
  const pages = Number.isNaN(number) ? [symbols, inlined, sources, images] : [images, symbols, sources, inlined];
  return found(counted(all, "match", "matches"), ...pages);
}

/** For the filter of a list: see `rowFilter`. */
export function symbolsFound({ module }: Session, text: string): ReadonlySet<SymbolId> {
  return new Set(searchSymbols(module, text).symbols);
}
