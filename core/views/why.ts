import {
  compareEntryPoints,
  compareImages,
  type KeyComparison,
  likestImages,
  whyApart,
  whyTogether,
} from "../explain/apart.ts";
import { modesOf } from "../explain/compare/variants.ts";
import { copiesOf, type ImageId } from "../explain/copies.ts";
import { namesakesOf } from "../explain/duplicates/bodies.ts";
import { homesOf } from "../explain/reach.ts";
import { type Need, needsOf, needsOfImage } from "../explain/requirements/requirements.ts";
import { copiesWithReasons, type Copy, groupByReason, type SharedReason, whyAbsent } from "../explain/why.ts";
import { type Evidence, hopDetail } from "../explain/words/chain-words.ts";
import type { Sentence } from "../explain/words/sentence.ts";
import { NONE, type SymbolId } from "../module/module.ts";
import { sumOf } from "../module/sum.ts";
import { namesOf } from "../names/names.ts";
import { nameFilter } from "../names/search.ts";
import { imagesHolding } from "../overview/colouring.ts";
import type { Mode } from "../split/settings.ts";
import type { Chain } from "../split/trace.ts";
import { type Page, pageOf } from "./rows.ts";
import type { ImageRef, Session, SymbolRef } from "./session.ts";

/** Tracing this many definitions takes a fraction of a second. */
const TRACE_BUDGET = 400_000;
const SHOWN_CHIPS = 7;
/** No graph shows more of a chain than this. */
const SENT_LINKS = 300;

export function sendable<Some extends Evidence>(evidence: Some): Some {
  return { ...evidence, chain: evidence.chain.slice(-SENT_LINKS) };
}

export interface WhyAnswer {
  /** Each copy with its chain, and the same grouped by what the chains say. */
  readonly copies: readonly Copy[];
  readonly groups: readonly SharedReason[];
  /** Images that were not looked at. */
  readonly untraced: number;
  readonly apart?: Sentence;
  /** Why no image defines it. */
  readonly absent?: Evidence;
}

/** One symbol stands for all that the linker has numbered after it. */
function withNamesakes({ split }: Session, symbols: readonly SymbolId[]): readonly SymbolId[] {
  return symbols.length === 1 ? namesakesOf(split, symbols[0]) : symbols;
}

/** Why these symbols are in each image that holds them. Tracing stops after images with `budget` definitions in all. */
export function why(session: Session, asked: readonly SymbolId[], budget = Infinity): WhyAnswer {
  const { split } = session;
  const symbols = withNamesakes(session, asked);
  const holders = imagesHolding(split, symbols);
  if (holders.length === 0) return { copies: [], groups: [], untraced: 0, absent: whyAbsent(split, symbols[0]) };
  const copies: Copy[] = [];
  let spent = 0;
  for (const copy of copiesWithReasons(split, symbols)) {
    if (spent > budget && copy.image !== copies.at(-1)?.image) break;
    copies.push(copy);
    spent += split.images[copy.image].definitions.length;
  }
  return {
    copies,
    groups: groupByReason(split, copies, asked.length === 1 ? "it" : "name"),
    untraced: holders.length - new Set(copies.map(({ image }) => image)).size,
    apart: holders.length > 1 ? whyApart(split, holders) : undefined,
  };
}

export interface ShownReason extends Omit<SharedReason, "images"> {
  readonly images: Page<ImageRef>;
}

/** As much of `why` as a pane shows. */
export function reasons(
  session: Session,
  symbols: readonly SymbolId[],
): Omit<WhyAnswer, "copies" | "groups"> & { groups: ShownReason[] } {
  const { groups, absent, untraced, apart } = why(session, symbols, TRACE_BUDGET);
  const shown = groups.map((group) => ({
    ...sendable(group),
    images: pageOf(group.images, SHOWN_CHIPS, session.imageRef),
  }));
  return { groups: shown, absent: absent && sendable(absent), untraced, apart };
}

export function hopDetails({ module }: Session, chain: Chain): ReturnType<typeof hopDetail>[] {
  return chain.map((hop) => hopDetail(module, hop));
}

export function copiesByMode(session: Session, symbols: readonly SymbolId[]): { mode: Mode; copies: number }[] {
  return modesOf(session.settings).map((mode) => {
    const { counts } = copiesOf(session.splitWith({ mode }));
    return { mode, copies: sumOf(withNamesakes(session, symbols), (symbol) => counts[symbol]) };
  });
}

function sendableNeed(need: Need): Need {
  return { ...need, evidence: need.evidence && sendable(need.evidence) };
}

export function needs({ split }: Session, symbol: SymbolId): Need[] {
  return needsOf(split, symbol).map(sendableNeed);
}

export function imageNeeds({ split }: Session, image: ImageId): Need[] {
  return needsOfImage(split, image).map(sendableNeed);
}

export interface ImageComparison extends KeyComparison {
  readonly images: readonly [ImageRef, ImageRef];
}

/** Against the chosen image, or else the one most like it. The only image of a split is set against itself. */
export function imageApart(session: Session, image: ImageId, chosen?: ImageId): ImageComparison {
  const { split } = session;
  const isOffered = chosen !== undefined && chosen !== image && chosen < split.images.length;
  const other = isOffered ? chosen : (likestImages(split, image, 1).at(0) ?? image);
  const comparison =
    other === image ? { verdict: whyTogether(split, image), fields: [] } : compareImages(split, image, other);
  return { ...comparison, images: [session.imageRef(image), session.imageRef(other)] };
}

/** What `imageApart` can set an image against, the likest first. */
export function otherImages({ split, imageRef }: Session, image: ImageId): ImageRef[] {
  return likestImages(split, image, Infinity).map(imageRef);
}

export interface EntryPointComparison extends KeyComparison {
  readonly pair: readonly [SymbolRef, SymbolRef];
}

/** Against the chosen entry point, or else one of the image most like its own. Nothing for other symbols. */
export function entryPointApart(
  session: Session,
  symbol: SymbolId,
  chosen?: SymbolId,
): EntryPointComparison | undefined {
  const { split, module } = session;
  const home = homesOf(split)[symbol];
  if (home === NONE) return undefined;
  const principal = (id: number): number => namesOf(module).principal(id);
  const nearby = [...likestImages(split, home, 4), home].flatMap((image) => split.images[image].entryPoints);
  const other = chosen ?? nearby.map(principal).find((candidate) => candidate !== principal(symbol));
  if (other === undefined) return undefined;
  return { ...compareEntryPoints(split, symbol, other), pair: [session.symbolRef(symbol), session.symbolRef(other)] };
}

/** The user's own entry points, without the twins that SYCL adds, that the filter finds. */
export function entryPoints(session: Session, filter: string, limit: number): Page<SymbolRef> {
  const names = namesOf(session.module);
  const matches = nameFilter(session.module, filter);
  const homes = homesOf(session.split);
  const found = [...homes.keys()].filter(
    (symbol) => homes[symbol] !== NONE && names.principal(symbol) === symbol && matches(symbol),
  );
  return pageOf(found, limit, session.symbolRef);
}
