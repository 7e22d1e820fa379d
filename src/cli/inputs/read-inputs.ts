import { closeSync, existsSync, lstatSync, openSync, readdirSync, readFileSync, readSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { unreadable } from "../../../core/files/containers/byte-source.ts";
import { cellsOf, placesOf, rowsOf } from "../../../core/files/finished/table-images.ts";
import { isTable, readModule } from "../../../core/files/inputs/content.ts";
import type { InputFile } from "../../../core/files/opened.ts";
import { inFolderOrder } from "../../../core/files/paths.ts";
import { InputError, unlessRefused } from "../../../core/module/input-error.ts";
import { decodeName, encodeName } from "../../../core/module/name-bytes.ts";
import { BFLOAT16_KINDS, bfloat16FileName, type Bfloat16Libraries } from "../../../core/split/sycl/library-images.ts";
import { systemReason } from "../messages.ts";

/** Standard input and pipes can be read only once, and the server reads its inputs for every visit. */
const streams = new Map<string, Uint8Array>();

/** Lists files, the files in folders, and those that a table names, to be read by ranges. `-` is standard input. */
export function readInputs(paths: readonly string[]): InputFile[] {
  const files = new Map<string, InputFile>();
  function add(file: InputFile): void {
    if (!files.has(resolve(file.path))) files.set(resolve(file.path), file);
  }

  for (const path of paths) {
    const found = path === "-" ? undefined : attempt(path, (name) => statSync(name));
    if (found?.isDirectory()) for (const file of filesIn(path)) add({ ...file, folder: basename(resolve(path)) });
    else if (found?.isFile()) add(onDisk(path, found));
    else add({ path, bytes: streamed(path) });
  }
  for (const table of Array.from(files.values())) namedBy(table).forEach(add);
  if (files.size > 0) return [...files.values()];
  throw new InputError(`There are no files in ${paths.join(", ")}.`, {
    hint: "Build with -fsycl first, then open the object files, or the folder of a link with -save-temps.",
  });
}

/** Those of the two that a folder such as oneAPI's `lib` holds. */
export function readBfloat16Libraries(folder: string): Bfloat16Libraries {
  return Object.fromEntries(
    BFLOAT16_KINDS.map((kind) => {
      const path = join(folder, bfloat16FileName(kind));
      return [kind, existsSync(path) ? readModule(path, wholeFile(path)) : undefined];
    }),
  );
}

export function wholeFile(path: string): Uint8Array {
  const { buffer, byteOffset, length } = attempt(path, (name) => readFileSync(path === "-" ? 0 : name));
  return new Uint8Array(buffer, byteOffset, length);
}

/** Names that are not UTF-8 reach the system as the bytes that they were. */
function attempt<Result>(path: string, action: (name: Buffer) => Result): Result {
  try {
    return action(Buffer.from(encodeName(path)));
  } catch (error) {
    const { errno } = error as NodeJS.ErrnoException;
    if (errno === undefined) throw error;
    throw new InputError(`Cannot read ${path}: ${systemReason(errno)}.`, {
      hint: "Check the path, and that you may read it.",
    });
  }
}

function streamed(path: string): Uint8Array {
  if (!streams.has(path)) streams.set(path, wholeFile(path));
  return streams.get(path)!;
}

function onDisk(path: string, found: { size: number; mtimeMs: number }, isFromFolder?: boolean): InputFile {
  /** The file is opened for each read, since a folder may have more files than a process may keep open. */
  const subarray = (start: number, end: number): Uint8Array =>
    attempt(path, (name) => {
      const bytes = new Uint8Array(Buffer.allocUnsafeSlow(end - start).buffer);
      const descriptor = openSync(name, "r");
      try {
        for (let done = 0; done < bytes.length;) {
          const count = readSync(descriptor, bytes, done, Math.min(bytes.length - done, 2 ** 30), start + done);
          if (count === 0)
            throw new InputError(`${path} changed while it was read.`, { hint: "Try again when the build is done." });
          done += count;
        }
        return bytes;
      } finally {
        closeSync(descriptor);
      }
    });
  return { path, bytes: { length: found.size, subarray }, isFromFolder, modified: found.mtimeMs };
}

/** An entry that cannot be read, or is a link to a folder, becomes a file that says so. */
function filesIn(folder: string): InputFile[] {
  const names = attempt(folder, (name) => readdirSync(name, { encoding: "buffer" })).map(decodeName);
  return names.sort(inFolderOrder).flatMap((entry) => {
    const path = join(folder, entry);
    try {
      const own = attempt(path, (name) => lstatSync(name));
      if (own.isDirectory()) return entry === ".git" ? [] : filesIn(path);
      const found = own.isSymbolicLink() ? attempt(path, (name) => statSync(name)) : own;
      if (found.isDirectory())
        throw new InputError(`${path} is a link to a folder, which is not followed.`, { hint: "Name it as an input." });
      return found.isFile() ? onDisk(path, found, true) : [];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { path, bytes: unreadable(error), isFromFolder: true };
    }
  });
}

/** The files that a table names, where they are there. What is wrong with a table is said when it is opened. */
function namedBy(table: InputFile): InputFile[] {
  const fileAt = (path: string): InputFile | undefined => {
    const found = unlessRefused(() => attempt(path, (name) => statSync(name)));
    return found?.isFile() ? onDisk(path, found, table.isFromFolder) : undefined;
  };
  const rows = unlessRefused(() => (isTable(table) ? rowsOf(table) : undefined)) ?? [];
  return cellsOf(rows).flatMap((cell) => placesOf(table.path, cell).map(fileAt).find(Boolean) ?? []);
}
