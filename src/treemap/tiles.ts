import { hierarchy, treemap, treemapSquarify } from "d3-hierarchy";
import type { Tile } from "../../core/views/modules.ts";

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

export interface PlacedTile {
  readonly tile: Tile;
  readonly box: Box;
  /** Its children are drawn inside it, under its heading. */
  readonly isGroup: boolean;
}

export const HEADING_HEIGHT = 24;
/** In square pixels: a smaller tile has no room for a word. */
const LEGIBLE_AREA = 3200;
/** A bundle is this many times as large, to have room for its first name and its count. */
const BUNDLE_GROWTH = 2.5;

/** Two levels of tiles, each group before its children. `describe` counts a bundle of tiles too small to draw. */
export function placeTiles(
  tiles: readonly Tile[],
  { width, height }: Pick<Box, "width" | "height">,
  describe: (count: number) => string,
): PlacedTile[] {
  return arrange(tiles, { left: 0, top: 0, width, height }, 6, describe).flatMap((placed) => {
    const { tile, box } = placed;
    if (!tile.children || isBundle(tile) || box.width < 90 || box.height < 3 * HEADING_HEIGHT) return [placed];
    const inside = { ...box, top: box.top + HEADING_HEIGHT, height: box.height - HEADING_HEIGHT };
    return [{ tile, box, isGroup: true }, ...arrange(tile.children, inside, 2, describe)];
  });
}

function arrange(tiles: readonly Tile[], box: Box, gap: number, describe: (count: number) => string): PlacedTile[] {
  const least = sumOf(tiles) * Math.min(0.5, LEGIBLE_AREA / (box.width * box.height));
  const children = bundled(tiles, least, describe);
  if (children.length === 0) return [];
  const top: Tile = { id: "", label: "", value: 0 };
  const root = hierarchy(top, (tile) => (tile === top ? children : undefined));
  // What is too small to see is enlarged. Squares laid out at twice the height come out wide, as names are.
  root.sum((tile) =>
    tile === top ? 0 : Math.max(tile.value, tile.children && !isBundle(tile) ? least * BUNDLE_GROWTH : least),
  );
  const layout = treemap<Tile>().tile(treemapSquarify.ratio(1));
  return layout
    .size([box.width + gap, 2 * (box.height + gap)])(root)
    .leaves()
    .map(({ data, x0, x1, y0, y1 }) => {
      const [left, width] = span(x0, x1, gap, box.width);
      const [upper, height] = span(y0 / 2, y1 / 2, gap, box.height);
      return { tile: data, box: { left: box.left + left, top: box.top + upper, width, height }, isGroup: false };
    });
}

/** A start and a length in whole pixels. A sliver at the far edge grows into the gap before it. */
function span(start: number, end: number, gap: number, limit: number): [number, number] {
  const length = Math.max(2, Math.round(end) - Math.round(start) - gap);
  return [Math.min(Math.round(start), Math.floor(limit) - length), length];
}

const BUNDLE = "\0bundle ";

function isBundle({ id }: Tile): boolean {
  return id.startsWith(BUNDLE);
}

/** Largest first, with runs of small tiles gathered into bundles that are large enough to see and open. */
function bundled(tiles: readonly Tile[], least: number, describe: (count: number) => string): Tile[] {
  const sorted = tiles.filter(({ value }) => value > 0).sort((a, b) => b.value - a.value);
  const runs: Tile[][] = [];
  const full = Math.min(least * BUNDLE_GROWTH, sumOf(sorted) / 2);
  let filled = full;
  for (const [index, tile] of sorted.entries()) {
    if (filled >= full || sorted[index - 1].value >= least) {
      runs.push([]);
      filled = 0;
    }
    runs[runs.length - 1].push(tile);
    filled += tile.value;
  }
  return runs.map((run) => {
    const [first, value] = [run[0], sumOf(run)];
    if (run.length === 1) return first;
    const hue = run.every((tile) => tile.hue === first.hue) ? first.hue : undefined;
    const share = run.reduce((sum, tile) => sum + tile.value * (tile.share ?? 0), 0) / value;
    return {
      id: BUNDLE + first.id,
      label: `${first.label} …`,
      detail: describe(run.length),
      value,
      hue,
      share,
      children: run,
    };
  });
}

function sumOf(tiles: readonly Tile[]): number {
  return tiles.reduce((sum, { value }) => sum + value, 0);
}

export function holds(tile: Tile, id: string): boolean {
  return tile.id === id || (tile.children?.some((child) => holds(child, id)) ?? false);
}
