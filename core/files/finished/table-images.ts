import { InputError } from "../../module/input-error.ts";
import type { Code, Module } from "../../module/module.ts";
import { decodeName } from "../../module/name-bytes.ts";
import { wholeOf } from "../containers/byte-source.ts";
import { readModule } from "../inputs/content.ts";
import { cleanText, linesOf } from "../inputs/saved-text.ts";
import type { ImageFiles, InputFile } from "../opened.ts";
import { baseName, folderOf, normalPath } from "../paths.ts";
import { readProperties } from "../side-files/properties.ts";
import { readTable } from "../side-files/table.ts";

/** The paths of one image, as the table has them. An empty cell or a missing column gives none. */
interface Row {
  readonly code: string;
  readonly properties?: string;
  readonly symbols?: string;
}

/** A table, and a way to the files that it names. */
export interface Table extends InputFile {
  readonly rows: readonly Row[];
  find(cell: string): InputFile | undefined;
}

/** A line at a time, since one name that is not UTF-8 must not change how the others read. */
function textOf({ bytes }: InputFile): string {
  return Array.from(linesOf(cleanText(wholeOf(bytes))), decodeName).join("");
}

export function rowsOf(file: InputFile): Row[] {
  // A table that a batch file wrote with `echo` has spaces at the ends of its lines.
  const lines = textOf(file)
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd());
  const { columns, rows } = readTable(file.path, lines.join("\n"));
  const isTitled = columns[0] !== "0";
  const columnOf = (title: string, extension: string): number =>
    isTitled ? columns.indexOf(title) : rows[0].findIndex((cell) => cell.endsWith(extension));
  const code = columnOf("Code", "");
  const [properties, symbols] = [columnOf("Properties", ".prop"), columnOf("Symbols", ".sym")];
  if (code < 0)
    throw new InputError(`${file.path} has no Code column.`, {
      hint: "Open the table that sycl-post-link wrote, with its files.",
    });
  return rows.map((row) => ({
    code: row[code],
    properties: row[properties] || undefined,
    symbols: row[symbols] || undefined,
  }));
}

export function cellsOf(rows: readonly Row[]): string[] {
  return rows.flatMap(({ code, properties, symbols }) => [code, properties ?? [], symbols ?? []].flat());
}

/** Where to look for a file, best first. Cells are relative to where the tool ran, and the table may have moved since. */
export function placesOf(table: string, cell: string): string[] {
  return [cell, folderOf(table) + cell, folderOf(table) + baseName(cell)].map(normalPath);
}

/** Undefined for each that is not there. */
export function filesNamedBy(table: Table): (InputFile | undefined)[] {
  return cellsOf(table.rows).map((cell) => table.find(cell));
}

export function tablesAmong(tables: readonly InputFile[], files: readonly InputFile[]): Table[] {
  if (tables.length === 0) return [];
  const byPath = new Map(files.map((file) => [normalPath(file.path), file]));
  const looseByName = new Map(files.flatMap((file) => (file.isFromFolder ? [] : [[baseName(file.path), file]])));
  return tables.map((table) => ({
    ...table,
    rows: rowsOf(table),
    find: (cell) =>
      placesOf(table.path, cell)
        .map((place) => byPath.get(place))
        .find(Boolean) ?? looseByName.get(baseName(cell)),
  }));
}

/** Decoded code takes several times the memory of its file, and with debug info a table can name gigabytes. */
const MOST_DECODED_BYTES = 2 ** 26;

/** Keeps only the index and the file. The code is decoded again if it is asked for, which a check never does. */
export function readIndex(path: string, bytes: Uint8Array): Module {
  const { code: _, ...index } = readModule(path, bytes);
  let code: Code | undefined;
  return {
    ...structuredClone(index),
    get code() {
      return (code ??= readModule(path, bytes).code);
    },
  };
}

export function imagesOf(table: Table): ImageFiles[] {
  let total = 0;
  const readCode = ({ path, bytes }: InputFile): Module =>
    ((total += bytes.length) > MOST_DECODED_BYTES ? readIndex : readModule)(path, wholeOf(bytes));
  return table.rows.map(({ code, properties, symbols }, index) => {
    function read<Content>(cell: string, reader: (file: InputFile) => Content): Content {
      const file = table.find(cell);
      if (file) return reader(file);
      throw new InputError(`${table.path}, row ${index + 1}: ${cell || "the image's file"} is missing.`, {
        hint: "Open the table together with the files that it names. They may lie beside it.",
      });
    }
    return {
      code: read(code, readCode),
      properties:
        properties === undefined ? undefined : read(properties, (file) => readProperties(file.path, textOf(file))),
      symbols: symbols === undefined ? undefined : read(symbols, (file) => textOf(file).split(/\r?\n/).filter(Boolean)),
    };
  });
}
