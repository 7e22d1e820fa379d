import { NO_WHAT_IF } from "../../core/explain/compare/what-if.ts";
import { InputError } from "../../core/module/input-error.ts";
import type { NamedSelection } from "../../core/views/selection.ts";
import { LESSON_PROGRAM, namesIn, type PageLink, readLink, withoutPrivate, writeLink } from "../link/link.ts";
import { unpack } from "../link/packing.ts";
import { EXAMPLES, exampleSource, servedSource } from "../open/sources.ts";
import { playgroundSource } from "../playground/playground-state.ts";
import { setBase } from "../state/base.ts";
import { isSameCode, newKey, noteOf } from "../state/files-note.ts";
import { askForFiles, openAgain, openSource, whenSplit } from "../state/splitting.ts";
import { type FileSet, select, showError, type State, TOP_OF_SIZE, useStore, WHOLE_MODULE } from "../state/store.ts";
import { ask, whenAnswered } from "../state/use-query.ts";
import { isTyping } from "../widgets/keyboard.ts";
import { placeById, placeByName, readVisit, type Visit, visitOf } from "./visit.ts";

const { getState, setState } = useStore;

const lessons = () => import("../learn/catalogue.ts");

/** The files of earlier steps, by key. The playground's are left out: its editor has an undo of its own. */
const sources = new Map<string, FileSet>();
/**
 * A gesture is a click, a key, or all typing in one field, and makes one step at most. These are the user's last, the
 * one that made the current step, and the one that asked for the latest split.
 */
const gestures: { latest?: unknown; step?: unknown; split?: unknown } = {};
/** The address that is being opened, if any. Its intermediate states are not steps. */
let restoring: symbol | undefined;
let withdrawNaming: (() => void) | undefined;

function linkTo({ shown, view, lesson, sizePlace: { by, family, picks }, tabPlace }: State): PageLink {
  return {
    ...shown!.source.origin,
    ...shown!.request,
    lesson,
    view,
    size: view === "size" ? { by, family, picks } : undefined,
    duplicateKind: view === "duplicates" ? tabPlace.duplicateKind : undefined,
  };
}

/** The link to what is on the screen. */
export async function currentLink(): Promise<PageLink> {
  return { ...linkTo(getState()), ...(await ask("nameSelection", getState().selection)) };
}

/** Those that the current step has, if its selection is the same. */
function knownNames(visit: Visit): NamedSelection | undefined {
  const current = readVisit(history.state);
  const subjectOf = ({ files, request, selection }: Visit): string => JSON.stringify([files.key, request, selection]);
  return current && subjectOf(current) === subjectOf(visit) ? current.named : undefined;
}

/** The step is made at once, so that none is lost to a busy worker. The selection's names follow. */
function record(isNewStep: boolean): void {
  const state = getState();
  if (!state.shown || restoring) return;
  const [visit, link, { source }] = [visitOf(state), linkTo(state), state.shown];
  if (!visit.isEditing) sources.set(source.key, source);
  if (state.base) sources.set(state.base.source.key, state.base.source);
  const write = (method: "pushState" | "replaceState", named?: NamedSelection): void =>
    history[method]({ ...visit, named }, "", writeLink(withoutPrivate({ ...link, ...named })));
  write(isNewStep ? "pushState" : "replaceState", knownNames(visit));
  withdrawNaming?.();
  if (state.selection)
    withdrawNaming = whenAnswered(ask("nameSelection", state.selection), (named) => write("replaceState", named));
}

/** The user's files of a step from before a reload, if they have been opened again since. */
function ownSourceFor({ files }: Visit): FileSet | undefined {
  const isOwn = ({ origin }: FileSet): boolean => origin.example === undefined && origin.ir === undefined;
  const found = [...sources.values()].findLast((source) => isOwn(source) && isSameCode(noteOf(source), files));
  if (!found || JSON.stringify(found.choices) === JSON.stringify(files.choices)) return found;
  return { ...found, key: newKey(), choices: {} };
}

