import { cached } from "../module/cached.ts";
import type { SymbolId } from "../module/module.ts";
import { arcsFrom } from "./arcs.ts";
import { type Edge, type Picture, symbolsOf } from "./picture.ts";

/** Symbols of which each brings in the next, to be lit in a colour. */
export interface Trail {
  readonly symbols: readonly SymbolId[];
  readonly hue?: number;
}

export interface Lighting {
  readonly cards: ReadonlySet<number>;
  /** The colours that run along an edge, each once. */
  readonly edges: ReadonlyMap<Edge, readonly (number | undefined)[]>;
}

/** The card that holds each drawn symbol. */
export const cardsBySymbol: (picture: Picture) => ReadonlyMap<SymbolId, number> = cached(({ cards }) => {
  const cardOf = new Map<SymbolId, number>();
  cards.forEach((card, index) => symbolsOf(card).forEach((symbol) => cardOf.set(symbol, index)));
  return cardOf;
});

/** Where a trail's own edge was left out as implied, it follows the path that implies it. */
export function lightingOf(picture: Picture, trails: readonly Trail[]): Lighting {
  const cardOf = cardsBySymbol(picture);
  const outgoing = arcsFrom(picture.cards.length, picture.edges);
  const cards = new Set<number>();
  const edges = new Map<Edge, (number | undefined)[]>();
  for (const { symbols, hue } of trails) {
    const stops = symbols.flatMap((symbol) => cardOf.get(symbol) ?? []);
    stops.forEach((stop, index) => {
      cards.add(stop);
      if (index === 0 || stop === stops[index - 1]) return;
      for (const edge of shortestPath(outgoing, stops[index - 1], stop))
        edges.set(edge, [...new Set([...(edges.get(edge) ?? []), hue])]);
    });
  }
  return { cards, edges };
}

function shortestPath(outgoing: readonly Edge[][], start: number, end: number): Edge[] {
  const arrivals = new Map<number, Edge | undefined>([[start, undefined]]);
  for (const card of arrivals.keys())
    for (const edge of outgoing[card]) if (!arrivals.has(edge.to)) arrivals.set(edge.to, edge);
  const path: Edge[] = [];
  for (let edge = arrivals.get(end); edge; edge = arrivals.get(edge.from)) path.push(edge);
  return path;
}
