import { advice, compareSplits, type Figures, type Trial } from "../explain/compare/compare.ts";
import { differingSymbols, type Move, movedEntryPoints, type RuleDifference } from "../explain/compare/differences.ts";
import { labelsOfPair, modesOf } from "../explain/compare/variants.ts";
import { withTwins, writtenFirst } from "../explain/reach.ts";
import { demandsOf } from "../explain/requirements/requirements.ts";
import { plainText, type Sentence, symbolList } from "../explain/words/sentence.ts";
import type { SymbolId } from "../module/module.ts";
import { type BuildAdvice, howToBuild } from "../split/command.ts";
import { MODE_LABELS, type Mode, type ToolId } from "../split/settings.ts";
import type { Requirement } from "../split/split.ts";
import { defaultSettings } from "../split/tools.ts";
import type { Session, SymbolRef } from "./session.ts";

interface Stopped {
  readonly symbols: readonly SymbolId[];
  /** Empty if they would not fit in a cell. */
  readonly names: Sentence;
}

export interface ModeColumn extends Omit<Figures, "users" | "bystanders" | "dropped"> {
  readonly mode: Mode;
  readonly users: Stopped;
  readonly bystanders: Stopped;
  readonly dropped: Stopped;
}

export interface ModeComparison {
  readonly advice: string;
  readonly columns: readonly ModeColumn[];
  /** All that some kernel needs of a device. */
  readonly features: readonly Requirement[];
  readonly build: BuildAdvice;
}

const CELL_CHARACTERS = 48;

export function modeComparison(session: Session, trial: Trial): ModeComparison {
  const { module } = session;
  const modes = modesOf(session.settings);
  const splits = modes.map((mode) => session.splitWith({ mode }));
  const named = (symbols: readonly SymbolId[]): Stopped => {
    const names = symbolList(module, writtenFirst(module, symbols));
    return { symbols, names: plainText(names).length > CELL_CHARACTERS ? [] : names };
  };

  const demands = new Map(splits.flatMap((one) => [...demandsOf(one)]));
  const figures = compareSplits(splits, { ...trial, launched: withTwins(module, trial.launched) });
  return {
    advice: advice(
      modes.map((mode) => MODE_LABELS[mode]),
      figures,
    ),
    columns: figures.map((column, index) => ({
      ...column,
      mode: modes[index],
      users: named(column.users),
      bystanders: named(column.bystanders),
      dropped: named(column.dropped),
    })),
    features: [...demands.keys()].sort().map((label) => demands.get(label)!.requirement),
    build: howToBuild({ ...session.settings, separately: session.opened.kind === "separate" }),
  };
}

export interface Differences {
  readonly labels: readonly [string, string];
  readonly imageCounts: readonly [number, number];
  readonly moves: readonly {
    readonly sentence: Move["sentence"];
    readonly destinations: readonly { title: string; names: Sentence }[];
    readonly moreDestinations: number;
  }[];
  readonly moveCount: number;
  readonly rules: readonly (Omit<RuleDifference, "symbols"> & {
    readonly symbols: readonly { symbol: SymbolRef; copies: readonly [number, number] }[];
    readonly symbolCount: number;
  })[];
}

const SHOWN_DESTINATIONS = 5;

/** The split on the screen against another. `limit` is for each list. */
export function differences(session: Session, other: { tool: ToolId; mode: Mode }, limit: number): Differences {
  const { module, split } = session;
  const { switches } = other.tool === session.settings.tool ? session.settings : defaultSettings(other.tool);
  const rival = session.splitWith({ ...other, switches });
  const labels = labelsOfPair(session.settings, other);
  const sides = [
    { split, label: labels[0] },
    { split: rival, label: labels[1] },
  ] as const;
  const moves = movedEntryPoints(...sides);

  return {
    labels,
    imageCounts: [split.images.length, rival.images.length],
    moves: moves.slice(0, limit).map(({ sentence, destinations }) => ({
      sentence,
      destinations: destinations.slice(0, SHOWN_DESTINATIONS).map(({ title, entryPoints }) => ({
        title,
        names: symbolList(module, writtenFirst(module, entryPoints)),
      })),
      moreDestinations: Math.max(0, destinations.length - SHOWN_DESTINATIONS),
    })),
    moveCount: moves.length,
    rules: differingSymbols(...sides).map(({ rule, example, symbols }) => ({
      rule,
      example,
      symbols: symbols.slice(0, limit).map(({ symbol, copies }) => ({ symbol: session.symbolRef(symbol), copies })),
      symbolCount: symbols.length,
    })),
  };
}
