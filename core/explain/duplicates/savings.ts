// What a change to the source would take out of the images, found by counting the users of each definition.

import { cachedByKey, remembered } from "../../module/cached.ts";
import { NONE } from "../../module/module.ts";
import { sumOf } from "../../module/sum.ts";
import { totalOf } from "../../size/bytes.ts";
import { sizesOf } from "../../size/sizes.ts";
import { VisitedSet } from "../../split/engine/visited-set.ts";
import type { Split } from "../../split/split.ts";
import type { ImageId } from "../copies.ts";
import { placeIn } from "../reach.ts";
import { shippedIn } from "./bodies.ts";
import type { Definition } from "./duplicate.ts";

/** The uses within one image, by `Definition.place`. Hundreds of outcomes are tried on it, one after the other. */
class ImageUses {
  private readonly offsets = [0];
  private readonly targets: number[] = [];
  private readonly bytes: number[];
  /** Being an entry point is one use. */
  private readonly counts: number[];
  private readonly isEntryPoint: boolean[];
  /** One that both halves of a joined image define counts twice, since each copy goes on its own. */
  private readonly entryCount: number;
  private readonly total: number;

  readonly gone: VisitedSet;
  /** Only for these does `usesLeft` hold. */
  private readonly lessUsed: VisitedSet;
  private readonly usesLeft: number[];
  private lost = { entryPoints: 0, bytes: 0 };

  constructor(split: Split, image: ImageId) {
    const { definitions, entryPoints } = split.images[image];
    const { offsets, targets } = split.module.uses;
    const sizes = sizesOf(split).images[image];
    const entries = new Set(entryPoints);
    this.total = sizes.total;
    this.bytes = sizes.definitions.map(totalOf);
    this.isEntryPoint = this.bytes.map((_, place) => entries.has(definitions[place]));
    this.entryCount = sumOf(this.isEntryPoint, Number);
    this.counts = this.isEntryPoint.map(Number);
    this.usesLeft = this.bytes.map(() => 0);
    [this.gone, this.lessUsed] = [new VisitedSet(definitions.length), new VisitedSet(definitions.length)];
    definitions.forEach((user, place) => {
      const isFirstCopy = place === 0 || user !== definitions[place - 1];
      for (let use = offsets[user]; use < offsets[user + 1]; use++) {
        const used = placeIn(definitions, targets[use]);
        if (used === NONE) continue;
        this.targets.push(used);
        if (isFirstCopy && targets[use] !== user) this.counts[used]++;
      }
      this.offsets.push(this.targets.length);
    });
  }

  /** Undoes the last outcome, in constant time. */
  restore(): this {
    this.gone.clear();
    this.lessUsed.clear();
    this.lost = { entryPoints: 0, bytes: 0 };
    return this;
  }

  /** Gives the bytes that go. With a definition goes all that loses its last user, and with its last entry point the image. */
  remove(root: number, onGone?: (place: number) => void): number {
    const { offsets, targets, counts, gone, lessUsed, usesLeft, lost } = this;
    const before = lost.bytes;
    const going = [root];
    gone.add(root);
    for (let user = going.pop(); user !== undefined; user = going.pop()) {
      onGone?.(user);
      lost.bytes += this.bytes[user];
      for (let use = offsets[user]; use < offsets[user + 1]; use++) {
        const used = targets[use];
        usesLeft[used] = (lessUsed.has(used) ? usesLeft[used] : counts[used]) - 1;
        lessUsed.add(used);
        if (usesLeft[used] !== 0 || gone.has(used)) continue;
        gone.add(used);
        going.push(used);
      }
    }
    if (this.isEntryPoint[root]) lost.entryPoints++;
    if (this.isEmptied) lost.bytes = this.total;
    return lost.bytes - before;
  }

  get isEmptied(): boolean {
    return this.entryCount > 0 && this.lost.entryPoints === this.entryCount;
  }
}

const usesOf = cachedByKey((split: Split, image: ImageId) => new ImageUses(split, image));

/** Is told of each definition that goes, with the one whose going took it along, or itself. */
type OnGone = (definition: Definition, root: Definition) => void;

/** The images as they would be after some changes. It takes time only for what goes. */
export class Outcome {
  saving = 0;
  /** How many images lost their last entry point. */
  emptied = 0;
  private readonly touched = new Map<ImageId, ImageUses>();
  private readonly usesIn = remembered((image: ImageId) => usesOf(this.split, image).restore(), this.touched);
  private readonly joined = new Set<ImageId>();

  constructor(
    private readonly split: Split,
    private readonly onGone?: OnGone,
  ) {}

  /** Those of them that have not gone. */
  left(definitions: readonly Definition[]): Definition[] {
    return definitions.filter(({ image, place }) => !this.touched.get(image)?.gone.has(place));
  }

  remove(root: Definition): void {
    const { split, onGone } = this;
    const uses = this.usesIn(root.image);
    if (uses.gone.has(root.place)) return;
    const tell = onGone && ((place: number) => onGone(shippedIn(split).byImage[root.image][place], root));
    const wasEmptied = uses.isEmptied;
    this.saving += uses.remove(root.place, tell);
    if (!wasEmptied && uses.isEmptied) this.emptied++;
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
          this.usesIn(image).gone.add(definition.place);
          this.onGone?.(definition, definition);
          this.saving += totalOf(definition.bytes);
        }
        held.add(definition.symbol);
      }
    }
  }
}

/** Makes one change to an outcome, which may have others already. It must not try another outcome meanwhile. */
export type Fix = (outcome: Outcome) => void;

export function outcomeOf(split: Split, fixes: readonly Fix[], onGone?: OnGone): Pick<Outcome, "saving" | "emptied"> {
  const outcome = new Outcome(split, onGone);
  for (const fix of fixes) fix(outcome);
  return outcome;
}
