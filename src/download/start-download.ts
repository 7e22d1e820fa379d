import { proxy } from "comlink";
import { InputError } from "../../core/module/input-error.ts";
import { measureSizes, whenSplit } from "../state/splitting.ts";
import { report, setTask, useStore } from "../state/store.ts";
import { saveFile } from "../widgets/save-file.ts";
import type { DownloadRequest } from "../worker/download.ts";

/** Shows the work's progress with Cancel, and resolves to whether it ran to its end. */
async function writing(phase: string, work: (progress: (share: number) => boolean) => Promise<void>): Promise<boolean> {
  let isWanted = true;
  const cancel = (): void => {
    if (isWanted) setTask("download", undefined);
    isWanted = false;
  };
  const progress = (share: number): boolean => {
    if (isWanted) setTask("download", { phase, progress: share || undefined, cancel });
    return isWanted;
  };
  progress(0);
  try {
    await work(progress);
    return isWanted;
  } catch (error) {
    if (isWanted) report(error);
    return false;
  } finally {
    cancel();
  }
}

function cutShort(): never {
  throw new InputError("The download was cut short.", {
    hint: "Opening other files, or cancelling a split, stops it. Start it again, and let it finish first.",
  });
}

export async function startDownload(wanted: DownloadRequest): Promise<void> {
  const isAll = wanted.kind !== "file";
  // "All" means those of the mode just chosen; one image's file belongs to the split on the screen.
  if (isAll) await whenSplit();
  const { worker, request, splitId, total } = useStore.getState().shown!;
  const isDone = await writing(`Writing ${isAll ? "the images" : wanted.path}`, (progress) => {
    const save = (name: string, contents: Blob): void => {
      if (progress(1)) saveFile(name, contents);
    };
    return Promise.race([
      worker.calls.download(request, wanted, proxy({ progress, save })),
      worker.ended.then(cutShort),
    ]);
  });
  if (isDone && isAll && !total.isExact && useStore.getState().shown!.splitId === splitId)
    await measureSizes().catch(report);
}

export async function startMeasuring(): Promise<void> {
  await writing("Measuring the images", measureSizes);
}
