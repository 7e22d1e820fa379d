import { copiesOf } from "../explain/copies.ts";
import { imageTags, imageTitle } from "../explain/keys.ts";
import { imageSize } from "../explain/sizes/summary.ts";
import { counted, type Size } from "../explain/words/format.ts";
import { groupBy } from "../module/group-by.ts";
import { sumOf } from "../module/sum.ts";
import { MOST_IMAGES } from "../overview/colouring.ts";
import { imagesByFamily } from "../overview/families.ts";
import { type Lane, lanesOf } from "../overview/lanes.ts";
import type { Split } from "../split/split.ts";
import type { SplitId } from "./choices.ts";
import type { ImageRef, Session } from "./session.ts";

export interface Tile {
  /** Unique in the treemap. */
  readonly id: string;
  readonly label: string;
  /** Decides the area. That of a tile with children is their sum. */
  readonly value: number;
  /** A category's colour; grey without. */
  readonly hue?: number;
  /** A number or letter that goes with the colour. */
  readonly chip?: string;
  /** Follows the value, such as `×4`. */
  readonly detail?: string;
  /** A part of the value, from 0 to 1, that is drawn hatched. */
  readonly share?: number;
  readonly children?: readonly Tile[];
}

export interface ImageLane extends Lane {
  readonly ref: ImageRef;
  readonly entryCount: number;
  readonly size: Size;
}

/** Groups of images. An image's tile has its index for an id. */
export interface ImageTiles {
  readonly splitId: SplitId;
  readonly grouping: "kernel family" | "source";
  readonly tiles: readonly Tile[];
}

export function modules(session: Session, mostColumns: number): { lanes: readonly ImageLane[] } | ImageTiles {
  const { split } = session;
  if (split.images.length > MOST_IMAGES) return { splitId: session.splitId, ...imageTiles(split) };
  const lanes = lanesOf(split, mostColumns).map((lane) => ({
    ...lane,
    ref: session.imageRef(lane.image),
    entryCount: split.images[lane.image].entryPoints.length,
    size: imageSize(split, lane.image),
  }));
  return { lanes };
}

function imageTiles(split: Split): Omit<ImageTiles, "splitId"> {
  const { images } = split;
  const titles = images.map((image) => imageTitle(split, image));
  if (split.categories.some(({ key }) => key.some(({ id }) => id === "source"))) {
    const tileIn = (image: number): Tile => {
      const { category, entryPoints } = images[image];
      const label = imageTags(split, images[image]).join(", ") || counted(entryPoints.length, "entry point");
      return { ...measured(split, image), label, chip: `${category}`, hue: category };
    };
    const sources = [...groupBy(images.keys(), (image) => titles[image])];
    return { grouping: "source", tiles: sources.map(([label, members]) => groupOf({ label }, members.map(tileIn))) };
  }

  const tiles = imagesByFamily(split).map(({ swatch: { text, name, hue }, images: members }) => {
    const children = members.map((image) => {
      // Under its family, its template arguments are name enough.
      const label = (titles[image].startsWith(name) && titles[image].slice(name.length).trim()) || titles[image];
      return { ...measured(split, image), label, hue, detail: `image ${images[image].category}` };
    });
    return groupOf({ label: name, chip: text, hue }, children);
  });
  return { grouping: "kernel family", tiles };
}

function measured(split: Split, index: number): Pick<Tile, "id" | "value" | "share"> {
  const { images } = split;
  const { counts, bytes } = copiesOf(split);
  // An empty image must still be there to click.
  const value = Math.max(1, imageSize(split, index).total);
  const copied = sumOf(images[index].definitions, (symbol) => (counts[symbol] > 1 ? bytes[symbol] : 0));
  return { id: `${index}`, value, share: copied / value };
}

function groupOf(heading: Pick<Tile, "label" | "chip" | "hue">, children: readonly Tile[]): Tile {
  const value = sumOf(children, (tile) => tile.value);
  const share = sumOf(children, (tile) => tile.value * tile.share!) / value;
  return {
    ...heading,
    id: `group ${heading.label}`,
    value,
    share,
    detail: counted(children.length, "image"),
    children,
  };
}
