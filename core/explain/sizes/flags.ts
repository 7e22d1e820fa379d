// Options of the compiler that shrink what ships. They stand apart from the savings, which they would dwarf and overlap.

import { sourcePathOf } from "../../module/symbols.ts";
import { compressedBytes } from "../../size/compressed.ts";
import { sizesOf } from "../../size/sizes.ts";
import type { Split } from "../../split/split.ts";
import { formatSize } from "../words/format.ts";
import { code, say, type Sentence } from "../words/sentence.ts";
import { isMostlyRough } from "./summary.ts";

export interface FlagAdvice {
  readonly change: Sentence;
  /** What ships with this change alone, such as `~615 kB`. Empty where nothing tells. */
  readonly ships: string;
  /** May be empty. */
  readonly note: string;
}

/** The flag is that of icpx, and a program may have it already. */
function canCompress(split: Split): boolean {
  const { unit, total, stored } = sizesOf(split);
  if (split.kind === "finished") return unit === "spirv" && stored === total;
  const isSycl = split.module.symbols.some(sourcePathOf);
  return split.settings.tool === "post-link" && isSycl && (stored ?? total) === total;
}

export function flagsFor(split: Split): FlagAdvice[] {
  const { images, total, bytes } = sizesOf(split);
  if (total === 0) return [];
  const isKnown = !isMostlyRough(split);
  const ships = (left: number): string => (isKnown ? formatSize({ total: left, exact: false }) : "");
  const compress = {
    change: say`${code("--offload-compress")}`,
    ships: ships(compressedBytes(images)),
    note: `On the link line.${isKnown ? " A rough figure." : ""}`,
  };
  const strip = { change: say`Without ${code("-g")}`, ships: ships(total - bytes.debug), note: "" };
  return [...(canCompress(split) ? [compress] : []), ...(bytes.debug > 0 ? [strip] : [])];
}
