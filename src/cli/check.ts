import { counted } from "../../core/explain/words/format.ts";
import { checkImages } from "../../core/files/finished/check.ts";
import { openFiles } from "../../core/files/open.ts";
import { InputError } from "../../core/module/input-error.ts";
import { plain, tell } from "./messages.ts";
import { openWithSettings, type SplitOptions, splittingCommand } from "./options.ts";
import { readInputs } from "./read-inputs.ts";

const MOST_SHOWN = 50;

export const checkCommand = splittingCommand("check")
  .description("compare a real tool's images with Splitscope's; exit 1 if they differ")
  .option("--table <file>", "the real tool's file table, or a program (default: the one among the inputs)")
  .action((paths: string[], options: SplitOptions & { table?: string }) => {
    const { opened, settings } = openWithSettings(paths, options);
    const finished = options.table === undefined ? opened.finished : openFiles(readInputs([options.table])).finished;
    if (!finished) {
      throw new InputError(`There are no finished images in ${options.table ?? opened.title}.`, {
        hint: "Give --table the program, or the file table that a link with -save-temps leaves.",
      });
    }

    const { differences, notes } = checkImages({ ...opened, finished }, settings);
    const lines = differences.slice(0, MOST_SHOWN).map(({ message }) => `  ${message}`);
    if (differences.length > MOST_SHOWN) lines.push(`  ... and ${differences.length - MOST_SHOWN} more`);
    const count = counted(finished.images.length, "image");
    const verdict =
      differences.length > 0 ? "differs from Splitscope's split:" : `equals Splitscope's split: ${count}.`;
    process.stdout.write(plain(`${[`${finished.path} ${verdict}`, ...lines].join("\n")}\n`));
    for (const note of notes) tell("note", note);
    if (differences.length > 0) process.exitCode = 1;
  });
