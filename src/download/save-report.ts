import { NO_WHAT_IF } from "../../core/explain/compare/what-if.ts";
import { stemOf } from "../../core/files/outputs.ts";
import { InputError } from "../../core/module/input-error.ts";
import { reportHtml, TEMPLATE_NAME } from "../../core/report/page.ts";
import { buildTitle } from "../state/base.ts";
import { REPORT_PAGE } from "../state/report-page.ts";
import { whenSplit } from "../state/splitting.ts";
import { useStore } from "../state/store.ts";
import { ask } from "../state/use-query.ts";
import { withProgress } from "./start-download.ts";

async function template(): Promise<string> {
  const response = await fetch(TEMPLATE_NAME).catch(() => undefined);
  if (response?.ok) return response.text();
  throw new InputError("The page that a report is made from could not be loaded.", {
    hint: "Check that the server still runs, and try again.",
  });
}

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
      REPORT_PAGE ?? template(),
      worker.calls.reportBlock(request, "head", viewpoint),
      base?.worker.calls.reportBlock({ ...request, whatIf: NO_WHAT_IF }, "base", { name: base.title }) ?? "",
    ]);
    await receiver.save(
      `${stemOf(name)}-${base ? "changes" : "report"}.html`,
      new Blob([reportHtml(page, blocks)], { type: "text/html" }),
    );
  });
}
