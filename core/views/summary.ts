import { describe, type Described, findingsOf } from "../explain/findings/findings.ts";
import { uncheckedIn } from "../explain/requirements/requirements.ts";
import { hasBodies } from "../explain/sizes/sized-facets.ts";
import { isMostlyRough, type Summary, summaryOf } from "../explain/sizes/summary.ts";
import { checkImages } from "../files/finished/check.ts";
import type { Check, Opened } from "../files/opened.ts";
import { cached } from "../module/cached.ts";
import { definedKernels, isKernel, symbolsNamed } from "../module/symbols.ts";
import { namesOf } from "../names/names.ts";
import { isLarge } from "../overview/focus.ts";
import type { Split } from "../split/split.ts";
import type { Settings } from "../split/settings.ts";
import { type FileChoices, settingsIdOf } from "./choices.ts";
import { type Fact, type Figure, figure, type Page, pageOf } from "./rows.ts";
import type { Sent } from "./sent.ts";
import type { Session, SymbolRef } from "./session.ts";
import { sendable } from "./why.ts";

/** What the frame shows of the opened files. */
export interface InputSummary extends Pick<
  Opened,
  "title" | "notes" | "targets" | "target" | "programs" | "program" | "inputCount"
> {
  readonly producer: string;
  readonly kernelCount: number;
  readonly extension: Opened["module"]["extension"];
  /** False if the files hold only finished images. */
  readonly canSplit: boolean;
  /** The screen shows one module, on which a what-if can be tried. */
  readonly canChange: boolean;
  readonly hasFinishedImages: boolean;
  /** The screen shows those, and no setting changes it. */
  readonly showsFinished: boolean;
  /** Only of a saved report, which has no code. */
  readonly sent?: Sent;
}

/** What the frame shows of a split. */
export interface SplitSummary extends Summary {
  /** Errors and warnings. */
  readonly findingCount: number;
  readonly noteCount: number;
  /** Too large to draw whole, so the first screen is about its bytes. */
  readonly isLarge: boolean;
  readonly isMostlyRough: boolean;
  /** The error with which the real tool would stop. */
  readonly refusal?: string;
}

export function describeInput(
  { title, notes, targets, target, programs, program, inputCount, kind, module, finished }: Opened,
  { showsFinished = false }: FileChoices,
): InputSummary {
  return {
    title,
    notes,
    targets,
    target,
    programs,
    program,
    inputCount,
    producer: module.producer,
    kernelCount: definedKernels(module).length,
    extension: module.extension,
    canSplit: kind !== "finished",
    canChange: kind === "module" && !(showsFinished && finished),
    hasFinishedImages: finished !== undefined,
    showsFinished: finished !== undefined && (showsFinished || kind === "finished"),
  };
}

export function outcome({ split }: Session): SplitSummary {
  const all = findingsOf(split);
  const noteCount = all.filter(({ severity }) => severity === "note").length;
  return {
    ...summaryOf(split),
    findingCount: all.length - noteCount,
    noteCount,
    isLarge: isLarge(split),
    isMostlyRough: isMostlyRough(split),
    refusal: split.refusal?.message,
  };
}

/** For a large input, how its kernels repeat. For a small one, its symbols by kind. */
function figuresOf(split: Split): Figure[] {
  const { module } = split;
  const kernels = definedKernels(module);
  if (kernels.length > 0 && isLarge(split)) {
    const names = namesOf(module);
    const bodyCount = (): number => new Set(kernels.flatMap((kernel) => names.bodyOf(kernel) ?? [])).size;
    return [
      figure(kernels.length, "kernel"),
      ...(hasBodies(split) ? [figure(bodyCount(), "body", "different bodies")] : []),
      figure(new Set(kernels.map((kernel) => names.family(kernel))).size, "family", "families"),
    ];
  }
  const others = module.symbols.filter((symbol) => symbol.isDefined && !isKernel(symbol));
  const countOf = (kind: string): Figure => figure(others.filter((symbol) => symbol.kind === kind).length, kind);
  return [figure(kernels.length, "kernel"), countOf("function"), countOf("variable")];
}

export function moduleDetails({ module, split }: Session): { figures: Figure[]; facts: Fact[] } {
  return {
    figures: figuresOf(split),
    facts: [
      ["Target", module.triple],
      ["Made by", module.producer],
    ],
  };
}

interface Verdict extends Pick<Check, "scope" | "advice"> {
  readonly differences: Page<{ readonly message: string; readonly symbols: readonly SymbolRef[] }>;
}

const SHOWN_SYMBOLS = 3;

const checks = cached((opened: Opened) => cached((settings: Settings) => checkImages(opened, settings)));

export function checkOf({ opened, settings, request }: Session): Check {
  const { checked } = opened;
  return checked?.settingsId === settingsIdOf(request.settings) ? checked.check : checks(opened)(settings);
}

/** Whether a real tool's images equal Splitscope's own under the current settings. */
export function verdict(session: Session, limit: number): Verdict {
  const check = checkOf(session);
  const differences = pageOf(check.differences, limit, ({ message, symbols }) => ({
    message,
    symbols: symbolsNamed(session.module, symbols.slice(0, SHOWN_SYMBOLS)).map(session.symbolRef),
  }));
  return { ...check, differences };
}

export function findings({ split }: Session, limit: number): Page<Described> & { unchecked?: string } {
  const page = pageOf(findingsOf(split), limit, (finding) => {
    const described = describe(finding);
    return { ...described, evidence: described.evidence.map(sendable) };
  });
  return { ...page, unchecked: uncheckedIn(split) };
}
