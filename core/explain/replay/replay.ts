// Plays back what the engine recorded of an image. It tracks the state at each step, and decides nothing.

import { cached } from "../../module/cached.ts";
import type { SymbolId } from "../../module/module.ts";
import type { Image } from "../../split/split.ts";
import type { Half, Reason, Step } from "../../split/trace.ts";

/** The engine's steps, between one before the first and one after the last. A position is an index of these. */
type Moment = Step | { readonly kind: "start" } | { readonly kind: "end" };

export type PhaseKind = "start" | "half" | "roots" | "uses" | "copy" | "internalize" | "delete" | "join" | "end";

/** A run of steps of one kind. */
export interface Phase {
  readonly kind: PhaseKind;
  readonly start: number;
  /** The half that it works on. */
  readonly half?: Half;
}

/** One module that the engine makes: the image, or a half of it. Numbers are positions. */
export interface Round {
  readonly half?: Half;
  readonly start: number;
  /** It starts as a copy of everything, and its walk only tells what may stay. */
  isWhole: boolean;
  firstReach: number;
  readonly copied: Map<SymbolId, number>;
  readonly reached: Map<SymbolId, number>;
  readonly reasons: Map<SymbolId, Reason>;
  readonly lost: Map<SymbolId, number>;
}

export interface Replay {
  readonly moments: readonly Moment[];
  readonly phases: readonly Phase[];
  readonly rounds: readonly Round[];
  /** Infinity for an image that was never parted, or stays so. */
  readonly joinedAt: number;
  /** By position: how many definitions the module being made has. */
  readonly counts: Uint32Array;
}

export type Progress = "waiting" | "reached" | "deleted";

function newRound(start: number, half?: Half): Round {
  const positions = { copied: new Map(), reached: new Map(), reasons: new Map(), lost: new Map() };
  return { half, start, isWhole: false, firstReach: Infinity, ...positions };
}

function phaseKindOf(moment: Moment): PhaseKind {
  switch (moment.kind) {
    case "reach":
      return "from" in moment.reason ? "uses" : "roots";
    case "lose":
      return moment.loss === "not-joined" ? "join" : "delete";
    case "rename":
      return "join";
    default:
      return moment.kind;
  }
}

export const replayOf: (image: Image) => Replay = cached((image) => {
  const moments = [{ kind: "start" } as Moment].concat(image.trace(), { kind: "end" });
  const [phases, rounds, counts] = [[] as Phase[], [newRound(0)], new Uint32Array(moments.length)];
  let [joinedAt, count] = [Infinity, 0];

  moments.forEach((moment, position) => {
    if (moment.kind === "half") rounds.push(newRound(position, moment.half));
    const round = rounds[rounds.length - 1];
    switch (moment.kind) {
      case "half":
        count = 0;
        break;
      case "reach":
        round.firstReach = Math.min(round.firstReach, position);
        round.reached.set(moment.symbol, position);
        round.reasons.set(moment.symbol, moment.reason);
        break;
      case "copy":
        round.isWhole = moment.whole;
        for (const symbol of moment.definitions) round.copied.set(symbol, position);
        count = round.copied.size;
        break;
      case "lose":
        (rounds.find(({ half }) => half && half === moment.half) ?? round).lost.set(moment.symbol, position);
        count--;
        break;
      case "join":
        joinedAt = position;
        count += counts[round.start - 1];
        break;
      default:
    }
    counts[position] = count;
    const kind = phaseKindOf(moment);
    const half = position < joinedAt && kind !== "end" ? round.half : undefined;
    if (kind !== phases.at(-1)?.kind) phases.push({ kind, start: position, half });
  });
  return { moments, phases, rounds, joinedAt, counts };
});

/** The one being made, or both halves once they are joined. */
export function roundsAt({ rounds, joinedAt }: Replay, position: number): Round[] {
  return position >= joinedAt ? rounds.slice(1) : [rounds.findLast(({ start }) => start <= position)!];
}

function hasHappened(positions: ReadonlyMap<SymbolId, number>, symbol: SymbolId, position: number): boolean {
  return (positions.get(symbol) ?? Infinity) <= position;
}

/** What the module being made defines, in the order of copying. A symbol that both halves define is there twice. */
export function definitionsAt(replay: Replay, position: number): SymbolId[] {
  return roundsAt(replay, position).flatMap(({ copied, lost }) =>
    [...copied.keys()].filter(
      (symbol) => hasHappened(copied, symbol, position) && !hasHappened(lost, symbol, position),
    ),
  );
}

/** If the whole module was copied, its symbols count as waiting from the start of the walk until they are reached. */
export function progressAt(replay: Replay, position: number, symbol: SymbolId): Progress {
  const each = roundsAt(replay, position).map(({ firstReach, copied, reached, lost }): Progress => {
    if (hasHappened(lost, symbol, position)) return "deleted";
    return hasHappened(position < firstReach ? copied : reached, symbol, position) ? "reached" : "waiting";
  });
  return each.includes("reached") ? "reached" : each.includes("deleted") ? "deleted" : "waiting";
}

/** The symbols that a step is about: first the one that brings the other in, if any. */
export function symbolsAt({ moments }: Replay, position: number): SymbolId[] {
  const moment = moments[position];
  if (moment.kind === "reach" && "from" in moment.reason) return [moment.reason.from, moment.symbol];
  return "symbol" in moment ? [moment.symbol] : [];
}

/** The most cards that are legible at once. */
const MOST_ON_STAGE = 16;

const stagesOf = cached((replay: Replay) => {
  const stages = [{ start: 0, symbols: new Set<SymbolId>() }];
  for (const position of replay.moments.keys()) {
    const { symbols } = stages[stages.length - 1];
    const needed = symbolsAt(replay, position);
    const newcomers = needed.filter((symbol) => !symbols.has(symbol));
    if (symbols.size + newcomers.length > MOST_ON_STAGE) stages.push({ start: position, symbols: new Set(needed) });
    else for (const symbol of newcomers) symbols.add(symbol);
  }
  return stages;
});

/** What to draw of a large module. It stays the same for as many steps as fit, so that the picture seldom moves. */
export function stageAt(replay: Replay, position: number): SymbolId[] {
  return [...stagesOf(replay).findLast(({ start }) => start <= position)!.symbols];
}
