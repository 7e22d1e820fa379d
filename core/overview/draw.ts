import type { Split } from "../split/split.ts";
import { columnsOf } from "./arcs.ts";
import { cardOf } from "./cards.ts";
import { MOST_IMAGES, paletteOf } from "./colouring.ts";
import { goesBySource } from "./families.ts";
import { foldOutline, symbolOutline, symbolsOutline } from "./focus.ts";
import type { Card, Link, Outline, Picture, PictureOptions } from "./picture.ts";
import { wholeOutline } from "./whole.ts";

/** More links, or more columns passed by them, would take many seconds to lay out, and nobody could follow them. */
const MOST = { links: 900, passes: 2000 };

export function pictureOf(split: Split, options: PictureOptions): Picture {
  const { groups, links: allLinks, ...rest } = outlineOf(split, options);
  const colouring =
    options.colouring ?? (split.images.length <= MOST_IMAGES ? "image" : goesBySource(split) ? "source" : "family");
  const palette = paletteOf(split, colouring);
  const cards = groups.map((group) => cardOf(split, group, palette));
  const links = shortest(cards, allLinks);
  return {
    ...rest,
    cards,
    links,
    omittedLinks: allLinks.length - links.length,
    colouring,
    legend: palette.legend,
  };
}

/** All of the links, or of too many the shortest. */
function shortest(cards: readonly Card[], links: readonly Link[]): Link[] {
  const columns = columnsOf(
    cards.map((card) => card.isEntryPoint),
    links,
  );
  const passesOf = ({ from, to }: Link): number => Math.abs(columns[to] - columns[from]) - 1;
  const ranked = links.toSorted((a, b) => passesOf(a) - passesOf(b)).slice(0, MOST.links);
  let passes = 0;
  const kept = new Set(ranked.filter((link) => (passes += passesOf(link)) <= MOST.passes));
  return links.filter((link) => kept.has(link));
}

function outlineOf(split: Split, options: PictureOptions): Outline {
  const { focus } = options;
  switch (focus.kind) {
    case "module":
      return wholeOutline(split, undefined, options);
    case "image":
      return wholeOutline(split, focus.image, options);
    case "symbol":
      return symbolOutline(split, focus.symbol, focus.page, options.showsBuiltIns);
    case "fold":
      return foldOutline(split, focus.group, focus.page);
    case "symbols":
      return symbolsOutline(split, focus.symbols, focus.page);
  }
}
