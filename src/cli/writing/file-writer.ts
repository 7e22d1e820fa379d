import { closeSync, openSync, writeFileSync } from "node:fs";

/** Writes files one after the other, a piece at a time. */
export interface Writer {
  /** A piece with the path of the one before goes on with that file. */
  write(path: string, piece: Uint8Array): Promise<void> | undefined;
  /** After it, nothing more is written, even if it fails. */
  finish(): Promise<void> | undefined;
}

export class FileWriter implements Writer {
  private open: { path: string; descriptor: number } | undefined;

  write(path: string, piece: Uint8Array): undefined {
    if (path !== this.open?.path) {
      this.finish();
      this.open = { path, descriptor: openSync(path, "w") };
    }
    writeFileSync(this.open.descriptor, piece);
  }

  finish(): undefined {
    const { open } = this;
    this.open = undefined;
    if (open) closeSync(open.descriptor);
  }
}
