// Paints the cards of a picture by bytes.

import { formatCount, formatShare } from "../../core/explain/words/format.ts";
import { sumOf } from "../../core/module/sum.ts";
import { fitLabel } from "../../core/names/fit-label.ts";
import type { Label } from "../../core/names/names.ts";
import { shortLabels } from "../../core/names/short-labels.ts";
import type { Cost } from "../../core/overview/picture.ts";
import { formatShipped } from "../state/store.ts";
import { colourOf } from "../theme/palette.ts";
import { COST_HEIGHTS, isOnLeft } from "./bytes-geometry.ts";
import { type Job, outlineOf, paintWarning, RING_WIDTHS } from "./paint-card.ts";
import { box, font, pen } from "./pen.ts";

const TAB = 24;
const PAD = 10;
const FACET = { top: 58, pitch: 22, leastRows: 2, mostRows: 8 };

export function paintCost(job: Job, cost: Cost): void {
  const { card, ring, inks } = job;
  const body = outlineOf(isOnLeft(card) ? "kernel" : card.kind, job);
  if (isOnLeft(card)) paintFamily(job, cost, body);
  else paintFunction(job, cost, body);
  if (ring) pen.stroke(body, inks.text, RING_WIDTHS[ring]);
}

function paintFamily(job: Job, cost: Cost, body: Path2D): void {
  const { card, width, height, inks } = job;
  const swatch = card.stripes.at(0)?.swatch;
  const { fill, ink } = colourOf(swatch?.hue);
  const hasTwoLines = height >= COST_HEIGHTS.usual - 3;
  const [left, right, y] = [TAB + PAD, width - PAD, hasTwoLines ? 15 : height / 2];
  const hatched = (height * cost.extraBytes) / (cost.bytes || 1);

  pen.context.save();
  pen.context.clip(body);
  if (swatch) pen.fill(body, inks.card);
  if (swatch) pen.fill(body, fill, 0.1);
  hatch(width, height - hatched, height, fill);
  if (swatch) pen.fill(box(0, 0, TAB, height, 0), fill);
  pen.context.restore();
  pen.stroke(body, swatch ? fill : inks.edge, 1, swatch ? [] : [3, 4]);
  if (swatch) pen.write(swatch.text, TAB / 2, y, font(12, 600), ink, "center");

  pen.write(formatShare(cost.share), right, y, font(12), inks.second, "right");
  const figure = font(cost.share >= 0.1 && hasTwoLines ? 16 : 13, 600);
  const end = right - 46 - pen.write(formatShipped(cost.bytes), right - 38, y, figure, inks.text, "right");
  const used = paintName(job, left, end, y);
  const isDuplicated = cost.extraBytes >= 0.01 * cost.bytes && cost.extraBytes > 0;
  const duplicated = isDuplicated ? `${formatShare(cost.extraBytes / cost.bytes)} duplicated` : "";
  const count = card.isEntryPoint ? card.caption.split(", ")[0] : "";
  if (!hasTwoLines)
    return paintFirstThatFits([card.caption, duplicated || count], left + used + 8, end, y, inks.second);

  const taken = pen.write(duplicated, right, 32, font(12, 500), inks.text, "right");
  const captions = [[card.caption, cost.through].filter(Boolean).join(" · "), card.caption, count];
  paintFirstThatFits(captions, left, right - taken - 8, 32, inks.second);
  if (cost.facet) paintFacet(job, cost.facet, fill);
}

function hatch(width: number, top: number, bottom: number, ink: string): void {
  const height = bottom - top;
  if (height < 1) return;
  const lines = Array.from(
    { length: Math.ceil((width + height) / 6) },
    (_, n) => `M${6 * n} ${top}l${-height} ${height}`,
  );
  pen.context.globalAlpha = 0.35;
  pen.stroke(new Path2D(lines.join("")), ink);
  pen.context.globalAlpha = 1;
}

/** As many of the largest values as there is room for, and then the rest as one. */
function paintFacet({ width, height, inks }: Job, { title, values }: NonNullable<Cost["facet"]>, fill: string): void {
  const room = Math.min(FACET.mostRows, Math.floor((height - FACET.top - 14) / FACET.pitch));
  if (room < Math.min(values.length, FACET.leastRows + 1)) return;
  const [left, right] = [TAB + PAD, width - PAD - 38];
  const shown = values.length > room ? values.slice(0, room - 1) : values;
  const rest = values.slice(shown.length);
  const texts = shortLabels(
    shown.map(({ text }) => text),
    Math.floor((right - left) / 17),
  );
  const start = left + Math.max(36, ...texts.map((text) => pen.measure(text, font(12, 600)))) + 12;
  const levelOf = (row: number): number => FACET.top + (row + 1) * FACET.pitch;
  paintFirstThatFits([title], left, width - PAD, FACET.top, inks.second);
  shown.forEach(({ bytes }, row) => {
    pen.write(texts[row], left, levelOf(row), font(12, 600), inks.text);
    pen.fill(box(start, levelOf(row) - 4, Math.max(2, ((right - 66 - start) * bytes) / shown[0].bytes), 8, 2), fill);
    pen.write(formatShipped(bytes), right, levelOf(row), font(12), inks.second, "right");
  });
  if (rest.length === 0) return;
  const y = levelOf(shown.length);
  pen.write(`${formatCount(rest.length)} other values`, left, y, font(12), inks.second);
  const restBytes = sumOf(rest, ({ bytes }) => bytes);
  pen.write(formatShipped(restBytes), right, y, font(12), inks.second, "right");
}

function paintFunction(job: Job, cost: Cost, body: Path2D): void {
  const { card, width, inks } = job;
  if (cost.extraBytes > 0) {
    pen.fill(outlineOf(card.kind, job, 4), inks.card);
    pen.stroke(outlineOf(card.kind, job, 4), inks.edge);
  }
  pen.fill(body, inks.card);
  pen.stroke(body, cost.extraBytes > 0 ? inks.second : inks.outline);
  const right = width - PAD;
  const figureWidth = pen.write(formatShipped(cost.bytes), right, 16, font(13, 600), inks.text, "right");
  paintName(job, PAD, right - 8 - figureWidth, 16);
  const taken = card.duplicate ? pen.tag(card.duplicate, right, 34, inks, true) : 0;
  const folded = card.folded.length > 0 ? ` · +${formatCount(card.folded.length)} folded` : "";
  const captions = [card.caption + folded, card.caption, card.caption.split(" in ")[0]];
  paintFirstThatFits(captions, PAD, right - taken - 4, 34, inks.second);
}

/** Returns its width. */
function paintName({ card, picture, inks, isWarned }: Job, left: number, end: number, y: number): number {
  const right = isWarned ? paintWarning(end, y, inks) : end;
  const widthOf = ({ scope, name }: Label): number => pen.measure(scope, font(13)) + pen.measure(name, font(13, 600));
  const others = picture.cards.filter((other) => other !== card).map(({ label }) => label);
  const label = fitLabel(card.label, others, (candidate) => widthOf(candidate) <= right - left);
  const ink = card.kind === "overhead" ? inks.second : inks.text;
  pen.write(label.name, left + pen.write(label.scope, left, y, font(13), inks.second), y, font(13, 600), ink);
  return widthOf(label);
}

function paintFirstThatFits(texts: readonly string[], left: number, right: number, y: number, ink: string): void {
  pen.write(texts.find((text) => pen.measure(text, font(12)) <= right - left) ?? "", left, y, font(12), ink);
}
