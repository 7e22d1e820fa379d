import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { HEAD_BYTES, wholeOf } from "../../core/files/containers/byte-source.ts";
import { cellsOf, placesOf, rowsOf } from "../../core/files/finished/table-images.ts";
import { contentOf, likelyContentOf } from "../../core/files/inputs/content.ts";
import { Budget } from "../../core/files/inputs/limits.ts";
import { isLinkRecipe } from "../../core/files/inputs/link-recipes.ts";
import { isWorthReading } from "../../core/files/inputs/unpack.ts";
import type { InputFile } from "../../core/files/opened.ts";
import { inFolderOrder } from "../../core/files/paths.ts";
import { InputError } from "../../core/module/input-error.ts";
import { systemReason } from "./messages.ts";

/** Reads files, what matters in folders, and the files that a table names. `-` is standard input. */
export function readInputs(paths: readonly string[]): InputFile[] {
  const budget = new Budget();
  const files = new Map<string, InputFile>();

  function read(path: string, isFromFolder: boolean): void {
    if (files.has(resolve(path))) return;
    budget.spend(path, "files", 1);
    const found = path === "-" ? undefined : statSync(path);
    budget.spend(path, "inputBytes", found?.size ?? 0);
    const { buffer, byteOffset, length } = readFileSync(path === "-" ? 0 : path);
    files.set(resolve(path), {
      path,
      bytes: new Uint8Array(buffer, byteOffset, length),
      isFromFolder,
      modified: found?.mtimeMs,
    });
  }

  try {
    for (const path of paths) {
      if (path === "-" || !statSync(path).isDirectory()) read(path, false);
      else
        for (const inner of filesIn(path)) if (isLinkRecipe(inner) || isWorthReading(headOf(inner))) read(inner, true);
    }
    for (const table of Array.from(files.values()).filter(isTable)) {
      for (const cell of cellsOf(rowsOf(table))) {
        const path = placesOf(table.path, cell).find((place) => statSync(place, { throwIfNoEntry: false })?.isFile());
        if (path) read(path, table.isFromFolder === true);
      }
    }
  } catch (error) {
    const { errno, path = "the input" } = error as NodeJS.ErrnoException;
    if (errno === undefined) throw error;
    throw new InputError(`Cannot read ${path}: ${systemReason(errno)}.`, {
      hint: "Check the path, and that you may read it.",
    });
  }
  if (files.size > 0) return [...files.values()];
  throw new InputError(`There is no device code in ${paths.join(", ")}.`, {
    hint: "Build with -fsycl first, then open the object files, or the folder of a link with -save-temps.",
  });
}

function isTable({ bytes, isFromFolder }: InputFile): boolean {
  return (contentOf(wholeOf(bytes)) ?? (isFromFolder ? undefined : likelyContentOf(wholeOf(bytes)))) === "table";
}

/** Links to folders are not followed. */
function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .sort((a, b) => inFolderOrder(a.name, b.name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return entry.name === ".git" ? [] : filesIn(path);
      return statSync(path, { throwIfNoEntry: false })?.isFile() ? path : [];
    });
}

function headOf(path: string): Uint8Array {
  const head = new Uint8Array(HEAD_BYTES + 1);
  const descriptor = openSync(path, "r");
  try {
    return head.subarray(0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}
