import type { SymbolId } from "../../module/module.ts";
import { sumOf } from "../../module/sum.ts";
import { targetsOf } from "../../module/uses.ts";
import { totalOf } from "../../size/bytes.ts";
import { sizesOf } from "../../size/sizes.ts";
import type { Split } from "../../split/split.ts";
import { copiesOf } from "../copies.ts";
import { holds } from "../reach.ts";
import { sharesOf } from "./shares.ts";

/**
 * The least that leaving out some entry points would save, for images that cannot be split again: the definitions
 * that lose their last user, and the images that lose their last entry point. Types that would go too are not counted.
 */
export function unsharedBytes(split: Split, entryPoints: readonly SymbolId[]): number {
  const going = new Set(entryPoints);
  const images = new Set(entryPoints.flatMap((symbol) => [...copiesOf(split).imagesOf(symbol)]));
  return sumOf(images, (image) => {
    const { definitions } = split.images[image];
    const size = sizesOf(split).images[image];
    const staying = sharesOf(split)[image].flatMap(({ owner }) => (going.has(owner) ? [] : owner));
    if (staying.length === 0) return size.total;
    const reachedFrom = (roots: readonly SymbolId[]): Set<SymbolId> => {
      const reached = new Set(roots.filter((root) => holds(definitions, root)));
      for (const user of reached) {
        const callees = split.possibleCalls(user).flatMap((call) => call.callees);
        for (const used of [...targetsOf(split.module.uses, user), ...callees])
          if (holds(definitions, used)) reached.add(used);
      }
      return reached;
    };
    const lost = reachedFrom(entryPoints);
    const kept = reachedFrom([...definitions].filter((symbol) => !lost.has(symbol)).concat(staying));
    return sumOf(definitions.keys(), (index) => (kept.has(definitions[index]) ? 0 : totalOf(size.definitions[index])));
  });
}
