import { proxy } from "comlink";
import { NO_WHAT_IF } from "../../core/explain/compare/what-if.ts";
import { stemOf } from "../../core/files/outputs.ts";
import { InputError } from "../../core/module/input-error.ts";
import { reportHtml, TEMPLATE_NAME } from "../../core/report/page.ts";
import { buildTitle } from "../state/base.ts";
import { REPORT_PAGE } from "../state/report-page.ts";
import { siteFile } from "../state/site-file.ts";
import { whenSplit } from "../state/splitting.ts";
import { setTask, showError, useStore } from "../state/store.ts";
import { ask } from "../state/use-query.ts";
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

/** Saves what is on the screen, with the earlier build if there is one, as one HTML file. */
export async function saveReport(): Promise<void> {
  await whenSplit();
  const { shown, base, view, selection, trial } = useStore.getState();
  const { worker, request, source, input } = shown!;
  const name = buildTitle(source, input);
  await withProgress("Writing the report", [worker, ...(base ? [base.worker] : [])], async (receiver) => {
    const named = await ask("nameSelection", selection);
    const viewpoint = { trial, name, view: view === "code" ? undefined : view, selection: named };
    const [page, ...blocks] = await Promise.all([
      REPORT_PAGE ?? siteFile(TEMPLATE_NAME, "The page that a report is made from").then((blob) => blob.text()),
      worker.calls.reportBlock(request, "head", viewpoint),
      base?.worker.calls.reportBlock({ ...request, whatIf: NO_WHAT_IF }, "base", { name: base.title }) ?? "",
    ]);
    const html = new Blob([reportHtml(page, blocks)], { type: "text/html" });
    await receiver.save(`${stemOf(name)}-${base ? "changes" : "report"}.html`, html);
  });
}

/** Shows how far the workers have come with a download, with Cancel. */
async function withProgress(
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
