// The definitions that a split ships, sorted by what they have in common.

import { UnitedImage } from "../../files/united-image.ts";
import { cached } from "../../module/cached.ts";
import { type Fingerprint, fingerprintOf } from "../../module/fingerprint/fingerprint.ts";
import { groupBy } from "../../module/group-by.ts";
import type { SymbolId } from "../../module/module.ts";
import { isIntrinsic } from "../../module/symbols.ts";
import { sizesOf } from "../../size/sizes.ts";
import type { Split } from "../../split/split.ts";
import type { Definition } from "./duplicate.ts";

export interface Shipped {
  readonly byImage: readonly (readonly Definition[])[];
  /** The definitions that have each body, by symbol and then by image. The first is the one that a link would keep. */
  readonly bodies: readonly (readonly Definition[])[];
  /** All that have the body of a definition. */
  readonly alike: (definition: Definition) => readonly Definition[];
  readonly definitionsOf: (symbol: SymbolId) => readonly Definition[];
}

export const shippedIn: (split: Split) => Shipped = cached((split) => {
  const { module, images } = split;
  const sizes = sizesOf(split).images;
  const byImage = images.map(({ definitions }, image) =>
    Array.from(definitions, (symbol, index): Definition => ({ image, symbol, bytes: sizes[image].definitions[index] })),
  );
  // The runtime takes only one of the bfloat16 libraries, and the user wrote neither.
  const counts = ({ image, symbol }: Definition): boolean =>
    !images[image].file?.bfloat16Library && !isIntrinsic(module.symbols[symbol].name);
  const all = byImage.flat().filter(counts);
  const bySymbol = groupBy(
    all.sort((a, b) => a.symbol - b.symbol),
    ({ symbol }) => symbol,
  );
  const bodyOf = (definition: Definition): string => {
    const [first] = bySymbol.get(definition.symbol)!;
    const own = first === definition ? undefined : ownFingerprint(split, definition);
    return fingerprintOf(module, definition.symbol) + (own && own !== ownFingerprint(split, first) ? own : "");
  };
  const bodies = [...groupBy(all, bodyOf).values()];
  const bodyWith = new Map(bodies.flatMap((body) => body.map((definition) => [definition, body])));
  return {
    byImage,
    bodies,
    alike: (definition) => bodyWith.get(definition) ?? [],
    definitionsOf: (symbol) => bySymbol.get(symbol) ?? [],
  };
});

const ownIdsOf = cached(
  ({ member, own }: UnitedImage) => new Map(Array.from(own.definitions, (id) => [member.ids[id], id])),
);

/** A union has one symbol for each name, but the files that it unites may each have another body for it. */
export function ownFingerprint(
  split: Split,
  { image, symbol }: Pick<Definition, "image" | "symbol">,
): Fingerprint | undefined {
  const united = split.images[image];
  return united instanceof UnitedImage ? fingerprintOf(united.member.module, ownIdsOf(united).get(symbol)!) : undefined;
}
