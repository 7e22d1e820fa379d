import { isReport } from "../files/inputs/saved-report.ts";
import { unpack } from "../files/inputs/unpack.ts";
import { type InputFile, type OpenChoices, type Opened, openFiles } from "../files/open.ts";
import { isSourceFile } from "../files/source-files.ts";
import { InputError, unlessRefused } from "../module/input-error.ts";
import { shippedImages } from "../size/shipped.ts";
import type { Sent } from "../views/sent.ts";
import type { FindShipped } from "../views/session.ts";
import { damaged, readBuild, type Side } from "./block.ts";
import { restoredBuild, savedShipped } from "./restore.ts";

export interface Input {
  readonly opened: Opened;
  readonly findShipped: FindShipped;
  /** Only of a saved report. */
  readonly sent?: Sent;
}

function openReport(file: InputFile, sources: readonly InputFile[], side: Side): Input {
  try {
    const { build, hasBase } = readBuild(file, side);
    const { name, view, selection, trial, settings, whatIf, showsFinished } = build;
    const sent = { name, view, selection, trial, settings, whatIf, showsFinished, hasBase: hasBase && side === "head" };
    return { opened: restoredBuild(build, sources), findShipped: savedShipped(build), sent };
  } catch (error) {
    throw error instanceof InputError ? error : damaged(file.path);
  }
}

/** Opens a saved report, or else the device code in the files. A report in a folder or zip counts only where there is no code. */
export function openCodeOrReport(files: readonly InputFile[], choices: OpenChoices & { side?: Side } = {}): Input {
  const open = (report: InputFile): Input => openReport(report, files.filter(isSourceFile), choices.side ?? "head");
  const named = files.filter((file) => !file.isFromFolder && !isSourceFile(file));
  const report = named.find(isReport);
  if (report && named.length > 1) {
    throw new InputError(`${report.path} is a saved report, which cannot be linked with other files.`, {
      hint: "Open it alone. To compare it with another build, use Second build or splitscope diff.",
    });
  }
  if (report) return open(report);
  try {
    return { opened: openFiles(files, choices), findShipped: shippedImages };
  } catch (error) {
    const found = error instanceof InputError ? unlessRefused(() => unpack(files)) : undefined;
    const reports = found?.pieces.length === 0 ? found.files.filter(isReport) : [];
    if (reports.length === 1) return open(reports[0]);
    throw error;
  }
}
