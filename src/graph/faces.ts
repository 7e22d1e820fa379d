import type { BoundingBox12 } from "cytoscape";
import type { Card, Picture } from "../../core/overview/picture.ts";
import type { Geometry, Rectangle } from "./geometry.ts";
import { type Job, paintCard } from "./paint-card.ts";
import { paintCost } from "./paint-cost.ts";
import { BLEED, type Inks, pen } from "./pen.ts";
import { type Emphasis, FADED } from "./use-emphasis.ts";

/** A painted card in its place. */
export interface Face extends Rectangle {
  readonly image: () => ImageBitmap;
  readonly opacity: number;
}

const painted = new WeakMap<Card, { look: string; image: ImageBitmap }>();

/** `BLEED` larger than the card on every side. */
function paint(job: Job): ImageBitmap {
  pen.begin(job);
  if (job.card.cost) paintCost(job, job.card.cost);
  else paintCard(job);
  return pen.context.canvas.transferToImageBitmap();
}

/** A card is painted when it first comes into sight, and again only if its look has changed. */
export function facesOf(picture: Picture, { frames }: Geometry, { moods, faded }: Emphasis, inks: Inks): Face[] {
  return picture.cards.map((card, index) => {
    const [{ x, y, width, height }, mood] = [frames[index], moods[index]];
    const look = JSON.stringify([width, height, mood, inks.canvas]);
    const image = (): ImageBitmap => {
      if (painted.get(card)?.look !== look)
        painted.set(card, { look, image: paint({ ...mood, width, height, card, picture, inks }) });
      return painted.get(card)!.image;
    };
    return { x, y, width: width + 2 * BLEED, height: height + 2 * BLEED, image, opacity: faded.has(index) ? FADED : 1 };
  });
}

/** `sight` is the part of the graph that the canvas shows, at `scale` pixels to the unit. */
export function drawFaces(
  context: CanvasDrawImage & CanvasTransform & CanvasCompositing,
  faces: readonly Face[],
  sight: BoundingBox12,
  scale: number,
): void {
  context.setTransform(scale, 0, 0, scale, -scale * sight.x1, -scale * sight.y1);
  for (const { image, opacity, x, y, width, height } of faces) {
    const [left, top] = [x - width / 2, y - height / 2];
    if (left > sight.x2 || top > sight.y2 || left + width < sight.x1 || top + height < sight.y1) continue;
    context.globalAlpha = opacity;
    context.drawImage(image(), left, top, width, height);
  }
}
