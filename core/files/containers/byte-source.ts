import type { InputError } from "../../module/input-error.ts";

/**
 * Bytes that are read a range at a time: a file on disk, a Blob, a member of a zip. A Uint8Array is one too.
 * A source that cannot be read throws an InputError.
 */
export interface ByteSource {
  readonly length: number;
  /** The range lies within `length`. */
  subarray(start: number, end: number): Uint8Array;
}

/** So much of a file's start tells what it is. */
export const HEAD_BYTES = 16_384;

/** One byte more than `HEAD_BYTES`, to tell whether the file goes on. */
export function headOf(source: ByteSource): Uint8Array {
  return source.subarray(0, Math.min(source.length, HEAD_BYTES + 1));
}

export function wholeOf(source: ByteSource): Uint8Array {
  return source.subarray(0, source.length);
}

/** Stands for a file or a member that is known to be there, so that its fault is reported like any other. */
export function unreadable(error: InputError, length = 0): ByteSource {
  return {
    length,
    subarray() {
      throw error;
    },
  };
}

export const BLOCK_BYTES = 2 * HEAD_BYTES;
/** A reader goes back and forth between a header, a table and the table's names. */
const BLOCKS_KEPT = 4;

/** Answers small reads from the last few blocks, since each read of a file has a fixed cost. */
export function buffered(source: ByteSource): ByteSource {
  if (source instanceof Uint8Array) return source;
  const { length } = source;
  const blocks: { start: number; bytes: Uint8Array }[] = [];
  return {
    length,
    subarray(start, end) {
      if (end - start > BLOCK_BYTES) return source.subarray(start, end);
      let block = blocks.find((it) => it.start <= start && end <= it.start + it.bytes.length);
      if (!block) {
        // Tables lie at the end of a file, with their names just before them.
        const from = Math.max(0, Math.min(start, length - BLOCK_BYTES));
        block = { start: from, bytes: source.subarray(from, Math.min(length, from + BLOCK_BYTES)) };
        if (blocks.unshift(block) > BLOCKS_KEPT) blocks.pop();
      }
      return block.bytes.subarray(start - block.start, end - block.start);
    },
  };
}
