import { InputError } from "../../module/input-error.ts";
import { type Container, type Fields, startsWith } from "./container.ts";
import { decompressFrame } from "./libzstd.ts";

/** One frame: an image of a program linked with `--offload-compress`, or the inside of a compressed bundle. */
export const zstdFrame: Container = {
  noun: "zstd data",
  recognises: (bytes) => startsWith(bytes, "\x28\xb5\x2f\xfd"),
  members(file, budget) {
    const { length, unpackedSize } = measureFrame(file);
    if (unpackedSize === undefined || length < file.length)
      throw new InputError(`${file.path} is a zstd stream.`, { hint: "Unpack it first, with zstd -d." });
    budget.spend(file.path, "unpackedBytes", unpackedSize);
    return [{ bytes: unzstd(file, unpackedSize) }];
  },
};

export function unzstd(frame: Fields, unpackedSize: number): Uint8Array {
  const bytes = decompressFrame(frame.bytes, unpackedSize);
  if (bytes) return bytes;
  throw frame.damaged("its compressed data does not unpack, or its checksum is wrong");
}

const RUN_BLOCK = 1;

/** Of the frame at the start of `file` (RFC 8878, 3.1.1). The library tells neither before it has unpacked it. */
export function measureFrame(file: Fields): { length: number; unpackedSize?: number } {
  const flags = file.uint(4, 1);
  const isOneSegment = (flags >> 5) & 1;
  const sizeOffset = 6 - isOneSegment + [0, 1, 2, 4][flags & 3];
  const sizeWidth = [isOneSegment, 2, 4, 8][flags >> 6];
  let length = sizeOffset + sizeWidth;
  for (let isLast = false; !isLast;) {
    const header = file.uint(length, 3);
    isLast = (header & 1) === 1;
    length += 3 + (((header >> 1) & 3) === RUN_BLOCK ? 1 : header >> 3);
  }
  const checksumBytes = flags & 4;
  return {
    length: file.part(0, length + checksumBytes).length,
    unpackedSize: sizeWidth > 0 ? file.uint(sizeOffset, sizeWidth) + (sizeWidth === 2 ? 256 : 0) : undefined,
  };
}
