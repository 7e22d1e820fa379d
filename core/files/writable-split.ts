import type { Settings } from "../split/settings.ts";
import type { Split } from "../split/split.ts";
import { type Opened, splitOf } from "./open.ts";

/**
 * The split that the library gives, of which a script may write every image. The bfloat16 libraries whose files were
 * not opened are left out, as they are of the table.
 */
export function writableSplitOf(opened: Opened, settings: Settings): Split {
  const split = splitOf(opened, settings);
  const images = split.images.filter(({ isAbsent }) => !isAbsent);
  if (images.length === split.images.length) return split;
  // A category's index is the number in its files' names, so only the last ones can go.
  const absent = new Set(split.images.flatMap(({ isAbsent, category }) => (isAbsent ? category : [])));
  const count = split.categories.findLastIndex((_, category) => !absent.has(category)) + 1;
  return { ...split, images, categories: split.categories.slice(0, count) };
}
