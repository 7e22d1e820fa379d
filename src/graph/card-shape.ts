import type { Card, Picture } from "../../core/overview/picture.ts";

/** An entry point has a numbered tab, a plain symbol in one image is quiet, and any other shows where it went. */
export type Shape = "tabbed" | "quiet" | "chips" | "figures";

export const HEIGHTS: Readonly<Record<Shape, number>> = { tabbed: 44, quiet: 30, chips: 56, figures: 64 };

/** How far the copies behind a card stick out, up and to the right. */
export const STACK = 6;

export function shapeOf(card: Card, { isComplete }: Picture): Shape {
  if (card.kind === "kernel" || (card.isEntryPoint && card.copies < 2)) return "tabbed";
  if (card.copies < 2 && card.markCount < 2 && !card.isFamily) return "quiet";
  return isComplete ? "chips" : "figures";
}

/** A complete picture leaves room for any card to be copied, so that nothing moves when the mode changes. */
export function roomFor(card: Card, picture: Picture): number {
  const isFixed = card.kind === "kernel" || card.kind === "declaration";
  return HEIGHTS[picture.isComplete && !isFixed ? "chips" : shapeOf(card, picture)];
}
