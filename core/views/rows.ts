import { formatCount } from "../explain/words/format.ts";
import { agreeing } from "../explain/words/sentence.ts";
import type { SymbolId } from "../module/module.ts";
import type { SymbolRef } from "./session.ts";

/** A fact without a value is not shown. */
export type Fact = readonly [name: string, value: string];

export type Figure = readonly [value: string, caption: string];

/** A count over the noun that agrees with it. */
export function figure(count: number, one: string, several = `${one}s`): Figure {
  return [formatCount(count), agreeing(count, one, several)];
}

/** The start of a list that may be long. */
export interface Page<Row> {
  readonly rows: readonly Row[];
  readonly total: number;
}

export function pageOf<Item, Row>(all: readonly Item[], limit: number, rowOf: (item: Item) => Row): Page<Row> {
  return { rows: all.slice(0, limit).map((item) => rowOf(item)), total: all.length };
}

export interface SizedRow {
  readonly symbol: SymbolRef;
  readonly bytes?: number;
  readonly note?: string;
  /** The row stands for all of these. */
  readonly family?: readonly SymbolId[];
}
