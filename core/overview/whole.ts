import { copiesOf, type ImageId } from "../explain/copies.ts";
import type { SymbolId } from "../module/module.ts";
import { isKernel, symbolsWhere } from "../module/symbols.ts";
import type { Split } from "../split/split.ts";
import { columnsOf } from "./arcs.ts";
import { sourceOf } from "./families.ts";
import { foldDetails } from "./folding.ts";
import { gather } from "./gather.ts";
import { linksBetween } from "./links.ts";
import { entryPointsOf, isBuiltIn, neighboursOf, networkOf } from "./network.ts";
import { overviewOf } from "./overview.ts";
import { alone, type Group, type Outline, type PictureOptions, symbolsOf } from "./picture.ts";

/** Everything is drawn if it comes to a few cards, or to some more that need only a few columns. */
const SMALL = { few: 16, most: 30, columns: 4 };
const MOST_UNFOLDED = 300;

/** The module, or one image. While it is small, its cards and links are the same in every mode. */
export function wholeOutline(
  split: Split,
  image: ImageId | undefined,
  { isUnfolded, showsBuiltIns, rows }: Omit<PictureOptions, "focus">,
): Outline {
  const { module } = split;
  const held = image === undefined ? undefined : split.images[image];
  const definitions = (
    held ? [...new Set(held.definitions)] : symbolsWhere(module, ({ isDefined }) => isDefined)
  ).filter((symbol) => !isBuiltIn(module, symbol));
  const fitsUnfolded = definitions.length <= MOST_UNFOLDED;
  const folded = foldDetails(split, definitions, SMALL.most);
  const details = folded && isLegible(split, folded) ? folded : undefined;
  const canUnfold = fitsUnfolded && details?.length !== definitions.length;
  const drawn = isUnfolded && canUnfold ? definitions.map(alone) : details;

  if (!drawn) {
    const { counts } = copiesOf(split);
    const kept = definitions.filter((symbol) => counts[symbol] > 0);
    const inNoImage = definitions.filter((symbol) => counts[symbol] === 0);
    return { ...overviewOf(split, kept, !held, rows), inNoImage, canUnfold };
  }

  const outside = neighboursOf(module, networkOf(split), definitions);
  const declared = held ? new Set(held.declarations) : undefined;
  const used = outside.filter((symbol) => declared?.has(symbol) ?? true).slice(0, MOST_UNFOLDED);
  const builtInCount = used.filter((symbol) => isBuiltIn(module, symbol)).length;
  const declarations = used.filter((symbol) => showsBuiltIns || !isBuiltIn(module, symbol)).map(alone);
  const groups = [...entriesFirst(split, drawn), ...declarations];
  return { groups, links: linksBetween(split, groups, []), isComplete: true, builtInCount, canUnfold };
}

function isLegible(split: Split, groups: readonly Group[]): boolean {
  if (groups.length <= SMALL.few) return true;
  const isStart = groups.map(({ leads }) => isKernel(split.module.symbols[leads[0]]));
  return Math.max(...columnsOf(isStart, linksBetween(split, groups, []))) < SMALL.columns;
}

/** Entry points go in the order of the images, but by source first, so that they also lie well in other modes. */
function entriesFirst(split: Split, groups: readonly Group[]): Group[] {
  const groupOf = new Map(groups.flatMap((group) => symbolsOf(group).map((symbol) => [symbol, group] as const)));
  const entryPoints = [...entryPointsOf(split)].filter((symbol) => groupOf.has(symbol));
  const bySource = gather(entryPoints, (symbol: SymbolId) => sourceOf(split, symbol)).flat();
  return [...new Set([...bySource.map((symbol) => groupOf.get(symbol)!), ...groups])];
}
