import { cached } from "../module/cached.ts";
import type { SymbolId } from "../module/module.ts";
import { sumOf } from "../module/sum.ts";
import { totalOf } from "../size/bytes.ts";
import { sizesOf } from "../size/sizes.ts";
import type { Split } from "../split/split.ts";

/** An index into `Split.images`. */
export type ImageId = number;

/** What the copies ship as. The arrays are indexed by symbol. */
interface CopyBytes {
  /** The first copy, with its names and debug info; 0 for a symbol in no image. */
  readonly bytes: Float64Array;
  /** Every copy but the first. */
  readonly extraBytes: Float64Array;
  /** The symbols with more than one copy, costliest first. */
  readonly copied: readonly SymbolId[];
  readonly totalExtraBytes: number;
}

/** Where the definitions of a split went. Their bytes are counted only when they are read, as that decodes every body. */
export interface Copies extends CopyBytes {
  /** How often a symbol is defined over all images. Both halves of a joined ESIMD image may each hold a copy. */
  readonly counts: Uint32Array;
  /** The images that define a symbol, ascending, each once. */
  readonly imagesOf: (symbol: SymbolId) => Uint32Array;
}

export const copiesOf: (split: Split) => Copies = cached((split) => {
  const { symbols } = split.module;
  const { images } = split;
  const counts = new Uint32Array(symbols.length);
  for (const { definitions } of images) for (const symbol of definitions) counts[symbol]++;

  const starts = new Uint32Array(symbols.length + 1);
  counts.forEach((count, symbol) => (starts[symbol + 1] = starts[symbol] + count));
  const ends = starts.slice();
  const holders = new Uint32Array(starts[symbols.length]);
  images.forEach(({ definitions }, image) => {
    for (let index = 0; index < definitions.length; index++) {
      const symbol = definitions[index];
      if (index === 0 || symbol !== definitions[index - 1]) holders[ends[symbol]++] = image;
    }
  });

  return {
    counts,
    imagesOf: (symbol) => holders.subarray(starts[symbol], ends[symbol]),
    get bytes() {
      return copyBytesOf(split).bytes;
    },
    get extraBytes() {
      return copyBytesOf(split).extraBytes;
    },
    get copied() {
      return copyBytesOf(split).copied;
    },
    get totalExtraBytes() {
      return copyBytesOf(split).totalExtraBytes;
    },
  };
});

const copyBytesOf = cached((split: Split): CopyBytes => {
  const { counts } = copiesOf(split);
  const [bytes, extraBytes] = [new Float64Array(counts.length), new Float64Array(counts.length)];
  const isMet = new Uint8Array(counts.length);
  sizesOf(split).images.forEach(({ definitions }, image) =>
    split.images[image].definitions.forEach((symbol, index) => {
      (isMet[symbol] ? extraBytes : bytes)[symbol] += totalOf(definitions[index]);
      isMet[symbol] = 1;
    }),
  );
  const copied = [...counts.keys()].filter((symbol) => counts[symbol] > 1);
  copied.sort((a, b) => extraBytes[b] - extraBytes[a] || counts[b] - counts[a]);
  return { bytes, extraBytes, copied, totalExtraBytes: sumOf(copied, (symbol) => extraBytes[symbol]) };
});
