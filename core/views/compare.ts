import { type ModeAdvice, adviceOn, type Agreement, agreementWith, type Candidate } from "../explain/compare/advice.ts";
import { figuresOf, haveSameImages } from "../explain/compare/compare.ts";
import { differingSymbols, movedEntryPoints, type RuleDifference } from "../explain/compare/differences.ts";
import { APART_LABEL, labelsOfPair, modesOf } from "../explain/compare/variants.ts";
import { writtenFirst } from "../explain/reach.ts";
import { demandsOf } from "../explain/requirements/requirements.ts";
import { plainText, type Sentence, symbolList } from "../explain/words/sentence.ts";
import type { SymbolId } from "../module/module.ts";
import { definedKernels, symbolsNamed } from "../module/symbols.ts";
import { shipsMachineCode } from "../size/sizes.ts";
import { type BuildAdvice, howToBuild } from "../split/command.ts";
import { MODE_LABELS, type Mode, type ToolId } from "../split/settings.ts";
import type { Requirement, Split } from "../split/split.ts";
import { defaultSettings, TOOLS } from "../split/tools.ts";
import { type Page, pageOf } from "./rows.ts";
import type { Session } from "./session.ts";
import type { CopiesRow } from "./what-if.ts";

/** What the user wants to know of each split. */
export interface Trial {
  /** The raw names of the kernels that a run launches. Without any, the figures are those of an average kernel. */
  readonly launched: readonly string[];
  /** Labels of the requirements that the device does not meet. */
  readonly missing: readonly string[];
  /** As in `LaunchLog`. */
  readonly loaded?: readonly number[];
  /** The log's file, for the command that builds with it. */
  readonly logPath?: string;
}

interface Stopped {
  readonly symbols: readonly SymbolId[];
  /** Empty if they would not fit in a cell. */
  readonly names: Sentence;
}

export interface ModeColumn extends Omit<Candidate, "users" | "bystanders" | "dropped"> {
  /** Those that make these same images, the one on the screen first. For the launched kernels apart, the mode that the rest follow. */
  readonly modes: readonly Mode[];
  readonly caption: string;
  /** It is the split on the screen. */
  readonly isCurrent: boolean;
  /** The others are set against it: it is the mode on the screen, with no kernels apart. */
  readonly isUsual: boolean;
  /** The advice says to build it. */
  readonly isAdvised: boolean;
  readonly users: Stopped;
  readonly bystanders: Stopped;
  readonly dropped: Stopped;
  readonly build: BuildAdvice;
}

export interface ModeComparison {
  readonly advice: ModeAdvice;
  readonly columns: readonly ModeColumn[];
  readonly isAheadOfTime: boolean;
  readonly launchedCount: number;
  readonly kernelCount: number;
  /** All that some kernel needs of a device. */
  readonly features: readonly Requirement[];
  /** If the log says which images were loaded. */
  readonly agreement?: Agreement;
}

const CELL_CHARACTERS = 48;
const CAPTIONS: Readonly<Partial<Record<Mode, string>>> = { none: "No split", kernel: "An image each" };

interface Variant {
  readonly modes: Mode[];
  readonly split: Split;
  /** If they are apart. */
  readonly launched?: readonly string[];
}

/** The tool's modes, equal ones as one, and then the launched kernels apart where that can gain anything. */
export function variantsOf(session: Session, launched: readonly string[]): Variant[] {
  const { settings } = session;
  const variants: Variant[] = [];
  for (const mode of modesOf(settings)) {
    const split = session.splitWith({ mode, launched: undefined });
    const same = variants.find((variant) => haveSameImages(variant.split, split));
    if (!same) variants.push({ modes: [mode], split });
    else if (mode === settings.mode) same.modes.unshift(mode);
    else same.modes.push(mode);
  }
  const { reads, defaults } = TOOLS[settings.tool];
  if (launched.length === 0 || !reads?.includes("launched")) return variants;
  const mode = settings.launched ? settings.mode : defaults.mode;
  return [...variants, { modes: [mode], split: session.splitWith({ mode, launched }), launched }];
}

