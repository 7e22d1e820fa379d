// What the Changes tab and `splitscope diff` ask of each build. `changesBetween` does the rest.

import { type Build, buildOf } from "../explain/changes/build.ts";
import { withoutTwins } from "../explain/reach.ts";
import { howToSeeLines } from "../explain/requirements/cause-words.ts";
import { type Cause, causesOf } from "../explain/requirements/causes.ts";
import type { Sentence } from "../explain/words/sentence.ts";
import { lineText } from "../files/source-files.ts";
import type { SymbolId } from "../module/module.ts";
import { familySwatch } from "../overview/colouring.ts";
import type { Swatch } from "../overview/picture.ts";
import { shownCause, type ShownCause } from "./features.ts";
import type { Session, SymbolRef } from "./session.ts";

export function build({ split }: Session): Build {
  return buildOf(split);
}

/** The chips that the graph gives the families of these entry points. */
export function swatches({ split }: Session, entryPoints: readonly SymbolId[]): Map<SymbolId, Swatch> {
  return new Map(entryPoints.map((symbol) => [symbol, familySwatch(split, symbol)]));
}

export interface NewCause extends ShownCause {
  /** With only the kernels that newly need the feature. */
  readonly cause: Cause;
  /** Those, without the twins that SYCL adds. */
  readonly kernels: readonly SymbolRef[];
}

export interface NewCauses {
  readonly feature: string;
  readonly causes: readonly NewCause[];
  readonly advice?: Sentence;
}

/** Why some entry points of the head need a feature. */
export function newCauses(session: Session, feature: string, entryPoints: readonly SymbolId[]): NewCauses {
  const { split, module, opened } = session;
  const wanted = new Set(entryPoints);
  const causes = causesOf(split, feature)
    .map((cause) => ({ ...cause, kernels: cause.kernels.filter((kernel) => wanted.has(kernel)) }))
    .filter(({ kernels }) => kernels.length > 0)
    .sort(
      (a, b) => Number(a.kind === "neighbour") - Number(b.kind === "neighbour") || b.kernels.length - a.kernels.length,
    );
  return {
    feature,
    causes: causes.map((cause) => ({
      ...shownCause(feature, cause, lineText(opened.sources, cause.at)),
      cause,
      kernels: withoutTwins(module, cause.kernels).map(session.symbolRef),
    })),
    advice: howToSeeLines(causes, split.kind === "finished"),
  };
}
