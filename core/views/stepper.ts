import { stepSentence } from "../explain/replay/replay-words.ts";
import {
  type Phase,
  type Progress,
  progressAt,
  replayOf,
  roundsAt,
  stageAt,
  symbolsAt,
} from "../explain/replay/replay.ts";
import type { Sentence } from "../explain/words/sentence.ts";
import type { SymbolId } from "../module/module.ts";
import { chainTo } from "../split/chains.ts";
import type { ImageRef, Session } from "./session.ts";

export type StepState = Progress | "current";

/** How far a replay of the split has come. */
export interface Steps {
  /** A symbol that is absent is still waiting. A large image that is finished has none: it is drawn as it is. */
  readonly states?: ReadonlyMap<SymbolId, StepState>;
  /** What to draw if the whole module cannot be. */
  readonly stage: readonly SymbolId[];
  /** False if `states` has only the symbols of the stage. */
  readonly isComplete: boolean;
  /** At the last step, the image takes the place of the stage. */
  readonly finishedImage?: number;
}

/** One position of a replay. It is small however long the trace is, which stays in the worker. */
export interface StepFrame {
  readonly image: ImageRef;
  readonly position: number;
  readonly end: number;
  readonly phases: readonly Phase[];
  readonly sentence: Sentence;
  readonly definitionCount: number;
  readonly steps: Steps;
  /** The end of the chain that has just grown, root first. */
  readonly chain: readonly SymbolId[];
}

const MOST = { states: 2000, links: 30 };

export function stepFrame(session: Session, image: number, wanted: number): StepFrame {
  const { split } = session;
  const replay = replayOf(split.images[image]);
  const end = replay.moments.length - 1;
  const position = Math.min(wanted, end);
  const moment = replay.moments[position];
  const rounds = roundsAt(replay, position);

  const stage = stageAt(replay, position);
  const isComplete = rounds.every(({ copied }) => copied.size <= MOST.states);
  const symbols = isComplete ? rounds.flatMap(({ copied }) => [...copied.keys()]) : stage;
  const states = new Map<SymbolId, StepState>(symbols.map((symbol) => [symbol, progressAt(replay, position, symbol)]));
  const current = symbolsAt(replay, position).at(-1);
  if (current !== undefined && states.get(current) !== "deleted") states.set(current, "current");

  const links = moment.kind === "reach" ? chainTo(rounds[0].reasons, moment.symbol).slice(-MOST.links) : undefined;

  return {
    image: session.imageRef(image),
    position,
    end,
    phases: replay.phases,
    sentence: stepSentence(split, image, position),
    definitionCount: replay.counts[position],
    steps:
      position < end
        ? { states, stage, isComplete }
        : { states: isComplete ? states : undefined, stage, isComplete, finishedImage: image },
    chain: links?.map(({ symbol }) => symbol) ?? (current === undefined ? [] : [current]),
  };
}
