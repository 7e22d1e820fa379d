// Which entry point, and which image, of one build is which of the other.

import { gather, groupBy } from "../../module/group-by.ts";
import { NONE } from "../../module/module.ts";
import { ranked } from "../../module/ranked.ts";
import { withoutUniqueSuffix } from "../../module/symbols.ts";
import type { Build, BuildImage, Entry } from "./build.ts";

/** At least one side is there. */
export interface Sides<Item> {
  readonly base?: Item;
  readonly head?: Item;
}

export interface Pair extends Sides<Entry> {
  readonly status: "added" | "removed" | "changed" | "same";
  /** The head's, if it has one. */
  readonly entry: Entry;
}

export function comparesBodies(base: Build, head: Build): boolean {
  return base.form === head.form && base.form !== "machine code";
}

/** Pairs by each key in turn what the keys before it left, in order. */
function pairBy<Item>(
  base: readonly Item[],
  head: readonly Item[],
  keys: readonly ((item: Item) => string)[],
): Sides<Item>[] {
  const partners = new Map<Item, Item>();
  const free = new Set(base);
  for (const keyOf of keys) {
    const waiting = groupBy([...free].reverse(), keyOf);
    for (const item of head) {
      const partner = partners.has(item) ? undefined : waiting.get(keyOf(item))?.pop();
      if (partner && free.delete(partner)) partners.set(item, partner);
    }
  }
  return [
    ...head.map((item) => ({ base: partners.get(item), head: item })),
    ...Array.from(free, (item) => ({ base: item })),
  ];
}

/** By name. Local kernels of several sources may share one, and the linker numbers them in any order. */
export function pairEntries(base: Build, head: Build): Pair[] {
  const pairs = pairBy(base.entries, head.entries, [
    ({ name, source, fingerprint }) => `${fingerprint} ${source} ${withoutUniqueSuffix(name)}`,
    ({ name, fingerprint }) => `${fingerprint} ${withoutUniqueSuffix(name)}`,
    ({ name, source }) => `${source} ${withoutUniqueSuffix(name)}`,
    ({ name }) => withoutUniqueSuffix(name),
  ]);
  const statusOf = ({ base: before, head: after }: Sides<Entry>): Pair["status"] => {
    if (!before || !after) return after ? "added" : "removed";
    return comparesBodies(base, head) && before.fingerprint !== after.fingerprint ? "changed" : "same";
  };
  return pairs.map((pair) => ({ ...pair, status: statusOf(pair), entry: (pair.head ?? pair.base)! }));
}

export function kernelsByStatus(pairs: readonly Pair[]): Record<Pair["status"], Entry[]> {
  const kernels: Record<Pair["status"], Entry[]> = { added: [], removed: [], changed: [], same: [] };
  for (const { status, entry } of pairs) if (entry.isKernel) kernels[status].push(entry);
  return kernels;
}

/** Numbers mean nothing, so an image is the one with which it shares the most entry points, or else its title. */
export function pairImages(base: Build, head: Build, entries: readonly Pair[]): Sides<BuildImage>[] {
  const kept = entries.filter((pair) => (pair.base?.image ?? NONE) !== NONE && (pair.head?.image ?? NONE) !== NONE);
  const overlaps = gather(kept, (pair) => `${pair.base!.image} ${pair.head!.image}`).map((shared) => {
    const [before, after] = [base.images[shared[0].base!.image], head.images[shared[0].head!.image]];
    return { before, after, weight: shared.length + (before.tags.join() === after.tags.join() ? kept.length : 0) };
  });
  const marks = new Map<BuildImage, string>();
  for (const [index, { before, after }] of ranked(overlaps, ({ weight }) => weight).entries())
    if (!marks.has(before) && !marks.has(after)) marks.set(before, `${index}`).set(after, `${index}`);
  return pairBy(base.images, head.images, [
    (image) => marks.get(image) ?? `titled ${image.title} ${image.tags.join()}`,
  ]);
}
