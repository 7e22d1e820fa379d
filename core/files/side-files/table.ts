import { InputError } from "../../module/input-error.ts";

/** A list of files: a row for each image, and columns such as Code, Properties and Symbols. */
export interface FileTable {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

export function writeTable({ columns, rows }: FileTable): string {
  return `[${columns.join("|")}]\n${rows.map((row) => `${row.join("|")}\n`).join("")}`;
}

/** Without a title line, the columns are named 0, 1 and so on. */
export function readTable(path: string, text: string): FileTable {
  const lines = text
    .split(/\r?\n/)
    .map((line, index) => ({ line, number: index + 1 }))
    .filter(({ line }) => line !== "");
  const refuse = (number: number, fault: string): never => {
    throw new InputError(`${path}, line ${number}: ${fault}.`, {
      hint: "A file table is a title such as [Code|Properties|Symbols], and then a row of paths joined by | for each image.",
    });
  };
  const title = lines[0]?.line.startsWith("[") ? lines.shift() : undefined;
  if (title && !title.line.endsWith("]")) refuse(title.number, "the title does not end in ]");
  const columns =
    title?.line.slice(1, -1).split("|") ?? lines[0]?.line.split("|").map((_, index) => String(index)) ?? [];
  if (title && new Set(columns).size < columns.length) refuse(title.number, "the title names a column twice");
  const rows = lines.map(({ line, number }) => {
    const cells = line.split("|");
    return cells.length === columns.length
      ? cells
      : refuse(number, `the row has ${cells.length} cells for ${columns.length} columns`);
  });
  return { columns, rows };
}
