import { cached } from "../../module/cached.ts";
import { groupBy } from "../../module/group-by.ts";
import type { SymbolId } from "../../module/module.ts";
import type { Split } from "../../split/split.ts";
import { formatCount } from "../words/format.ts";
import { say, symbolList } from "../words/sentence.ts";
import { emptyImages } from "./empty-images.ts";
import { type Explanation, type Finding, SEVERITIES } from "./finding.ts";
import { indirectCalls } from "./indirect-calls.ts";
import { unloweredImages } from "./lowering.ts";
import { copiedMutableVariables } from "./mutable-variables.ts";
import { realToolFailures } from "./real-tool.ts";
import { spreadRequirements } from "./spread-requirements.ts";
import { undefinedSymbols } from "./undefined-symbols.ts";

/** Within a severity, findings keep this order. */
const CHECKS: readonly ((split: Split) => Finding[])[] = [
  realToolFailures,
  undefinedSymbols,
  copiedMutableVariables,
  spreadRequirements,
  indirectCalls,
  emptyImages,
  unloweredImages,
];

/** Beyond this many of one kind, the rest become one finding. */
const MOST_OF_A_KIND = 20;

/** Worst first. */
export const findingsOf: (split: Split) => readonly Finding[] = cached((split) => {
  const rank = ({ severity }: Finding): number => SEVERITIES.indexOf(severity);
  const all = CHECKS.flatMap((check) => check(split));
  const kinds = [...groupBy(all, ({ kind, severity }) => `${kind} ${severity}`).values()];
  return kinds
    .flatMap((some) =>
      some.length > MOST_OF_A_KIND + 1
        ? [...some.slice(0, MOST_OF_A_KIND), gathered(split, some.slice(MOST_OF_A_KIND))]
        : some,
    )
    .sort((a, b) => rank(a) - rank(b));
});

function gathered({ module }: Split, rest: readonly Finding[]): Finding {
  const symbols = [...new Set(rest.flatMap((finding) => finding.symbols))];
  const explain = (): Explanation => ({
    message: say`The same holds for ${symbolList(module, symbols)}.`,
    evidence: [],
    remedy: rest[0].explain().remedy,
  });
  return { ...rest[0], title: `${rest[0].title}: ${formatCount(rest.length)} more`, symbols, explain };
}

/** A finding as plain data. Its symbols include those that are only involved. */
export type Described = Omit<Finding, "explain"> & Omit<Explanation, "involved">;

export function describe(finding: Finding): Described {
  const { kind, severity, title } = finding;
  const { involved = [], ...explanation } = finding.explain();
  const symbols: SymbolId[] = [...new Set([...finding.symbols, ...involved])];
  return { kind, severity, title, symbols, ...explanation };
}
