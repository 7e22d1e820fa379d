// The Duplicates tab, what the Inspector says of one of its rows, and what is worth doing about them.

import { answerOf, type DuplicateAnswer } from "../explain/duplicates/answer.ts";
import { type Duplicate, DUPLICATE_KINDS, type DuplicateKind } from "../explain/duplicates/duplicate.ts";
import {
  type Duplicates,
  duplicatesAmong,
  duplicatesOf,
  duplicateWithId,
  idOf,
} from "../explain/duplicates/duplicates.ts";
import { type Remedy, remedyOf } from "../explain/duplicates/remedies.ts";
import { tallyOf } from "../explain/duplicates/tally.ts";
import { type Advice, adviceFor } from "../explain/duplicates/worth-doing.ts";
import { type FlagAdvice, flagsFor } from "../explain/sizes/flags.ts";
import { toCsv } from "../explain/words/csv.ts";
import { lineLabel } from "../explain/words/instructions.ts";
import { plainText } from "../explain/words/sentence.ts";
import type { SymbolId } from "../module/module.ts";
import { sumOf } from "../module/sum.ts";
import { isKernel } from "../module/symbols.ts";
import { nameFilter } from "../names/search.ts";
import { shortLabels } from "../names/short-labels.ts";
import { familySwatch } from "../overview/colouring.ts";
import type { Swatch } from "../overview/picture.ts";
import type { Split } from "../split/split.ts";
import type { Selection } from "./choices.ts";
import { rowFilter } from "./row-filter.ts";
import { type Page, pageOf, type SizedRow } from "./rows.ts";
import type { Session, SymbolRef } from "./session.ts";

export interface DuplicateRow
  extends Pick<Duplicate, "kind" | "label" | "copies" | "kept" | "extra" | "extraBytes">, Omit<Remedy, "goesWith"> {
  readonly id: string;
  /** Such as `quant.hpp:14`, if there is debug info. */
  readonly line?: string;
  /** Of its family, if it is of kernels. */
  readonly swatch?: Swatch;
  readonly selection: Selection;
}

/** One symbol that the split copies is selected as itself, whose panel has its chains. */
export function selectionOf(row: Duplicate): Selection {
  if (row.kind === "split" && row.symbols.length === 1) return { kind: "symbol", symbol: row.symbols[0] };
  const symbols = row.kind === "inlined" ? [...new Set(row.calls.map(({ caller }) => caller))] : row.symbols;
  return { kind: "group", label: row.label, symbols, folded: [], duplicate: idOf(row) };
}

function shownRow(split: Split, row: Duplicate): DuplicateRow {
  const { kind, label, extra, extraBytes, source, symbols } = row;
  const { copies, kept } = tallyOf(split, row);
  const { goesWith: _, ...remedy } = remedyOf(split, row);
  const isOfKernels = kind !== "inlined" && isKernel(split.module.symbols[symbols[0]]);
  return {
    kind,
    label,
    copies,
    kept,
    extra,
    extraBytes,
    ...remedy,
    id: idOf(row),
    line: source && lineLabel(source),
    swatch: isOfKernels ? familySwatch(split, symbols[0]) : undefined,
    selection: selectionOf(row),
  };
}

export interface DuplicateTable extends Omit<Duplicates, "rows"> {
  readonly page: Page<DuplicateRow>;
  /** Of the chosen kind. */
  readonly rowCount: number;
  /** Of those that pass the filter, shown or not. */
  readonly listedBytes: number;
}

export function duplicates(
  { split }: Session,
  kind: DuplicateKind | undefined,
  limit: number,
  filter = "",
): DuplicateTable {
  const { rows, ...totals } = duplicatesOf(split);
  const ofKind = rows.filter((row) => !kind || row.kind === kind);
  const [isFound, isInLabel] = [nameFilter(split.module, filter), rowFilter(filter)];
  const listed = ofKind.filter((row) => isInLabel(row.label) || (row.kind !== "inlined" && row.symbols.some(isFound)));
  return {
    ...totals,
    page: pageOf(listed, limit, (row) => shownRow(split, row)),
    rowCount: ofKind.length,
    listedBytes: sumOf(listed, ({ extraBytes }) => extraBytes),
  };
}

