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

export type Arc = Pick<Link, "from" | "to">;

export function arcsFrom<Edge extends Arc>(count: number, arcs: readonly Edge[]): Edge[][] {
  const lists = Array.from({ length: count }, (): Edge[] => []);
  for (const arc of arcs) lists[arc.from].push(arc);
  return lists;
}

/** Each card before those it uses, as far as cycles allow. A picture's cards are few enough to recurse over. */
export function orderOf(count: number, arcs: readonly Arc[]): number[] {
  const outgoing = arcsFrom(count, arcs);
  const seen = new Set<number>();
  const finished: number[] = [];
  const visit = (card: number): void => {
    if (seen.has(card)) return;
    seen.add(card);
    for (const { to } of outgoing[card]) visit(to);
    finished.push(card);
  };
  for (let card = 0; card < count; card++) visit(card);
  return finished.reverse();
}

/** The longest path to each card. Where there are entry points, the first column is theirs alone. */
export function columnsOf(isEntryPoint: readonly boolean[], arcs: readonly Arc[]): number[] {
  const first = isEntryPoint.includes(true) ? 1 : 0;
  const columns = isEntryPoint.map((isEntry): number => (isEntry ? 0 : first));
  const outgoing = arcsFrom(columns.length, arcs);
  const done = new Set<number>();
  for (const card of orderOf(columns.length, arcs)) {
    done.add(card);
    for (const { to } of outgoing[card]) if (!done.has(to)) columns[to] = Math.max(columns[to], columns[card] + 1);
  }
  return columns;
}

/** Without the arcs that a longer path implies, or those of them that `mayGo`. */
export function reduced<Edge extends Arc>(
  count: number,
  arcs: readonly Edge[],
  mayGo: (arc: Edge) => boolean = () => true,
): Edge[] {
  const outgoing = arcsFrom(count, arcs);
  // Sets of cards, a bit each. An arc that closes a cycle meets a card not done yet, and implies nothing.
  const reaches: (bigint | undefined)[] = [];
  const implied = new Set<Edge>();
  for (const card of orderOf(count, arcs).reverse()) {
    const onward = outgoing[card].filter(({ to }) => reaches[to] !== undefined);
    const far = onward.reduce((set, { to }) => set | reaches[to]!, 0n);
    for (const arc of onward) if ((far >> BigInt(arc.to)) & 1n && mayGo(arc)) implied.add(arc);
    reaches[card] = onward.reduce((set, { to }) => set | (1n << BigInt(to)), far);
  }
  return arcs.filter((arc) => !implied.has(arc));
}

export function isBridge({ kind }: Link): boolean {
  return kind === "through";
}
