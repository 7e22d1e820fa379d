import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { Option } from "commander";
import { describe } from "../../core/explain/findings/findings.ts";
import { unloweredImages } from "../../core/explain/findings/lowering.ts";
import { counted } from "../../core/explain/words/format.ts";
import { plainText } from "../../core/explain/words/sentence.ts";
import { outputFiles, stemOf, throwIfRefused } from "../../core/files/outputs.ts";
import { InputError } from "../../core/module/input-error.ts";
import type { Split } from "../../core/split/split.ts";
import { tell } from "./messages.ts";
import { type Inputs, splitInputs, type SplitOptions, splittingCommand } from "./options.ts";
import { writeFiles } from "./writing/write-files.ts";

const WARNINGS_SHOWN = 20;

export const splitCommand = splittingCommand("split")
  .description("write the images and their file table")
  .requiredOption("-o, --output <table>", "the table, such as out/x.table, or its folder; the images go beside it")
  .addOption(new Option("--emit <format>", "print bitcode as text (default: the input's format)").choices(["ll"]))
  .action(async (paths: string[], options: SplitOptions & { output: string; emit?: "ll" }) => {
    const { files, opened, split } = splitInputs(paths, options);
    if (opened.kind === "finished") {
      throw new InputError(`${opened.title} holds finished images, which cannot be split again.`, {
        hint: "Give the object files or the linked module. `splitscope report` shows these images as they are.",
      });
    }
    throwIfRefused(split, "`splitscope report` says what to do.");
    tellWarnings(split);
    for (const { message, remedy, command } of unloweredImages(split).map(describe))
      tell("note", `${plainText(message)} ${plainText(remedy)}\n  ${command}`);

    const table = isFolder(options.output) ? join(options.output, `${stemOf(opened.title)}.table`) : options.output;
    await writeFiles(
      outputFiles(split, { table, asText: options.emit && true }),
      inputsToKeep({ files, opened }, table),
    );
  });

function isFolder(path: string): boolean {
  return /[\\/]$/.test(path) || (existsSync(path) && statSync(path).isDirectory());
}

/** An earlier split that lies in an input folder was read with it, and is what the user asks to replace. */
function inputsToKeep({ files, opened }: Inputs, table: string): string[] {
  const kept = existsSync(table) ? files.filter(({ isFromFolder }) => !isFromFolder) : files;
  return [...opened.taken, ...kept.map(({ path }) => path)];
}

function tellWarnings(split: Split): void {
  const hazards = split.hazards().map(({ message, symbols }) => {
    const names = symbols.slice(0, 3).map((symbol) => split.module.symbols[symbol].name);
    return `${message} (${names.join(", ")})`;
  });
  const warnings = [...hazards, ...split.warnings().map(({ message }) => message)];
  for (const warning of warnings.slice(0, WARNINGS_SHOWN)) tell("warning", warning);
  if (warnings.length > WARNINGS_SHOWN) {
    const rest = counted(warnings.length - WARNINGS_SHOWN, "more warning");
    tell("warning", `${rest}. \`splitscope report --json\` names the symbols in its findings.`);
  }
}