/** The rows that any of these symbols is in. */
export function duplicatesOfSymbols(
  { split }: Session,
  symbols: readonly SymbolId[],
  limit: number,
): Page<DuplicateRow> {
  return pageOf(duplicatesAmong(split, symbols), limit, (row) => shownRow(split, row));
}

const SOURCE_CHARACTERS = 40;

export interface DuplicateDetails extends DuplicateRow, Pick<DuplicateAnswer, "cause" | "arguments"> {
  /** What its copies are, such as `kernels`. */
  readonly noun: string;
  readonly sources: Page<string>;
  /** Each with the first of its callers. */
  readonly callSites: Page<{ line: string; symbol: SymbolRef; callers: number; bytes: number }>;
  /** Of identical bodies the members of the chosen set, and else one symbol of each set. */
  readonly set: Page<SizedRow>;
  readonly setCount: number;
  /** The rows whose remedy removes this one too. */
  readonly goesWith: readonly Pick<DuplicateRow, "id" | "label" | "selection">[];
}

export function duplicateDetails(
  session: Session,
  id: string,
  set: number,
  limit: number,
): DuplicateDetails | undefined {
  const { split, module, symbolRef } = session;
  const row = duplicateWithId(split, id);
  if (!row) return undefined;
  const { sources, callSites, ...answer } = answerOf(split, row);
  const isBySet = row.kind === "identical";
  const listed = isBySet ? row.sets[set % row.sets.length] : row.sets.map(([first]) => first);
  const members = [...new Set(listed.map(({ symbol }) => symbol))];
  const isOfKernels = row.kind === "identical" && isKernel(module.symbols[row.symbols[0]]);
  return {
    ...shownRow(split, row),
    ...answer,
    noun: row.kind === "inlined" ? "calls" : isOfKernels ? "kernels" : "copies",
    sources: pageOf(shortLabels(sources, SOURCE_CHARACTERS), limit, (source) => source),
    callSites: pageOf(callSites, limit, (site) => ({
      line: lineLabel(site),
      symbol: symbolRef(site.callers[0]),
      callers: site.callers.length,
      bytes: site.bytes,
    })),
    set: pageOf(members, limit, (symbol) => ({ symbol: symbolRef(symbol) })),
    setCount: isBySet ? row.sets.length : 1,
    goesWith: remedyOf(split, row)
      .goesWith.slice(0, limit)
      .map((other) => ({ id: idOf(other), label: other.label, selection: selectionOf(other) })),
  };
}

export function duplicatesCsv({ split }: Session): string {
  const header = ["Name", "First symbol", "Kind", "Copies", "Kept", "Extra bytes", "Saving", "Remedy"];
  const rows = duplicatesOf(split).rows.map((row) => {
    const { label, members, kind, extraBytes } = row;
    const { copies, kept } = tallyOf(split, row);
    const { saving, summary } = remedyOf(split, row);
    return [label, members[0], DUPLICATE_KINDS[kind].label, copies, kept, extraBytes, saving, plainText(summary)];
  });
  return toCsv([header, ...rows]);
}

export interface ShownAdvice extends Omit<Advice, "rows"> {
  /** Its costliest row, for the Duplicates tab and the Inspector. */
  readonly selection: Selection;
}

/** The three changes to the source that save most in this mode. Their savings add up. */
export function worthDoing({ split }: Session): ShownAdvice[] {
  return adviceFor(split).map(({ rows, ...advice }) => ({ ...advice, selection: selectionOf(rows[0]) }));
}

export function flagAdvice({ split }: Session): FlagAdvice[] {
  return flagsFor(split);
}
