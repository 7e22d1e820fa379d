import { NO_WHAT_IF } from "../../core/explain/compare/what-if.ts";
import { stemOf } from "../../core/files/outputs.ts";
import { reportHtml, TEMPLATE_NAME } from "../../core/report/page.ts";
import { buildTitle } from "../state/base.ts";
import { REPORT_PAGE } from "../state/report-page.ts";
import { siteFile } from "../state/site-file.ts";
import { whenSplit } from "../state/splitting.ts";
import { useStore } from "../state/store.ts";
import { ask } from "../state/use-query.ts";
import { withProgress } from "./start-download.ts";

/** Saves what is on the screen, with the earlier build if there is one, as one HTML file. */
export async function saveReport(): Promise<void> {
  await whenSplit();
  const { shown, base, view, selection, trial } = useStore.getState();
  const { worker, request, source, input } = shown!;
  const name = buildTitle(source, input);
  await withProgress("Writing the report", [worker, ...(base ? [base.worker] : [])], async (receiver) => {
    const viewpoint = {
      trial,
      name,
      view: view === "code" ? undefined : view,
      selection: await ask("nameSelection", selection),
    };
    const [page, ...blocks] = await Promise.all([
      REPORT_PAGE ?? siteFile(TEMPLATE_NAME, "The page that a report is made from").then((blob) => blob.text()),
      worker.calls.reportBlock(request, "head", viewpoint),
      base?.worker.calls.reportBlock({ ...request, whatIf: NO_WHAT_IF }, "base", { name: base.title }) ?? "",
    ]);
    await receiver.save(
      `${stemOf(name)}-${base ? "changes" : "report"}.html`,
      new Blob([reportHtml(page, blocks)], { type: "text/html" }),
    );
  });
}
