import { splitIdOf, type SplitRequest } from "../../core/views/choices.ts";
import type { NamedSelection } from "../../core/views/selection.ts";
import { hasSameSymbols, noteOf } from "../state/files-note.ts";
import { type FilesNote, type Shown, type State, TOP_OF_TABS } from "../state/store.ts";

/** The parts of the user's place that go by name, and so hold in any build. */
const BY_NAME = ["view", "sizePlace", "tabPlace", "trial"] as const;
/** Those that hold ids of symbols, images or lines. */
const BY_ID = ["selection", "crumbs", "evidence", "leftAtLine", "needsReveal"] as const;

type ScreenPlace = Pick<State, (typeof BY_NAME | typeof BY_ID)[number]>;

/** One step of the browser's history, kept beside its address. It never leaves this computer. */
export interface Visit extends ScreenPlace, Pick<State, "lesson"> {
  /** The build of Splitscope that made it. */
  readonly app: string;
  readonly files: FilesNote;
  readonly base?: FilesNote;
  readonly isEditing: boolean;
  readonly request: SplitRequest;
  /** Added once the worker has named the selection. */
  readonly named?: NamedSelection;
}

const APP = import.meta.url;

function pick<Key extends keyof ScreenPlace>(place: ScreenPlace, keys: readonly Key[]): Pick<State, Key> {
  return Object.fromEntries(keys.map((key) => [key, place[key]])) as Pick<State, Key>;
}

export function visitOf(state: State): Visit {
  const { shown, base, lesson, view, stepping, evidence, needsReveal } = state;
  const { source, request } = shown!;
  return {
    ...pick(state, [...BY_NAME, ...BY_ID]),
    // A step-through is no part of a step, and the graph's crumbs are already where it has followed to.
    evidence: stepping ? [] : evidence,
    needsReveal: needsReveal && view !== "graph",
    app: APP,
    files: noteOf(source),
    base: base && noteOf(base.source),
    isEditing: !!source.origin.playground,
    request,
    lesson,
  };
}

/** Undefined for a step that a link began, or that 0.1.0 made. Of another build's, only what will not change is taken. */
export function readVisit(state: unknown): Visit | undefined {
  const visit = state as Visit | null;
  if (!visit?.files) return undefined;
  return visit.app === APP ? visit : { ...visit, ...TOP_OF_TABS };
}

export function placeByName(visit: Visit): Partial<State> {
  return pick(visit, BY_NAME);
}

/** Undefined unless the ids mean on this screen what they meant then. */
export function placeById(visit: Visit, { source, splitId }: Shown): Partial<State> | undefined {
  const isSame = visit.app === APP && hasSameSymbols(visit.files, noteOf(source));
  return isSame && splitId === splitIdOf(source.key, visit.request) ? pick(visit, BY_ID) : undefined;
}
