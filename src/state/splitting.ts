import { isOn, NO_WHAT_IF } from "../../core/explain/compare/what-if.ts";
import { counted } from "../../core/explain/words/format.ts";
import {
  type PageSettings,
  selectedImage,
  type Selection,
  splitIdOf,
  type SplitRequest,
} from "../../core/views/choices.ts";
import type { Crumb } from "../../core/views/graph.ts";
import type { Sent } from "../../core/views/sent.ts";
import type { InputSummary } from "../../core/views/summary.ts";
import { WorkerClient } from "../worker/client.ts";
import { problemOf } from "../worker/problem.ts";
import { isSameCode, newKey, noteOf } from "./files-note.ts";
import {
  type FileSet,
  type FilesNote,
  firstStepOf,
  setTask,
  showError,
  type Shown,
  type State,
  TOP_OF_TABS,
  useStore,
  WHOLE_MODULE,
} from "./store.ts";
import { isView } from "./views.ts";

const { getState, setState } = useStore;

/** The worker that is reading new files, and the one that is splitting, if any. */
let opening: WorkerClient | undefined;
let splitting: WorkerClient | undefined;
let requestsToOpen = 0;

/** Whether the choices, which may be ahead of the screen, ask for this split. */
function isChosen({ source, splitId }: Pick<Shown, "source" | "splitId">): boolean {
  return splitIdOf(source.key, getState()) === splitId;
}

/** An edit, a rebuild or another reading of the same files, in which names mean what they did. */
function isRevision(before: FileSet | undefined, next: FileSet): boolean {
  if (!before || next.origin.example !== before.origin.example || next.origin.ir !== before.origin.ir) return false;
  return isSameCode(noteOf(before), noteOf(next)) && next.choices.target === before.choices.target;
}

/** The selection as it will be in the next split. If the user selects something else meanwhile, that is taken. */
async function selectionIn(next: Shown): Promise<Selection | undefined> {
  const { shown, selection } = getState();
  if (!shown || !selection || shown.splitId === next.splitId) return selection;
  const hasOtherSymbols = shown.source.key !== next.source.key;
  if (hasOtherSymbols && !next.source.origin.playground && !isRevision(shown.source, next.source)) return undefined;
  if (!hasOtherSymbols && selectedImage(selection) === undefined) return selection;
  const bookmark = await shown.worker.ask(shown.request, "bookmarkOf", selection);
  const found = await next.worker.ask(next.request, "selectionAt", bookmark, hasOtherSymbols);
  return getState().selection === selection ? found : selectionIn(next);
}

/** The update that puts a split on the screen, and moves or drops all that referred to the one before. */
function showing(shown: Shown, selection: Selection | undefined): Partial<State> {
  const { shown: before, crumbs, stepping } = getState();
  if (shown.splitId === before?.splitId) return { shown };
  const image = selection?.kind === "image" ? selection.image : undefined;
  const moved = {
    shown,
    selection,
    evidence: [],
    leftAtLine: undefined,
    stepping: stepping && image !== undefined ? firstStepOf(image) : undefined,
  };
  if (shown.source.key !== before?.source.key) {
    const tabs = isRevision(before?.source, shown.source) ? undefined : TOP_OF_TABS;
    return { ...moved, ...tabs, crumbs: WHOLE_MODULE, needsReveal: true, awaited: undefined };
  }
  const depth = crumbs.findIndex(({ focus }) => focus.kind === "image");
  if (depth < 0) return moved;
  const successor: Crumb[] = image === undefined ? [] : [{ ...crumbs[depth], focus: { kind: "image", image } }];
  return { ...moved, crumbs: [...crumbs.slice(0, depth), ...successor] };
}

function stopOpening(): void {
  opening?.end();
  opening = undefined;
  setTask("open", undefined);
}

/**
 * Shows the files once they are split. Until then, and if they cannot be read, the page keeps what it had.
 * Resolves to whether they are shown.
 */
export function openSource(source: FileSet, settings = getState().settings, whatIf = NO_WHAT_IF): Promise<boolean> {
  requestsToOpen++;
  return load(source, { settings, whatIf }, stopOpening);
}

/** The same for code that was open before, with all that was chosen for it. If that no longer fits, it opens without. */
export async function openAgain(
  source: FileSet,
  choices: FileSet["choices"],
  { settings, whatIf }: SplitRequest,
): Promise<boolean> {
  const [turn, { problem }] = [requestsToOpen + 1, getState()];
  const isAsChosen = JSON.stringify(choices) === JSON.stringify(source.choices);
  if (await openSource(isAsChosen ? source : { ...source, choices }, settings, whatIf)) return true;
  const hasFailed = turn === requestsToOpen && getState().problem !== problem;
  return hasFailed && (!isAsChosen || isOn(whatIf)) && openSource(source, settings);
}

/** Empties the screen until the user opens these files again. */
export function askForFiles(awaited: FilesNote, request: SplitRequest): void {
  getState().shown?.worker.end();
  splitting = undefined;
  const nothing = { shown: undefined, selection: undefined, stepping: undefined, lesson: undefined, dialog: undefined };
  setState({ ...nothing, ...request, awaited, crumbs: WHOLE_MODULE, evidence: [], tasks: {} });
}

/** Resets what a pasted command line or a launch log said of one target's code. */
export const FOR_OTHER_CODE = { device: undefined, readings: undefined, separately: undefined, launched: undefined };

/** The same for the files that are shown, read in another way. */
export function reopenWith(changes: FileSet["choices"], settings = getState().settings): void {
  const { source } = getState().shown!;
  const reread = { ...source, key: newKey(), choices: { ...source.choices, ...changes } };
  void openAgain(reread, reread.choices, {
    settings: changes.target === undefined ? settings : { ...settings, ...FOR_OTHER_CODE },
    whatIf: changes.separately || changes.showsFinished ? NO_WHAT_IF : getState().whatIf,
  });
}

