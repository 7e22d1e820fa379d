import { copiesOf, type ImageId } from "../explain/copies.ts";
import type { SymbolId } from "../module/module.ts";
import type { Split } from "../split/split.ts";
import { type Arc, arcsFrom, orderOf, reduced } from "./arcs.ts";
import { hueIn, paletteOf } from "./colouring.ts";
import { cardOf } from "./draw.ts";
import { entryGroups } from "./families.ts";
import { wholeSketch } from "./focus.ts";
import { edgesBetween, entryPointsOf, isBuiltIn } from "./network.ts";
import { type Card, type Edge, type Group, symbolsOf } from "./picture.ts";

export interface LaneCard extends Card, Cell {
  /** Equal for the copies of one thing in all lanes. */
  readonly identity: SymbolId;
  /** For entry points: that of their image or, where colours stand for families, their own. Grey if absent. */
  readonly hue?: number;
}

export interface LaneEdge extends Edge {
  /** Where it crosses the columns between its ends: a row that is free there, or the gap at a half row. */
  readonly row: number;
}

export interface Lane {
  readonly image: ImageId;
  readonly cards: readonly LaneCard[];
  readonly edges: readonly LaneEdge[];
  /** Its definitions that are on no card. */
  readonly hiddenCount: number;
}

const MOST_ENTRY_CARDS = 6;

/**
 * Each image with its own copy of every card of the module's picture that it holds. Copied symbols get a column
 * each if that takes no more than `mostColumns`.
 */
export function lanesOf(split: Split, mostColumns: number): Lane[] {
  const { module } = split;
  const { counts } = copiesOf(split);
  const entryPoints = entryPointsOf(split);
  const palette = paletteOf(split, "kind");
  const { groups, coverage } = wholeSketch(split, undefined, {});
  const isStart = (symbol: SymbolId): boolean => entryPoints.has(symbol) && counts[symbol] < 2;
  // An overview merges the entry points of all images, where a lane has room to name its own.
  const starts = coverage ? groups.filter(({ leads }) => isStart(leads[0])) : [];
  const shared = groups.filter((group) => !starts.includes(group));

  const drafts = split.images.map(({ definitions }) => {
    const held = new Set(definitions.filter((symbol) => !isBuiltIn(module, symbol)));
    const own = (coverage ? entryGroups(split, [...held].filter(isStart), MOST_ENTRY_CARDS) : []).map(({ leads }) => {
      const isOwn = new Set(leads);
      const whole = starts.filter((start) => start.leads.every((symbol) => isOwn.has(symbol) || !held.has(symbol)));
      return {
        leads,
        folded: whole
          .filter((start) => start.leads.some((symbol) => isOwn.has(symbol)))
          .flatMap(({ folded }) => folded),
      };
    });
    const parts = [...own, ...shared].flatMap(({ leads, folded }): (Group & { identity: SymbolId })[] => {
      const [here, inside] = [leads, folded].map((symbols) => symbols.filter((symbol) => held.has(symbol)));
      return here.length > 0 ? [{ leads: here, folded: inside, identity: leads[0] }] : [];
    });
    const edges = edgesBetween(split, parts, held);
    const hiddenCount = held.size - parts.flatMap(symbolsOf).length;
    return { parts, edges: coverage ? reduced(parts.length, edges) : edges, hiddenCount };
  });

  const identities = [...new Set(drafts.flatMap(({ parts }) => parts.map(({ identity }) => identity)))];
  const indexOf = new Map(identities.map((identity, index) => [identity, index]));
  const arcs = drafts.flatMap(({ parts, edges }) =>
    edges.map(({ from, to }) => ({ from: indexOf.get(parts[from].identity)!, to: indexOf.get(parts[to].identity)! })),
  );
  const roles = identities.map((symbol): LaneRole =>
    isStart(symbol) ? "start" : counts[symbol] > 1 ? "copy" : "single",
  );
  for (const { parts, edges } of drafts) {
    const used = new Set(edges.map(({ to }) => to));
    parts.forEach(({ identity }, index) => {
      if (!used.has(index) && counts[identity] > 1) roles[indexOf.get(identity)!] = "loose copy";
    });
  }
  const spread = assignColumns(roles, arcs);
  const columns = Math.max(...spread) < mostColumns ? spread : assignColumns(roles, arcs, mostColumns);

  return drafts.map(({ parts, edges, hiddenCount }, image) => {
    const laneColumns = parts.map(({ identity }) => columns[indexOf.get(identity)!]);
    const rows = assignRows(laneColumns, edges);
    const cards = parts.map((part, index) => ({
      ...cardOf(split, part, palette),
      identity: part.identity,
      hue: hueIn(split, image, part.leads),
      column: laneColumns[index],
      row: rows[index],
    }));
    return { image, cards, edges: edges.map((edge) => ({ ...edge, row: crossingRow(cards, edge) })), hiddenCount };
  });
}

