import { on } from "node:events";
import type { Worker } from "node:worker_threads";
import type { Writer } from "./file-writer.ts";

/** Pieces of files, packed so that they pass between threads without a copy. */
interface Batch {
  readonly paths: string[];
  readonly ends: number[];
  readonly bytes: Uint8Array<ArrayBuffer>;
}

export type Order = Batch | "finish";

/** The first failure so far. A cloned error would lose the fields that its report needs. */
export type Answer = Pick<NodeJS.ErrnoException, "message" | "syscall" | "errno" | "path"> | null;

const BATCH_BYTES = 1 << 18;
/** Bounds the memory of what waits to be written. */
const MOST_UNANSWERED = 16;

const emptyBatch = (size: number): Batch => ({ paths: [], ends: [], bytes: new Uint8Array(size) });

/** Leaves the writing to `thread.ts`, so that the next images are made meanwhile. */
export class ThreadedWriter implements Writer {
  private readonly answers: AsyncIterator<Answer[]>;
  private unanswered = 0;
  private batch = emptyBatch(BATCH_BYTES);

  constructor(private readonly thread: Worker) {
    this.answers = on(thread, "message");
  }

  write(path: string, piece: Uint8Array): Promise<void> | undefined {
    if (this.used + piece.length > this.batch.bytes.length) this.flush(Math.max(BATCH_BYTES, piece.length));
    this.batch.bytes.set(piece, this.used);
    this.batch.paths.push(path);
    this.batch.ends.push(this.used + piece.length);
    return this.unanswered > MOST_UNANSWERED ? this.catchUp(MOST_UNANSWERED / 2) : undefined;
  }

  async finish(): Promise<void> {
    this.flush(0);
    this.send("finish");
    await this.catchUp(0).finally(() => this.thread.unref());
  }

  private get used(): number {
    return this.batch.ends.at(-1) ?? 0;
  }

  private flush(nextSize: number): void {
    this.send(this.batch);
    this.batch = emptyBatch(nextSize);
  }

  private send(order: Order): void {
    this.thread.postMessage(order, typeof order === "object" ? [order.bytes.buffer] : []);
    this.unanswered++;
  }

  private async catchUp(unanswered: number): Promise<void> {
    while (this.unanswered > unanswered) {
      const [failure] = (await this.answers.next()).value;
      this.unanswered--;
      if (failure) throw Object.assign(new Error(), failure);
    }
  }
}
