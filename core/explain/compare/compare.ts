import { NONE, type SymbolId } from "../../module/module.ts";
import { sumOf } from "../../module/sum.ts";
import { sizesOf } from "../../size/sizes.ts";
import type { Split } from "../../split/split.ts";
import { copiesOf } from "../copies.ts";
import { findingsOf } from "../findings/findings.ts";
import { homesOf } from "../reach.ts";
import { stoppedWithout } from "../requirements/requirements.ts";
import { type Summary, summaryOf } from "../sizes/summary.ts";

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
  /** The runtime compiles a whole image to launch any kernel in it: these are the bytes of those images. */
  readonly launchBytes: number;
  readonly launchImages: number;
  /** Entry points that cannot run on the device, for their own needs or for a neighbour's. */
  readonly users: readonly SymbolId[];
  readonly bystanders: readonly SymbolId[];
  /** Those in the images that are left out for the device that the code is compiled for. */
  readonly dropped: readonly SymbolId[];
}

export function compareSplits(splits: readonly Split[], trial: Trial): Figures[] {
  return splits.map((split) => {
    const findings = findingsOf(split);
    return {
      ...summaryOf(split),
      errors: findings.filter(({ severity }) => severity === "error").length,
      findings: findings.length,
      ...launchCost(split, trial.launched),
      ...stoppedWithout(split, trial.missing),
      dropped: (split.dropped ?? []).flatMap(({ category, entryPoints }) =>
        split.categories[category].hasDefaultConstants ? [] : entryPoints,
      ),
    };
  });
}

function launchCost(split: Split, launched: readonly SymbolId[]): Pick<Figures, "launchBytes" | "launchImages"> {
  const sizes = sizesOf(split).images;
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
  const smallest = least(sound, ({ size }) => size.total);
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
}

/** The symbols that two splits of one module, or of its what-if, hold in different numbers. Largest change first. */
export function copyChanges(before: Split, after: Split): CopyChange[] {
  const [old, now] = [copiesOf(before), copiesOf(after)];
  const weight = (symbol: SymbolId): number =>
    Math.abs(now.counts[symbol] - old.counts[symbol]) * (old.bytes[symbol] || now.bytes[symbol]);
  return [...old.counts.keys()]
    .filter((symbol) => old.counts[symbol] !== now.counts[symbol])
    .sort((a, b) => weight(b) - weight(a))
    .map((symbol) => ({ symbol, before: old.counts[symbol], after: now.counts[symbol] }));
}

/** The bytes that a what-if takes off a split. */
export function savingOf(before: Split, after: Split): number {
  return sizesOf(before).total - sizesOf(after).total;
}
