import { type ByteSource, unreadable } from "../../core/files/containers/byte-source.ts";
import { filesInPack } from "../../core/files/device-pack.ts";
import { contentOf } from "../../core/files/inputs/content.ts";
import { unpack, type UnpackedFile } from "../../core/files/inputs/unpack.ts";
import type { InputFile } from "../../core/files/open.ts";
import { InputError } from "../../core/module/input-error.ts";
import { type KeptBytes, keptSlice, type Range } from "./kept-bytes.ts";

/** Workers have it, and the page's types do not. */
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** A file that has not been read yet. Passing it to a worker copies nothing. */
export interface PickedFile extends Omit<InputFile, "bytes"> {
  /** Missing where the browser has a name in a folder, but does not hand out its file. */
  readonly blob?: Blob;
  /** It stands for all the files that the server was given. */
  readonly isPack?: boolean;
  readonly kept?: KeptBytes;
}

/** For each file, the ranges that have been read of it. Whoever empties it ends the logging. */
export type ReadLog = ({ size: number; ranges: Range[] } | undefined)[];

/** Each read is a trip to the browser's own process, so several go at once. */
const AT_ONCE = 32;
/** Enough for an object's header, section table and names. */
const AHEAD = { reads: 6, bytes: 2 ** 22 };

/** Gives files that are read by ranges. */
export async function readFiles(picked: readonly PickedFile[], log: ReadLog = []): Promise<InputFile[]> {
  const files: InputFile[][] = [];
  const queue = picked.entries();
  async function work(): Promise<void> {
    for (const [index, { blob, isPack, kept, ...file }] of queue) {
      if (!blob) files[index] = [{ ...file, bytes: unreadable(cannotRead(file.path)) }];
      else if (isPack) files[index] = filesInPack(rangesOf(file.path, blob));
      else {
        const ranges: Range[] = [];
        const note = (range: Range): unknown => log[index]?.ranges.push(range);
        const bytes = rangesOf(file.path, blob, ranges, kept, note);
        const read =
          file.isFromFolder && !kept ? await lookAhead({ ...file, bytes }, blob, ranges) : { ...file, bytes };
        if (blob instanceof File && !("pieces" in read)) log[index] = { size: bytes.length, ranges: [] };
        files[index] = [read];
      }
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return files.flat();
}

function within(ranges: readonly Range[], start: number, end: number): Uint8Array | undefined {
  const range = ranges.find((it) => it.start <= start && end <= it.start + it.bytes.length);
  return range?.bytes.subarray(start - range.start, end - range.start);
}

/**
 * Synchronous reads go one at a time, and most of a folder has no device code. So a file is first unpacked from the
 * ranges that have arrived, and again with each that it lacks, until it is known to hold nothing or needs more.
 */
async function lookAhead(file: InputFile, blob: Blob, ranges: Range[]): Promise<InputFile | UnpackedFile> {
  const lacking: [start: number, end: number][] = [];
  const interruption = cannotRead(file.path);
  function subarray(start: number, end: number): Uint8Array {
    const bytes = within(ranges, start, end);
    if (bytes) return bytes;
    lacking.push([start, end]);
    throw interruption;
  }

  while (ranges.length < AHEAD.reads) {
    const { files, pieces, rejects } = unpack([{ ...file, bytes: { length: blob.size, subarray } }]);
    if (lacking.length === 0) {
      if (pieces.length > 0 || files.length > 1) break;
      const faults = rejects
        .filter(({ kind }) => kind !== "unrelated")
        .map(({ kind, error, target }) => ({ kind, error, target }));
      return { ...file, bytes: rangesOf(file.path, blob), pieces, rejects: faults };
    }
    const [[start, end]] = lacking.splice(0);
    if (end - start > AHEAD.bytes) break;
    // A file that the browser cannot find has no size, and only reading it unsliced fails.
    const bytes = await (blob.size > 0 ? blob.slice(start, end) : blob).arrayBuffer().catch(() => undefined);
    if (!bytes) return { ...file, bytes: unreadable(interruption) };
    ranges.push({ start, bytes: new Uint8Array(bytes) });
    // Whether a loose module is wanted, if it is host code, depends on the other files.
    if (contentOf(ranges[0].bytes)) break;
  }
  return file;
}

function rangesOf(
  path: string,
  blob: Blob,
  known: readonly Range[] = [],
  kept?: KeptBytes,
  onRead?: (range: Range) => void,
): ByteSource {
  function read(start: number, end: number): Uint8Array {
    try {
      const slice = (kept && keptSlice(kept, start, end)) ?? blob.slice(start, end);
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(slice));
    } catch {
      throw cannotRead(path);
    }
  }
  const length = kept?.size ?? blob.size;
  return {
    length,
    subarray(start, wantedEnd) {
      const end = Math.min(wantedEnd, length);
      const bytes = within(known, start, end) ?? read(start, end);
      onRead?.({ start, bytes });
      return bytes;
    },
  };
}

function cannotRead(path: string): InputError {
  return new InputError(`${path} could not be read.`, {
    hint: "Check that you may read it, and that its name is UTF-8. If it was changed or moved, open it again.",
  });
}
