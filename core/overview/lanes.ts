import { copiesOf, type ImageId } from "../explain/copies.ts";
import type { SymbolId } from "../module/module.ts";
import type { Split } from "../split/split.ts";
import { reduced } from "./arcs.ts";
import { cardOf } from "./cards.ts";
import { paletteOf } from "./colouring.ts";
import { entryGroups } from "./families.ts";
import { assignColumns, assignRows, type Cell, crossingRow, type Role } from "./lane-grid.ts";
import { linksBetween } from "./links.ts";
import { entryPointsOf, isBuiltIn } from "./network.ts";
import { type Card, type Group, type Link, symbolsOf } from "./picture.ts";
import { wholeOutline } from "./whole.ts";

export interface LaneCard extends Card, Cell {
  /** Equal for the copies of one thing in all lanes. */
  readonly identity: SymbolId;
}

export interface LaneLink extends Link {
  /** Where it crosses the columns between its ends: a row that is free there, or the gap at a half row. */
  readonly row: number;
}

export interface Lane {
  readonly image: ImageId;
  readonly cards: readonly LaneCard[];
  readonly links: readonly LaneLink[];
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
  const { groups, coverage } = wholeOutline(split, undefined, {});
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
    const links = linksBetween(split, parts, held);
    const hiddenCount = held.size - parts.flatMap(symbolsOf).length;
    return { parts, links: coverage ? reduced(parts.length, links) : links, hiddenCount };
  });

  const identities = [...new Set(drafts.flatMap(({ parts }) => parts.map(({ identity }) => identity)))];
  const indexOf = new Map(identities.map((identity, index) => [identity, index]));
  const arcs = drafts.flatMap(({ parts, links }) =>
    links.map(({ from, to }) => ({ from: indexOf.get(parts[from].identity)!, to: indexOf.get(parts[to].identity)! })),
  );
  const roles = identities.map((symbol): Role => (isStart(symbol) ? "start" : counts[symbol] > 1 ? "copy" : "single"));
  for (const { parts, links } of drafts) {
    const used = new Set(links.map(({ to }) => to));
    parts.forEach(({ identity }, index) => {
      if (!used.has(index) && counts[identity] > 1) roles[indexOf.get(identity)!] = "loose copy";
    });
  }
  const spread = assignColumns(roles, arcs);
  const columns = Math.max(...spread) < mostColumns ? spread : assignColumns(roles, arcs, mostColumns);

  return drafts.map(({ parts, links, hiddenCount }, image) => {
    const laneColumns = parts.map(({ identity }) => columns[indexOf.get(identity)!]);
    const rows = assignRows(laneColumns, links);
    const cards = parts.map((part, index) => ({
      ...cardOf(split, part, palette),
      identity: part.identity,
      column: laneColumns[index],
      row: rows[index],
    }));
    return { image, cards, links: links.map((link) => ({ ...link, row: crossingRow(cards, link) })), hiddenCount };
  });
}
