import { withoutTwins } from "../../../core/explain/reach.ts";
import {
  causeNote,
  causeTitle,
  featureArgument,
  howToSeeLines,
  needHeadline,
} from "../../../core/explain/requirements/cause-words.ts";
import {
  type Cause,
  causesOf,
  featureNamed,
  kernelsByFeature,
  showsFeatures,
} from "../../../core/explain/requirements/causes.ts";
import { counted } from "../../../core/explain/words/format.ts";
import { plainText } from "../../../core/explain/words/sentence.ts";
import { listText } from "../../../core/files/list-text.ts";
import { lineText } from "../../../core/files/source-files.ts";
import { InputError } from "../../../core/module/input-error.ts";
import type { Split } from "../../../core/split/split.ts";
import { causeDetails, reportedCause } from "../../../core/views/features.ts";
import type { Session, SymbolRef } from "../../../core/views/session.ts";
import { type Lines, moreLine, printJson, printLines, section } from "../terminal.ts";

const SHOWN_CAUSES = 20;
const SHOWN_KERNELS = 6;

/** No answer must pass for "nothing needs it". */
function checkedFeature(split: Split, typed: string): string {
  if (showsFeatures(split)) return featureNamed(split, typed);
  throw new InputError(`${split.module.name} is machine code that does not state the features that it needs.`, {
    hint: "Open the object files.",
  });
}

export function printFeature(session: Session, typed: string, asJson = false): void {
  const { split, module, opened } = session;
  const feature = checkedFeature(split, typed);
  const causes = causesOf(split, feature);
  if (asJson) {
    const namesIn = ({ kernels }: Cause): string[] => kernels.map((kernel) => module.symbols[kernel].name);
    const neighbours = causes.filter(({ kind }) => kind === "neighbour");
    const own = causes.filter(({ kind }) => kind !== "neighbour");
    const reported = own.map((cause) => ({
      ...reportedCause(feature, cause, lineText(opened.sources, cause.at)),
      kernels: namesIn(cause),
    }));
    return printJson({ feature, causes: reported, neighbours: neighbours.flatMap(namesIn) });
  }
  if (causes.length === 0) return printLines(`No kernel needs ${feature}.`);

  const advice = howToSeeLines(causes, split.kind === "finished");
  printLines(
    `${needHeadline(feature, kernelsByFeature(split).get(feature)!.length)}, from ${counted(causes.length, "cause")}.`,
    causes.slice(0, SHOWN_CAUSES).map((_, index) => causeLines(session, feature, index)),
    moreLine(causes.length - SHOWN_CAUSES).map((line) => ["", line]),
    advice && ["", plainText(advice)],
  );
}

export function causeHeading(cause: Cause): string {
  const { at, label, kernels } = cause;
  return `${at ? `${at.file}:${at.line}, in ${label}` : causeTitle(cause)} (${counted(kernels.length, "kernel")})`;
}

export function kernelsLine(kernels: readonly SymbolRef[], shown?: number): string {
  const names = kernels.map(({ scope, label }) => scope + label);
  return `Kernels: ${listText(names, shown)}`;
}

function causeLines(session: Session, feature: string, index: number): Lines {
  const cause = causesOf(session.split, feature)[index];
  const { frames, instruction } = causeDetails(session, feature, index, 0)!;
  const width = Math.max(...frames.map(({ line }) => line.length));
  const chain = frames.map(({ line, scope, isCause }) => `${isCause ? ">" : " "} ${line.padEnd(width)}  ${scope}`);
  const names = withoutTwins(session.module, cause.kernels).map(session.symbolRef);
  return section(
    causeHeading(cause),
    lineText(session.opened.sources, cause.at),
    plainText(causeNote(feature, cause)),
    frames.length > 1 && ["Each line is inlined into the next, or called by it:", chain],
    instruction && `Instruction: ${instruction.text}`,
    kernelsLine(names, SHOWN_KERNELS),
  );
}

/** For `--forbid`: a message for each of the features that some kernel needs. */
export function forbiddenIn(split: Split, typed: readonly string[]): string[] {
  return [...new Set(typed.map((name) => checkedFeature(split, name)))].flatMap((feature) => {
    const kernels = kernelsByFeature(split).get(feature);
    if (!kernels) return [];
    const places = causesOf(split, feature).map((cause) =>
      cause.at ? `${cause.at.file}:${cause.at.line}` : causeTitle(cause),
    );
    const command = `splitscope why --feature ${featureArgument(feature)}`;
    return `--forbid: ${needHeadline(feature, kernels.length)}: ${listText(places)}. \`${command}\` with the same inputs lists them.`;
  });
}
