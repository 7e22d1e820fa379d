import type { Swatch } from "../../core/overview/picture.ts";
import { colourOf } from "../theme/palette.ts";
import type { Dimensions } from "../widgets/use-size.ts";

const TOKENS = ["canvas", "card", "outline", "edge", "text", "second", "third", "finding"] as const;

/** The theme's colours, for what CSS cannot reach. */
export type Inks = Readonly<Record<(typeof TOKENS)[number], string>>;

const inks: Record<string, Inks> = {};

/** For the theme that the page has now. */
export function inksOf(theme: string): Inks {
  const style = getComputedStyle(document.documentElement);
  return (inks[theme] ??= Object.fromEntries(
    TOKENS.map((token) => [token, style.getPropertyValue(`--${token}`)]),
  ) as Inks);
}

/** No text is smaller than 11 px. */
export function font(size: 11 | 12 | 13 | 16, weight = 400): string {
  return `${weight} ${size}px "Inter Variable", system-ui, sans-serif`;
}

/** A canvas does not wait for fonts. Without them, the system's own will do. */
export const fontsReady: Promise<unknown> = Promise.allSettled([document.fonts.load(font(13), "a×…λ")]);

export const CHIP = 18;
/** The room around a card for its stack and its ring. */
export const BLEED = 10;

/** Draws on a small canvas in memory, at twice the resolution so that zooming in stays sharp. */
class Pen {
  readonly context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;

  /** Clears the canvas. The origin lies `BLEED` pixels inside it. */
  begin({ width, height }: Dimensions): void {
    const scale = Math.max(2, Math.ceil(devicePixelRatio));
    Object.assign(this.context.canvas, { width: scale * (width + 2 * BLEED), height: scale * (height + 2 * BLEED) });
    this.context.setTransform(scale, 0, 0, scale, scale * BLEED, scale * BLEED);
  }

  measure(text: string, face: string): number {
    this.context.font = face;
    return this.context.measureText(text).width;
  }

  /** `y` is the middle of a capital. Returns the width. */
  write(text: string, x: number, y: number, face: string, ink: string, align: CanvasTextAlign = "left"): number {
    Object.assign(this.context, { font: face, fillStyle: ink, textAlign: align });
    this.context.fillText(text, x, Math.round(y + this.context.measureText("H").actualBoundingBoxAscent / 2));
    return this.context.measureText(text).width;
  }

  fill(path: Path2D, ink: string, opacity = 1): void {
    Object.assign(this.context, { fillStyle: ink, globalAlpha: opacity });
    this.context.fill(path);
    this.context.globalAlpha = 1;
  }

  stroke(path: Path2D, ink: string, lineWidth = 1, dashes: number[] = []): void {
    Object.assign(this.context, { strokeStyle: ink, lineWidth, lineJoin: "round", lineCap: "round" });
    this.context.setLineDash(dashes);
    this.context.stroke(path);
  }

  /** Ends at `right`. Returns its width. */
  tag(text: string, right: number, y: number, { text: ink, second }: Inks, isOutlined: boolean): number {
    const width = Math.ceil(this.measure(text, font(11, 500))) + 8;
    if (isOutlined) this.stroke(box(right - width + 0.5, y - 7.5, width - 1, 15, 4), second);
    else this.fill(box(right - width, y - 8, width, 16, 4), ink, 0.08);
    this.write(text, right - width / 2, y, font(11, 500), second, "center");
    return width;
  }

  chipWidth(text: string): number {
    return Math.max(CHIP, Math.ceil(this.measure(text, font(11, 600))) + 6);
  }

  /** The text is left out where it has no room. */
  chip({ text, hue }: Swatch, x: number, y: number, width: number, height = CHIP): void {
    const { fill, ink } = colourOf(hue);
    const face = font(11, 600);
    this.fill(box(x, y, width, height, height < 16 ? 3 : 4), fill);
    if (this.measure(text, face) <= width - 1) this.write(text, x + width / 2, y + height / 2, face, ink, "center");
  }
}

export const pen = new Pen();

export function box(x: number, y: number, width: number, height: number, radius: number): Path2D {
  const path = new Path2D();
  path.roundRect(x, y, width, height, radius);
  return path;
}
