// What sycl-post-link.sh runs: stand-in.cjs REAL_TOOL ARGUMENT...
// It does one run of `sycl-post-link`, or hands over, and then the real tool does it.

import { statSync } from "node:fs";
import { dirname } from "node:path";
import { contentOf, readModule } from "../../../core/files/inputs/content.ts";
import { type OutputFile, outputFilesForDevices } from "../../../core/files/outputs.ts";
import { withoutExtension } from "../../../core/files/paths.ts";
import { groupBy } from "../../../core/module/group-by.ts";
import { InputError } from "../../../core/module/input-error.ts";
import type { Module } from "../../../core/module/module.ts";
import { encodeName } from "../../../core/module/name-bytes.ts";
import { splitModule } from "../../../core/split/split-module.ts";
import type { Image, OwnSplit } from "../../../core/split/split.ts";
import { SANITIZER_LIST } from "../../../core/split/sycl/lowering.ts";
import { CONSTANT_LISTS } from "../../../core/split/sycl/named-metadata.ts";
import { undefinedFunction } from "../../../core/split/tools/post-link.ts";
import { readBfloat16Libraries, wholeFile } from "../inputs/read-inputs.ts";
import { plain } from "../messages.ts";
import { writeFiles } from "../writing/write-files.ts";
import { type CommandLine, readCommandLine } from "./command-line.ts";
import { HANDED_OVER, HandOver } from "./hand-over.ts";
import { lowerCategories, type LoweredCategory, OTHER_IMAGES } from "./lower.ts";
import { numberless } from "./real-tool.ts";

/** The linked module is written by the same toolchain as the real tool, so it tells the release. */
const KNOWN_PRODUCER = /^Intel\.oneAPI\.DPCPP\.Compiler_2025\.3\b/;

/** Gives what the real tool would print. `program` is that tool, or empty if it was not found. */
async function standIn(words: readonly string[], program: string): Promise<string> {
  const line = readCommandLine(words);
  const { tables, input } = line;
  const folder = dirname(tables[0].table);
  if (tables.some(({ table }) => dirname(table) !== folder) || !statSync(folder, { throwIfNoEntry: false }))
    throw new HandOver("the tables are not in one existing folder");

  const module = readLinkedModule(input);
  const { launched, note } = await launchesIn(module, process.env.SPLITSCOPE_LAUNCHED);
  const settings = { ...line.settings, launched };
  const libraries = settings.libraryFolder ? readBfloat16Libraries(settings.libraryFolder) : {};
  const split = splitModule(module, settings, libraries);
  if (split.refusal) throw new HandOver();
  if (split.images.some(({ isAbsent }) => isAbsent))
    throw new HandOver(`${settings.libraryFolder} lacks a bfloat16 library`);

  const lowered = lowerCategories(split, line, program);
  const splitFor = (device: string): OwnSplit =>
    device === "" ? split : splitModule(module, { ...settings, device }, libraries);
  await writeFiles(spliced(outputFilesForDevices(splitFor, tables), lowered, line), [input]);
  return (note && `splitscope: ${plain(note)}\n`) + messagesOf(split, lowered);
}

function readLinkedModule(path: string): Module {
  // A pipe can be read only once.
  const bytes = statSync(path, { throwIfNoEntry: false })?.isFile() ? wholeFile(path) : new Uint8Array();
  if (contentOf(bytes) !== "bitcode") throw new HandOver(`${path} is not a file of bitcode`);
  const module = readModule(path, bytes);
  if (!KNOWN_PRODUCER.test(module.producer))
    throw new HandOver(`the input is from ${module.producer || "an unknown compiler"}, not from oneAPI 2025.3`);
  if (module.symbols.some(({ name }) => SANITIZER_LIST.test(name))) throw new HandOver("the code has a sanitizer");
  if (CONSTANT_LISTS.some((name) => module.namedMetadata[name]?.length))
    throw new HandOver("the input has lowered constants already");
  return module;
}

/** A log that cannot be used must not fail a build, nor one that is of the program's other libraries. */
async function launchesIn(module: Module, path = ""): Promise<{ launched?: readonly string[]; note: string }> {
  if (path === "") return { note: "" };
  const { launchLogNote, readLaunchLog } = await import("../../../core/explain/compare/launch-log.ts");
  try {
    const log = readLaunchLog(module, path, wholeFile(path));
    return { launched: log.kernels.length > 0 ? log.kernels : undefined, note: launchLogNote(log) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { note: `SPLITSCOPE_LAUNCHED is ignored. ${error.message}` };
  }
}

/** Lowering changes neither the names of an image's files nor the tables that list them. */
function spliced(
  files: readonly OutputFile[],
  lowered: ReadonlyMap<number, LoweredCategory>,
  { tables, settings }: CommandLine,
): readonly OutputFile[] {
  const stem = withoutExtension(tables[0].table);
  const nameOf = ({ path }: OutputFile): string => numberless(path.slice(stem.length));
  const isWanted = (name: string): boolean => !name.endsWith(".sym") || settings.switches.includes("symbols");
  const byCategory = groupBy(files, ({ path, column }) => column && Number(/_(\d+)\.\w+$/.exec(path)![1]));
  const replaced = new Map<OutputFile, OutputFile>();
  for (const [category, { files: real }] of lowered) {
    const own = byCategory.get(category) ?? [];
    if (own.map(nameOf).sort().join() !== [...real.keys()].filter(isWanted).sort().join())
      throw new HandOver(OTHER_IMAGES);
    for (const file of own) replaced.set(file, { ...file, chunks: () => [real.get(nameOf(file))!] });
  }
  return files.map((file) => replaced.get(file) ?? file);
}

/** The real tool warns anew for each image. */
function messagesOf({ module, images }: OwnSplit, lowered: ReadonlyMap<number, LoweredCategory>): string {
  const warningsOf = (image: Image): string =>
    (image.undefinedFunctions?.() ?? []).map((symbol) => `warning: ${undefinedFunction(module, symbol)}\n`).join("");
  const byCategory = groupBy(images, ({ category }) => category);
  return Array.from(byCategory, ([category, [image]]) => lowered.get(category)?.messages ?? warningsOf(image)).join("");
}

function handOver(error: unknown): void {
  process.exitCode = HANDED_OVER;
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof HandOver && message === "") return;
  const reason = error instanceof HandOver ? `${message}.` : `Splitscope could not: ${message}`;
  const loss = process.env.SPLITSCOPE_LAUNCHED ? ", without SPLITSCOPE_LAUNCHED" : "";
  const line = `splitscope: the real sycl-post-link does this split${loss}, because ${reason}`;
  process.stderr.write(`${plain(line).replaceAll("\n", " ")}\n`);
}

const [program, ...words] = process.argv.slice(2);
standIn(words, program).then((messages) => process.stderr.write(encodeName(messages)), handOver);
