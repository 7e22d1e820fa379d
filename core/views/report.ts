// The answer of `splitscope report` as plain data. Symbols go by their raw names, and sizes are bytes as shipped.

import type { ImageId } from "../explain/copies.ts";
import type { Duplicate, DuplicateKind } from "../explain/duplicates/duplicate.ts";
import { bySymbol, duplicatesOf } from "../explain/duplicates/duplicates.ts";
import { remedyOf } from "../explain/duplicates/remedies.ts";
import { adviceFor } from "../explain/duplicates/worth-doing.ts";
import { describe, findingsOf } from "../explain/findings/findings.ts";
import { imageTitle } from "../explain/keys.ts";
import { uncheckedIn } from "../explain/requirements/requirements.ts";
import { plainText } from "../explain/words/sentence.ts";
import { imageFiles } from "../files/outputs.ts";
import { baseName } from "../files/paths.ts";
import type { SymbolId } from "../module/module.ts";
import { demangle } from "../names/demangle.ts";
import type { Bytes } from "../size/bytes.ts";
import { type Sizes, sizesOf } from "../size/sizes.ts";
import type { Split } from "../split/split.ts";

/** What heads the JSON of each command that gives sizes. */
export interface ReportedSize extends Pick<Sizes, "unit" | "exact" | "isRough" | "total">, Bytes {
  /** In the shipped file, where that is known. */
  readonly storedSize?: number;
}

export function reportedSize(split: Split): ReportedSize {
  const { unit, exact, isRough, total, bytes, stored } = sizesOf(split);
  return { unit, exact, isRough, total, ...bytes, storedSize: stored };
}

export interface ReportedDuplicate extends Pick<
  Duplicate,
  "kind" | "label" | "members" | "copies" | "kept" | "extraBytes"
> {
  /** The first member. */
  readonly symbol: string;
  readonly demangled: string;
  readonly file?: string;
  readonly line?: number;
  readonly remedy: string;
  readonly saving: number;
}

export function reportedDuplicate(split: Split, row: Duplicate): ReportedDuplicate {
  const { kind, label, members, copies, kept, extraBytes, source } = row;
  const { summary, saving } = remedyOf(split, row);
  const first = { symbol: members[0], demangled: demangle(members[0]) };
  return { kind, label, ...first, members, copies, kept, extraBytes, ...source, remedy: plainText(summary), saving };
}

export interface Report {
  readonly size: ReportedSize;
  readonly images: readonly {
    readonly name: string;
    readonly title: string;
    readonly entryPoints: readonly string[];
    readonly definitions: readonly string[];
    readonly requirements: readonly string[];
    readonly bytes: number;
    readonly exact: boolean;
    readonly isRough: boolean;
    readonly storedSize?: number;
    /** These two are there for finished images. */
    readonly target?: string;
    readonly isAheadOfTime?: boolean;
  }[];
  /** What the split copies has a row for each symbol. */
  readonly duplicates: readonly ReportedDuplicate[];
  readonly worthDoing: readonly { readonly title: string; readonly reason: string; readonly saving: number }[];
  readonly findings: readonly {
    readonly kind: string;
    readonly severity: string;
    readonly message: string;
    readonly symbols: readonly string[];
    readonly evidence: readonly string[];
    readonly remedy: string;
  }[];
  /** What the findings cannot tell of this code. */
  readonly unchecked?: string;
}

/** As `splitscope split` names it when the table is called after the input. */
export function imageFileName(split: Split, image: ImageId): string {
  return imageFiles(split, split.images[image], { table: baseName(split.module.name) })[0].path;
}

export function reportOf(split: Split, kinds?: readonly DuplicateKind[]): Report {
  const sizes = sizesOf(split).images;
  const { module } = split;
  const raw = (symbol: SymbolId): string => module.symbols[symbol].name;
  return {
    size: reportedSize(split),
    images: split.images.map((image, id) => ({
      name: imageFileName(split, id),
      title: imageTitle(split, image),
      entryPoints: image.entryPoints.map(raw),
      definitions: image.definitionNames(),
      requirements: image.requirements().map(({ label }) => label),
      bytes: sizes[id].total,
      exact: sizes[id].exact,
      isRough: sizes[id].isRough,
      storedSize: sizes[id].stored,
      target: image.file?.target,
      isAheadOfTime: image.file?.isAheadOfTime,
    })),
    duplicates: duplicatesOf(split)
      .rows.flatMap((row) => (!kinds || kinds.includes(row.kind) ? bySymbol(split, row) : []))
      .sort((a, b) => b.extraBytes - a.extraBytes)
      .map((row) => reportedDuplicate(split, row)),
    worthDoing: adviceFor(split).map(({ title, reason, saving }) => ({ title, reason: plainText(reason), saving })),
    findings: findingsOf(split)
      .map(describe)
      .map(({ kind, severity, message, symbols, evidence, remedy, command }) => ({
        kind,
        severity,
        message: plainText(message),
        symbols: symbols.map(raw),
        evidence: evidence.map(({ sentence }) => plainText(sentence)),
        remedy: plainText(remedy) + (command ? ` ${command}` : ""),
      })),
    unchecked: uncheckedIn(split),
  };
}