export function labelOf({ modes, launched }: Variant): string {
  return launched ? APART_LABEL : MODE_LABELS[modes[0]];
}

function captionOf({ modes, launched }: Variant): string {
  const [first, ...others] = modes.map((mode) => MODE_LABELS[mode]);
  if (launched) return `The rest as in ${first}`;
  return others.length > 0 ? `Same as ${others.join(", ")}` : (CAPTIONS[modes[0]] ?? "");
}

export function modeComparison(session: Session, trial: Trial): ModeComparison {
  const { module, settings } = session;
  const kernels = symbolsNamed(module, trial.launched);
  const variants = variantsOf(session, trial.launched);
  const isAheadOfTime = shipsMachineCode(session.split, module);
  const candidates = variants.map((variant): Candidate => {
    const figures = figuresOf(variant.split, kernels, trial.missing);
    return { ...figures, label: labelOf(variant), isApart: !!variant.launched };
  });
  const usual = variants.findIndex(({ modes }) => modes.includes(settings.mode));
  const current = settings.launched && variants.at(-1)!.launched ? variants.length - 1 : usual;
  const advice = adviceOn(candidates, candidates[usual], isAheadOfTime);

  const named = (symbols: readonly SymbolId[]): Stopped => {
    const names = symbolList(module, writtenFirst(module, symbols));
    return { symbols, names: plainText(names).length > CELL_CHARACTERS ? [] : names };
  };
  const columns = candidates.map((candidate, index): ModeColumn => {
    const { modes, launched } = variants[index];
    const separately = session.opened.kind === "separate";
    return {
      ...candidate,
      modes,
      caption: captionOf(variants[index]),
      isCurrent: index === current,
      isUsual: index === usual,
      isAdvised: candidate.isApart && advice.lead !== undefined,
      users: named(candidate.users),
      bystanders: named(candidate.bystanders),
      dropped: named(candidate.dropped),
      build: howToBuild({ ...settings, mode: modes[0], launched, separately }, trial.logPath),
    };
  });
  const demands = new Map(variants.flatMap(({ split }) => [...demandsOf(split)]));
  return {
    advice,
    columns,
    isAheadOfTime,
    launchedCount: kernels.length,
    kernelCount: definedKernels(module).length,
    features: [...demands.keys()].sort().map((label) => demands.get(label)!.requirement),
    agreement: trial.loaded && !isAheadOfTime ? agreementWith(trial.loaded, candidates) : undefined,
  };
}

export interface Differences {
  readonly labels: readonly [string, string];
  readonly imageCounts: readonly [number, number];
  readonly moves: Page<{
    readonly sentence: Sentence;
    readonly destinations: Page<{ title: string; names: Sentence }>;
  }>;
  readonly rules: readonly (Omit<RuleDifference, "symbols"> & { readonly symbols: Page<CopiesRow> })[];
}

const SHOWN_DESTINATIONS = 5;

/** The split on the screen against another. `limit` is for each list. */
export function differences(session: Session, other: { tool: ToolId; mode: Mode }, limit: number): Differences {
  const { module, split } = session;
  const { switches } = other.tool === session.settings.tool ? session.settings : defaultSettings(other.tool);
  const rival = session.splitWith({ ...other, switches, launched: undefined });
  const labels = labelsOfPair(session.settings, other);
  const sides = [
    { split, label: labels[0] },
    { split: rival, label: labels[1] },
  ] as const;
  return {
    labels,
    imageCounts: [split.images.length, rival.images.length],
    moves: pageOf(movedEntryPoints(...sides), limit, ({ sentence, destinations }) => ({
      sentence,
      destinations: pageOf(destinations, SHOWN_DESTINATIONS, ({ title, entryPoints }) => ({
        title,
        names: symbolList(module, writtenFirst(module, entryPoints)),
      })),
    })),
    rules: differingSymbols(...sides).map(({ symbols, ...rule }) => ({
      ...rule,
      symbols: pageOf(symbols, limit, ({ symbol, copies }) => ({ symbol: session.symbolRef(symbol), copies })),
    })),
  };
}
