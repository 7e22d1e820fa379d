import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Option } from "commander";
import { counted } from "../../../core/explain/words/format.ts";
import { plainText } from "../../../core/explain/words/sentence.ts";
import { isTable } from "../../../core/files/inputs/content.ts";
import { kernelAlone, kernelFile } from "../../../core/files/kernel-alone.ts";
import { type Opened, splitOf } from "../../../core/files/open.ts";
import {
  outputFiles,
  outputFilesForDevices,
  stemOf,
  type TableRequest,
  throwIfRefused,
} from "../../../core/files/outputs.ts";
import { InputError } from "../../../core/module/input-error.ts";
import type { SymbolId } from "../../../core/module/module.ts";
import { definedKernels } from "../../../core/module/symbols.ts";
import { oneCalled } from "../../../core/names/look-up.ts";
import type { Settings } from "../../../core/split/settings.ts";
import type { OwnSplit, Split } from "../../../core/split/split.ts";
import { DEVICES } from "../../../core/split/sycl/devices.ts";
import { TOOLS } from "../../../core/split/tools.ts";
import { repeated, type SplitOptions, splittingCommand } from "../inputs/options.ts";
import { readBfloat16Libraries, readInputs } from "../inputs/read-inputs.ts";
import { cannotSplit, checkRules, choicesOf, type Inputs, openInputs, toldSettings } from "../inputs/settings.ts";
import { tell } from "../messages.ts";
import { writeFiles } from "../writing/write-files.ts";

const WARNINGS_SHOWN = 20;
const ABSENT_LIBRARIES =
  "The table lacks the two bfloat16 libraries, which the program needs. build-from-images.sh adds them, or give oneAPI's lib/libsycl-*.bc as inputs.";

export const splitCommand = splittingCommand("split")
  .description("write the images and their file table")
  .requiredOption(
    "-o, --output <table>",
    "the table, such as out/x.table, or its folder; the images go beside it. Repeat DEVICE,TABLE for a table per device",
    repeated,
  )
  .addOption(new Option("--emit <format>", "print bitcode as text (default: the input's format)").choices(["ll"]))
  .addOption(
    new Option(
      "--kernel <name>",
      "write only this kernel and what it needs; -o may then be a .bc or .ll file",
    ).conflicts(["category", "launched"]),
  )
  .action(async (paths: string[], options: SplitOptions & { output: string[]; emit?: "ll"; kernel?: string }) => {
    const { files, opened } = openInputs(paths, choicesOf(options));
    const settings = toldSettings(opened, options);
    const split =
      options.kernel === undefined
        ? splitOf(opened, settings)
        : kernelAlone(opened, settings, kernelCalled(opened, options.kernel));
    checkRules({ opened, settings, split }, options.category);
    if (split.kind === "finished") throw cannotSplit(opened);
    throwIfRefused(split, "`splitscope report` says what to do.");
    tellWarnings(split);
    await tellLowering(split);

    const requests = requestsOf(options.output, opened, split.settings);
    const [{ table }] = requests;
    const asText = options.emit && true;
    const kept = [...inputsToKeep({ files, opened }, table), ...(options.launched ? [options.launched] : [])];
    if (options.kernel !== undefined && /\.(?:bc|ll)$/.test(table)) {
      if (requests.length > 1 || (asText && !table.endsWith(".ll")))
        throw new InputError("--kernel writes one file, in the format that its name says.", {
          hint: "Give -o once, with a name that ends in .ll for text or in .bc for bitcode.",
        });
      return writeFiles([kernelFile(split, table)], [...kept, ...files.map(({ path }) => path)]);
    }
    const complete = withNamedLibraries(opened, split);
    const splitFor = (device: string): Split =>
      options.kernel !== undefined || (complete === opened && device === (split.settings.device ?? ""))
        ? split
        : splitOf(complete, { ...split.settings, device });
    const first = splitFor(requests[0].device);
    if (first.images.some(({ isAbsent }) => isAbsent)) tell("note", ABSENT_LIBRARIES);
    await writeFiles(
      requests.length > 1 ? outputFilesForDevices(splitFor, requests, asText) : outputFiles(first, { table, asText }),
      kept,
    );
  });

function kernelCalled({ module }: Opened, name: string): SymbolId {
  const kernels = new Set(definedKernels(module));
  return oneCalled(module, name, "kernel", (symbol) => kernels.has(symbol));
}

/** Before a comma, only a device's name is taken for one, since a path may have commas too. */
function requestsOf(outputs: readonly string[], opened: Opened, { tool, device = "" }: Settings): TableRequest[] {
  // Scripts count on the name of the first file, also where the inputs are a folder.
  const title = opened.kind !== "finished" && opened.inputCount > 1 ? opened.module.name : opened.title;
  const requests = outputs.map((output) => {
    const [, name = "", rest = ""] = /^([^,]+),(.+)$/s.exec(output) ?? [];
    const isNamed = DEVICES.has(name) && TOOLS[tool].reads?.includes("device");
    const path = isNamed ? rest : output;
    return { device: isNamed ? name : device, table: isFolder(path) ? join(path, `${stemOf(title)}.table`) : path };
  });
  const paths = new Set(requests.map(({ table }) => resolve(table)));
  if (paths.size === requests.length && new Set(Array.from(paths, dirname)).size === 1) return requests;
  throw new InputError("The tables of one split need different names in one folder.", {
    hint: "Give, for example, -o out/all.table -o intel_gpu_pvc,out/pvc.table.",
  });
}

/** Libraries that are not among the inputs may be in the folder that `--command` names. */
function withNamedLibraries(opened: Opened, { images, settings: { libraryFolder } }: OwnSplit): Opened {
  if (!libraryFolder || !images.some(({ isAbsent }) => isAbsent)) return opened;
  return { ...opened, bfloat16Libraries: readBfloat16Libraries(libraryFolder) };
}

function isFolder(path: string): boolean {
  return /[\\/]$/.test(path) || (existsSync(path) && statSync(path).isDirectory());
}

/** An earlier split that lies in an input folder was read with it, and is what the user asks to replace. */
function inputsToKeep({ files, opened }: Inputs, table: string): string[] {
  const earlier = existsSync(table) && statSync(table).isFile() ? readInputs([table])[0] : undefined;
  const kept = earlier && isTable(earlier) ? files.filter(({ isFromFolder }) => !isFromFolder) : files;
  return [...opened.taken, ...kept.map(({ path }) => path)];
}

/** The explanation brings the code of sizes and chains with it, so it is loaded only where it has something to say. */
async function tellLowering(split: OwnSplit): Promise<void> {
  const lowering = TOOLS[split.settings.tool].traits.lowering?.(split);
  if (!split.images.some((image) => lowering?.stepsIn(image).length)) return;
  const { unloweredImages } = await import("../../../core/explain/findings/lowering.ts");
  for (const { message, remedy, command } of unloweredImages(split).map((finding) => finding.explain()))
    tell("note", `${plainText(message)} ${plainText(remedy)}\n  ${command}`);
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
