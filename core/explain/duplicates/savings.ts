// What a change to the source would take out of the images, found by counting the users of each definition.

import { cached } from "../../module/cached.ts";
import { NONE } from "../../module/module.ts";
import { sumOf } from "../../module/sum.ts";
import { eachUse } from "../../module/uses.ts";
import { totalOf } from "../../size/bytes.ts";
import { sizesOf } from "../../size/sizes.ts";
import type { Image, Split } from "../../split/split.ts";
import type { ImageId } from "../copies.ts";
import { holds, placeIn } from "../reach.ts";
import { shippedIn } from "./bodies.ts";
import type { Definition } from "./duplicate.ts";

const knownUses = cached<Split, Uint32Array[]>(({ images }) => Array(images.length));

/** Beside `Image.definitions`: how many uses each has there. Being an entry point is one. */
function usesIn(split: Split, image: ImageId): Uint32Array {
  const { definitions, entryPoints } = split.images[image];
  const count = (): Uint32Array => {
    const counts = new Uint32Array(definitions.length);
    for (const symbol of entryPoints) if (holds(definitions, symbol)) counts[placeIn(definitions, symbol)] = 1;
    definitions.forEach((user, index) => {
      if (index > 0 && user === definitions[index - 1]) return;
      eachUse(split.module.uses, user, (used) => {
        const place = placeIn(definitions, used);
        if (place !== NONE && used !== user) counts[place]++;
      });
    });
    return counts;
  };
  return (knownUses(split)[image] ??= count());
}

/** The images as they would be after some changes. It takes time only for what goes. */
export class Outcome {
  saving = 0;
  /** How many images lost their last entry point. */
  emptied = 0;
  /** Each definition that went, with the one whose going took it along, or itself. */
  readonly gone = new Map<Definition, Definition>();
  private readonly lostUses = new Map<Definition, number>();
  private readonly lost = new Map<ImageId, { entryPoints: number; bytes: number }>();

  private readonly joined = new Set<ImageId>();

  constructor(private readonly split: Split) {}

  /** Those of them that have not gone. */
  left(definitions: readonly Definition[]): Definition[] {
    return definitions.filter((definition) => !this.gone.has(definition));
  }

  /** With a definition goes all that loses its last user, and with its last entry point an image. */
  remove(root: Definition): void {
    if (this.gone.has(root)) return;
    const { split, gone, lostUses } = this;
    const image = split.images[root.image];
    const { offsets, targets } = split.module.uses;
    const definitions = shippedIn(split).byImage[root.image];
    const counts = usesIn(split, root.image);
    const going = [root];
    gone.set(root, root);
    for (const { symbol } of going) {
      for (let use = offsets[symbol]; use < offsets[symbol + 1]; use++) {
        const place = placeIn(image.definitions, targets[use]);
        if (place === NONE || gone.has(definitions[place])) continue;
        const used = definitions[place];
        const lost = counts[place] === 1 ? 1 : (lostUses.get(used) ?? 0) + 1;
        if (lost === counts[place]) going.push((gone.set(used, root), used));
        else lostUses.set(used, lost);
      }
    }

    const before = this.lost.get(root.image) ?? { entryPoints: 0, bytes: 0 };
    const entryPoints = before.entryPoints + Number(entryPointsOf(image).has(root.symbol));
    const isEmptied = entryPoints > 0 && entryPoints === entryPointsOf(image).size;
    if (isEmptied && entryPoints > before.entryPoints) this.emptied++;
    const bytes = isEmptied
      ? sizesOf(split).images[root.image].total
      : before.bytes + sumOf(going, (definition) => totalOf(definition.bytes));
    this.lost.set(root.image, { entryPoints, bytes });
    this.saving += bytes - before.bytes;
  }

  /** These images become one, which has each symbol once and the largest of their overheads. */
  join(images: readonly ImageId[]): void {
    const overheadOf = (image: ImageId): number => totalOf(sizesOf(this.split).images[image].overhead);
    const [first, ...others] = images.toSorted((a, b) => overheadOf(b) - overheadOf(a));
    const { byImage } = shippedIn(this.split);
    const held = new Set(this.left(byImage[first]).map(({ symbol }) => symbol));
    for (const image of others.filter((other) => !this.joined.has(other))) {
      this.joined.add(image);
      this.saving += overheadOf(image);
      for (const definition of this.left(byImage[image])) {
        if (held.has(definition.symbol)) {
          this.gone.set(definition, definition);
          this.saving += totalOf(definition.bytes);
        }
        held.add(definition.symbol);
      }
    }
  }
}

const entryPointsOf = cached(({ entryPoints }: Image) => new Set(entryPoints));

/** Makes one change to an outcome, which may have others already. */
export type Change = (outcome: Outcome) => void;

export function outcomeOf(split: Split, changes: readonly Change[]): Outcome {
  const outcome = new Outcome(split);
  for (const change of changes) change(outcome);
  return outcome;
}
