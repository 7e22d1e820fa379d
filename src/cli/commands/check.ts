import { counted, formatCount } from "../../../core/explain/words/format.ts";
import { checkImages } from "../../../core/files/finished/check.ts";
import { type FinishedImages, openEach, openFiles } from "../../../core/files/open.ts";
import type { Check } from "../../../core/files/opened.ts";
import { InputError } from "../../../core/module/input-error.ts";
import { notesOn } from "../../../core/split/command.ts";
import { type SplitOptions, splittingCommand } from "../inputs/options.ts";
import { readInputs } from "../inputs/read-inputs.ts";
import { choicesOf, settingsFor } from "../inputs/settings.ts";
import { noteOnce, showProgress, tell } from "../messages.ts";
import { indented, type Lines, printLines } from "../terminal.ts";

const MOST_SHOWN = 50;

export const checkCommand = splittingCommand("check")
  .description("compare a real tool's images with Splitscope's, for each program of a folder; exit 1 if they differ")
  .option("--table <file>", "the real tool's file table, or a program (default: the one among the inputs)")
  .action((paths: string[], options: SplitOptions & { table?: string }) => {
    const choices = choicesOf(options);
    const images = options.table === undefined ? undefined : imagesIn(options.table);
    let checked = 0;
    showProgress("Reading the input");
    for (const opened of openEach(readInputs(paths), choices, images)) {
      const { finished, kind, programs, program } = opened;
      const settings = settingsFor(opened, options);
      for (const text of [...opened.notes, ...notesOn(settings)]) noteOnce(text);
      if (programs.length > 1 && (!finished || kind === "finished")) {
        noteOnce(`${program} was not checked: there ${finished ? "is no IR" : "are no finished images"} of it.`);
        continue;
      }
      if (!finished) throw noImagesIn(opened.title);
      showProgress("Comparing the images");
      const check = checkImages(opened, settings);
      const owner = programs.length > 1 && program !== finished.path ? `${program}: ` : "";
      printLines(linesOf(check, finished, owner));
      for (const text of check.advice) tell("note", text);
      if (check.differences.length > 0) process.exitCode = 1;
      checked++;
    }
    if (checked === 0)
      throw new InputError(`No program in ${paths.join(", ")} has both IR and finished images.`, { hint: GIVE_TABLE });
  });

const GIVE_TABLE = "Give --table the program, or the file table that a link with -save-temps leaves.";

function noImagesIn(name: string): InputError {
  return new InputError(`There are no finished images in ${name}.`, { hint: GIVE_TABLE });
}

function imagesIn(path: string): FinishedImages {
  const { finished } = openFiles(readInputs([path]));
  if (finished) return finished;
  throw noImagesIn(path);
}

function linesOf({ differences, scope }: Check, { path, images }: FinishedImages, owner: string): Lines {
  const shown = differences.slice(0, MOST_SHOWN).map(({ message }) => message);
  const more = differences.length > MOST_SHOWN && `... and ${formatCount(differences.length - MOST_SHOWN)} more`;
  const verdict =
    differences.length > 0
      ? "differs from Splitscope's split:"
      : `equals Splitscope's split: ${counted(images.length, "image")}, as far as compared.`;
  return [`${owner}${path} ${verdict}`, indented(shown, more, scope)];
}
