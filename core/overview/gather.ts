import { groupBy } from "../module/group-by.ts";

/** Items with equal keys together, in order of first appearance. */
export function gather<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[][] {
  return [...groupBy(items, keyOf).values()];
}
