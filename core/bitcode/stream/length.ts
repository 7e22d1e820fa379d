import { Abbreviation } from "../codes.ts";
import { MAGIC } from "./decode.ts";

const BLOCK_HEADER_BYTES = 8;

/**
 * The length of the bitcode at the start of `bytes`, which is more than they hold if it is cut short. Undefined if
 * none starts there. Bitcode has no end mark: it is a row of blocks, each of which gives its length in words.
 */
export function bitcodeLength(bytes: Uint8Array): number | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 4 || view.getInt32(0, true) !== MAGIC) return undefined;
  let length = 4;
  while ((bytes[length] & 3) === Abbreviation.Enter) {
    length += BLOCK_HEADER_BYTES;
    if (length <= bytes.length) length += 4 * view.getUint32(length - 4, true);
  }
  return length;
}
