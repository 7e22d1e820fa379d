import { formatCount } from "../../core/explain/words/format.ts";
import { sumOf } from "../../core/module/sum.ts";
import { fitLabel } from "../../core/names/fit-label.ts";
import type { Label } from "../../core/names/names.ts";
import type { Card, CardKind, Picture, Swatch } from "../../core/overview/picture.ts";
import { formatShipped } from "../state/store.ts";
import { colourOf } from "../theme/palette.ts";
import type { Dimensions } from "../widgets/use-size.ts";
import { HEIGHTS, linesOf, shapeOf, STACK } from "./card-shape.ts";
import { box, CHIP, font, type Inks, pen } from "./pen.ts";
import { repeatOf } from "./wording.ts";

const PAD = 9;
/** A narrower card keeps its room for the name. */
const ROOM_FOR_TAG = 164;

export const RING_WIDTHS = { selected: 2.5, lit: 1.5 };

export interface Mood {
  readonly ring?: "selected" | "lit";
  readonly isDeleted?: boolean;
  readonly isWarned?: boolean;
}

/** One card being painted. */
export interface Job extends Dimensions, Mood {
  readonly card: Card;
  readonly picture: Picture;
  readonly inks: Inks;
}

/** The width at which a card shows its whole name, whether or not it is copied. */
export function wishedWidth(card: Card, picture: Picture): number {
  const { folded, isEsimd, kind } = card;
  const [label, rest] = linesOf(card, picture);
  const extras =
    (isEsimd ? 56 : 0) +
    (kind !== "kernel" && repeatOf(card) ? 56 : 0) +
    (folded.length > 0 && kind !== "kernel" ? 28 : 0);
  const count =
    picture.isComplete || card.copies < 10 || kind === "kernel"
      ? 0
      : pen.measure(formatCount(card.copies), font(13, 600));
  const first = pen.measure(label.scope + label.name, font(13, 600)) + count + extras;
  return Math.ceil(Math.max(first, pen.measure(rest, font(11)))) + 52;
}

export function paintCard(job: Job): void {
  const { card, picture, ring, inks } = job;
  const shape = shapeOf(card, picture);
  paintBody(job);
  if (shape === "tabbed") paintEntryPoint(job);
  else if (shape === "quiet" || shape === "wrapped") paintQuiet(job);
  else paintCopied(job);
  if (ring) pen.stroke(outlineOf(card.kind, job), inks.text, RING_WIDTHS[ring], dashesOf(job));
}

/** `shift` moves it up and to the right, for a copy behind the card. */
export function outlineOf(kind: CardKind, { width, height }: Dimensions, shift = 0): Path2D {
  const [x, y, w, h] = [shift + 0.5, 0.5 - shift, width - 1, height - 1];
  if (kind === "variable") return new Path2D(`M${x} ${y}h${w - 10}l10 10v${h - 10}h${-w}z`);
  return box(x, y, w, h, { kernel: 4, overhead: 4, function: 8, declaration: h / 2 }[kind]);
}

function isAbsent({ card, isDeleted }: Job): boolean {
  return isDeleted || (card.copies === 0 && card.kind !== "declaration");
}

function dashesOf(job: Job): number[] {
  return isAbsent(job) ? [4, 4] : [];
}

function paintBody(job: Job): void {
  const { card, inks, picture } = job;
  const isTabbed = shapeOf(card, picture) === "tabbed";
  const { stripes, copies, kind } = card;
  for (const shift of copies > 2 ? [STACK, STACK / 2] : copies > 1 ? [STACK - 2] : []) {
    pen.fill(outlineOf(kind, job, shift), inks.card);
    pen.stroke(outlineOf(kind, job, shift), inks.edge);
  }
  const body = outlineOf(card.kind, job);
  pen.fill(body, isAbsent(job) || kind === "declaration" ? inks.canvas : inks.card);
  const isTinted = isTabbed || picture.colouring === "kind" || picture.colouring === "copies";
  const isOneHue = stripes.length > 0 && stripes.every(({ swatch }) => swatch.hue === stripes[0].swatch.hue);
  const tint = isTinted && isOneHue && !isAbsent(job) && stripes[0].swatch.hue !== undefined;
  const { fill } = colourOf(stripes.at(0)?.swatch.hue);
  if (tint) pen.fill(body, fill, isTabbed ? 0.12 : 0.2);
  const plain = copies > 1 ? inks.second : isTabbed || isAbsent(job) ? inks.edge : inks.outline;
  pen.stroke(body, tint && copies < 2 ? fill : plain, 1, dashesOf(job));
}

