import { InputError } from "../module/input-error.ts";
import type { Module } from "../module/module.ts";
import { encodeName } from "../module/name-bytes.ts";
import type { Settings } from "../split/settings.ts";
import type { Image, Split } from "../split/split.ts";
import { TOOLS } from "../split/tools.ts";
import { writeProperties } from "./side-files/properties.ts";
import { writeSymbolTable } from "./side-files/symbol-table.ts";
import { writeTable } from "./side-files/table.ts";

export interface OutputOptions {
  /** The table's path. Less its last extension, it is the stem of all other paths. */
  readonly table: string;
  /** Print bitcode as text. Otherwise images stay in the input's format. By default, as the command line's `-S` says. */
  readonly asText?: boolean;
}

export interface OutputFile {
  readonly path: string;
  /** Its column in the table, if it has one. */
  readonly column?: string;
  /** Makes the content, a piece at a time. */
  chunks(): Iterable<Uint8Array>;
}

/** Outputs are named after the input's title, in characters that are safe in any zip and folder. */
export function stemOf(title: string): string {
  const name = title.replace(/^.*[\\/]|(,| and) .*/g, "").replace(/\.\w*$/, "");
  return name.replace(/[^\w-]+/g, "_").slice(0, 80) || "split";
}

/** Where the real tool writes no table, neither do we. `advice` says where to read on. */
export function throwIfRefused({ refusal }: Split, advice: string): void {
  if (refusal) throw new InputError(refusal.message, { hint: `The real tool refuses this too. ${advice}` });
}

/** An image's entry points, as its symbol file names them. */
export function listedNames({ symbols }: Module, { entryPoints, renamedEntryPoints }: Image): string[] {
  return entryPoints.map((symbol) => renamedEntryPoints?.get(symbol) ?? symbols[symbol].name);
}

function symbolFileText(module: Module, image: Image): string {
  return listedNames(module, image)
    .map((name) => `${name}\n`)
    .join("");
}

function writes({ tool, switches }: Settings, file: "symbols" | "properties"): boolean {
  return TOOLS[tool].alwaysWrites?.includes(file) || (TOOLS[tool].switches.includes(file) && switches.includes(file));
}

/** An image's code, and the files that go with it under the split's settings. */
export function imageFiles({ module, settings }: Split, image: Image, { table, asText }: OutputOptions): OutputFile[] {
  const base = table.replace(/(?<=[^\\/])\.[^.\\/]*$/, "");
  const stem = base + image.suffix;
  const { format } = module;
  const prints = (asText ?? settings.printsText) && format.extension === "bc";
  const tool = TOOLS[settings.tool];
  const device = settings.device && tool.reads?.includes("device") ? `_${settings.device}` : "";
  const code = (): Iterable<Uint8Array> =>
    prints ? format.read(stem, image.write().bytes).print() : [image.write().bytes];
  const files: OutputFile[] = [{ path: `${stem}.${prints ? "ll" : format.extension}`, column: "Code", chunks: code }];
  if (writes(settings, "properties")) {
    files.push({
      path: `${base}${device}${image.suffix}.prop`,
      column: "Properties",
      chunks: () => [encodeName(writeProperties(image.properties()))],
    });
  }
  if (writes(settings, "symbols")) {
    files.push({
      path: `${stem}.sym`,
      column: "Symbols",
      chunks: () => [encodeName(symbolFileText(module, image))],
    });
  }
  if (tool.alwaysWrites?.includes("symbolTable"))
    files.push({ path: `${stem}.symtab`, chunks: () => [writeSymbolTable(listedNames(module, image))] });
  return files;
}

/** All that the real tool would write. The table comes last, so that it never names a file that is not there. */
export function outputFiles(split: Split, options: OutputOptions): OutputFile[] {
  if (/[|\n]/.test(options.table)) {
    throw new InputError(`A file table cannot hold the path ${options.table}.`, {
      hint: "Choose a path without | or line breaks.",
    });
  }
  const perImage = split.images.map((image) => imageFiles(split, image, options));
  const listed = perImage.map((files) => files.filter(({ column }) => column));
  const table = {
    columns: [
      "Code",
      ...(writes(split.settings, "properties") ? ["Properties"] : []),
      ...(writes(split.settings, "symbols") ? ["Symbols"] : []),
    ],
    rows: listed.map((files) => files.map(({ path }) => path)),
  };
  return [...perImage.flat(), { path: options.table, chunks: () => [encodeName(writeTable(table))] }];
}
