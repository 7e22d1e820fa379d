// What `why --feature` and the page say of the kernels that need a device feature.

import { causeNote, causeTitle, howToSeeLines, isSize } from "../explain/requirements/cause-words.ts";
import { type Cause, causesOf, kernelsByFeature } from "../explain/requirements/causes.ts";
import { homesOf, withoutTwins } from "../explain/reach.ts";
import { instructionAt, lineLabel } from "../explain/words/instructions.ts";
import { plainText, type Sentence } from "../explain/words/sentence.ts";
import { lineText } from "../files/source-files.ts";
import { NONE, type Place, type SymbolId } from "../module/module.ts";
import type { Selection } from "./choices.ts";
import { type Page, pageOf } from "./rows.ts";
import type { Session, SymbolRef } from "./session.ts";

export interface FeatureRow {
  readonly feature: string;
  readonly kernels: number;
}

/** Those that the fewest kernels need come first, as they are the likeliest accidents. Group sizes come last. */
export function features({ split }: Session): FeatureRow[] {
  const rows = Array.from(kernelsByFeature(split), ([feature, { length }]) => ({ feature, kernels: length }));
  return rows.sort((a, b) => Number(isSize(a.feature)) - Number(isSize(b.feature)) || a.kernels - b.kernels);
}

/** Selects the kernels that need a feature. `cause` is the title of the one to show. */
export function featureSelection({ split }: Session, feature: string, cause?: string): Selection | undefined {
  const symbols = kernelsByFeature(split).get(feature);
  return symbols && { kind: "group", label: feature, symbols, folded: [], feature: { cause } };
}

export interface ShownCause {
  readonly title: string;
  /** The function that has the line, if the title is a line. */
  readonly label?: string;
  /** Of the line, if its file was opened too. */
  readonly text?: string;
  readonly note: Sentence;
  readonly kernelCount: number;
}

export function shownCause(feature: string, cause: Cause, text: string | undefined): ShownCause {
  const [title, note] = [causeTitle(cause), causeNote(feature, cause)];
  return { title, label: cause.at && cause.label, text, note, kernelCount: cause.kernels.length };
}

export interface FeatureCauses {
  readonly kernelCount: number;
  readonly imageCount: number;
  readonly lineCount: number;
  readonly causes: Page<ShownCause>;
  /** Where in `causes` the wanted one is; the list is long enough to hold it. */
  readonly wanted: number;
  readonly advice?: Sentence;
}

export function featureCauses(
  { split, opened }: Session,
  feature: string,
  limit: number,
  title?: string,
): FeatureCauses {
  const causes = causesOf(split, feature);
  const kernels = kernelsByFeature(split).get(feature) ?? [];
  const found = causes.findIndex((cause) => causeTitle(cause) === title);
  const wanted = Math.max(0, found);
  return {
    kernelCount: kernels.length,
    imageCount: new Set(kernels.map((kernel) => homesOf(split)[kernel]).filter((image) => image !== NONE)).size,
    lineCount: causes.filter(({ at }) => at).length,
    causes: pageOf(causes, Math.max(limit, wanted + 1), (cause) =>
      shownCause(feature, cause, lineText(opened.sources, cause.at)),
    ),
    wanted,
    advice: howToSeeLines(causes, split.kind === "finished"),
  };
}

export interface CauseDetails {
  /** Each is inlined into the next, or called by it. */
  readonly frames: readonly { line: string; file: string; scope: string; isCause: boolean }[];
  readonly instruction?: { readonly text: string; readonly symbol: SymbolId; readonly place: Place };
  /** Without the twins that SYCL adds. */
  readonly kernels: Page<SymbolRef>;
}

export function causeDetails(
  session: Session,
  feature: string,
  index: number,
  limit: number,
): CauseDetails | undefined {
  const { split, module } = session;
  const cause = causesOf(split, feature).at(index);
  if (!cause) return undefined;
  return {
    frames: cause.chain.map((frame) => ({
      line: lineLabel(frame),
      file: frame.file,
      // A kernel goes by its mangled name in debug info too.
      scope: frame.scope.startsWith("_Z") ? "the kernel" : frame.scope,
      isCause: frame === cause.at,
    })),
    instruction: module.isSaved ? undefined : instructionAt(module, cause.holders[0], cause.place),
    kernels: pageOf(withoutTwins(module, cause.kernels), limit, session.symbolRef),
  };
}

/** A cause in JSON, less its kernels. What is not known is null. */
export function reportedCause(feature: string, cause: Cause, text: string | undefined): object {
  const { kind, at, symbol, chain, type } = cause;
  return {
    file: at?.file ?? null,
    line: at?.line ?? null,
    symbol,
    kind,
    type,
    text,
    message: plainText(causeNote(feature, cause)) || undefined,
    chain: chain.map(({ file, line, scope }) => ({ file, line, function: scope })),
  };
}
