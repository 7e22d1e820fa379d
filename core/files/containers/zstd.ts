// The reference zstd decoder, as the package zstddec builds it for WebAssembly. The package starts it only
// asynchronously and by a fetch, and `openFiles` is synchronous, so the binary is taken from the package's text.
// Plain Node, which loads this file for the browser tests, ignores `?raw` and finds no default export to import by name.
import * as zstddec from "../../../node_modules/zstddec/dist/zstddec.mjs?raw";
import { InputError } from "../../module/input-error.ts";
import { type Container, type Fields, startsWith } from "./container.ts";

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

interface Exports {
  readonly memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(pointer: number): void;
  ZSTD_decompress(target: number, capacity: number, source: number, length: number): number;
}

/** An instance's memory never shrinks, so one that has grown past this is dropped. */
const MAX_KEPT_BYTES = 2 ** 26;

let compiled: WebAssembly.Module | undefined;
let kept: Exports | undefined;

function instantiate(): Exports {
  const { default: text } = zstddec as { default: string };
  // In base 64, WebAssembly starts with these letters.
  compiled ??= new WebAssembly.Module(
    Uint8Array.from(atob(/"(AGFzbQ[^"]+)"/.exec(text)![1]), (byte) => byte.charCodeAt(0)),
  );
  const env = { emscripten_notify_memory_growth() {} };
  return new WebAssembly.Instance(compiled, { env }).exports as unknown as Exports;
}

/** Undefined unless the frame unpacks to exactly `size` bytes that match its checksum, if it has one. */
function decompressFrame(frame: Uint8Array, size: number): Uint8Array | undefined {
  const zstd = kept ?? instantiate();
  kept = undefined;
  const source = zstd.malloc(frame.length + size);
  if (source === 0) return undefined;
  const target = source + frame.length;
  const heap = (): Uint8Array => new Uint8Array(zstd.memory.buffer);
  heap().set(frame, source);
  if (zstd.ZSTD_decompress(target, size, source, frame.length) !== size) return undefined;
  if (heap().length > MAX_KEPT_BYTES) return heap().subarray(target, target + size);
  const bytes = heap().slice(target, target + size);
  zstd.free(source);
  kept = zstd;
  return bytes;
}