/** Undefined if only the user can supply the files. */
async function sourceFor({ example: id, ir, playground }: PageLink, visit?: Visit): Promise<FileSet | undefined> {
  const shown = getState().shown?.source;
  if (playground && ir) return playgroundSource(await unpack(ir));
  if (playground) return shown?.origin.playground ? shown : playgroundSource();
  if (visit && sources.has(visit.files.key)) return sources.get(visit.files.key)!;
  if (visit && id === undefined && !ir)
    return ownSourceFor(visit) ?? (visit.files.isServed ? servedSource() : undefined);
  if (shown && !shown.origin.playground && shown.origin.example === id && shown.origin.ir === ir) return shown;
  if (ir) return { key: ir, files: [{ path: "shared", blob: await unpack(ir) }], choices: {}, origin: { ir } };
  if (id === undefined) return (await servedSource()) ?? exampleSource(EXAMPLES[0]);
  const example = EXAMPLES.find((candidate) => candidate.id === id);
  if (example) return exampleSource(example);
  const program = id.startsWith(LESSON_PROGRAM) && (await lessons()).programSource(id);
  if (program) return program;
  throw new InputError(`There is no example named "${id}".`, { hint: "Choose one under Examples." });
}

/** The earlier build of a step. One that a reload has closed is asked for only where the step shows it. */
async function restoreBase({ base, files, view }: Visit): Promise<void> {
  const wanted = base && sources.get(base.key);
  const isFromThisPage = sources.get(files.key)?.key === files.key;
  if (wanted?.key !== getState().base?.source.key && (wanted || (!base && isFromThisPage))) await setBase(wanted);
  if (base && !getState().base && !wanted && view === "changes" && !getState().shown!.input.sent?.hasBase) {
    const name = base.isServed ? "that the server had before" : base.names.slice(0, 3).join(", ");
    throw new InputError(`The earlier build, ${name}, was closed by the reload.`, {
      hint: "Open it again under Second build to see the changes.",
    });
  }
}

async function selectNamed(named: NamedSelection, isWanted: () => boolean): Promise<void> {
  const [{ splitId }, before] = [getState().shown!, getState().selection];
  const selection = await ask("findSelection", namesIn(named));
  // What the user has selected meanwhile stays.
  if (!isWanted() || getState().selection !== before) return;
  setState({ crumbs: WHOLE_MODULE });
  select(selection, splitId);
}

async function returnTo(visit: Visit, link: PageLink, source: FileSet, isWanted: () => boolean): Promise<void> {
  const { request, files } = visit;
  const isNewSource = source !== getState().shown?.source;
  if (isNewSource && !(await openAgain(source, files.choices, request))) return;
  if (!isWanted()) return;
  const shown = getState().shown!;
  if (!visit.isEditing && !sources.has(files.key)) sources.set(files.key, shown.source);
  // A saved report opens on its sender's choices.
  if (!isNewSource || shown.input.sent) setState(request);
  setState({ lesson: link.lesson, stepping: undefined });
  await whenSplit();
  if (!isWanted()) return;
  const exact = placeById(visit, getState().shown!);
  setState({ ...placeByName(visit), ...exact });
  if (!exact) await selectNamed(visit.named ?? link, isWanted);
  if (isWanted()) await restoreBase(visit);
  if (isWanted() && visit.view === "changes") setState({ view: visit.view });
}

/** `before` is the state when the address changed. What the user has chosen since comes before what it says. */
async function openLink(link: PageLink, source: FileSet, before: State, isWanted: () => boolean): Promise<void> {
  const { settings, view, shown } = getState();
  const request = {
    settings: settings === before.settings ? link.settings : settings,
    whatIf: link.whatIf ?? NO_WHAT_IF,
  };
  const isNewSource = source !== shown?.source;
  if (view === before.view) setState({ view: link.view });
  if (!isNewSource) setState(request);
  else if (!(await openSource(source, request.settings, request.whatIf))) return;
  if (!isWanted()) return;
  setState(({ tabPlace }) => ({
    lesson: link.lesson,
    stepping: undefined,
    sizePlace: { ...TOP_OF_SIZE, ...link.size },
    tabPlace: { ...(link.lesson ? {} : tabPlace), duplicateKind: link.duplicateKind },
  }));
  await whenSplit();
  const isNamed = Object.values(namesIn(link)).some((name) => name !== undefined);
  if (isWanted() && (isNamed || !isNewSource)) await selectNamed(link, isWanted);
}

