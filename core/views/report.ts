// The answer of `splitscope report` as plain data. Symbols go by their raw names.

import { imageFiles } from "../files/outputs.ts";
import { baseName } from "../files/paths.ts";
import type { SymbolId } from "../module/module.ts";
import { namesOf } from "../names/names.ts";
import type { Split } from "../split/split.ts";
import type { ImageId } from "../explain/copies.ts";
import { describe, findingsOf } from "../explain/findings/findings.ts";
import { imageTitle } from "../explain/keys.ts";
import { uncheckedIn } from "../explain/requirements/requirements.ts";
import { duplicatesOf } from "../explain/sizes/duplicates.ts";
import type { Size } from "../explain/sizes/sizes.ts";
import { plainText } from "../explain/words/sentence.ts";

export interface Report {
  readonly images: readonly {
    readonly name: string;
    readonly title: string;
    readonly entryPoints: readonly string[];
    readonly definitions: readonly string[];
    readonly requirements: readonly string[];
    readonly size: Size;
    /** These three are there for finished images. */
    readonly target?: string;
    readonly isAheadOfTime?: boolean;
    readonly storedSize?: number;
  }[];
  readonly duplicates: readonly {
    readonly symbol: string;
    readonly demangled: string;
    readonly copies: number;
    readonly size: number;
    readonly retainedSize: number;
    readonly extraBytes: number;
  }[];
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

export function reportOf(split: Split, sizes: readonly Size[]): Report {
  const { module } = split;
  const raw = (symbol: SymbolId): string => module.symbols[symbol].name;
  return {
    images: split.images.map((image, id) => ({
      name: imageFileName(split, id),
      title: imageTitle(split, image),
      entryPoints: image.entryPoints.map(raw),
      definitions: image.definitionNames(),
      requirements: image.requirements().map(({ label }) => label),
      size: sizes[id],
      target: image.file?.target,
      isAheadOfTime: image.file?.isAheadOfTime,
      storedSize: image.file?.storedSize,
    })),
    duplicates: duplicatesOf(split, "symbol").map(({ symbols: [symbol], copies, own, retained, extra }) => ({
      symbol: raw(symbol),
      demangled: namesOf(module).full(symbol),
      copies,
      size: own,
      retainedSize: retained,
      extraBytes: extra,
    })),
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
