import { closeSync, openSync, rmSync, writeFileSync } from "node:fs";

/** Writes files one after the other, a piece at a time. */
export interface Writer {
  /** A piece with the path of the one before goes on with that file. */
  write(path: string, piece: Uint8Array): Promise<void> | undefined;
  finish(): Promise<void> | undefined;
  /** Removes all that it has written. */
  discard(): Promise<void> | undefined;
}

export class FileWriter implements Writer {
  private readonly opened: string[] = [];
  private descriptor: number | undefined;

  write(path: string, piece: Uint8Array): undefined {
    if (path !== this.opened.at(-1)) {
      this.finish();
      this.descriptor = openSync(path, "w");
      this.opened.push(path);
    }
    writeFileSync(this.descriptor!, piece);
  }

  finish(): undefined {
    const { descriptor } = this;
    this.descriptor = undefined;
    if (descriptor !== undefined) closeSync(descriptor);
  }

  discard(): undefined {
    this.finish();
    for (const path of this.opened) rmSync(path, { force: true });
  }
}