async function restore(): Promise<void> {
  const turn = (restoring = Symbol());
  const isWanted = (): boolean => turn === restoring;
  const visit = readVisit(history.state);
  withdrawNaming?.();
  // Files that are still being opened, as by the Back before this one, were asked for earlier than this address.
  getState().tasks.open?.cancel?.();
  setState({ problem: undefined });
  try {
    const written = readLink(location.hash, (id) => EXAMPLES.find((example) => example.id === id)?.mode);
    const before = getState();
    const link = written.lesson ? (await lessons()).completed(written) : written;
    const source = await sourceFor(link, visit);
    const now = getState();
    if (!isWanted() || now.tasks.open || now.shown?.source !== before.shown?.source) return;
    if (!visit) await openLink(link, source!, before, isWanted);
    else if (source) await returnTo(visit, link, source, isWanted);
    else {
      void setBase(undefined);
      askForFiles(visit.files, visit.request);
    }
  } catch (error) {
    showError(error);
  } finally {
    if (isWanted()) {
      restoring = undefined;
      gestures.step = gestures.latest;
      if (!getState().problem) record(false);
    }
  }
}

function noteGesture(event: Event): void {
  const target = event.target as HTMLInputElement;
  if (event.type !== "input" || target.type === "file" || target.tagName === "SELECT") gestures.latest = event;
  // The input of a checkbox belongs to its click.
  else if (isTyping(event)) gestures.latest = target;
}

function recordFor(gesture: unknown, isAlwaysNew = false): void {
  record(isAlwaysNew || gesture !== gestures.step);
  gestures.step = gesture;
}

const STEPS = ["view", "selection", "lesson", "isEditing", "base", "sizePlace", "tabPlace", "trial"] as const;

/** Decides whether a change of the state is a step of its own, part of the last one, or nothing for the history. */
function onChange(now: State, before: State): void {
  if (now.settings !== before.settings || now.whatIf !== before.whatIf) gestures.split = gestures.latest;
  if (!now.shown || restoring) return;
  const { source, splitId } = now.shown;
  const isNewSource = source.key !== before.shown?.source.key;
  const isAwaitable = !source.origin.example && !source.origin.playground;
  if (before.awaited && isAwaitable && isSameCode(before.awaited, noteOf(source))) {
    sources.set(before.awaited.key, source);
    // The settings may have been changed during the wait.
    history.replaceState({ ...history.state, request: now.shown.request }, "");
    return void restore();
  }
  // Opening other files ends a lesson.
  if (isNewSource && now.lesson) return setState({ lesson: undefined });
  if (!before.shown) return recordFor(gestures.latest, true);
  const [next, last] = [visitOf(now), visitOf(before)];
  const differs = (key: keyof Visit): boolean =>
    next[key] !== last[key] && JSON.stringify(next[key]) !== JSON.stringify(last[key]);
  if (isNewSource && next.isEditing && last.isEditing) record(false);
  else if (isNewSource) recordFor(gestures.latest, true);
  else if (splitId !== before.shown.splitId) recordFor(gestures.split);
  else if (STEPS.some(differs) || (differs("evidence") && next.evidence.length > 0 && !now.lesson))
    recordFor(gestures.latest);
  else if (now.stepping) return;
  // Where the graph moves by itself, that belongs to the step that made it move.
  else if (differs("crumbs") && !now.needsReveal) recordFor(gestures.latest);
  else if ((["crumbs", "evidence", "leftAtLine"] as const).some(differs)) record(false);
}

/** Opens what the address names, and from then on keeps the address and the screen in step. */
export function followAddress(): void {
  for (const type of ["pointerdown", "click", "keydown", "input", "drop", "paste"])
    addEventListener(type, noteGesture, true);
  void restore().finally(() => setState({ isStarting: false }));
  addEventListener("popstate", () => {
    getState().tasks.base?.cancel?.();
    void restore();
  });
  useStore.subscribe(onChange);
}
