import type { ModuleSymbol } from "../module/module.ts";
import { sumOf } from "../module/sum.ts";
import type { Split } from "../split/split.ts";
import { readImage } from "./inputs/content.ts";

/** The bytes of an image's own file, by what they hold. What the image ships as is in core/size. */
export interface FileSize {
  readonly code: number;
  readonly data: number;
  readonly debug: number;
  /** Names, types, attributes, declarations and other metadata. */
  readonly rest: number;
  readonly total: number;
}

/** Writes each image, and reads it back. */
export function fileSizes({ module, images }: Split): FileSize[] {
  return images.map((image) => {
    if (image.isAbsent) return { code: 0, data: 0, debug: 0, rest: 0, total: 0 };
    if (image.file?.isAheadOfTime) return { code: image.file.size, data: 0, debug: 0, rest: 0, total: image.file.size };
    const { symbols, sharedDebugSize, byteCount: total } = readImage(module, image);
    const sum = (bytesOf: (symbol: ModuleSymbol) => number): number => sumOf(symbols, bytesOf);
    const code = sum(({ kind, size }) => (kind === "function" ? size : 0));
    const data = sum(({ size }) => size) - code;
    const debug = sharedDebugSize + sum(({ debugSize }) => debugSize);
    return { code, data, debug, rest: total - code - data - debug, total };
  });
}
