// What Compare tries each split with. It is kept here, so that it outlasts a visit to another tab.

import { create } from "zustand";
import type { LaunchLog } from "../../core/explain/compare/launch-log.ts";
import { checkLogSize } from "../../core/explain/compare/trace.ts";
import { changeSettings, type State, useStore } from "./store.ts";
import { ask } from "./use-query.ts";

interface Trial {
  /** The files that it was made for. */
  readonly subject?: string;
  readonly log?: LaunchLog;
  /** The log is a file whose kernels have not been edited, so a build can read the same file. */
  readonly isFile?: boolean;
  /** Labels of the requirements that the device does not meet. */
  readonly missing: readonly string[];
  /** The device whose name gave `missing`. */
  readonly device: string;
}

const NO_TRIAL: Trial = { missing: [], device: "" };
const useKept = create(() => NO_TRIAL);

/** Kernels go by name, so a trial outlasts the playground's edits. */
const subjectOf = ({ shown }: State): string | undefined =>
  shown?.source.origin.playground ? "playground" : shown?.source.key;

export function tickedLog(kernels: readonly string[]): LaunchLog {
  return { title: "Chosen kernels", kernels, notFound: [], vague: [], isTicked: true };
}

/** A link or a step back may bring a split of other kernels than the log's. The split's are then the ones to show. */
export function useTrial(): Trial {
  const [kept, subject] = [useKept(), useStore(subjectOf)];
  const wanted = useStore((state) => state.settings.launched);
  const trial = kept.subject === subject ? kept : NO_TRIAL;
  if (!wanted || wanted.join() === trial.log?.kernels.join()) return trial;
  return { ...trial, log: tickedLog(wanted), isFile: false };
}

export function changeTrial(changes: Partial<Trial>): void {
  const subject = subjectOf(useStore.getState());
  useKept.setState((kept) => ({ ...(kept.subject === subject ? kept : NO_TRIAL), ...changes, subject }), true);
}

/** A split with the launched kernels apart follows the log. */
export function setLaunchLog(log: LaunchLog | undefined, isFile = false): void {
  const kept = log?.kernels.length ? log : undefined;
  changeTrial({ log: kept, isFile });
  if (useStore.getState().settings.launched) changeSettings({ launched: kept?.kernels });
}

/** Shows it in Compare. Pasted text has no `path`. Rejects if it names no kernel of the code on the screen. */
export async function openLaunchLog(contents: Blob, path?: string): Promise<void> {
  const { source } = useStore.getState().shown!;
  const title = path ?? "The pasted text";
  checkLogSize(title, contents.size);
  const log = await ask("launchLog", title, new Uint8Array(await contents.arrayBuffer()));
  if (useStore.getState().shown?.source !== source) return;
  setLaunchLog(log, path !== undefined);
  useStore.setState({ view: "compare", selection: undefined, problem: undefined });
}
