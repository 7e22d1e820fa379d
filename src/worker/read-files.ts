import { BLOCK_BYTES, type ByteSource, unreadable } from "../../core/files/containers/byte-source.ts";
import { filesInPack } from "../../core/files/device-pack.ts";
import type { InputFile } from "../../core/files/open.ts";
import { InputError } from "../../core/module/input-error.ts";

/** Workers have it, and the page's types do not. */
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** A file that has not been read yet. Passing it to a worker copies nothing. */
export interface PickedFile extends Omit<InputFile, "bytes"> {
  /** Missing where the browser has a name in a folder, but does not hand out its file. */
  readonly blob?: Blob;
  /** It stands for all the files that the server was given. */
  readonly isPack?: boolean;
}

/** Each read is a trip to the browser's own process, so several go at once. */
const AT_ONCE = 32;
/** Past this, the starts of files are read when they are needed, which is slower. */
const MAX_AHEAD_BYTES = 2 ** 27;

/** Reads the start of each file, which is all that most of a folder is asked for. The rest is read by ranges. */
export async function readFiles(picked: readonly PickedFile[]): Promise<InputFile[]> {
  let aheadBytes = 0;
  async function read({ blob, ...file }: PickedFile): Promise<InputFile> {
    if (!blob) return { ...file, bytes: unreadable(cannotRead(file.path)) };
    const start = blob.slice(0, BLOCK_BYTES);
    aheadBytes += start.size;
    const ahead = aheadBytes > MAX_AHEAD_BYTES ? undefined : await start.arrayBuffer().catch(() => undefined);
    return { ...file, bytes: rangesOf(file.path, blob, ahead && new Uint8Array(ahead)) };
  }

  const files: InputFile[] = [];
  while (files.length < picked.length) {
    files.push(...(await Promise.all(picked.slice(files.length, files.length + AT_ONCE).map(read))));
  }
  return files.flatMap((file, index) => (picked[index].isPack ? filesInPack(file.bytes) : file));
}

function rangesOf(path: string, blob: Blob, ahead?: Uint8Array): ByteSource {
  return {
    length: blob.size,
    subarray(start, end) {
      if (ahead && end <= ahead.length) return ahead.subarray(start, end);
      try {
        return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob.slice(start, end)));
      } catch {
        throw cannotRead(path);
      }
    },
  };
}

function cannotRead(path: string): InputError {
  return new InputError(`${path} could not be read.`, {
    hint: "Check that you may read it. If it was changed or moved, open it again.",
  });
}