/** The tab has a band for each colour. Of too many images, it gives the number. */
function paintEntryPoint(job: Job): void {
  const { card, inks, width, height, picture } = job;
  const { stripes, stripeCount } = card;
  const isNumbered = stripeCount <= 3;
  const texts = isNumbered ? stripes.map(({ swatch }) => swatch.text) : [];
  const tab = Math.max(24, ...texts.map((text) => pen.chipWidth(text) + 2));
  pen.context.save();
  pen.context.clip(box(0, 0, width, height, card.kind === "kernel" ? 4 : 8));
  stripes.forEach(({ swatch }, index) => {
    const [band, { fill, ink }] = [height / stripes.length, colourOf(swatch.hue)];
    pen.fill(box(0, index * band, tab, band, 0), fill, job.isDeleted ? 0.3 : 1);
    const face = font(stripes.length > 2 ? 11 : 12, 600);
    if (isNumbered) pen.write(swatch.text, tab / 2, (index + 0.5) * band, face, ink, "center");
  });
  pen.context.restore();

  const left = stripes.length > 0 ? tab + 8 : PAD + 2;
  const place =
    card.copies === 0
      ? "in no image"
      : picture.colouring === "image" && !isNumbered && `${formatCount(stripeCount)} images`;
  const notes = [card.caption || (card.kind !== "kernel" && "entry point"), repeatOf(card), place].filter(Boolean);
  const [, rest] = linesOf(card, picture);
  const used = paintRest(job, left, width - 6, 31);
  const tails = notes.map((_, dropped) => (used > 0 ? " · " : "") + notes.slice(0, notes.length - dropped).join(" · "));
  const tail = tails.find((text) => left + used + pen.measure(text, font(11)) < width - 3) ?? "";
  pen.write(tail, left + used, 31, font(11), inks.second);
  const y = tail || rest ? 15 : height / 2;
  paintName(job, left, paintTags(job, width - 7, y, { count: true, fold: true }), y, 600);
}

function paintQuiet(job: Job): void {
  const { card, inks, width, height } = job;
  const y = HEIGHTS.quiet / 2;
  const swatch = isAbsent(job) ? undefined : card.stripes.at(0)?.swatch;
  let left = PAD + 2;
  if (swatch) {
    const chipWidth = pen.chipWidth(swatch.text) - 2;
    pen.fill(box(7, 7, chipWidth, 16, 4), colourOf(swatch.hue).fill, 0.3);
    pen.write(swatch.text, 7 + chipWidth / 2, y, font(11, 600), inks.text, "center");
    left = chipWidth + 14;
  }
  const right = paintTags(job, width - (card.kind === "function" ? 7 : 11), y, { fold: true });
  paintName(job, left, right, y, 400);
  paintRest(job, left, width - PAD, height - 12);
}

function paintCopied(job: Job): void {
  const { card, inks, width, height, picture } = job;
  const end = width - PAD;
  const hasFigures = shapeOf(card, picture) === "figures";
  const y = hasFigures ? 14 : 16;
  const right = paintTags(job, end - (card.kind === "variable" ? 3 : 0), y, { count: true, fold: !hasFigures });
  paintName(job, PAD + 1, right, y, card.copies > 1 ? 600 : 500);
  if (!hasFigures) return paintStripes(job, height - CHIP - 9, CHIP);

  if (paintRest(job, PAD + 1, end, 31) > 0) return paintStripes(job, height - 22, 14);
  const [extra, folded] = [`${formatShipped(card.extraBytes)} extra`, `+${formatCount(card.folded.length)} folded`];
  const [first, second] = [card.extraBytes > 0 ? extra : repeatOf(card), card.caption, card.folded.length > 0 && folded]
    .filter((text): text is string => !!text)
    .filter((_, index, all) => all.length < 3 || index !== 1);
  const used = first ? pen.write(first, PAD + 1, 31, font(11), inks.second) : 0;
  if (second) pen.write(cut(second, end - PAD - used - 6), end, 31, font(11), inks.third, "right");
  paintStripes(job, height - 22, 14);
}

/** A chip for each image, in fixed slots while they all fit; otherwise a strip that is sized by entry points. */
function paintStripes({ card, picture, width, inks }: Job, y: number, height: number): void {
  const { stripes, stripeCount } = card;
  const { legend, colouring } = picture;
  const room = width - 2 * PAD;
  if (stripes.length === 0) {
    const text = card.copies > 0 ? "no kernel uses it" : "in no image";
    pen.write(text, PAD + 1, y + height / 2, font(11), inks.third);
  } else if (colouring === "kind" || colouring === "copies") {
    const { swatch } = stripes[0];
    pen.chip(swatch, PAD, y, pen.chipWidth(swatch.text), height);
    const note = picture.isComplete && card.extraBytes > 0 ? `${formatShipped(card.extraBytes)} extra` : "";
    pen.write(note, width - PAD, y + height / 2, font(11), inks.second, "right");
  } else if (colouring === "family" || colouring === "source") {
    const total = sumOf(stripes, ({ weight }) => weight);
    const flexible = room + 1 - 14 * stripes.length;
    let x = PAD;
    for (const { swatch, weight } of stripes) {
      const length = 14 + (flexible * weight) / total;
      pen.chip(swatch, x, y, length - 1, height);
      x += length;
    }
  } else if (colouring === "image" && legend.length > 0 && legend.length * (slotWidth(legend) - 2) <= room) {
    const pitch = Math.min(slotWidth(legend) + 3, (room + 2) / legend.length);
    legend.forEach((swatch, slot) => {
      const [x, chipWidth] = [PAD + slot * pitch, pitch - 2.5];
      if (stripes.some((stripe) => stripe.swatch.text === swatch.text)) pen.chip(swatch, x, y, chipWidth, height);
      else pen.fill(box(x + chipWidth / 2 - 1.5, y + height / 2 - 1.5, 3, 3, 1.5), inks.outline);
    });
  } else {
    const widths = stripes.map(({ swatch }) => Math.max(13, pen.measure(swatch.text, font(11, 600)) + 3));
    const slack = (room + 1) / stripeCount - sumOf(widths, (each) => each + 1) / stripes.length;
    if (slack < 0 && stripeCount === legend.length) return paintInAll(legend, y, room, height, inks);
    let x = PAD;
    for (const [index, { swatch }] of stripes.entries()) {
      const chipWidth = widths[index] + Math.max(0, Math.min(4, slack));
      const rest = `+${formatCount(stripeCount - index)}`;
      if (slack < 0 && x + chipWidth + pen.measure(rest, font(11, 500)) + 3 > width - PAD) {
        pen.write(rest, x + 2, y + height / 2, font(11, 500), inks.second);
        break;
      }
      pen.chip(swatch, x, y, chipWidth, height);
      x += chipWidth + (slack > 5 ? 2 : 1);
    }
  }
}

