import { mkdirSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Option } from "commander";
import { type OutputFile, outputFiles } from "../../core/files/outputs.ts";
import { InputError } from "../../core/module/input-error.ts";
import { tell } from "./messages.ts";
import { splitInputs, type SplitOptions, splittingCommand } from "./options.ts";
import { writeFiles } from "./writing/write-files.ts";

export const splitCommand = splittingCommand("split")
  .description("write the images and their file table")
  .requiredOption("-o, --output <table>", "the table, such as out/x.table; the images go beside it")
  .addOption(new Option("--emit <format>", "print bitcode as text (default: the input's format)").choices(["ll"]))
  .action(async (paths: string[], options: SplitOptions & { output: string; emit?: "ll" }) => {
    const { opened, split } = splitInputs(paths, options);
    if (opened.inputs.length === 0) {
      throw new InputError(`${opened.title} holds finished images, which cannot be split again.`, {
        hint: "Give the object files or the linked module. `splitscope report` shows these images as they are.",
      });
    }
    if (split.refusal)
      throw new InputError(split.refusal.message, {
        hint: "The real tool refuses this too. `splitscope report` says what to do.",
      });
    for (const { message } of split.warnings()) tell("warning", message);
    for (const { message, symbols } of split.hazards()) {
      const names = symbols.slice(0, 3).map((symbol) => split.module.symbols[symbol].name);
      tell("warning", `${message} (${names.join(", ")})`);
    }

    const files = outputFiles(split, { table: options.output, asText: options.emit === "ll" });
    refuseToOverwrite(paths, files, dirname(options.output));
    mkdirSync(dirname(options.output), { recursive: true });
    await writeFiles(files);
  });

function refuseToOverwrite(inputs: readonly string[], files: readonly OutputFile[], folder: string): void {
  const identity = (path: string): string | undefined => {
    const found = statSync(path, { throwIfNoEntry: false });
    return found && `${found.dev}:${found.ino}`;
  };
  const atRisk = new Set(inputs.filter((path) => identity(dirname(resolve(path))) === identity(folder)).map(identity));
  const clash = atRisk.size > 0 && files.find(({ path }) => atRisk.has(identity(path)));
  if (clash)
    throw new InputError(`${clash.path} is an input, and would be overwritten.`, {
      hint: "Give -o another name or folder.",
    });
}
