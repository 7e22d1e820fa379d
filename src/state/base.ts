// The earlier build that the one on the screen is compared with. It has a worker of its own, so it follows the mode too.

import { NO_WHAT_IF } from "../../core/explain/compare/what-if.ts";
import type { InputSummary } from "../../core/views/summary.ts";
import { WorkerClient } from "../worker/client.ts";
import { newKey } from "./files-note.ts";
import { FOR_OTHER_CODE, openSource, showFault } from "./splitting.ts";
import { type Base, type FileSet, setTask, showError, type Shown, type State, useStore } from "./store.ts";

const { getState, setState } = useStore;

let opening: WorkerClient | undefined;

function stopOpening(): void {
  opening?.end();
  opening = undefined;
  setTask("base", undefined);
}

/** Two builds often have the same files, so one goes by its folder. */
export function buildTitle({ files, title: given }: FileSet, { title, sent }: InputSummary): string {
  const folders = new Set(files.filter(({ isFromFolder }) => isFromFolder).map(({ path }) => path.split("/")[0]));
  return given ?? sent?.name ?? (folders.size === 1 ? [...folders][0] : title);
}

function giveUp(dead: WorkerClient): void {
  if (dead === opening) stopOpening();
  else if (dead === getState().base?.worker) void setBase(undefined);
  showError(
    dead.faultOfDeath(
      "The worker that holds the earlier build stopped.",
      "It may have run out of memory. Use `splitscope diff`.",
    ),
  );
}

async function read(source: FileSet): Promise<Base | undefined> {
  const worker = (opening = WorkerClient.start(giveUp));
  setTask("base", { phase: "Reading the earlier build", cancel: stopOpening });
  async function open(): Promise<Base> {
    const input = await worker.open(source.files, source.choices, source.key);
    await worker.ask({ settings: getState().settings, whatIf: NO_WHAT_IF }, "features");
    return { source, worker, title: buildTitle(source, input) };
  }
  try {
    const base = await Promise.race([open(), worker.ended.then(() => undefined)]);
    if (base) opening = undefined;
    return base;
  } catch (error) {
    worker.end();
    showFault(error);
    return undefined;
  } finally {
    if (opening === undefined || opening === worker) stopOpening();
  }
}

/**
 * Sets the build to compare with, or closes it. Until the files are read, and if they cannot be, the page keeps the one
 * that it had. Resolves to whether it is set.
 */
export async function setBase(source: FileSet | undefined): Promise<boolean> {
  stopOpening();
  const base = source && (await read(source));
  if (source && !base) return false;
  getState().base?.worker.end();
  setState(({ view }) => ({ base, view: !base && view === "changes" ? "graph" : view }));
  return true;
}

/** Puts the earlier build on the screen. `watchBase` does the other half, so that Back undoes a swap too. */
export function swapBuilds(): void {
  const { base, settings } = getState();
  void openSource(base!.source, { ...settings, ...FOR_OTHER_CODE });
}

export function isBaseShown({ base, shown }: Pick<State, "base" | "shown">): boolean {
  return base !== undefined && base.source.key === shown?.source.key;
}

async function finishSwap(source: FileSet): Promise<void> {
  if (!(await setBase(source)) && !opening && isBaseShown(getState())) await setBase(undefined);
}

/** A report of two builds brings the earlier one along. */
async function openSentBase({ source, input }: Shown): Promise<void> {
  const isSet = await setBase({ ...source, key: `${source.key} base`, choices: { side: "base" } });
  if (isSet && input.sent?.view === "changes") setState({ view: "changes" });
}

/** When another program or target of the same files is chosen, the earlier build shows that one too. */
function followChoice({ base, shown }: State, { shown: earlier }: State): void {
  if (!base || !shown || shown.source.files !== earlier?.source.files) return;
  const { program, target, sent } = shown.input;
  if (sent || isBaseShown({ base, shown })) return;
  if (program === earlier.input.program && target === earlier.input.target) return;
  const choices = { ...base.source.choices, program: undefined, target: undefined, like: { program, target } };
  void setBase({ ...base.source, key: newKey(), choices });
}

/** Other files of the user's are likely a rebuild, so the base stays for them. An example or lesson is other code. */
export function watchBase(): void {
  useStore.subscribe(followChoice);
  useStore.subscribe(({ shown }, before) => {
    if (shown?.input.sent?.hasBase && shown.source.files !== before.shown?.source.files) void openSentBase(shown);
  });
  useStore.subscribe(({ base, shown, view }, before) => {
    const isOtherCode = shown?.source.key !== before.shown?.source.key;
    if (isOtherCode && isBaseShown({ base, shown })) void finishSwap(before.shown!.source);
    else if (isOtherCode && base && shown?.source.origin.example) void setBase(undefined);
    // A link or Back may ask for the tab while it is not there.
    else if (!base && view === "changes") setState({ view: before.view === "changes" ? "graph" : before.view });
  });
}