/** The same for files that have yet to arrive, unless others are asked for meanwhile. */
export async function openOnArrival(coming: Promise<FileSet>, settings: PageSettings): Promise<boolean> {
  const turn = ++requestsToOpen;
  const source = await coming;
  return turn === requestsToOpen && openSource(source, settings);
}

/** The same for an edit of what is shown, except that a fault in it is left to the caller. */
export function reviseSource(source: FileSet): Promise<boolean> {
  const { settings, whatIf } = getState();
  const done = load(source, { settings, whatIf }, stopOpening, (error) => {
    throw error;
  });
  // Another edit is likely to follow soon.
  WorkerClient.prepare();
  return done;
}

export function showFault(error: unknown): void {
  setState({ problem: { ...problemOf(error), isAboutFiles: true } });
}

/** The saved reports that have been shown. From then on the choices are the reader's. */
const received = new WeakSet<Blob>();

/** What a saved report opens on, the first time. */
function sentWith({ files: [{ blob }] }: FileSet, { sent }: InputSummary): Sent | undefined {
  if (!sent || !blob || received.has(blob)) return undefined;
  received.add(blob);
  return sent;
}

async function load(source: FileSet, wanted: SplitRequest, cancel?: () => void, onFault = showFault): Promise<boolean> {
  stopOpening();
  const worker = (opening = WorkerClient.start(recover));
  const settingsAtFirst = getState().settings;

  async function show(): Promise<boolean> {
    const name = source.files.length === 1 ? source.files[0].path : counted(source.files.length, "file");
    setTask("open", { phase: `Reading ${name}`, cancel });
    const input = await worker.open(source.files, source.choices, source.key);
    setTask("open", { phase: `Splitting ${input.title}`, cancel });
    const sent = sentWith(source, input);
    const request = sent ? { settings: sent.settings, whatIf: sent.whatIf } : wanted;
    const outcome = await worker.ask(request, "outcome");
    const next = { ...outcome, splitId: splitIdOf(source.key, request), source, input, worker, request };
    const selection = await (sent?.selection
      ? worker.ask(request, "findSelection", sent.selection)
      : selectionIn(next));
    // It may have been cancelled while the old worker was asked about the selection.
    if (opening !== worker) return false;
    const { shown, settings, problem } = getState();
    opening = splitting = undefined;
    setState({
      ...showing(next, selection),
      ...(isView(sent?.view) && { view: sent.view }),
      ...(sent?.trial && { trial: sent.trial }),
      whatIf: request.whatIf,
      // A mode that was chosen during the wait is meant for the new files.
      settings:
        settings === settingsAtFirst
          ? request.settings
          : { ...settings, rules: request.settings.rules, launched: request.settings.launched },
      tasks: {},
      problem: shown?.source === source ? problem : undefined,
    });
    shown?.worker.end();
    setTimeout(() => WorkerClient.prepare(), 1000);
    return true;
  }

  try {
    return await Promise.race([show(), worker.ended.then(() => false)]);
  } catch (error) {
    stopOpening();
    onFault(error);
    return false;
  }
}

/** Ends the worker and goes back to the split on the screen, in a new one. That cannot be cancelled in turn. */
async function restart({ worker, source, request }: Shown): Promise<boolean> {
  worker.end();
  splitting = undefined;
  setState({ ...request, tasks: {} });
  const isBack = await load(source, request);
  if (!isBack && !opening && getState().shown?.worker === worker) askForFiles(noteOf(source), request);
  return isBack;
}

let lastRecovery = -Infinity;

function recover(dead: WorkerClient): void {
  const { shown } = getState();
  const tell = (hint: string): void => showError(dead.faultOfDeath("The worker that splits the code stopped.", hint));
  const tooLarge = "It may have run out of memory. Open fewer files, or use the command line.";
  if (dead === opening) {
    stopOpening();
    tell(tooLarge);
  } else if (dead === shown?.worker) {
    // Work that ends the worker each time must not be started for ever.
    if (performance.now() - lastRecovery < 10_000) return tell(tooLarge);
    lastRecovery = performance.now();
    void restart(shown).then((isBack) => isBack && tell("Splitscope has started it again, and nothing was lost."));
  }
}

/** Splits until the screen answers the choices. Those made meanwhile are taken together, as one split. */
async function catchUp(): Promise<void> {
  const { shown, settings, whatIf } = getState();
  if (!shown || splitting || isChosen(shown)) return;
  const { source, worker } = shown;
  const request = { settings, whatIf };
  const wanted = { source, request, splitId: splitIdOf(source.key, request) };
  splitting = worker;
  setTask("split", { phase: "Splitting", cancel: () => void restart(shown) });
  try {
    const next = { ...shown, ...(await worker.ask(request, "outcome")), ...wanted };
    const selection = await selectionIn(next);
    if (isChosen(wanted)) setState(showing(next, selection));
  } catch (error) {
    if (isChosen(wanted)) setState({ ...shown.request, problem: problemOf(error) });
  }
  splitting = undefined;
  setTask("split", undefined);
}

/** Resolves once the screen answers the choices. */
export function whenSplit(): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      const { shown, tasks } = getState();
      if (!shown || tasks.open || !isChosen(shown)) return;
      stop();
      resolve();
    };
    const stop = useStore.subscribe(check);
    check();
  });
}

/** From now on, every change of the choices splits again. */
export function keepSplitting(): void {
  useStore.subscribe(() => void catchUp());
}
