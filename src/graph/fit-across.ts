import { gather } from "../../core/module/group-by.ts";

/** A card, or an edge passing by, in its column. */
export interface Occupant {
  readonly column: number;
  readonly offset: number;
  /** 0 for an edge. */
  readonly size: number;
}

const MOST_STRETCH = 1.5;

/**
 * Offsets from 0 to `length`, stretched or squeezed towards `room`. Squeezing takes out only empty space, so the
 * fullest column can make the result longer than the room.
 */
export function fitAcross(occupants: readonly Occupant[], room: number): { offsets: number[]; length: number } {
  const columns = gather(occupants.keys(), (index) => occupants[index].column);
  for (const column of columns) column.sort((a, b) => occupants[a].offset - occupants[b].offset);
  const half = (index: number): number => occupants[index].size / 2;
  const apart = (a: number, b: number): number => half(a) + half(b) + 6 + (half(a) && 4) + (half(b) && 4);
  const packed = (column: number[]): number =>
    column.reduce(
      (sum, index, rank) => sum + (rank > 0 ? apart(column[rank - 1], index) : half(index)),
      half(column.at(-1)!),
    );

  const first = Math.min(...columns.map(([top]) => occupants[top].offset - half(top)));
  const natural = Math.max(...columns.map((column) => occupants[column.at(-1)!].offset + half(column.at(-1)!))) - first;
  const scale = Math.min(MOST_STRETCH, Math.max(room, ...columns.map(packed)) / natural);
  const offsets = occupants.map(({ offset }) => (offset - first) * scale);
  const length = natural * scale;

  // Pushing from either end alone would shift a crowded column, so take the middle of the two.
  for (const column of columns) {
    const pushed = (order: number[], sign: number, start: number[], edge: number): number[] => {
      const result = [...start];
      order.forEach((index, rank) => {
        const before = order[rank - 1];
        const least = rank > 0 ? sign * result[before] + apart(before, index) : sign * edge + half(index);
        result[index] = sign * Math.max(sign * result[index], least);
      });
      return result;
    };
    const down = (start: number[]): number[] => pushed(column, 1, start, 0);
    const up = (start: number[]): number[] => pushed(column.toReversed(), -1, start, length);
    const [low, high] = [up(down(offsets)), down(up(offsets))];
    for (const index of column) offsets[index] = Math.round((low[index] + high[index]) / 2);
  }
  return { offsets, length };
}
