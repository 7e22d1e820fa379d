import { NONE, type SymbolId } from "../../module/module.ts";
import { sumOf } from "../../module/sum.ts";
import type { Split } from "../../split/split.ts";
import { copiesOf } from "../copies.ts";
import { findingsOf } from "../findings/findings.ts";
import { homesOf } from "../reach.ts";
import { stoppedWithout } from "../requirements/requirements.ts";
import { estimatedSize, imageSizes, projectedTotal, type Size, type Summary, summaryOf } from "../sizes/sizes.ts";

/** What the user wants to know of each split. */
export interface Trial {
  /** The entry points to launch. None stands for one at a time, on average. */
  readonly launched: readonly SymbolId[];
  /** Labels of the requirements that the device does not meet. */
  readonly missing: readonly string[];
}

export interface Figures extends Summary {
  readonly errors: number;
  readonly findings: number;
  /** The runtime compiles a whole image to launch any kernel in it: this is their code and data, as in the input. */
  readonly launchBytes: number;
  readonly launchImages: number;
  /** Entry points that cannot run on the device, for their own needs or for a neighbour's. */
  readonly users: readonly SymbolId[];
  readonly bystanders: readonly SymbolId[];
  /** Those in the images that are left out for the device that the code is compiled for. */
  readonly dropped: readonly SymbolId[];
}

/** The largest image is exact for all of the splits or for none, so that they compare. */
export function compareSplits(splits: readonly Split[], trial: Trial): Figures[] {
  const best = splits.map(imageSizes);
  const isExact = best.every((sizes) => sizes.every((size) => size.isExact));
  return splits.map((split, index) => {
    const estimates = split.images.map((image) => estimatedSize(split.module, image));
    const findings = findingsOf(split);
    return {
      ...summaryOf(split, isExact ? best[index] : estimates),
      total: projectedTotal(split),
      errors: findings.filter(({ severity }) => severity === "error").length,
      findings: findings.length,
      ...launchCost(split, estimates, trial.launched),
      ...stoppedWithout(split, trial.missing),
      dropped: (split.dropped ?? []).flatMap(({ category, entryPoints }) =>
        split.categories[category].hasDefaultConstants ? [] : entryPoints,
      ),
    };
  });
}

function launchCost(
  split: Split,
  sizes: readonly Size[],
  launched: readonly SymbolId[],
): Pick<Figures, "launchBytes" | "launchImages"> {
  if (launched.length > 0) {
    const images = new Set(launched.map((symbol) => homesOf(split)[symbol]).filter((image) => image !== NONE));
    return { launchBytes: sumOf(images, (image) => sizes[image].total), launchImages: images.size };
  }
  const count = sumOf(split.images, ({ entryPoints }) => entryPoints.length);
  const bytes = sumOf(split.images.keys(), (image) => split.images[image].entryPoints.length * sizes[image].total);
  return { launchBytes: count > 0 ? Math.round(bytes / count) : 0, launchImages: Math.min(count, 1) };
}

/** The choice in one sentence: trouble rules a mode out, and then it is launch time against size. */
export function advice(labels: readonly string[], figures: readonly Figures[]): string {
  const least = (among: readonly number[], measure: (one: Figures) => number): number[] => {
    const lowest = Math.min(...among.map((index) => measure(figures[index])));
    return among.filter((index) => measure(figures[index]) === lowest);
  };
  const all = [...figures.keys()];
  const working = least(
    least(all, ({ errors }) => errors),
    ({ bystanders, dropped }) => bystanders.length + dropped.length,
  );
  const sound = least(working, ({ findings }) => findings);
  if (all.length === 1) return "This tool has one mode.";
  if (sound.length === 1) return `${labels[sound[0]]} has the least trouble: compare the findings.`;

  const quickest = least(sound, ({ launchBytes }) => launchBytes);
  const smallest = least(sound, ({ total }) => total.total);
  const best = quickest.find((index) => smallest.includes(index));
  const among = sound.length < all.length ? "Of the modes with the least trouble, " : "";
  if (best !== undefined)
    return `${among}${labels[best]} both compiles the least at launch and makes the smallest program.`;
  return `${among}${labels[quickest[0]]} compiles the least at launch, and ${labels[smallest[0]]} makes the smallest program.`;
}

export interface CopyChange {
  readonly symbol: SymbolId;
  readonly before: number;
  readonly after: number;
  /** Code and data that the change adds; negative if they go. */
  readonly bytes: number;
}

/** The symbols that two splits of one module, or of its what-if, hold in different numbers. Largest change first. */
export function copyChanges(before: Split, after: Split): CopyChange[] {
  const [old, now] = [copiesOf(before).counts, copiesOf(after).counts];
  return before.module.symbols
    .flatMap(({ size }, symbol) =>
      old[symbol] === now[symbol]
        ? []
        : [{ symbol, before: old[symbol], after: now[symbol], bytes: (now[symbol] - old[symbol]) * size }],
    )
    .sort((a, b) => Math.abs(b.bytes) - Math.abs(a.bytes));
}
