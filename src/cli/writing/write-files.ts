import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { OutputFile } from "../../../core/files/outputs.ts";
import { hideProgress, showProgress, STOP_SIGNALS, supervisor } from "../messages.ts";
import { FileWriter, type Writer } from "./file-writer.ts";
import { Replacement } from "./replacement.ts";
import { ThreadedWriter } from "./threaded-writer.ts";

/** Creating this many files takes about as long as starting a thread. */
const MANY_FILES = 4000;
/** A signal is noticed only while the writing pauses. */
const PAUSE_EVERY_MS = 50;

/**
 * Writes files of one folder, with only a few in memory at a time. The last one names the others. After a failure or
 * a signal the folder is as it was. It refuses to replace any of `inputs`.
 */
export async function writeFiles(files: readonly OutputFile[], inputs: readonly string[]): Promise<void> {
  let signal: NodeJS.Signals | undefined;
  const stop = (received: NodeJS.Signals): void => void (signal = received);
  const pause = async (): Promise<void> => {
    await setImmediate();
    if (supervisor && process.ppid !== supervisor) signal = "SIGHUP";
    if (signal) throw new Error(signal);
  };

  const paths = files.map(({ path }) => path);
  const replacement = new Replacement(paths, inputs);

  async function writeEach(writer: Writer): Promise<void> {
    let nextPause = 0;
    for (const [index, file] of files.entries()) {
      const path = replacement.draftOf(file.path);
      let isEmpty = true;
      for (const chunk of file.chunks()) {
        isEmpty = false;
        const backlog = writer.write(path, chunk);
        if (backlog) await backlog;
      }
      if (isEmpty) await writer.write(path, new Uint8Array());
      if (Date.now() < nextPause) continue;
      showProgress(`Writing file ${index + 1} of ${files.length}`);
      await pause();
      nextPause = Date.now() + PAUSE_EVERY_MS;
    }
  }

  for (const name of STOP_SIGNALS) process.on(name, stop);
  try {
    const writer = await writerFor(files.length);
    await writeEach(writer).finally(() => writer.finish());
    await pause();
    replacement.commit();
  } finally {
    replacement.close();
    hideProgress();
    for (const name of STOP_SIGNALS) process.off(name, stop);
    // Dying of the signal tells a shell or make to stop as well.
    if (signal) process.kill(process.pid, signal);
  }
}

async function writerFor(fileCount: number): Promise<Writer> {
  if (fileCount < MANY_FILES) return new FileWriter();
  const { Worker } = await import("node:worker_threads");
  return new ThreadedWriter(new Worker(join(__dirname, "thread.cjs")));
}
