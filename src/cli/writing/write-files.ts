import { join } from "node:path";
import type { OutputFile } from "../../../core/files/outputs.ts";
import { FileWriter, type Writer } from "./file-writer.ts";
import { ThreadedWriter } from "./threaded-writer.ts";

/** Creating this many files takes about as long as starting a thread. */
const MANY_FILES = 1000;

/** Only a few images are in memory at a time. If one file fails, none stays. */
export async function writeFiles(files: readonly OutputFile[]): Promise<void> {
  const writer = await writerFor(files.length);
  try {
    for (const file of files) {
      let isEmpty = true;
      for (const chunk of file.chunks()) {
        isEmpty = false;
        const backlog = writer.write(file.path, chunk);
        if (backlog) await backlog;
      }
      if (isEmpty) await writer.write(file.path, new Uint8Array());
    }
    await writer.finish();
  } catch (error) {
    await writer.discard();
    throw error;
  }
}

async function writerFor(fileCount: number): Promise<Writer> {
  if (fileCount < MANY_FILES) return new FileWriter();
  const { Worker } = await import("node:worker_threads");
  return new ThreadedWriter(new Worker(join(__dirname, "thread.cjs")));
}
