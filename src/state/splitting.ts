import { proxy } from "comlink";
import { NO_WHAT_IF } from "../../core/explain/compare/what-if.ts";
import { counted } from "../../core/explain/words/format.ts";
import { InputError } from "../../core/module/input-error.ts";
import { type PageSettings, selectedImage, type Selection, type SplitRequest } from "../../core/views/choices.ts";
import { WorkerClient } from "../worker/client.ts";
import { problemOf } from "../worker/problem.ts";
import { report, setTask, type Shown, type Source, useStore } from "./store.ts";

const { getState, setState } = useStore;

/** The worker that is reading new files, and the one that is splitting, if any. */
let opening: WorkerClient | undefined;
let splitting: WorkerClient | undefined;
let requestsToOpen = 0;

function requestOf({ settings, whatIf }: SplitRequest): SplitRequest {
  return { settings, whatIf };
}

function isSameRequest(a: SplitRequest, b: SplitRequest): boolean {
  return a.settings === b.settings && a.whatIf === b.whatIf;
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
export function openSource(source: Source, settings: PageSettings = getState().settings): Promise<boolean> {
  requestsToOpen++;
  return load(source, { settings, whatIf: NO_WHAT_IF }, stopOpening);
}

/** The same for files that have yet to arrive, unless others are asked for meanwhile. */
export async function openOnArrival(coming: Promise<Source>, settings: PageSettings): Promise<boolean> {
  const turn = ++requestsToOpen;
  const source = await coming;
  return turn === requestsToOpen && openSource(source, settings);
}

/** The same for an edit of what is shown, except that a fault in it is left to the caller. */
export function reviseSource(source: Source): Promise<boolean> {
  const done = load(source, { settings: getState().settings, whatIf: NO_WHAT_IF }, stopOpening, (error) => {
    throw error;
  });
  // Another edit is likely to follow soon.
  WorkerClient.prepare();
  return done;
}

function showFault(error: unknown): void {
  setState({ problem: { ...problemOf(error), isAboutFiles: true } });
}

/** The selection, found by name in an edited module. */
async function selectionIn(worker: WorkerClient, request: SplitRequest): Promise<Selection | undefined> {
  const { shown, selection } = getState();
  if (!shown || !selection) return undefined;
  const landmark = await shown.worker.calls.ask(shown.request, "landmarkOf", [selection]);
  const found = await worker.calls.ask(request, "selectionAt", [landmark]);
  return getState().selection === selection ? (found as Selection | undefined) : selectionIn(worker, request);
}

async function load(source: Source, request: SplitRequest, cancel?: () => void, onFault = showFault): Promise<boolean> {
  stopOpening();
  const worker = (opening = WorkerClient.start(recover));
  const settingsAtFirst = getState().settings;

  async function show(): Promise<boolean> {
    const name = source.files.length === 1 ? source.files[0].path : counted(source.files.length, "file");
    setTask("open", { phase: `Reading ${name}`, cancel });
    const input = await worker.calls.open(source.files, source.choices);
    setTask("open", { phase: `Splitting ${input.title}`, cancel });
    const outcome = await worker.calls.split(request);
    const isEdit = source.origin.playground && source !== getState().shown?.source;
    const carried = isEdit ? await selectionIn(worker, request) : undefined;
    const { shown, selection, settings, problem } = getState();
    opening = splitting = undefined;
    setState({
      whatIf: request.whatIf,
      // A mode that was chosen during the wait is meant for the new files.
      settings: settings === settingsAtFirst ? request.settings : { ...settings, rules: request.settings.rules },
      // A new request object makes every view ask again.
      shown: { ...outcome, source, input, worker, request: { ...request } },
      selection: shown?.source === source && isSameRequest(shown.request, request) ? selection : carried,
      evidence: [],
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
function restart({ worker, source, request }: Shown): Promise<boolean> {
  worker.end();
  splitting = undefined;
  setState({ ...request, tasks: {} });
  return load(source, request);
}

let lastRecovery = -Infinity;

function recover(dead: WorkerClient): void {
  const { shown } = getState();
  const tell = (hint: string): void => report(new InputError("The worker that splits the code stopped.", { hint }));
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

function withImage(selection: Selection | undefined, image: number | undefined): Selection | undefined {
  if (selection?.kind === "image") return image === undefined ? undefined : { kind: "image", image };
  return selection?.kind === "symbol" && selection.image !== undefined ? { ...selection, image } : selection;
}

/** Splits until the screen answers the choices. Those made meanwhile are taken together, as one split. */
async function catchUp(): Promise<void> {
  const { shown, selection: selected } = getState();
  if (!shown || splitting || isSameRequest(getState(), shown.request)) return;
  const [request, worker, image] = [requestOf(getState()), shown.worker, selectedImage(selected)];
  splitting = worker;
  setTask("split", { phase: "Splitting", cancel: () => void restart(shown) });
  try {
    const outcome = await worker.calls.split(request);
    const moved = image === undefined ? undefined : await worker.calls.follow(image, shown.request, request);
    if (isSameRequest(getState(), request)) {
      const { selection } = getState();
      setState({
        shown: { ...shown, ...outcome, request },
        selection: withImage(selection, selectedImage(selection) === image ? moved : undefined),
        evidence: [],
      });
    }
  } catch (error) {
    if (isSameRequest(getState(), request)) setState({ ...shown.request, problem: problemOf(error) });
  }
  splitting = undefined;
  setTask("split", undefined);
}

/** Resolves once the screen answers the choices. */
export function whenSplit(): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      const { shown, tasks } = getState();
      if (!shown || tasks.open || !isSameRequest(getState(), shown.request)) return;
      stop();
      resolve();
    };
    const stop = useStore.subscribe(check);
    check();
  });
}

/** Writes every image to learn its size, which then replaces the estimate. */
export async function measureSizes(onProgress: (share: number) => boolean = () => true): Promise<void> {
  const { worker, request } = getState().shown!;
  const isCurrent = (): boolean => getState().shown!.request === request && isSameRequest(getState(), request);
  const outcome = await worker.calls.measure(
    request,
    proxy((share: number) => isCurrent() && onProgress(share)),
  );
  if (outcome && isCurrent()) setState({ shown: { ...getState().shown!, ...outcome, request: { ...request } } });
}

/** From now on, every change of the choices splits again. */
export function keepSplitting(): void {
  useStore.subscribe(() => void catchUp());
}
