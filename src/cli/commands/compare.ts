import type { LaunchLog } from "../../../core/explain/compare/launch-log.ts";
import { measureNote } from "../../../core/explain/sizes/summary.ts";
import { formatCount, formatSize } from "../../../core/explain/words/format.ts";
import { type ModeColumn, type ModeComparison, modeComparison } from "../../../core/views/compare.ts";
import { readLog } from "../inputs/launch-log.ts";
import { sizingCommand, type SplitOptions } from "../inputs/options.ts";
import { openSession } from "../inputs/session.ts";
import { cannotSplit } from "../inputs/settings.ts";
import { columns, indented, type Lines, printJson, printLines } from "../terminal.ts";

export const compareCommand = sizingCommand("compare")
  .description("set the modes side by side: what each ships, and what a run then compiles")
  .option("--json", "print it as JSON")
  .action((paths: string[], { launched: logPath, ...options }: SplitOptions & { json?: boolean }) => {
    const session = openSession(paths, options);
    const { opened } = session;
    if (opened.kind === "finished") throw cannotSplit(opened);
    const log = logPath === undefined ? undefined : readLog(opened.module, logPath);
    const comparison = modeComparison(session, {
      launched: log?.kernels ?? [],
      loaded: log?.loaded,
      logPath: logPath === "-" ? undefined : logPath,
      missing: [],
    });
    if (options.json) printJson(jsonOf(comparison, log));
    else printLines(linesOf(comparison, log !== undefined));
  });

/** Equal modes are each listed, so that a program can ask for any. */
function jsonOf({ columns: all, advice, agreement }: ModeComparison, log: LaunchLog | undefined): object {
  const modes = all.flatMap(({ modes: same, isApart, imageCount, size, launchBytes, loaded, idleKernels, findings }) =>
    same.map((mode) => ({
      mode: isApart ? "launched" : mode,
      images: imageCount,
      total: size.total,
      launchBytes,
      ...(log && { launchImages: loaded.length, idleKernels }),
      findings,
    })),
  );
  return {
    unit: all[0].size.unit,
    exact: all.every(({ size }) => size.exact),
    modes,
    advice: [advice.lead, advice.text].filter(Boolean).join(" "),
    log: log && {
      kernels: log.kernels,
      notFound: log.notFound,
      vague: log.vague,
      loaded: log.loaded,
      agrees: agreement?.agrees,
    },
  };
}

function linesOf({ columns: all, advice, agreement }: ModeComparison, hasLog: boolean): Lines {
  const row = (column: ModeColumn): string[] => {
    const { imageCount, size, launchBytes, loaded, idleKernels, findings, label, caption } = column;
    return [
      formatCount(imageCount),
      formatSize(size),
      formatSize({ ...size, total: launchBytes }),
      ...(hasLog ? [formatCount(loaded.length), formatCount(idleKernels)] : []),
      formatCount(findings),
      caption ? `${label} (${caption[0].toLowerCase()}${caption.slice(1)})` : label,
    ];
  };
  const launch = hasLog ? ["This run compiles", "Images loaded", "Idle kernels"] : ["A launch compiles"];
  const build = all.find(({ isAdvised }) => isAdvised)?.build;
  return [
    columns([["Images", "Shipped", ...launch, "Findings", "Mode"], ...all.map(row)]),
    measureNote((all.find(({ size }) => !size.exact) ?? all[0]).size),
    agreement && `The log: ${agreement.text}`,
    "",
    [advice.lead, advice.text].filter(Boolean).join(" "),
    build && [build.text, indented(build.options ?? build.command)],
    !hasLog && "A launch is that of an average kernel. Give --launched LOG to see what one run compiles.",
  ];
}
