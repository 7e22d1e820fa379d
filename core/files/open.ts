import { InputError } from "../module/input-error.ts";
import type { Settings } from "../split/settings.ts";
import type { Split } from "../split/split.ts";
import type { InputFile, OpenChoices, Opened } from "./opened.ts";

export type { FinishedImages, InputFile, OpenChoices, Opened } from "./opened.ts";

/** Finds the device code in the user's files. Throws an InputError if there is none, or it cannot be read. */
export function openFiles(files: readonly InputFile[], _choices: OpenChoices = {}): Opened {
  throw new InputError(`No reader knows ${files[0]?.path}.`, { hint: "Open LLVM bitcode or text." });
}

/** The images of what was opened: Splitscope's own if there is IR to split, else the finished ones. */
export function splitOf(opened: Opened, settings: Settings): Split {
  if (opened.finished) return { ...opened.finished, settings };
  throw new InputError(`${opened.title} holds no finished images.`, { hint: "Open a file table or a program." });
}
