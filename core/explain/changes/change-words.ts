// The sentences about two builds, for the page, the terminal and Markdown alike.

import { ranked } from "../../module/ranked.ts";
import { sumOf } from "../../module/sum.ts";
import { needHeadline } from "../requirements/cause-words.ts";
import { formatBytes, formatCount, formatSize, signOf } from "../words/format.ts";
import { agreeing, listOf, say, type Sentence } from "../words/sentence.ts";
import type { Build } from "./build.ts";
import type { Changes, FeatureChange } from "./changes.ts";
import { changeOf, magnitudeOf, type Growth, type KernelCounts, wholeOf } from "./growth.ts";

const formatChange = (bytes: number): string => (bytes === 0 ? "0" : signOf(bytes) + formatBytes(Math.abs(bytes)));

export const formatCountChange = (count: number): string => signOf(count) + formatCount(Math.abs(count));

function sideText(bytes: number | undefined, { size }: Build): string {
  return bytes === undefined ? "–" : formatSize({ ...size, total: bytes });
}

/** Such as `+108, −1, 3 changed`. */
function tallyText({ added, removed, changed }: KernelCounts = { added: 0, removed: 0, changed: 0 }): string {
  const parts = [
    added && formatCountChange(added),
    removed && formatCountChange(-removed),
    changed && `${formatCount(changed)} changed`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** The counts of kernels, each with its word. */
export function kernelCounts({ kernels, comparesBodies }: Changes): [count: string, word: string][] {
  const { added, removed, changed, same } = kernels;
  const words = comparesBodies ? { added, removed, changed, "the same": same } : { added, removed, "in both": same };
  return Object.entries(words).map(([word, { length }]) => [formatCount(length), word]);
}

export function growthHeadline({ isSame, growth, base }: Changes): string {
  if (isSame) return "No change in device code.";
  if (growth === 0) return "It ships as many bytes as before.";
  const percent = (100 * Math.abs(growth)) / base.size.total;
  const share = Number.isFinite(percent) && percent >= 0.05 ? ` (${signOf(growth)}${percent.toFixed(1)}%)` : "";
  return `It ships ${formatBytes(Math.abs(growth))} ${growth > 0 ? "more" : "less"}${share}.`;
}

/** Such as `Code +90.7 kB, names +44.0 kB.` It may be empty. */
export function growthDetail({ isSame, base: { size: before }, head: { size: after } }: Changes): string {
  if (isSame) {
    const noise = Math.abs(after.total - before.total);
    return noise > 0 ? `The sizes differ by ${formatBytes(noise)} of paths, names or debug info.` : "";
  }
  const parts = Object.entries({
    code: after.code - before.code,
    names: after.names - before.names,
    "debug info": after.debug - before.debug,
  });
  const text = parts.flatMap(([name, change]) => (change === 0 ? [] : `${name} ${formatChange(change)}`)).join(", ");
  return text && `${text[0].toUpperCase()}${text.slice(1)}.`;
}

/** Such as `3 kernels newly need fp64: math.hpp:8.` */
export function newNeedSentence(feature: string, count: number, causes: readonly { title: string }[]): Sentence {
  return say`${needHeadline(feature, count, "newly")}: ${listOf(causes, ({ title }) => title)}.`;
}

export function consequenceOf({ feature, entries }: FeatureChange): string {
  return `${agreeing(entries.length, "It does", "They do")} not launch on a device without ${feature}.`;
}

export function liftedText({ feature, entries }: FeatureChange): string {
  return `${needHeadline(feature, entries.length, "no longer")}.`;
}

export function totalRow({ base, head, kernels }: Changes): Growth {
  const tally = { added: kernels.added.length, removed: kernels.removed.length, changed: kernels.changed.length };
  return { name: "Shipped", kind: "rest", base: base.size.total, head: head.size.total, tally };
}

/** The images that are new, gone, or of another size. */
export function imageRows({ images }: Changes): Growth[] {
  const rows = images.map(({ base, head }): Growth => {
    const { title, tags } = (head ?? base)!;
    return { name: title, kind: "part", note: tags.join(", ") || undefined, base: base?.bytes, head: head?.bytes };
  });
  const changed = rows.filter(({ base, head }) => base !== head);
  return ranked(changed, (row) => noveltyOf(row) !== undefined, magnitudeOf);
}

/** `new` or `removed`, for a row that one build lacks. */
export function noveltyOf({ base, head, kind }: Growth): string | undefined {
  return kind === "rest" ? undefined : base === undefined ? "new" : head === undefined ? "removed" : undefined;
}

/** The figures of a row, in the order of `GROWTH_COLUMNS`. */
export function growthCells(row: Growth, { base, head }: Changes): string[] {
  return [tallyText(row.tally), sideText(row.base, base), sideText(row.head, head), formatChange(changeOf(row))];
}

export const GROWTH_COLUMNS = ["Kernels", "Before", "After", "Change"] as const;

/** For a short table: the first rows that changed, one for the others that did, and those that stand last anyway. */
export function firstRows(rows: readonly Growth[], limit: number): Growth[] {
  const listed = rows.filter(({ kind }) => kind !== "rest");
  if (listed.length <= limit + 1) return [...rows];
  const more = listed.slice(limit);
  const sum = (status: keyof KernelCounts): number => sumOf(more, ({ tally }) => tally?.[status] ?? 0);
  const tally = { added: sum("added"), removed: sum("removed"), changed: sum("changed") };
  const gathered = { ...wholeOf(`${formatCount(more.length)} more`, more), tally };
  return [...listed.slice(0, limit), gathered, ...rows.filter(({ kind }) => kind === "rest")];
}

/** Such as `Images: from 15 to 16.` */
export function sideFigures({ base, head, duplicates }: Changes): string[] {
  const figure = (name: string, before: string, after: string): string =>
    before === after ? `${name}: ${after}, as before.` : `${name}: from ${before} to ${after}.`;
  return [
    ...(duplicates ? [figure(duplicates.name, sideText(duplicates.base, base), sideText(duplicates.head, head))] : []),
    figure("Images", formatCount(base.images.length), formatCount(head.images.length)),
  ];
}
