import { cached } from "../module/cached.ts";
import type { SymbolId } from "../module/module.ts";
import { arcsFrom } from "./arcs.ts";
import { type Link, type Picture, symbolsOf } from "./picture.ts";

/** Symbols of which each brings in the next, to be lit in a colour. */
export interface Trail {
  readonly symbols: readonly SymbolId[];
  readonly hue?: number;
}

export interface Lighting {
  readonly cards: ReadonlySet<number>;
  /** The colours that run along a link, each once. */
  readonly links: ReadonlyMap<Link, readonly (number | undefined)[]>;
}

/** The card that holds each drawn symbol. */
export const cardsBySymbol: (picture: Picture) => ReadonlyMap<SymbolId, number> = cached(({ cards }) => {
  const cardOf = new Map<SymbolId, number>();
  cards.forEach((card, index) => symbolsOf(card).forEach((symbol) => cardOf.set(symbol, index)));
  return cardOf;
});

/** Where a trail's own link was left out as implied, it follows the path that implies it. */
export function lightingOf(picture: Picture, trails: readonly Trail[]): Lighting {
  const cardOf = cardsBySymbol(picture);
  const outgoing = arcsFrom(picture.cards.length, picture.links);
  const cards = new Set<number>();
  const links = new Map<Link, (number | undefined)[]>();
  for (const { symbols, hue } of trails) {
    const stops = symbols.flatMap((symbol) => cardOf.get(symbol) ?? []);
    stops.forEach((stop, index) => {
      cards.add(stop);
      if (index === 0 || stop === stops[index - 1]) return;
      for (const link of shortestPath(outgoing, stops[index - 1], stop))
        links.set(link, [...new Set([...(links.get(link) ?? []), hue])]);
    });
  }
  return { cards, links };
}

/** From each card of entry points to this one, in the entry points' own colour. */
export function trailsFromEntries({ cards }: Picture, symbol: SymbolId): Trail[] {
  return cards
    .filter(({ isEntryPoint, copies }) => isEntryPoint && copies < 2)
    .map(({ leads, marks }) => ({
      symbols: [leads[0], symbol],
      hue: marks.length === 1 ? marks[0].swatch.hue : undefined,
    }));
}

function shortestPath(outgoing: readonly Link[][], start: number, end: number): Link[] {
  const arrivals = new Map<number, Link | undefined>([[start, undefined]]);
  for (const card of arrivals.keys())
    for (const link of outgoing[card]) if (!arrivals.has(link.to)) arrivals.set(link.to, link);
  const path: Link[] = [];
  for (let link = arrivals.get(end); link; link = arrivals.get(link.from)) path.push(link);
  return path;
}
