import {
  type Breakdown,
  breakdownOf,
  type Duplicate,
  duplicatesOf,
  type Grouping,
} from "../explain/sizes/duplicates.ts";
import { projectedTotal } from "../explain/sizes/sizes.ts";
import { toCsv } from "../explain/words/csv.ts";
import { sumOf } from "../module/sum.ts";
import type { Session } from "./session.ts";

export type Ranking = "extra" | "retainedExtra" | "own" | "retained" | "copies";

type Totals = Pick<Duplicate, "copies" | "own" | "extra" | "extraDebug"> & { readonly rows: number };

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
    extraDebug: sum("extraDebug"),
  };
}

export function duplicates({ split }: Session, grouping: Grouping, ranking: Ranking, limit: number): Duplicates {
  const rows = duplicatesOf(split, grouping).sort((a, b) => b[ranking] - a[ranking]);
  return { rows: rows.slice(0, limit), rest: totalsOf(rows.slice(limit)), total: totalsOf(rows) };
}

/** The images of a what-if cannot be written, and so not measured. */
export function breakdown({ split }: Session): Breakdown & { readonly canMeasure: boolean } {
  return { ...breakdownOf(split, projectedTotal(split)), canMeasure: split.isWritable };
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
    "Extra debug bytes",
  ];
  const rows = duplicatesOf(split, grouping).map(
    ({ label, symbols, copies, own, retained, extra, retainedExtra, extraDebug }) => {
      const name = symbols.length === 1 ? module.symbols[symbols[0]].name : "";
      return [label, name, symbols.length, copies, own, retained, extra, retainedExtra, extraDebug];
    },
  );
  return toCsv([header, ...rows]);
}
