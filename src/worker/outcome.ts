import { findingsOf } from "../../core/explain/findings/findings.ts";
import { type Summary, summaryOf } from "../../core/explain/sizes/sizes.ts";
import type { Opened } from "../../core/files/open.ts";
import { definedKernels } from "../../core/module/symbols.ts";
import type { FileChoices } from "../state/choices.ts";
import type { Session } from "./session.ts";

/** What the frame shows of the opened files. */
export interface Input extends Pick<Opened, "title" | "notes" | "targets" | "target" | "inputCount"> {
  readonly kernelCount: number;
  readonly byteCount: number;
  readonly extension: Opened["module"]["format"]["extension"];
  /** False if the files hold only finished images. */
  readonly canSplit: boolean;
  readonly hasFinishedImages: boolean;
  /** The screen shows those, and no setting changes it. */
  readonly showsFinished: boolean;
}

/** What the frame shows of a split. */
export interface Outcome extends Summary {
  readonly findingCount: number;
  /** The error with which the real tool would stop. */
  readonly refusal?: string;
}

export function describeInput(
  { title, notes, targets, target, inputCount, module, inputs, finished }: Opened,
  { showsFinished = false }: FileChoices,
): Input {
  return {
    title,
    notes,
    targets,
    target,
    inputCount,
    kernelCount: definedKernels(module).length,
    byteCount: inputs.reduce((count, { bytes }) => count + bytes.length, 0),
    extension: module.format.extension,
    canSplit: inputs.length > 0,
    hasFinishedImages: finished !== undefined,
    showsFinished: finished !== undefined && (showsFinished || inputs.length === 0),
  };
}

export function outcomeOf({ split }: Session): Outcome {
  return { ...summaryOf(split), findingCount: findingsOf(split).length, refusal: split.refusal?.message };
}
