import type { Split } from "../split/split.ts";
import { cardOf } from "./cards.ts";
import { MOST_IMAGES, paletteOf } from "./colouring.ts";
import { goesBySource } from "./families.ts";
import { foldOutline, symbolOutline, symbolsOutline } from "./focus.ts";
import { reduced } from "./links.ts";
import type { Outline, Picture, PictureOptions } from "./picture.ts";
import { wholeOutline } from "./whole.ts";

/** More would take seconds to lay out, and nobody could follow them. */
const MOST_LINKS = 900;

export function pictureOf(split: Split, options: PictureOptions): Picture {
  const { groups, links: allLinks, ...rest } = outlineOf(split, options);
  const colouring =
    options.colouring ?? (split.images.length <= MOST_IMAGES ? "image" : goesBySource(split) ? "source" : "family");
  const palette = paletteOf(split, colouring);
  const links = allLinks.length <= MOST_LINKS ? allLinks : reduced(groups.length, allLinks).slice(0, MOST_LINKS);
  return {
    ...rest,
    cards: groups.map((group) => cardOf(split, group, palette)),
    links,
    omittedLinks: allLinks.length - links.length,
    colouring,
    legend: palette.legend,
  };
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
