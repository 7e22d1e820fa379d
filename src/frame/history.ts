import { NO_WHAT_IF, type WhatIf } from "../../core/explain/compare/what-if.ts";
import { InputError } from "../../core/module/input-error.ts";
import { splitIdOf, type SplitRequest } from "../../core/views/choices.ts";
import { LESSON_PROGRAM, type PageLink, readLink, writeLink } from "../link/link.ts";
import { unpack } from "../link/packing.ts";
import { EXAMPLES, exampleSource, servedSource } from "../open/sources.ts";
import { playgroundSource } from "../playground/playground-state.ts";
import { openSource, whenSplit } from "../state/splitting.ts";
import { report, select, type FileSet, type State, useStore, WHOLE_MODULE } from "../state/store.ts";
import { ask, whenAnswered } from "../state/use-query.ts";

/** One step of the browser's history, kept beside its address. It never leaves this computer. */
interface Visit extends Pick<State, "view" | "selection" | "crumbs" | "lesson" | "sizePlace"> {
  readonly sourceKey: string;
  readonly isEditing: boolean;
  readonly request: SplitRequest;
}

const { getState, setState } = useStore;

const lessons = () => import("../learn/catalogue.ts");

/** Changes that follow each other this closely, such as typing, make one step for Back. */
const SAME_STEP_MILLISECONDS = 300;

/** The files of earlier steps, by key. The playground's are left out: its editor has an undo of its own. */
const sources = new Map<string, FileSet>();
let lastStep = -Infinity;
/** The address that is being opened, if any. Its intermediate states are not steps. */
let restoring: symbol | undefined;
let withdrawNaming: (() => void) | undefined;

function linkTo({ shown, view, lesson }: State): PageLink {
  return { ...shown!.source.origin, lesson, ...shown!.request, view };
}

/** The link to what is on the screen. */
export async function currentLink(): Promise<PageLink> {
  return { ...linkTo(getState()), ...(await ask("nameSelection", getState().selection)) };
}

function visitOf({ shown, view, selection, crumbs, lesson, sizePlace }: State): Visit {
  const { source, request } = shown!;
  return {
    sourceKey: source.key,
    isEditing: !!source.origin.playground,
    request,
    view,
    selection,
    crumbs,
    lesson,
    sizePlace,
  };
}

/** The step is made at once, so that none is lost to a busy worker. The selection's names follow into its address. */
function record(isNewStep: boolean): void {
  const state = getState();
  if (!state.shown || restoring) return;
  const [visit, link, { source }] = [visitOf(state), linkTo(state), state.shown];
  if (!visit.isEditing) sources.set(source.key, source);
  // Nothing of the user's own code, not even a name, gets into the address without Share.
  const isOwn = !link.example && !link.ir;
  const address = writeLink(
    isOwn
      ? { ...link, whatIf: undefined, settings: { ...link.settings, rules: undefined, launched: undefined } }
      : link,
  );
  const isInField = document.activeElement?.matches(".field");
  const isTyping = isInField && performance.now() - lastStep < SAME_STEP_MILLISECONDS;
  history[isNewStep && !isTyping ? "pushState" : "replaceState"](visit, "", address);
  lastStep = isInField ? performance.now() : -Infinity;
  withdrawNaming?.();
  if (isOwn || !state.selection) return;
  withdrawNaming = whenAnswered(currentLink(), (named) => history.replaceState(visit, "", writeLink(named)));
}

async function sourceFor({ example: id, ir, playground }: PageLink, visit?: Visit): Promise<FileSet> {
  const shown = getState().shown?.source;
  if (playground && ir) return playgroundSource(await unpack(ir));
  if (playground) return shown?.origin.playground ? shown : playgroundSource();
  if (visit && sources.has(visit.sourceKey)) return sources.get(visit.sourceKey)!;
  if (shown && !shown.origin.playground && shown.origin.example === id && shown.origin.ir === ir) return shown;
  if (ir) return { key: ir, files: [{ path: "shared", blob: await unpack(ir) }], choices: {}, origin: { ir } };
  if (id === undefined) return (await servedSource()) ?? exampleSource(EXAMPLES[0]);
  const example = EXAMPLES.find((candidate) => candidate.id === id);
  if (example) return exampleSource(example);
  const program = id.startsWith(LESSON_PROGRAM) && (await lessons()).programSource(id);
  if (program) return program;
  throw new InputError(`There is no example named "${id}".`, { hint: "Choose one under Examples." });
}

