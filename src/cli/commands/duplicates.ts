// Duplicates as `report` and `why` print them.

import { answerOf } from "../../../core/explain/duplicates/answer.ts";
import { type Duplicate, DUPLICATE_KINDS } from "../../../core/explain/duplicates/duplicate.ts";
import { remedyOf } from "../../../core/explain/duplicates/remedies.ts";
import { tallyOf } from "../../../core/explain/duplicates/tally.ts";
import { adviceFor } from "../../../core/explain/duplicates/worth-doing.ts";
import { flagsFor } from "../../../core/explain/sizes/flags.ts";
import { formatBytesOf } from "../../../core/explain/sizes/summary.ts";
import { counted, formatCount } from "../../../core/explain/words/format.ts";
import { lineLabel } from "../../../core/explain/words/instructions.ts";
import { plainText } from "../../../core/explain/words/sentence.ts";
import { listText } from "../../../core/files/list-text.ts";
import { isLarge } from "../../../core/overview/focus.ts";
import type { Split } from "../../../core/split/split.ts";
import { reportedDuplicate } from "../../../core/views/report.ts";
import { columns, indented, type Lines, section } from "../terminal.ts";

const MOST_LISTED = 8;

export function adviceLines(split: Split): Lines {
  const rows = adviceFor(split).map(({ title, reason, saving, isRough }) => [
    formatBytesOf(split, saving, isRough),
    `${title}: ${plainText(reason)}`,
  ]);
  return [section("Worth doing", columns(rows)), flagLines(split)];
}

export function flagLines(split: Split): Lines {
  const rows = (isLarge(split) ? flagsFor(split) : []).map(({ change, ships, note }) => [
    ships,
    [plainText(change), note].filter(Boolean).join(": "),
  ]);
  return section("What ships if you change a flag", columns(rows));
}

export const DUPLICATE_HEADER = ["Extra", "Saves", "Copies", "Kind", "What, and the remedy"];

export function duplicateCells(split: Split, row: Duplicate): string[] {
  const { summary, saving, isRough } = remedyOf(split, row);
  const sizes = [formatBytesOf(split, row.extraBytes), formatBytesOf(split, saving, isRough)];
  return [...sizes, formatCount(tallyOf(split, row).copies), row.kind, `${row.label}: ${plainText(summary)}`];
}

/** The cause of one row, and its remedy. */
export function answerLines(split: Split, row: Duplicate): Lines {
  const { cause, sources, arguments: all, callSites } = answerOf(split, row);
  const { summary, details, saving, isRough } = remedyOf(split, row);
  const some = (texts: readonly string[]): string => listText(texts, MOST_LISTED);
  const sites = callSites.map((site) => `${lineLabel(site)} (${counted(site.callers.length, "body", "bodies")})`);
  const place = row.source ? ` (${lineLabel(row.source)})` : "";
  const copies = counted(tallyOf(split, row).copies, "copy", "copies");
  return [
    `${DUPLICATE_KINDS[row.kind].label}: ${row.label}${place}, ${copies}, ${formatBytesOf(split, row.extraBytes)} extra.`,
    indented(
      // `why` gives the chains of a symbol that the split copies.
      row.kind !== "split" && plainText(cause),
      sources.length > 0 && `Compiled in ${some(sources)}.`,
      all.map((it) => `${it.name} (${some(it.values)}) changes ${it.changesCode ? "the code" : "nothing"}.`),
      sites.length > 0 && `Called at ${some(sites)}.`,
      `What to do: ${[summary, details].map(plainText).join(" ").trim()}`,
      saving > 0 && `That saves ${formatBytesOf(split, saving, isRough)}.`,
    ),
  ];
}

export function jsonOfAnswer(split: Split, row: Duplicate): object {
  const { cause, callSites, ...lists } = answerOf(split, row);
  const raw = (symbol: number): string => split.module.symbols[symbol].name;
  return {
    ...reportedDuplicate(split, row),
    cause: plainText(cause),
    ...lists,
    callSites: callSites.map((site) => ({ ...site, callers: site.callers.map(raw) })),
  };
}
