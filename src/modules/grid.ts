import type { LaneCard, LaneEdge } from "../../core/overview/lanes.ts";
import { font, pen } from "../graph/pen.ts";

/** The columns that all lanes share, in pixels from a lane's inner left edge. */
export interface Grid {
  readonly lefts: readonly number[];
  readonly widths: readonly number[];
  /** Of a lane, with its border. */
  readonly width: number;
}

export const CARD_HEIGHT = 28;
export const ROW_PITCH = 40;
const PAD = 12;
const WIDTH = { least: 96, usual: 140, most: 280 };
const GAP = { least: 24, most: 72 };

/** How many columns a pane has room for. */
export function columnsIn(paneWidth: number): number {
  return Math.max(2, Math.floor((paneWidth - 2 * PAD + GAP.least) / (WIDTH.usual + GAP.least)));
}

/** A narrow card gives its room to the name, and keeps only the count of copies. */
export function isRoomy(card: LaneCard, width: number): boolean {
  return width >= Math.min(WIDTH.usual, wishOf(card));
}

function wishOf(card: LaneCard): number {
  return Math.ceil(pen.measure(card.label.scope + card.label.name, font(13, 600)) + reservedWidth(card, true));
}

/** The room that a card's tags and padding take from its name. */
export function reservedWidth({ leads, folded, copies, isEsimd, kind }: LaneCard, hasTags: boolean): number {
  const text = (content: string): number => pen.measure(content, font(11, 500));
  const count = leads.length > 1 && copies < 2 ? text(countOf(leads.length, kind)) + 6 : 0;
  const fold = folded.length > 0 ? text(`+${folded.length}`) + 14 : 0;
  return 24 + (copies > 1 ? text(`×${copies}`) + 10 : 0) + (hasTags ? count + fold + (isEsimd ? 52 : 0) : 0);
}

export function countOf(count: number, kind: LaneCard["kind"]): string {
  return `${count} ${kind === "kernel" ? "kernels" : "inst."}`;
}

/** Columns as wide as their names, the widest giving way first if the pane is short of room. */
export function gridFor(cards: readonly LaneCard[], paneWidth: number): Grid {
  const wishes = Array.from({ length: Math.max(0, ...cards.map(({ column }) => column)) + 1 }, () => 0);
  for (const card of cards) {
    wishes[card.column] = Math.max(wishes[card.column], WIDTH.least, wishOf(card));
  }
  const room = paneWidth - 2 * PAD - 2;
  const gapCount = wishes.length - 1;
  const filled = (cap: number): number => wishes.reduce((sum, wish) => sum + Math.min(wish, cap), 0);
  const fits = (cap: number): boolean => filled(cap) + gapCount * GAP.least <= room;
  let cap = WIDTH.most;
  // Lanes that must scroll anyway keep their names whole.
  while (fits(WIDTH.least) && !fits(cap)) cap -= 2;
  const gap = Math.floor(Math.max(GAP.least, Math.min(GAP.most, (room - filled(cap)) / (gapCount || 1))));
  const widths = wishes.map((wish) => Math.min(wish, cap));
  let next = PAD;
  const lefts = widths.map((width) => (next += width + gap) - width - gap);
  return { lefts, widths, width: Math.max(paneWidth, next - gap + PAD + 2) };
}

/** An SVG path from a user's right side to the left side of what it uses. */
export function pathOf({ lefts, widths }: Grid, start: LaneCard, end: LaneCard, { row }: LaneEdge): string {
  const y = (at: number): number => at * ROW_PITCH + CARD_HEIGHT / 2 + 0.5;
  const right = (column: number): number => lefts[column] + widths[column];
  const [from, to] = [right(start.column), lefts[end.column] - 5];
  const curve = (x1: number, y1: number, x2: number, y2: number): string =>
    `C${(x1 + x2) / 2} ${y1} ${(x1 + x2) / 2} ${y2} ${x2} ${y2}`;
  const move = `M${from} ${y(start.row)}`;
  if (end.column === start.column + 1) return move + curve(from, y(start.row), to, y(end.row));
  if (end.column <= start.column) {
    const turn = (x: number, y1: number, y2: number, side: number): string =>
      `C${x + side} ${y1} ${x + side} ${y2} ${x} ${y2}`;
    return `${move}${turn(from, y(start.row), y(row), 16)}H${to}${turn(to, y(row), y(end.row), -16)}`;
  }
  const [first, last] = [lefts[start.column + 1], right(end.column - 1)];
  return `${move}${curve(from, y(start.row), first, y(row))}H${last}${curve(last, y(row), to, y(end.row))}`;
}
