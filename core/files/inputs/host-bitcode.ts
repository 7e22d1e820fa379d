import { isBitcode } from "../../bitcode/format.ts";
import { unlessRefused } from "../../module/input-error.ts";
import type { ByteSource } from "../containers/byte-source.ts";
import { Fields } from "../containers/container.ts";
import { isHost } from "./targets.ts";

const BLOCK = { headerBytes: 8, strings: 23, symbols: 25 };
/** Identification, module, symbols and strings. */
const BLOCK_COUNT = 4;
/** Past the abbreviation of a block that holds one blob. */
const BLOB_START = 8;
/** `TargetTriple` in LLVM's `irsymtab::storage::Header`: an offset into the strings, and a length. */
const TRIPLE_FIELD = 44;

/** Whether it is a host object of `-flto`, by the symbol table that such a file has for the linker. It reads only that. */
export function isHostBitcode(head: Uint8Array, bytes: ByteSource): boolean {
  const triple = isBitcode(head) ? unlessRefused(() => tripleIn(new Fields("", "bitcode", bytes))) : undefined;
  return triple !== undefined && /^\w+-[\w.-]+$/.test(triple) && isHost(triple);
}

function tripleIn(file: Fields): string | undefined {
  const blocks = new Map<number, Fields>();
  for (let offset = 4, count = 0; offset < file.length && count < BLOCK_COUNT; count++) {
    const block = file.part(offset + BLOCK.headerBytes, 4 * file.uint(offset + 4, 4));
    blocks.set((file.uint(offset, 2) >> 2) & 0xff, block);
    offset += BLOCK.headerBytes + block.length;
  }
  const field = blocks.get(BLOCK.symbols)?.part(BLOB_START + TRIPLE_FIELD);
  return field && blocks.get(BLOCK.strings)?.name(BLOB_START + field.uint(0, 4), Math.min(field.uint(4, 4), 256));
}