function paintInAll(legend: readonly Swatch[], y: number, room: number, height: number, inks: Inks): void {
  const used = pen.write(`all ${legend.length} images`, PAD + room, y + height / 2, font(11), inks.second, "right");
  const pitch = (room - used - 5) / legend.length;
  legend.forEach(({ hue }, slot) => pen.fill(box(PAD + slot * pitch, y, pitch - 1, height, 1.5), colourOf(hue).fill));
}

function slotWidth(legend: readonly Swatch[]): number {
  return Math.max(...legend.map(({ text }) => pen.chipWidth(text)));
}

/** From the right: the count of copies, what is folded in, ESIMD, a warning. Returns where the name must end. */
function paintTags(job: Job, end: number, y: number, shows: { count?: boolean; fold?: boolean }): number {
  const { card, inks, picture } = job;
  const shape = shapeOf(card, picture);
  let right = end;
  const tag = (text: string, isOutlined: boolean): void =>
    void (right -= pen.tag(text, right, y, inks, isOutlined) + 4);
  if (shows.count && card.copies > 1)
    right -= pen.write(`×${formatCount(card.copies)}`, right, y, font(13, 600), inks.text, "right") + 5;
  if (shows.fold && card.folded.length > 0) tag(`+${formatCount(card.folded.length)}`, false);
  if (card.isEsimd) tag("ESIMD", true);
  if (card.caption && !card.isFamily && (shape === "quiet" || shape === "chips")) tag(card.caption, true);
  if (shape === "quiet" && repeatOf(card) && job.width >= ROOM_FOR_TAG) tag(repeatOf(card), true);
  return job.isWarned ? paintWarning(right, y, inks) : right;
}

/** Ends at `right`. Returns where the next thing must end. */
export function paintWarning(right: number, y: number, inks: Inks): number {
  pen.stroke(new Path2D(`M${right - 7} ${y - 5.5}l6 11h-12zm0 4v2.5m0 2.3v.1`), inks.finding, 1.3);
  return right - 18;
}

function paintName(job: Job, left: number, right: number, y: number, weight: number): void {
  const { card, picture, inks } = job;
  const [plain, strong] = [font(13), font(13, weight)];
  const widthOf = ({ scope, name }: Label): number => pen.measure(scope, plain) + pen.measure(name, strong);
  const [own] = linesOf(card, picture);
  const others = picture.cards
    .map((other) => linesOf(other, picture)[0])
    .filter(({ scope, name }) => scope !== own.scope || name !== own.name);
  const label = fitLabel(own, others, (candidate) => widthOf(candidate) <= right - left);
  const ink = isAbsent(job) || card.kind === "declaration" ? inks.third : weight > 400 ? inks.text : inks.second;
  pen.write(label.name, left + pen.write(label.scope, left, y, plain, inks.third), y, strong, ink);
  if (job.isDeleted) pen.stroke(new Path2D(`M${left} ${y + 1}h${widthOf(label)}`), inks.third);
}

/** The second line of a broken name, if there is one. Returns its width. */
function paintRest({ card, picture, inks }: Job, left: number, right: number, y: number): number {
  const siblings = picture.cards.filter((other) => other !== card && other.stem === card.stem);
  const others = siblings.map((other) => linesOf(other, picture)[1]);
  return pen.write(cut(linesOf(card, picture)[1], right - left, others), left, y, font(11), inks.second);
}

function cut(text: string, room: number, others: readonly string[] = []): string {
  const bare = (name: string): Label => ({ scope: "", name });
  return fitLabel(bare(text), others.map(bare), ({ name }) => pen.measure(name, font(11)) <= room).name;
}
