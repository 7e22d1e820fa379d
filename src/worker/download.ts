import { Zip, ZipDeflate, ZipPassThrough } from "fflate";
import { type OutputFile, stemOf } from "../../core/files/outputs.ts";
import { InputError } from "../../core/module/input-error.ts";
import type { SymbolId } from "../../core/module/module.ts";
import { fileOfKernel, filesOfImage, filesOfSplit, notesOfZip } from "../../core/views/downloads.ts";
import type { Session } from "../../core/views/session.ts";

export type DownloadRequest =
  | { readonly kind: "zip"; readonly asText: boolean }
  | { readonly kind: "folder"; readonly asText: boolean; readonly folder: FileSystemDirectoryHandle }
  | { readonly kind: "file"; readonly image: number; readonly path: string }
  | { readonly kind: "kernel"; readonly kernel: SymbolId };

/** The page's end of a download. */
export interface Receiver {
  /** Hears how far the work has come, from 0 to 1, and answers whether to go on. */
  readonly progress: (share: number) => Promise<boolean> | boolean;
  save(name: string, contents: Blob): Promise<void> | void;
}

/** A plain zip ends at 4 GB and 65,535 files, and a browser may not hold even that much at once. */
const ZIP_LIMITS = { bytes: 1_000_000_000, files: 60_000 };
const SPOOL_BYTES = 8_000_000;
const PULSE_MILLISECONDS = 50;
const SEVERAL_PARTS = "This zip is one of several parts. Unpack them all into one folder. The last has the table.";

/** Asks the page only now and then. Waiting for its answer also lets the worker answer other questions. */
function pulseFor({ progress }: Receiver): Receiver["progress"] {
  let next = 0;
  return async (share) => {
    if (performance.now() < next) return true;
    const goesOn = await progress(share);
    next = performance.now() + PULSE_MILLISECONDS;
    return goesOn;
  };
}

/** Gathers bytes in blobs, which the browser keeps outside the worker's memory and can move to disk. */
class Spool {
  size = 0;
  private readonly blobs: Blob[] = [];
  private readonly buffer = new Uint8Array(SPOOL_BYTES);

  add(chunk: Uint8Array): void {
    for (let rest = chunk; rest.length > 0;) {
      const filled = this.size % SPOOL_BYTES;
      const part = rest.subarray(0, SPOOL_BYTES - filled);
      this.buffer.set(part, filled);
      this.size += part.length;
      rest = rest.subarray(part.length);
      if (this.size % SPOOL_BYTES === 0) this.blobs.push(new Blob([this.buffer]));
    }
  }

  async finish(): Promise<Blob> {
    const last = this.buffer.subarray(0, this.size % SPOOL_BYTES);
    const blob = new Blob([...this.blobs, last], { type: "application/octet-stream" });
    // A blob for which the browser had no room fails only when it is read.
    await blob
      .slice(-1)
      .arrayBuffer()
      .catch(() => {
        throw new InputError("The browser has no room for this download.", {
          hint: "Choose “Into a folder” from the arrow beside Download all, or run splitscope split.",
        });
      });
    return blob;
  }
}

/** Past the limits it makes several zips, to be unpacked into one folder. Any of them may be passed on, so each has notes. */
export async function writeZips(
  stem: string,
  files: readonly OutputFile[],
  notes: string,
  receiver: Receiver,
  limits = ZIP_LIMITS,
): Promise<void> {
  const pulse = pulseFor(receiver);
  for (let [done, part] = [0, 1]; done < files.length; part++) {
    const spool = new Spool();
    const zip = new Zip((error, chunk) => {
      if (error) throw error;
      spool.add(chunk);
    });
    for (let count = 0; done < files.length && count < limits.files && spool.size < limits.bytes; count++, done++) {
      const { path } = files[done];
      // Text shrinks ninefold. Bitcode gains too little to be worth the wait.
      const entry = path.endsWith(".ll") ? new ZipDeflate(path, { level: 1 }) : new ZipPassThrough(path);
      zip.add(entry);
      for (const chunk of files[done].chunks()) {
        if (!(await pulse(done / files.length))) return;
        entry.push(chunk);
      }
      entry.push(new Uint8Array(), true);
    }
    const suffix = part === 1 && done === files.length ? "" : `-part${part}`;
    const readme = new ZipPassThrough(`README${suffix}.txt`);
    zip.add(readme);
    readme.push(new TextEncoder().encode(suffix ? `${SEVERAL_PARTS}\n\n${notes}` : notes), true);
    zip.end();
    await receiver.save(`${stem}${suffix}.zip`, await spool.finish());
  }
}

/** A page cannot tell whether a file is an input, so it replaces none. Unless all files are written, none stays. */
async function writeFolder(folder: FileSystemDirectoryHandle, files: OutputFile[], receiver: Receiver): Promise<void> {
  const names = new Set(files.map(({ path }) => path.toLowerCase()));
  for await (const name of folder.keys()) {
    if (names.has(name.toLowerCase()))
      throw new InputError(`That folder already holds ${name}.`, { hint: "Choose an empty folder, or make one." });
  }
  const pulse = pulseFor(receiver);
  let unfinished: string[] = [];
  try {
    for (const [done, file] of files.entries()) {
      if (!(await pulse(done / files.length))) return;
      const handle = await folder.getFileHandle(file.path, { create: true });
      unfinished.push(file.path);
      await new Blob([...file.chunks()] as BlobPart[]).stream().pipeTo(await handle.createWritable());
    }
    unfinished = [];
  } finally {
    for (const name of unfinished) await folder.removeEntry(name);
  }
}

async function writeFile(file: OutputFile, receiver: Receiver): Promise<void> {
  const [spool, pulse] = [new Spool(), pulseFor(receiver)];
  for (const chunk of file.chunks()) {
    if (!(await pulse(0))) return;
    spool.add(chunk);
  }
  await receiver.save(file.path, await spool.finish());
}

export function download(session: Session, request: DownloadRequest, receiver: Receiver): Promise<void> {
  if (request.kind === "kernel") return writeFile(fileOfKernel(session, request.kernel), receiver);
  if (request.kind === "file") {
    const file = filesOfImage(session, request.image).find(({ path }) => path === request.path)!;
    return writeFile(file, receiver);
  }
  const files = filesOfSplit(session, request.asText);
  return request.kind === "zip"
    ? writeZips(stemOf(session.opened.title), files, notesOfZip(session), receiver)
    : writeFolder(request.folder, files, receiver);
}
