import { decodeName, encodeName } from "../../module/name-bytes.ts";

/** Below this length, a loop copies faster than `set`, which needs a view to be made first. */
const SHORT = 48;

/** Text being put together from slices of inputs and new words. */
export class Output {
  length = 0;
  private buffer: Uint8Array;

  constructor(capacity = 1024) {
    this.buffer = new Uint8Array(capacity);
  }

  slice(bytes: Uint8Array, start: number, end: number): void {
    const shift = this.reserve(end - start) - start;
    const { buffer } = this;
    if (end - start > SHORT) buffer.set(bytes.subarray(start, end), start + shift);
    else for (let at = start; at < end; at++) buffer[at + shift] = bytes[at];
  }

  text(text: string): void {
    const start = this.reserve(text.length);
    const { buffer } = this;
    let bits = 0;
    for (let at = 0; at < text.length; at++) bits |= buffer[start + at] = text.charCodeAt(at);
    if (bits < 0x80) return;
    this.length = start;
    const bytes = encodeName(text);
    this.slice(bytes, 0, bytes.length);
  }

  /** Leaves an empty line after what is there, if anything is. */
  paragraph(): void {
    if (this.length > 0 && this.buffer[this.length - 2] !== 0x0a) this.text("\n");
  }

  view(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  /** Takes back what was written since the output had this length. */
  takeFrom(length: number): string {
    const text = decodeName(this.buffer.subarray(length, this.length));
    this.length = length;
    return text;
  }

  private reserve(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.buffer.length) {
      const buffer = new Uint8Array(this.length * 2);
      buffer.set(this.buffer);
      this.buffer = buffer;
    }
    return start;
  }
}

export function concatenate(pieces: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}
