import { imageSize } from "../explain/sizes/summary.ts";
import type { Size } from "../explain/words/format.ts";
import { mainGroups } from "../overview/families.ts";
import { type Lane, lanesOf } from "../overview/lanes.ts";
import type { Swatch } from "../overview/picture.ts";
import type { ImageRef, Session } from "./session.ts";

export interface ImageLane extends Lane {
  readonly ref: ImageRef;
  readonly entryCount: number;
  readonly size: Size;
}

export function lanes(session: Session, mostColumns: number): ImageLane[] {
  const { split } = session;
  return lanesOf(split, mostColumns).map((lane) => ({
    ...lane,
    ref: session.imageRef(lane.image),
    entryCount: split.images[lane.image].entryPoints.length,
    size: imageSize(split, lane.image),
  }));
}

/** The legend of the tree's bars. */
export function mainColours({ split }: Session): Swatch[] {
  return mainGroups(split).map(({ swatch }) => swatch);
}
