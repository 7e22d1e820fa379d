import { mkdirSync, readFileSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import type { ToolId } from "../../core/split/settings.ts";
import { canonicalProperties } from "./canonical.ts";
import { run, SPLITSCOPE } from "./real-tools.ts";

/** One use of a tool, by the real tool's flags. */
export interface Run {
  readonly tool: ToolId;
  readonly flags: string;
}

export interface AnsweredImage {
  /** The file's name without its extension, where the tool has a rule for that. */
  readonly name?: string;
  /** The path of the module. */
  readonly code: string;
  readonly symbols?: string;
  readonly properties?: string;
}

/** What a real tool or Splitscope made of an input. */
export interface Answer {
  readonly outcome: "split" | "refused" | "crashed";
  readonly messages: string;
  readonly images: readonly AnsweredImage[];
}

const PROGRAMS: Record<ToolId, string | undefined> = {
  "post-link": "sycl-post-link",
  "post-link-2022": "sycl-post-link",
  "llvm-split": "llvm-split",
  "sycl-linker": "clang-sycl-linker",
  igc: undefined,
  amdgpu: "llvm-split",
};

export const commandOf = ({ tool, flags }: Run): string | undefined => PROGRAMS[tool] && `${PROGRAMS[tool]} ${flags}`;

/** The real tool rewrites `invoke_simd` calls and clones their helper, so there only the defined functions can be compared. */
export const rewritesCalls = ({ tool }: Run, input: Buffer): boolean =>
  tool === "post-link" && input.includes("__builtin_invoke_simd");

export function newFolder(parent: string, name: string): string {
  mkdirSync(join(parent, name));
  return join(parent, name);
}

/** The images that `x.table` lists. */
export function imagesInTable(folder: string): AnsweredImage[] {
  const [header, ...rows] = readFileSync(join(folder, "x.table"), "utf8").trimEnd().split("\n");
  const columns = header.slice(1, -1).split("|");
  return rows.map((row) => {
    const paths = row.split("|").map((path) => resolve(folder, path));
    const read = (column: string): string | undefined =>
      columns.includes(column) ? readFileSync(paths[columns.indexOf(column)], "latin1") : undefined;
    const properties = read("Properties");
    return {
      name: parse(paths[0]).name,
      code: paths[0],
      symbols: read("Symbols"),
      properties: properties && canonicalProperties(properties),
    };
  });
}

export function answerFrom(
  { status, stderr }: { status: number | null; stderr: string },
  listImages: () => AnsweredImage[],
): Answer {
  if (status === 0) return { outcome: "split", messages: stderr, images: listImages() };
  const hasStackTrace = /^\s+at .*:\d+:\d+/m.test(stderr);
  // A real tool may warn about some images before it refuses a later one.
  const messages = stderr.replace(/^warning: .*\n/gm, "");
  return { outcome: status === 1 && !hasStackTrace ? "refused" : "crashed", messages, images: [] };
}

/** Splitscope's answer, through its built command line. */
export function askSplitscope(split: Run, input: string, folder: string, extra: readonly string[] = []): Answer {
  const command = commandOf(split);
  const settings = ["--tool", split.tool, ...(command ? ["--command", command] : [])];
  const finished = run(process.execPath, [
    SPLITSCOPE,
    "split",
    input,
    "-o",
    join(folder, "x.table"),
    ...settings,
    ...extra,
  ]);
  return answerFrom(finished, () => imagesInTable(folder));
}

/** The symbols with plain names that warnings and errors are about. The clones for `invoke_simd` lose their number. */
export function namesIn(messages: string): string[] {
  const found = messages.matchAll(/Undefined function ([\w.$]+) found in |(?:variable|entry point) '([\w.$]+)'/g);
  const names = Array.from(found, ([, undefinedName, refusedName]) => undefinedName ?? refusedName);
  return [...new Set(names.map((name) => name.replace(/_\d+$/, "")))].sort();
}
