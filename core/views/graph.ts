import { copiesOf } from "../explain/copies.ts";
import { findingsOf } from "../explain/findings/findings.ts";
import { counted } from "../explain/words/format.ts";
import type { SymbolId } from "../module/module.ts";
import { pictureByBytes } from "../overview/by-bytes.ts";
import { imagesHolding, imageSwatch, MOST_IMAGES, schemeOf } from "../overview/colouring.ts";
import { pictureOf, titleOf } from "../overview/draw.ts";
import { mainGroups } from "../overview/families.ts";
import { isLarge } from "../overview/focus.ts";
import type { Trail } from "../overview/lighting.ts";
import type { Colouring, Focus, Picture, PictureOptions } from "../overview/picture.ts";
import { chainsIn } from "../split/chains.ts";
import type { SplitId } from "./choices.ts";
import type { Session } from "./session.ts";

/** A step on the way into the graph. Without a label, it goes by its subject. */
export interface Crumb {
  readonly focus: Focus;
  readonly label?: string;
  /** Narrows its list. */
  readonly filter?: string;
  /** The graph went here by itself, to show the selection. The crumb goes when the selection does. */
  readonly follows?: boolean;
}

export interface Drawing {
  readonly splitId: SplitId;
  readonly picture: Picture;
  /** It can be drawn by bytes or by calls. */
  readonly hasLayouts: boolean;
  /** What colour stands for in the other panes. */
  readonly scheme: Colouring;
  readonly focus: Focus;
  /** One for each crumb. */
  readonly labels: readonly string[];
  /** The symbols that findings are about. */
  readonly warned: readonly SymbolId[];
  readonly title: string;
}

interface DrawingOptions extends Omit<PictureOptions, "focus"> {
  /** A large module is drawn as its calls, and not by bytes. */
  readonly isByCalls?: boolean;
}

/** The picture of the last crumb. */
export function drawing(session: Session, crumbs: readonly Crumb[], options: DrawingOptions): Drawing {
  const { split, module } = session;
  const { focus } = crumbs.at(-1)!;
  const hasLayouts = focus.kind === "module" && isLarge(split) && mainGroups(split).some(({ bytes }) => bytes > 0);
  const isByBytes = hasLayouts && !options.isByCalls;
  return {
    splitId: session.splitId,
    picture: isByBytes ? pictureByBytes(split, options.rows) : pictureOf(split, { ...options, focus }),
    hasLayouts,
    scheme: schemeOf(split),
    focus,
    labels: crumbs.map((crumb) => crumb.label ?? labelOf(session, crumb.focus)),
    warned: findingsOf(split).flatMap(({ severity, symbols }) => (severity === "note" ? [] : symbols)),
    title: module.name,
  };
}

function labelOf(session: Session, focus: Focus): string {
  switch (focus.kind) {
    case "module":
      return "Whole module";
    case "image":
      return `Image ${session.imageRef(focus.image).chip}`;
    case "symbol":
      return session.symbolRef(focus.symbol).label;
    case "fold":
      return titleOf(session.split, focus.group.leads).label.name;
    case "symbols":
      return counted(focus.symbols.length, "symbol");
  }
}

/** For each image that holds one of these symbols, or only for `image`, the chain that brought it in. */
export function chains({ split }: Session, symbols: readonly SymbolId[], image?: number): Trail[] {
  const holders = imagesHolding(split, symbols).filter((holder) => holder === (image ?? holder));
  return holders.slice(0, MOST_IMAGES).flatMap((holder) => {
    const symbol = symbols.find((each) => copiesOf(split).imagesOf(each).includes(holder))!;
    const hue = imageSwatch(split, holder).hue;
    return chainsIn(split.images[holder], symbol).map(({ chain }) => ({
      symbols: chain.map((link) => link.symbol),
      hue,
    }));
  });
}

/** What an image defines or declares. */
export function contents({ split }: Session, image: number | undefined): SymbolId[] | undefined {
  return image === undefined ? undefined : [...split.images[image].definitions, ...split.images[image].declarations];
}
