import { cached } from "../../module/cached.ts";
import type { SymbolId } from "../../module/module.ts";
import { type Mode, MODE_LABELS } from "../../split/settings.ts";
import type { Split } from "../../split/split.ts";
import { modesOf } from "../compare/variants.ts";
import type { Evidence } from "../words/chain-words.ts";
import { agreeing, listOf, say, type Sentence } from "../words/sentence.ts";

/** Worst first. An error fails the link or a launch, a warning may do harm, and a note is only good to know. */
export const SEVERITIES = ["error", "warning", "note"] as const;

/** How many chains a finding shows at most. */
export const SHOWN_PATHS = 3;

export interface Explanation {
  readonly message: Sentence;
  /** Beyond the finding's own, such as the kernels that reach it. */
  readonly involved?: readonly SymbolId[];
  readonly evidence: readonly Evidence[];
  readonly remedy: Sentence;
  /** Modes in which the problem does not arise. `findingsOf` finds them by trying each. */
  readonly modes?: readonly Mode[];
  /** A command line that is part of the remedy. */
  readonly command?: string;
}

/** Something in a split that will cost its user. */
export interface Finding {
  /** Stable, for scripts. */
  readonly kind: string;
  readonly severity: (typeof SEVERITIES)[number];
  readonly title: string;
  /** What it is about. */
  readonly symbols: readonly SymbolId[];
  /** No mode can change it, so none is tried. */
  readonly isInEveryMode?: boolean;
  /** Set if it stands for all further findings of its kind. */
  readonly parts?: readonly Finding[];
  /** A check takes linear time. An explanation may walk the graph or split again, so it is made only on request. */
  explain(): Explanation;
}

export const inOtherModes = cached((split: Split) =>
  split.kind === "finished"
    ? []
    : modesOf(split.settings).flatMap((mode) => (mode === split.settings.mode ? [] : (split.inMode?.(mode) ?? []))),
);

/** Such as `modes None and Auto`. */
export function modeList(modes: readonly Mode[]): Sentence {
  return say`${agreeing(modes.length, "mode", "modes")} ${listOf(modes, (mode) => MODE_LABELS[mode])}`;
}
