import type { LaunchLog } from "../../core/explain/compare/launch-log.ts";
import { checkLogSize } from "../../core/explain/compare/trace.ts";
import { changeSettings, type Trial, useStore } from "./store.ts";
import { ask } from "./use-query.ts";

export function tickedLog(kernels: readonly string[]): LaunchLog {
  return { title: "Chosen kernels", kernels, notFound: [], vague: [], isTicked: true };
}

/** A link or a step back may bring a split of other kernels than the log's. The split's are then the ones to show. */
export function useTrial(): Trial {
  const trial = useStore((state) => state.trial);
  const wanted = useStore((state) => state.settings.launched);
  if (!wanted || wanted.join() === trial.log?.kernels.join()) return trial;
  return { ...trial, log: tickedLog(wanted), isFile: false };
}

export function changeTrial(changes: Partial<Trial>): void {
  useStore.setState(({ trial }) => ({ trial: { ...trial, ...changes } }));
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
