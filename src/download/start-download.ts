import { proxy } from "comlink";
import { whenSplit } from "../state/splitting.ts";
import { report, setTask, useStore } from "../state/store.ts";
import { saveFile } from "../widgets/save-file.ts";
import type { DownloadRequest } from "./write.ts";

export async function startDownload(request: DownloadRequest): Promise<void> {
  // "All" means those of the mode just chosen; one image's file belongs to the split on the screen.
  if (request.kind !== "file") await whenSplit();
  const { engine, scene } = useStore.getState().shown!;
  let isWanted = true;
  const end = (): void => {
    if (isWanted) setTask("download", undefined);
    isWanted = false;
  };
  const progress = (share: number): boolean => {
    const phase = `Writing ${request.kind === "file" ? request.path : "the images"}`;
    if (isWanted) setTask("download", { phase, progress: share || undefined, cancel: end });
    return isWanted;
  };
  const save = (name: string, contents: Blob): void => {
    if (isWanted) saveFile(name, contents);
  };
  progress(0);
  await engine.calls.download(scene, request, proxy({ progress, save })).catch(report);
  end();
}
