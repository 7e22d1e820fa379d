// The changes between two builds as a comment for a review, and as a table for a spreadsheet.

import {
  consequenceOf,
  firstRows,
  GROWTH_COLUMNS,
  growthCells,
  growthDetail,
  growthHeadline,
  kernelCounts,
  liftedText,
  noveltyOf,
  sideFigures,
  totalRow,
} from "../explain/changes/change-words.ts";
import type { Changes } from "../explain/changes/changes.ts";
import { changeOf, type Growth } from "../explain/changes/growth.ts";
import { needHeadline } from "../explain/requirements/cause-words.ts";
import { toCsv } from "../explain/words/csv.ts";
import { formatCount } from "../explain/words/format.ts";
import { codeSpan, markdownTable, plainWords } from "../explain/words/markdown.ts";
import { listOf, plainText, type Sentence } from "../explain/words/sentence.ts";
import type { NewCause, NewCauses } from "./changes.ts";

/** Two builds, and why the head has each of its new requirements. */
export interface BuildComparison {
  readonly titles: { readonly base: string; readonly head: string };
  readonly changes: Changes;
  /** Beside `changes.newRequirements`. */
  readonly causes: readonly NewCauses[];
}

/** A comment must stay short, and GitHub refuses one of over 65,536 characters. */
const MOST = { features: 6, causes: 3, rows: 8, findings: 5, characters: 120 };

const name = (text: string): string =>
  codeSpan(text.length > MOST.characters ? `${text.slice(0, MOST.characters)}…` : text);

const words = (sentence: Sentence): string =>
  sentence.map(({ kind, text }) => (kind === "text" ? plainWords(text) : name(text))).join("");

function bullets<Item>(items: readonly Item[], limit: number, lineOf: (item: Item) => string): string[] {
  const more = items.length > limit ? [`${formatCount(items.length - limit)} more`] : [];
  return [...items.slice(0, limit).map(lineOf), ...more].map((line) => `- ${line}`);
}

/** Such as `Kernels: 2 added, 1 removed, 3 changed, 40 the same.` */
export function kernelCountLine(changes: Changes): string {
  const counts = kernelCounts(changes).map((count) => count.join(" "));
  return `Kernels: ${counts.join(", ")}.`;
}

function causeLine({ cause, title, label, text, note, kernels }: NewCause): string {
  const unplaced = cause.label ? name(title) : title;
  const where = cause.at ? `${name(`${cause.at.file}:${cause.at.line}`)} in ${name(label!)}` : unplaced;
  const names = plainText(listOf(kernels, ({ scope, label }) => name(scope + label)));
  return [text ? `${where}: ${name(text)}` : where, words(note), `Kernels: ${names}`].filter(Boolean).join("\n  - ");
}

export function changesMarkdown({ titles, changes, causes }: BuildComparison): string {
  const { isSame, newRequirements, liftedRequirements, findings, notes } = changes;
  const rowOf = (row: Growth): string[] => {
    const remarks = [noveltyOf(row), row.note && name(row.note)].filter(Boolean);
    return [[row.kind === "rest" ? row.name : name(row.name), ...remarks].join(" · "), ...growthCells(row, changes)];
  };
  const total = rowOf(totalRow(changes)).map((cell) => cell && `**${cell}**`);
  const finding = (verb: string, all: Changes["findings"]["added"]): string[] =>
    bullets(all, MOST.findings, ({ severity, title }) => `${verb} ${severity}: ${plainWords(title)}`);
  const needs = newRequirements.slice(0, MOST.features).flatMap((need, index) => {
    const headline = plainWords(needHeadline(need.feature, need.entries.length, "newly"));
    return [
      `⚠️ **${headline}.** ${plainWords(consequenceOf(need))}`,
      bullets(causes[index].causes, MOST.causes, causeLine).join("\n"),
      words(causes[index].advice ?? []),
    ];
  });
  const unlisted = newRequirements.length - MOST.features;
  const rows = firstRows(changes.families, MOST.rows).map(rowOf);
  const growth = [
    markdownTable([["Kernel family", ...GROWTH_COLUMNS], ...rows, total]).join("\n"),
    // Two tildes in one paragraph would strike out what is between them.
    sideFigures(changes).join(" ").replaceAll("~", "\\~"),
    [
      ...bullets(liftedRequirements, MOST.features, (lifted) => plainWords(liftedText(lifted))),
      ...finding("New", findings.added),
      ...finding("Resolved", findings.resolved),
    ].join("\n"),
  ];
  const paragraphs = [
    `### Device code: ${name(titles.base)} → ${name(titles.head)}`,
    ...needs,
    unlisted > 0 && `⚠️ **${formatCount(unlisted)} more features are new.**`,
    `**${growthHeadline(changes)}** ${growthDetail(changes)}`.trim(),
    kernelCountLine(changes),
    ...(isSame ? [] : growth),
    notes.map((note) => `> ${note}`).join("\n"),
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

/** The rows that are not gathered, so that they add up to the totals. */
export function leafRows(rows: readonly Growth[]): Growth[] {
  return rows.flatMap((row) =>
    row.kind === "rest" && row.rows?.every(({ kind }) => kind !== "part") ? row.rows : row,
  );
}

export function changesCsv(rows: readonly Growth[]): string {
  return toCsv([
    ["name", "added", "removed", "changed", "base", "head", "change"],
    ...leafRows(rows).map((row) => {
      const { name, tally, base = 0, head = 0 } = row;
      return [name, tally?.added ?? 0, tally?.removed ?? 0, tally?.changed ?? 0, base, head, changeOf(row)];
    }),
  ]);
}
