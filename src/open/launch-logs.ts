// What the user opens, drops or pastes may be a launch log for the code on the screen, and no new code.

import { isTrace } from "../../core/explain/compare/trace.ts";
import { isProse } from "../../core/files/inputs/prose.ts";
import { decodeText } from "../../core/files/inputs/saved-text.ts";
import { isSourceFile } from "../../core/files/source-files.ts";
import { showError, useStore } from "../state/store.ts";
import { openLaunchLog } from "../state/trial.ts";
import type { PickedFile } from "../worker/read-files.ts";
import { openOwn } from "./sources.ts";

const HEAD_BYTES = 2 ** 16;
export const PASTED = "pasted.ll";

async function headOf({ blob }: PickedFile): Promise<string> {
  const bytes = await blob
    ?.slice(0, HEAD_BYTES)
    .arrayBuffer()
    .catch(() => undefined);
  return bytes ? decodeText(new Uint8Array(bytes)) : "\0";
}

const openLog = ({ path, blob }: PickedFile): Promise<void> => openLaunchLog(blob!, path === PASTED ? undefined : path);

async function openSorted(files: readonly PickedFile[]): Promise<void> {
  const { shown, view } = useStore.getState();
  if (files.length === 1 && !files[0].isFromFolder && shown?.input.canSplit && !isSourceFile(files[0])) {
    const head = await headOf(files[0]);
    if (isTrace(head)) return openLog(files[0]);
    if (!isProse(head)) return void openOwn(files);
    // Other text that names no kernel gets the message for a file that is no code, except where a log is expected.
    return view === "compare" ? openLog(files[0]) : openLog(files[0]).catch(() => void openOwn(files));
  }
  const named = files.length > 1 && files.find(({ path, isFromFolder }) => !isFromFolder && path.endsWith(".log"));
  const log = named && isTrace(await headOf(named)) ? named : undefined;
  if ((await openOwn(files.filter((file) => file !== log))) && log) await openLog(log);
}

export function openCodeOrLog(files: readonly PickedFile[]): void {
  openSorted(files).catch(showError);
}
