import { cached } from "../module/cached.ts";
import type { SymbolId } from "../module/module.ts";
import type { Split } from "../split/split.ts";

/** An index into `Split.images`. */
export type ImageId = number;

/** Where the definitions of a split went. The arrays are indexed by symbol. */
export interface Copies {
  /** How often a symbol is defined over all images. Both halves of a joined ESIMD image may each hold a copy. */
  readonly counts: Uint32Array;
  /** The bytes of every copy but the first, without debug info. */
  readonly extraBytes: Float64Array;
  /** The symbols with more than one copy, costliest first. */
  readonly copied: readonly SymbolId[];
  readonly totalExtraBytes: number;
  /** The images that define a symbol, ascending, each once. */
  readonly imagesOf: (symbol: SymbolId) => Uint32Array;
}

export const copiesOf: (split: Split) => Copies = cached(({ module: { symbols }, images }) => {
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

  const extraBytes = new Float64Array(symbols.length);
  const copied: SymbolId[] = [];
  let totalExtraBytes = 0;
  counts.forEach((count, symbol) => {
    if (count < 2) return;
    copied.push(symbol);
    extraBytes[symbol] = (count - 1) * symbols[symbol].size;
    totalExtraBytes += extraBytes[symbol];
  });
  copied.sort((a, b) => extraBytes[b] - extraBytes[a] || counts[b] - counts[a]);

  const imagesOf = (symbol: SymbolId): Uint32Array => holders.subarray(starts[symbol], ends[symbol]);
  return { counts, extraBytes, copied, totalExtraBytes, imagesOf };
});
