// The reference zstd decoder, as the package zstddec builds it for WebAssembly. The package starts it only
// asynchronously and by a fetch, and `openFiles` is synchronous, so the binary is taken from the package's text.
// Plain Node, which loads this file for the browser tests, ignores `?raw` and finds no default export to import by name.
import * as zstddec from "../../../node_modules/zstddec/dist/zstddec.mjs?raw";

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
export function decompressFrame(frame: Uint8Array, size: number): Uint8Array | undefined {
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
