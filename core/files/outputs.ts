import { cached } from "../module/cached.ts";
import { printed } from "../module/code.ts";
import { InputError } from "../module/input-error.ts";
import type { Module } from "../module/module.ts";
import { encodeName } from "../module/name-bytes.ts";
import type { Image, Split } from "../split/split.ts";
import { TOOLS } from "../split/tools.ts";
import { readImage } from "./inputs/content.ts";
import { withoutExtension } from "./paths.ts";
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

export function writeSymbols(names: readonly string[]): string {
  return names.map((name) => `${name}\n`).join("");
}

const SIDE_FILES = {
  properties: {
    extension: "prop",
    column: "Properties",
    content: (_, image) => encodeName(writeProperties(image.properties())),
  },
  symbols: {
    extension: "sym",
    column: "Symbols",
    content: (module, image) => encodeName(writeSymbols(listedNames(module, image))),
  },
  symbolTable: {
    extension: "symtab",
    column: undefined,
    content: (module, image) => writeSymbolTable(listedNames(module, image)),
  },
} satisfies Record<string, { extension: string; column?: string; content(module: Module, image: Image): Uint8Array }>;

/** What goes with each image. Finished images leave with the properties that they came with. */
export const sideFilesOf = cached((split: Split): (keyof typeof SIDE_FILES)[] => {
  if (split.kind === "finished")
    return split.images.some((image) => image.properties().length > 0) ? ["properties", "symbols"] : ["symbols"];
  const { alwaysWrites = [], switches } = TOOLS[split.settings.tool];
  const chosen: string[] = switches.filter((name) => split.settings.switches.includes(name));
  return (["properties", "symbols", "symbolTable"] as const).filter((file) =>
    [...alwaysWrites, ...chosen].includes(file),
  );
});

/** An image's code, and the files that go with it. */
export function imageFiles(split: Split, image: Image, { table, asText }: OutputOptions): OutputFile[] {
  const { module } = split;
  const settings = split.kind === "own" ? split.settings : undefined;
  const base = withoutExtension(table);
  const stem = base + image.suffix;
  const own = settings && image.file?.bfloat16Library ? "bc" : module.extension;
  const prints = (asText ?? settings?.printsText) && own === "bc";
  const device = settings && TOOLS[settings.tool].reads?.includes("device") && settings.device;
  // For a named device the real tool gives both ESIMD halves one property file, and the ordinary half's stays.
  const propertyStem = device ? `${base}_${device}_${image.category}` : stem;
  const code = (): Iterable<Uint8Array> => (prints ? printed(readImage(module, image, stem)) : [image.write().bytes]);
  return [
    { path: `${stem}.${prints ? "ll" : own}`, column: "Code", chunks: code },
    ...sideFilesOf(split).map((file) => {
      const { extension, column, content } = SIDE_FILES[file];
      const path = `${file === "properties" ? propertyStem : stem}.${extension}`;
      return { path, column, chunks: () => [content(module, image)] };
    }),
  ];
}

/** All that the real tool would write. The table comes last, so that it never names a file that is not there. */
export function outputFiles(split: Split, options: OutputOptions): OutputFile[] {
  const { images, table } = tableFiles(split, options, options.table);
  return [...lastOfEachPath(images), table];
}

/** One `-o [DEVICE,]FILE` of `sycl-post-link`. */
export interface TableRequest {
  /** Empty for none. */
  readonly device: string;
  readonly table: string;
}

/**
 * A table for each request. They share code and symbol files, which are named after the first table and are written
 * even if no table lists them. `splitFor` gives the split for a device.
 */
export function outputFilesForDevices(
  splitFor: (device: string) => Split,
  requests: readonly TableRequest[],
  asText?: boolean,
): OutputFile[] {
  const options = { table: requests[0].table, asText };
  const splits = requests.map(({ device }) => splitFor(device));
  const listed = splits.map((split, index) => tableFiles(split, options, requests[index].table));
  const all = splits.every(({ dropped }) => dropped?.length) ? tableFiles(splitFor(""), options, "").images : [];
  return lastOfEachPath([
    ...all.filter(({ column }) => column !== SIDE_FILES.properties.column),
    ...listed.flatMap(({ images }) => images),
    ...listed.map(({ table }) => table),
  ]);
}

function tableFiles(split: Split, options: OutputOptions, path: string): { images: OutputFile[]; table: OutputFile } {
  if (/[|\n]/.test(options.table)) {
    throw new InputError(`A file table cannot hold the path ${options.table}.`, {
      hint: "Choose a path without | or line breaks.",
    });
  }
  const perImage = split.images.flatMap((image) => (image.isAbsent ? [] : [imageFiles(split, image, options)]));
  const table = {
    columns: ["Code", ...sideFilesOf(split).flatMap((file) => SIDE_FILES[file].column ?? [])],
    rows: perImage.map((files) => files.flatMap(({ path, column }) => (column ? path : []))),
  };
  return { images: perImage.flat(), table: { path, chunks: () => [encodeName(writeTable(table))] } };
}

function lastOfEachPath(files: readonly OutputFile[]): OutputFile[] {
  return [...new Map(files.map((file) => [file.path, file])).values()];
}