export interface Cell {
  readonly column: number;
  readonly row: number;
}

/** A loose copy is in some image where nothing uses it. */
type LaneRole = "start" | "single" | "copy" | "loose copy";

/** Each card right of its users. No two copied cards share a column, or as few as `limit` columns allow. */
function assignColumns(roles: readonly LaneRole[], arcs: readonly Arc[], limit?: number): number[] {
  const columns = roles.map((role): number => (role === "start" ? 0 : 1));
  const outgoing = arcsFrom(roles.length, arcs);
  const done = new Set<number>();
  const copiesIn: number[] = [];
  // Cards that use others are placed first, then the rest. Loose copies go last, in a column that no edge crosses.
  const turn = (card: number): number => (outgoing[card].length > 0 ? 0 : roles[card] === "loose copy" ? 2 : 1);
  const order = orderOf(roles.length, arcs).sort((a, b) => turn(a) - turn(b));
  for (const card of order) {
    done.add(card);
    if (turn(card) === 2) columns[card] = Math.max(...columns);
    if (roles[card].endsWith("copy")) {
      const last = limit === undefined ? copiesIn.length : turn(card) > 0 ? limit - 1 : 0;
      for (let column = columns[card] + 1; column <= last; column++)
        if ((copiesIn[column] ?? 0) < (copiesIn[columns[card]] ?? 0)) columns[card] = column;
      copiesIn[columns[card]] = (copiesIn[columns[card]] ?? 0) + 1;
    }
    for (const { to } of outgoing[card]) if (!done.has(to)) columns[to] = Math.max(columns[to], columns[card] + 1);
  }
  return columns;
}

/** Depth first: each card takes the first row, from its user's down, that is free all the way from that user. */
function assignRows(columns: readonly number[], edges: readonly Edge[]): number[] {
  const outgoing = arcsFrom(columns.length, edges);
  const rows: number[] = [];
  const taken = new Set<string>();
  const place = (card: number, firstColumn: number, firstRow: number): void => {
    if (rows[card] !== undefined) return;
    const cells = (row: number): string[] =>
      Array.from(
        { length: Math.max(1, columns[card] - firstColumn + 1) },
        (_, back) => `${columns[card] - back} ${row}`,
      );
    let row = firstRow;
    while (cells(row).some((cell) => taken.has(cell))) row++;
    for (const cell of cells(row)) taken.add(cell);
    rows[card] = row;
    for (const { to } of outgoing[card].toSorted((a, b) => columns[a.to] - columns[b.to]))
      place(to, columns[card] + 1, row);
  };
  for (const card of [...columns.keys()].sort((a, b) => columns[a] - columns[b])) place(card, columns[card], 0);
  return rows;
}

function crossingRow(cards: readonly Cell[], { from, to }: Edge): number {
  const [start, end] = [cards[from], cards[to]];
  const isFree = (row: number): boolean =>
    !cards.some((card) => card.row === row && card.column > start.column && card.column < end.column);
  return (end.column > start.column ? [end.row, start.row].find(isFree) : undefined) ?? end.row + 0.5;
}
