import { type Duplicate, duplicatesOf, type Grouping } from "../explain/sizes/duplicates.ts";
import { toCsv } from "../explain/words/csv.ts";
import { sumOf } from "../module/sum.ts";
import type { Session } from "./session.ts";

export type Ranking = "extra" | "retainedExtra" | "own" | "retained" | "copies";

type Totals = Pick<Duplicate, "copies" | "own" | "extra"> & { readonly rows: number };

export interface Duplicates {
  readonly rows: readonly Duplicate[];
  /** The rows that are not sent. */
  readonly rest: Totals;
  readonly total: Totals;
}

function totalsOf(rows: readonly Duplicate[]): Totals {
  const sum = (column: Exclude<keyof Totals, "rows">): number => sumOf(rows, (row) => row[column]);
  return {
    rows: rows.length,
    copies: sum("copies"),
    own: sum("own"),
    extra: sum("extra"),
  };
}

export function duplicates({ split }: Session, grouping: Grouping, ranking: Ranking, limit: number): Duplicates {
  const rows = duplicatesOf(split, grouping).sort((a, b) => b[ranking] - a[ranking]);
  return { rows: rows.slice(0, limit), rest: totalsOf(rows.slice(limit)), total: totalsOf(rows) };
}

export function duplicatesCsv({ split, module }: Session, grouping: Grouping): string {
  const header = [
    "Name",
    "Symbol",
    "Symbols",
    "Copies",
    "Own bytes",
    "Retained bytes",
    "Extra bytes",
    "Retained extra bytes",
  ];
  const rows = duplicatesOf(split, grouping).map(({ label, symbols, copies, own, retained, extra, retainedExtra }) => {
    const name = symbols.length === 1 ? module.symbols[symbols[0]].name : "";
    return [label, name, symbols.length, copies, own, retained, extra, retainedExtra];
  });
  return toCsv([header, ...rows]);
}
