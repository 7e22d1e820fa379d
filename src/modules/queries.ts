import { copiesOf } from "../../core/explain/copies.ts";
import { imageTitle } from "../../core/explain/keys.ts";
import { estimatedSize, imageSizes, type Size } from "../../core/explain/sizes.ts";
import { MOST_IMAGES } from "../../core/overview/colouring.ts";
import { kernelFamilies } from "../../core/overview/families.ts";
import { type Lane, lanesOf } from "../../core/overview/lanes.ts";
import type { Swatch } from "../../core/overview/picture.ts";
import type { ImageRef, Session } from "../worker/session.ts";

export interface ImageLane extends Lane {
  readonly ref: ImageRef;
  readonly entryCount: number;
  readonly size: Size;
}

export interface ImageTile {
  readonly image: number;
  readonly category: number;
  readonly title: string;
  /** Of code and data. */
  readonly bytes: number;
  /** Those of them in symbols that have copies. */
  readonly copiedBytes: number;
}

export type Modules =
  | { readonly kind: "lanes"; readonly lanes: readonly ImageLane[] }
  | { readonly kind: "map"; readonly families: readonly { swatch: Swatch; tiles: readonly ImageTile[] }[] };

export function modules(session: Session): Modules {
  const { split, module } = session;
  if (split.images.length <= MOST_IMAGES) {
    const sizes = imageSizes(split);
    const lanes = lanesOf(split).map((lane) => ({
      ...lane,
      ref: session.imageRef(lane.image),
      entryCount: split.images[lane.image].entryPoints.length,
      size: sizes[lane.image],
    }));
    return { kind: "lanes", lanes };
  }

  const { counts } = copiesOf(split);
  const unplaced = new Set(split.images.keys());
  const tileOf = (index: number, family = ""): ImageTile => {
    const image = split.images[index];
    const title = imageTitle(split, image);
    return {
      image: index,
      category: image.category,
      // Under its family's heading, the template arguments are enough.
      title: (title.startsWith(family) && title.slice(family.length).trim()) || title,
      bytes: estimatedSize(module, image).total,
      copiedBytes: image.definitions.reduce((sum, id) => sum + (counts[id] > 1 ? module.symbols[id].size : 0), 0),
    };
  };
  // An image with kernels of several families goes under the first.
  const families = kernelFamilies(split).map(({ swatch, images }) => ({
    swatch,
    tiles: images.filter((image) => unplaced.delete(image)).map((image) => tileOf(image, swatch.name)),
  }));
  const rest = { swatch: { text: "–", name: "No entry points" }, tiles: [...unplaced].map((image) => tileOf(image)) };
  return { kind: "map", families: [...families, rest].filter(({ tiles }) => tiles.length > 0) };
}
