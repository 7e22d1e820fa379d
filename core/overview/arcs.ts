// Orders and thins out the small graph of a picture, whose nodes are indexes of cards.

import type { Edge } from "./picture.ts";

export type Arc = Pick<Edge, "from" | "to">;

export function arcsFrom<Some extends Arc>(count: number, arcs: readonly Some[]): Some[][] {
  const lists = Array.from({ length: count }, (): Some[] => []);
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
export function reduced<Some extends Arc>(
  count: number,
  arcs: readonly Some[],
  mayGo: (arc: Some) => boolean = () => true,
): Some[] {
  const outgoing = arcsFrom(count, arcs);
  // The cards that each card reaches, as a bit set. It is still unset for the target of an arc that closes a cycle.
  const reaches: (bigint | undefined)[] = [];
  const implied = new Set<Some>();
  for (const card of orderOf(count, arcs).reverse()) {
    const onward = outgoing[card].filter(({ to }) => reaches[to] !== undefined);
    const far = onward.reduce((set, { to }) => set | reaches[to]!, 0n);
    for (const arc of onward) if ((far >> BigInt(arc.to)) & 1n && mayGo(arc)) implied.add(arc);
    reaches[card] = onward.reduce((set, { to }) => set | (1n << BigInt(to)), far);
  }
  return arcs.filter((arc) => !implied.has(arc));
}
