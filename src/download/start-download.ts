import { proxy } from "comlink";
import { InputError } from "../../core/module/input-error.ts";
import { whenSplit } from "../state/splitting.ts";
import { setTask, showError, useStore } from "../state/store.ts";
import { saveFile } from "../widgets/save-file.ts";
import type { WorkerClient } from "../worker/client.ts";
import type { DownloadRequest, Receiver } from "../worker/download.ts";

function cutShort(): never {
  throw new InputError("The download was cut short.", {
    hint: "Opening other files, or cancelling a split, stops it. Start it again, and let it finish first.",
  });
}

export async function startDownload(wanted: DownloadRequest): Promise<void> {
  const isAll = wanted.kind === "zip" || wanted.kind === "folder";
  // "All" means those of the mode just chosen; one image's file belongs to the split on the screen.
  if (isAll) await whenSplit();
  const { worker, request } = useStore.getState().shown!;
  const phase = `Writing ${wanted.kind === "file" ? wanted.path : isAll ? "the images" : "the kernel"}`;
  await withProgress(phase, [worker], (receiver) => worker.calls.download(request, wanted, proxy(receiver)));
}

/** Shows how far the workers have come with a download, with Cancel. */
export async function withProgress(
  phase: string,
  workers: readonly WorkerClient[],
  work: (receiver: Receiver) => Promise<void>,
): Promise<void> {
  let isWanted = true;
  const cancel = (): void => {
    if (isWanted) setTask("download", undefined);
    isWanted = false;
  };
  const progress = (share: number): boolean => {
    if (isWanted) setTask("download", { phase, progress: share || undefined, cancel });
    return isWanted;
  };
  const save = (name: string, contents: Blob): void => {
    if (progress(1)) saveFile(name, contents);
  };
  progress(0);
  try {
    await Promise.race([work({ progress, save }), ...workers.map(({ ended }) => ended.then(cutShort))]);
  } catch (error) {
    if (isWanted) showError(error);
  } finally {
    cancel();
  }
}