/** The address holds no name of the user's own code, but the step beside it does. */
function whatIfBeforeReload({ example, ir }: PageLink, { origin }: FileSet): WhatIf {
  const whatIf: unknown = (history.state as Partial<Visit> | null)?.request?.whatIf;
  const isOwn = [example, ir, origin.example].every((field) => field === undefined);
  return isOwn && Array.isArray(whatIf) ? whatIf : NO_WHAT_IF;
}

async function restore(visit?: Visit): Promise<void> {
  const turn = (restoring = Symbol());
  withdrawNaming?.();
  // Files that are still being opened, as by the Back before this one, were asked for earlier than this address.
  getState().tasks.open?.cancel?.();
  try {
    const written = readLink(location.hash, (id) => EXAMPLES.find((example) => example.id === id)?.mode);
    const before = getState();
    const link = written.lesson ? (await lessons()).completed(written) : written;
    const source = await sourceFor(link, visit);
    const now = getState();
    // What the user did during the wait comes before what the address says.
    if (turn !== restoring || now.tasks.open || now.shown?.source !== before.shown?.source) return;
    const known = visit?.sourceKey === source.key ? visit : undefined;
    const request = known?.request ?? {
      settings: now.settings === before.settings ? link.settings : now.settings,
      whatIf: link.whatIf ?? (before.shown ? NO_WHAT_IF : whatIfBeforeReload(link, source)),
    };
    const isNewSource = source !== now.shown?.source;
    if (now.view === before.view) setState({ view: link.view });
    if (!isNewSource) setState(request);
    else if (!(await openSource(source, request.settings, request.whatIf))) return;
    if (turn === restoring) setState({ lesson: link.lesson, stepping: undefined });
    await whenSplit();
    const { splitId } = getState().shown!;
    if (known) {
      const { selection, crumbs, view, sizePlace } = known;
      const isThere = turn === restoring && splitId === splitIdOf(source.key, request);
      if (isThere) setState({ selection, crumbs, sizePlace, evidence: [], needsReveal: view !== "graph" });
    } else if (!isNewSource || (link.symbol ?? link.family ?? link.duplicate ?? link.image) !== undefined) {
      const { symbol, family, duplicate, image } = link;
      const selection = await ask("findSelection", { symbol, family, duplicate, image });
      if (turn !== restoring) return;
      setState({ crumbs: WHOLE_MODULE });
      select(selection, splitId);
    }
  } catch (error) {
    report(error);
  } finally {
    if (turn === restoring) restoring = undefined;
    if (!getState().problem) record(false);
  }
}

/** Decides whether a change of the state is a step of its own, part of the last one, or nothing for the history. */
function onChange(now: State, before: State): void {
  if (!now.shown) return;
  const isNewSource = now.shown.source.key !== before.shown?.source.key;
  // Opening other files ends a lesson.
  if (isNewSource && now.lesson && !restoring) return setState({ lesson: undefined });
  if (!before.shown) return record(true);
  const [next, last] = [visitOf(now), visitOf(before)];
  const differs = (key: keyof Visit): boolean =>
    next[key] !== last[key] && JSON.stringify(next[key]) !== JSON.stringify(last[key]);
  if (now.shown.splitId !== before.shown.splitId) record(!(isNewSource && next.isEditing && last.isEditing));
  else if ((["view", "selection", "lesson", "isEditing"] as const).some(differs)) record(true);
  // Where the graph moves by itself, that belongs to the step that made it move.
  else if (differs("crumbs") && !now.stepping) record(!now.needsReveal);
  else if (differs("sizePlace")) record(next.sizePlace.filter === last.sizePlace.filter);
}

/** Opens what the address names, and from then on keeps the address and the screen in step. */
export function followAddress(): void {
  void restore().finally(() => setState({ isStarting: false }));
  addEventListener("popstate", ({ state }) => void restore((state as Visit | null) ?? undefined));
  useStore.subscribe(onChange);
}
