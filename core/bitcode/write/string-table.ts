/** The names of an image. Those that follow each other in the input, as most do, are copied as one piece. */
export class StringTable {
  private readonly done: Uint8Array[] = [];
  private length = 0;
  /** The piece that may still grow. */
  private source: Uint8Array | undefined = undefined;
  private start = 0;
  private end = 0;

  /** Returns the name's offset. */
  add(source: Uint8Array, start: number, length: number): number {
    if (source !== this.source || start !== this.end) {
      this.endPiece();
      this.source = source;
      this.start = start;
    }
    this.end = start + length;
    this.length += length;
    return this.length - length;
  }

  finish(): readonly Uint8Array[] {
    this.endPiece();
    return this.done;
  }

  private endPiece(): void {
    if (this.source) this.done.push(this.source.subarray(this.start, this.end));
  }
}
