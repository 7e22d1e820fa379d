import { fstatSync, writeFileSync } from "node:fs";
import type { Evidence } from "../../core/explain/words/chain-words.ts";
import { formatCount } from "../../core/explain/words/format.ts";
import { plainText } from "../../core/explain/words/sentence.ts";
import { hideProgress, plain, reportFailure } from "./messages.ts";

const STDOUT = 1;
let stream: NodeJS.WriteStream | undefined;

/** Returns false if the reader is behind. Node's stream would lose the end of a write that a full disk cuts short. */
export function output(data: string | Uint8Array): boolean {
  hideProgress();
  if (!fstatSync(STDOUT).isFile()) return (stream ??= process.stdout.on("error", stopWriting)).write(data);
  writeFileSync(STDOUT, data);
  return true;
}

/** A reader that has seen enough, such as `head`, is no failure. */
function stopWriting(error: NodeJS.ErrnoException): void {
  if (error.code !== "EPIPE") reportFailure(error);
  process.exit();
}

/** Lines in lists of any depth. A part that is false or undefined is left out. */
export type Lines = string | false | undefined | readonly Lines[];

const flat = (lines: Lines): string[] => (typeof lines === "string" ? [lines] : (lines || []).flatMap(flat));

export function printLines(...lines: Lines[]): void {
  output(plain([...flat(lines), ""].join("\n")));
}

/** A list's items go out one to a line, since all of a large report may not fit in one string. */
export function printJson(answer: object): void {
  const fields = Object.entries(answer).filter(([, value]) => value !== undefined);
  let pending = "{";
  fields.forEach(([name, value], index) => {
    pending += `${index > 0 ? "," : ""}\n  "${name}": ${Array.isArray(value) ? "[" : JSON.stringify(value)}`;
    if (!Array.isArray(value)) return;
    value.forEach((item, place) => {
      pending += `${place > 0 ? "," : ""}\n    ${JSON.stringify(item)}`;
      if (pending.length < 1 << 20) return;
      output(pending);
      pending = "";
    });
    pending += value.length > 0 ? "\n  ]" : "]";
  });
  output(`${pending}\n}\n`);
}

/** Empty lines are left out too. */
export function indented(...lines: Lines[]): string[] {
  return flat(lines).flatMap((line) => (line ? `  ${line}` : []));
}

/** A heading after an empty line, with its body indented. Nothing if there is no body. */
export function section(heading: string, ...body: Lines[]): Lines {
  const lines = indented(body);
  return lines.length > 0 && ["", heading, lines];
}

/** The line that ends a list which is cut short, if it is. `options` are those that show the rest. */
export function moreLine(hidden: number, options = "--json"): string[] {
  return hidden > 0 ? [`${formatCount(hidden)} more (see ${options})`] : [];
}

/** Figures are aligned to the right. The last column is a name of any length. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const widths = (rows[0] ?? [])
    .slice(0, -1)
    .map((_, column) => rows.reduce((width, row) => Math.max(width, row[column].length), 0));
  return rows.map((row) => row.map((cell, column) => cell.padStart(widths[column] ?? 0)).join("  "));
}

export function evidenceLines({ sentence, instruction }: Pick<Evidence, "sentence" | "instruction">): Lines {
  return [plainText(sentence), indented(instruction?.text, instruction?.source)];
}
