import { sumOf } from "../module/sum.ts";
import type { ImageSize } from "./sizes.ts";

/**
 * What `zstd -10` leaves of each kind of byte, and what an image costs until its patterns have been seen once.
 * These are fitted to real images; docs/sizes.md has their error on others.
 */
const LEFT = { code: 0.25, names: 0.035, debug: 0.175, perRootOfTotal: 8.2 };

/** A rough guide to what images of SPIR-V take with `--offload-compress`, which compresses each on its own. */
export function compressedBytes(images: readonly Pick<ImageSize, "bytes" | "total">[]): number {
  const left = sumOf(images, ({ bytes: { code, names, debug }, total }) =>
    Math.min(
      total,
      LEFT.code * code + LEFT.names * names + LEFT.debug * debug + LEFT.perRootOfTotal * Math.sqrt(total),
    ),
  );
  return Math.round(left);
}
