// Where the cards and links of a lane go.

import { type Arc, arcsFrom, orderOf } from "./arcs.ts";
import type { Link } from "./picture.ts";

export interface Cell {
  readonly column: number;
  readonly row: number;
}

/** A loose copy is in some image where nothing uses it. */
export type Role = "start" | "single" | "copy" | "loose copy";

/** Each card right of its users. No two copied cards share a column, or as few as `limit` columns allow. */
export function assignColumns(roles: readonly Role[], arcs: readonly Arc[], limit?: number): number[] {
  const columns = roles.map((role): number => (role === "start" ? 0 : 1));
  const outgoing = arcsFrom(roles.length, arcs);
  const done = new Set<number>();
  const copiesIn: number[] = [];
  // What uses nothing can wait for the columns that others leave. A loose copy goes last, out of every link's way.
  const turn = (card: number): number => (outgoing[card].length > 0 ? 0 : roles[card] === "loose copy" ? 2 : 1);
  const order = orderOf(roles.length, arcs).sort((a, b) => turn(a) - turn(b));
  for (const card of order) {
    done.add(card);
    if (turn(card) === 2) columns[card] = Math.max(...columns);
    if (roles[card].endsWith("copy")) {
      const last = limit === undefined ? copiesIn.length : turn(card) > 0 ? limit - 1 : 0;
      for (let column = columns[card] + 1; column <= last; column++)
        if ((copiesIn[column] ?? 0) < (copiesIn[columns[card]] ?? 0)) columns[card] = column;
      copiesIn[columns[card]] = (copiesIn[columns[card]] ?? 0) + 1;
    }
    for (const { to } of outgoing[card]) if (!done.has(to)) columns[to] = Math.max(columns[to], columns[card] + 1);
  }
  return columns;
}

/** Depth first: each card takes the first row, from its user's down, that is free all the way from that user. */
export function assignRows(columns: readonly number[], links: readonly Link[]): number[] {
  const outgoing = arcsFrom(columns.length, links);
  const rows: number[] = [];
  const taken = new Set<string>();
  const place = (card: number, firstColumn: number, firstRow: number): void => {
    if (rows[card] !== undefined) return;
    const cells = (row: number): string[] =>
      Array.from(
        { length: Math.max(1, columns[card] - firstColumn + 1) },
        (_, back) => `${columns[card] - back} ${row}`,
      );
    let row = firstRow;
    while (cells(row).some((cell) => taken.has(cell))) row++;
    for (const cell of cells(row)) taken.add(cell);
    rows[card] = row;
    for (const { to } of outgoing[card].toSorted((a, b) => columns[a.to] - columns[b.to]))
      place(to, columns[card] + 1, row);
  };
  for (const card of [...columns.keys()].sort((a, b) => columns[a] - columns[b])) place(card, columns[card], 0);
  return rows;
}

export function crossingRow(cards: readonly Cell[], { from, to }: Link): number {
  const [start, end] = [cards[from], cards[to]];
  const isFree = (row: number): boolean =>
    !cards.some((card) => card.row === row && card.column > start.column && card.column < end.column);
  return (end.column > start.column ? [end.row, start.row].find(isFree) : undefined) ?? end.row + 0.5;
}
