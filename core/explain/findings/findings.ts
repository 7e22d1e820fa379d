import { cached } from "../../module/cached.ts";
import { gather } from "../../module/group-by.ts";
import type { Split } from "../../split/split.ts";
import { traitsOf } from "../traits.ts";
import { formatCount } from "../words/format.ts";
import { prose, say, symbolList } from "../words/sentence.ts";
import { emptyImages } from "./empty-images.ts";
import { type Explanation, type Finding, inOtherModes, modeList, SEVERITIES } from "./finding.ts";
import { indirectCalls } from "./indirect-calls.ts";
import { unloweredImages } from "./lowering.ts";
import { copiedMutableVariables } from "./mutable-variables.ts";
import { nameClashes } from "./name-clashes.ts";
import { droppedImages, realToolFailures } from "./real-tool.ts";
import { spreadRequirements } from "./spread-requirements.ts";
import { undefinedSymbols } from "./undefined-symbols.ts";

type Finder = (split: Split) => Finding[];

/** Within a severity, findings keep this order. */
const CHECKS: readonly Finder[] = [
  realToolFailures,
  nameClashes,
  droppedImages,
  undefinedSymbols,
  copiedMutableVariables,
  spreadRequirements,
  indirectCalls,
  emptyImages,
  unloweredImages,
].map((check) => cached(check));

/** Beyond this many of one kind, the rest become one finding. */
const MOST_OF_A_KIND = 20;

/** Worst first. */
export const findingsOf: (split: Split) => readonly Finding[] = cached((split) => {
  const rank = ({ severity }: Finding): number => SEVERITIES.indexOf(severity);
  const all = CHECKS.flatMap((check) =>
    check(split).map((finding) => ({ ...finding, explain: () => withWaysOut(split, check, finding) })),
  );
  return gather(all, ({ kind, severity }) => `${kind} ${severity}`)
    .flatMap((some) =>
      some.length > MOST_OF_A_KIND + 1
        ? [...some.slice(0, MOST_OF_A_KIND), gathered(split, some.slice(MOST_OF_A_KIND))]
        : some,
    )
    .sort((a, b) => rank(a) - rank(b));
});

/** Adds to a finding's own remedy that of the tool, and the modes in which the same check does not find it. */
function withWaysOut(split: Split, check: Finder, finding: Finding): Explanation {
  const explanation = finding.explain();
  const symbols = new Set(finding.symbols);
  const isSame = (other: Finding): boolean =>
    other.title === finding.title && (symbols.size === 0 || other.symbols.some((symbol) => symbols.has(symbol)));
  const modes = (finding.isInEveryMode ? [] : inOtherModes(split))
    .filter((other) => !other.refusal && !check(other).some(isSame))
    .map(({ settings }) => settings.mode);
  const ofTool = traitsOf(split).remedies?.[finding.kind];
  const byMode = modes.length > 0 ? say` The problem does not arise in the ${modeList(modes)}.` : "";
  return { ...explanation, modes, remedy: say`${explanation.remedy}${ofTool ? prose(` ${ofTool}`) : ""}${byMode}` };
}

function gathered({ module }: Split, rest: readonly Finding[]): Finding {
  const symbols = [...new Set(rest.flatMap((finding) => finding.symbols))];
  const explain = (): Explanation => ({
    message: say`The same holds for ${symbolList(module, symbols)}.`,
    evidence: [],
    remedy: say`Each has a remedy like those above.`,
  });
  return { ...rest[0], title: `${rest[0].title}: ${formatCount(rest.length)} more`, symbols, parts: rest, explain };
}

/** A finding as plain data. Its symbols include those that are only involved. */
export type Described = Omit<Finding, "explain" | "isInEveryMode" | "parts"> & Omit<Explanation, "involved">;

export function describe(finding: Finding): Described {
  const { kind, severity, title } = finding;
  const { involved = [], ...explanation } = finding.explain();
  const symbols = [...new Set([...finding.symbols, ...involved])];
  return { kind, severity, title, symbols, ...explanation };
}
