import type { Label } from "../../core/names/names.ts";
import type { Card, Picture } from "../../core/overview/picture.ts";

/** An entry point has a numbered tab, a plain symbol in one image is quiet, and any other shows where it went. */
export type CardShape = "tabbed" | "quiet" | "wrapped" | "chips" | "figures";

export const HEIGHTS: Readonly<Record<CardShape, number>> = {
  tabbed: 44,
  quiet: 30,
  wrapped: 42,
  chips: 56,
  figures: 64,
};

/** How far the copies behind a card stick out, up and to the right. */
export const STACK = 6;

/** A longer name is broken before its template arguments. */
const LONG_NAME = 22;

/** The label for a card's first line, and what is left of it for the second. */
export function linesOf({ label, stem, kind }: Card, { isComplete }: Picture): [Label, string] {
  const isBroken = label.name.length > LONG_NAME && (!isComplete || kind === "kernel");
  return isBroken ? [{ scope: label.scope, name: stem }, label.name.slice(stem.length).trim()] : [label, ""];
}

export function shapeOf(card: Card, picture: Picture): CardShape {
  if (card.kind === "kernel" || (card.isEntryPoint && card.copies < 2)) return "tabbed";
  if (card.copies < 2 && card.stripeCount < 2 && !card.isFamily) return linesOf(card, picture)[1] ? "wrapped" : "quiet";
  return picture.isComplete ? "chips" : "figures";
}

/** A complete picture leaves room for any card to be copied, so that nothing moves when the mode changes. */
export function roomFor(card: Card, picture: Picture): number {
  const isFixed = card.kind === "kernel" || card.kind === "declaration";
  return HEIGHTS[picture.isComplete && !isFixed ? "chips" : shapeOf(card, picture)];
}
