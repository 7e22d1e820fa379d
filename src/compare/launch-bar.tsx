import { FileText, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { LaunchLog } from "../../core/explain/compare/launch-log.ts";
import { RECORD_COMMAND } from "../../core/explain/compare/trace.ts";
import { counted, formatCount } from "../../core/explain/words/format.ts";
import { showError } from "../state/store.ts";
import { openLaunchLog, setLaunchLog } from "../state/trial.ts";
import { IconButton, LinkButton } from "../widgets/button.tsx";
import { FilePicker } from "../widgets/file-picker.tsx";
import { KernelTicks } from "./ticks.tsx";

function openPicked([file]: File[]): void {
  if (file) openLaunchLog(file, file.name).catch(showError);
}

interface LaunchBarProps {
  readonly log: LaunchLog | undefined;
  readonly launchedCount: number;
  readonly kernelCount: number;
}

/** Which kernels a run launches: those of a log, or those that are ticked. */
export function LaunchBar({ log, launchedCount, kernelCount }: LaunchBarProps): ReactNode {
  const [isEditing, setEditing] = useState(false);
  const isRead = log !== undefined && !log.isTicked;
  return (
    <>
      <header className="row launch-bar">
        {isRead ? (
          <>
            <span className="log-name boxed row">
              <FileText aria-hidden /> <span className="truncate">{log.title}</span>
              <IconButton icon={X} label="Close the log" onPress={() => setLaunchLog(undefined)} />
            </span>
            <p className="words" role="status" aria-label="Launch log">
              <b>
                {formatCount(launchedCount)} of {counted(kernelCount, "kernel")}
              </b>{" "}
              {launchedCount === 1 ? "is" : "are"} launched.{" "}
              {log.notFound.length === 0
                ? "Every name in the log is in this build."
                : `Not found in this build: ${counted(log.notFound.length, "name")}.`}
            </p>
            <span className="push">
              <LinkButton aria-expanded={isEditing} onPress={() => setEditing(!isEditing)}>
                Edit
              </LinkButton>
            </span>
          </>
        ) : (
          <>
            <FilePicker className="button outline" onPick={openPicked}>
              <FileText aria-hidden /> Add a launch log
            </FilePicker>
            <p className="caption">
              Record one with <code>{RECORD_COMMAND}</code>, paste kernel names, or tick them.
            </p>
          </>
        )}
      </header>
      {(!isRead || isEditing) && <KernelTicks launched={log?.kernels ?? []} />}
    </>
  );
}
