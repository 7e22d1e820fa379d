import { decodeName, encodeName } from "../../module/name-bytes.ts";

/** Below this length, a loop copies faster than `set`, which needs a view to be made first. */
const SHORT = 48;
const NOTHING = new Uint8Array();
const scratch = new Uint8Array(4096);

/** Text being put together from slices of inputs and new words. Nothing is copied until it is all known. */
export class Output {
  length = 0;
  private readonly pieces: (Uint8Array | string)[] = [];
  /** A start and an end for each piece. */
  private readonly bounds: number[] = [];
  private lastSliced: Uint8Array = NOTHING;
  private paragraphStart = 0;

  slice(bytes: Uint8Array, start: number, end: number): void {
    if (start === end) return;
    const { bounds } = this;
    if (bytes === this.lastSliced && bounds[bounds.length - 1] === start) bounds[bounds.length - 1] = end;
    else this.add(bytes, start, end);
    this.lastSliced = bytes;
    this.length += end - start;
  }

  /** Where the input goes on with the same words, the last slice grows instead. So unchanged text stays one slice. */
  text(text: string): void {
    const { lastSliced } = this;
    const next = lastSliced === NOTHING ? 0 : this.bounds[this.bounds.length - 1];
    let goesOn = next + text.length <= lastSliced.length;
    let bits = 0;
    for (let at = 0; at < text.length; at++) {
      bits |= text.charCodeAt(at);
      goesOn &&= lastSliced[next + at] === text.charCodeAt(at);
    }
    if (bits >= 0x80) {
      const bytes = encodeName(text);
      this.slice(bytes, 0, bytes.length);
    } else if (goesOn) this.slice(lastSliced, next, next + text.length);
    else {
      this.add(text, 0, text.length);
      this.lastSliced = NOTHING;
      this.length += text.length;
    }
  }

  /** Leaves an empty line after the lines since the last one, if there are any. */
  paragraph(): void {
    if (this.length > this.paragraphStart) this.text("\n");
    this.paragraphStart = this.length;
  }

  /** Copies this and the outputs that follow it into new bytes. */
  bytes(...following: Output[]): Uint8Array {
    const bytes = new Uint8Array(following.reduce((sum, { length }) => sum + length, this.length));
    following.reduce((at, output) => output.copyTo(bytes, at), this.copyTo(bytes, 0));
    return bytes;
  }

  toString(): string {
    return decodeName(this.length > scratch.length ? this.bytes() : scratch.subarray(0, this.copyTo(scratch, 0)));
  }

  private add(piece: Uint8Array | string, start: number, end: number): void {
    this.pieces.push(piece);
    this.bounds.push(start, end);
  }

  private copyTo(target: Uint8Array, position: number): number {
    const { pieces, bounds } = this;
    let to = position;
    for (let index = 0; index < pieces.length; index++) {
      const piece = pieces[index];
      const start = bounds[index * 2];
      const end = bounds[index * 2 + 1];
      if (typeof piece === "string") for (let at = 0; at < end; at++) target[to + at] = piece.charCodeAt(at);
      else if (end - start > SHORT) target.set(piece.subarray(start, end), to);
      else for (let at = start; at < end; at++) target[to + at - start] = piece[at];
      to += end - start;
    }
    return to;
  }
}
