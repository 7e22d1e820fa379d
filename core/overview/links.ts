import { NONE, type SymbolId } from "../module/module.ts";
import { UseKind } from "../module/uses.ts";
import type { Split } from "../split/split.ts";
import { networkOf } from "./network.ts";
import { type Group, type Link, type LinkKind, symbolsOf } from "./picture.ts";

const KIND_OF_USE: Readonly<Record<UseKind, LinkKind>> = {
  [UseKind.Call]: "call",
  [UseKind.Invoke]: "call",
  [UseKind.Argument]: "address",
  [UseKind.Address]: "address",
  [UseKind.Header]: "address",
  [UseKind.BlockAddress]: "address",
  [UseKind.Initializer]: "initializer",
  [UseKind.Target]: "initializer",
};

/**
 * One link for each pair of groups of which the first uses a lead of the second, directly or over symbols that lead no
 * group. With `within`, such a path must stay among those symbols.
 */
export function linksBetween(split: Split, groups: readonly Group[], within?: Iterable<SymbolId>): Link[] {
  const { offsets, targets, kinds, places } = networkOf(split);
  const symbolCount = split.module.symbols.length;
  const groupOf = new Int32Array(offsets.length - 1).fill(NONE);
  groups.forEach((group, index) => symbolsOf(group).forEach((symbol) => (groupOf[symbol] = index)));
  const isFolded = new Uint8Array(groupOf.length);
  for (const { folded } of groups) for (const symbol of folded) isFolded[symbol] = 1;
  // A node is closed to every group up to this one; what is out of bounds, to all.
  const closedUpTo = new Int32Array(groupOf.length).fill(NONE);
  if (within) {
    closedUpTo.fill(groups.length, 0, symbolCount);
    for (const symbol of within) closedUpTo[symbol] = NONE;
  }
  const [firstUser, firstUse] = [groupOf.slice(), groupOf.slice()];

  return groups.flatMap((group, from) => {
    const links = new Map<number, Link>();
    const queue = symbolsOf(group);
    for (const node of queue) {
      const isOwn = groupOf[node] === from;
      for (let use = offsets[node]; use < offsets[node + 1]; use++) {
        const [target, user, start] = [targets[use], isOwn ? node : firstUser[node], isOwn ? use : firstUse[node]];
        const to = isFolded[target] && groupOf[target] !== from ? NONE : groupOf[target];
        if (to === NONE && closedUpTo[target] < from) {
          closedUpTo[target] = from;
          firstUser[target] = user;
          firstUse[target] = start;
          queue.push(target);
        } else if (to !== NONE && to !== from) {
          const isJunction = node >= symbolCount && targets[start] === node;
          const kind = isOwn ? KIND_OF_USE[kinds[use] as UseKind] : isJunction ? "indirect" : "through";
          const known = links.get(to)?.kind;
          if (!known || (kind === "call" && known !== "call") || (known === "through" && kind === "indirect"))
            links.set(to, { from, to, kind, user, place: places[start] });
        }
      }
    }
    return [...links.values()];
  });
}

export function isBridge({ kind }: Link): boolean {
  return kind === "through";
}
