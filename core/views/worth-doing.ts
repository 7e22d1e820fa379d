import type { Duplicate } from "../explain/duplicates/duplicate.ts";
import { idOf } from "../explain/duplicates/duplicates.ts";
import { type Advice, adviceFor } from "../explain/duplicates/worth-doing.ts";
import { type FlagAdvice, flagsFor } from "../explain/sizes/flags.ts";
import type { Selection } from "./choices.ts";
import type { Session } from "./session.ts";

export interface ShownAdvice extends Omit<Advice, "rows"> {
  /** Its costliest row, for the Duplicates tab and the Inspector. */
  readonly selection: Selection;
}

/** One symbol that the split copies is selected as itself, whose panel has its chains. */
export function selectionOf(row: Duplicate): Selection {
  if (row.kind === "split" && row.symbols.length === 1) return { kind: "symbol", symbol: row.symbols[0] };
  const symbols = row.kind === "inlined" ? [...new Set(row.calls.map(({ caller }) => caller))] : row.symbols;
  return { kind: "group", label: row.label, symbols, folded: [], duplicate: idOf(row) };
}

/** The three changes to the source that save most in this mode. Their savings add up. */
export function worthDoing({ split }: Session): ShownAdvice[] {
  return adviceFor(split).map(({ rows, ...advice }) => ({ ...advice, selection: selectionOf(rows[0]) }));
}

export function flagAdvice({ split }: Session): FlagAdvice[] {
  return flagsFor(split);
}
