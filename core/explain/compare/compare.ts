import type { SymbolId } from "../../module/module.ts";
import { ranked } from "../../module/ranked.ts";
import { sizesOf } from "../../size/sizes.ts";
import type { Split } from "../../split/split.ts";
import { copiesOf } from "../copies.ts";
import type { Finding } from "../findings/finding.ts";
import { findingsOf } from "../findings/findings.ts";
import { stoppedWithout } from "../requirements/requirements.ts";
import type { SplitSize } from "../sizes/summary.ts";
import { type LaunchCost, launchCost } from "./launch-cost.ts";

export interface Figures extends LaunchCost {
  readonly imageCount: number;
  readonly size: SplitSize;
  readonly largestBytes: number;
  readonly errors: number;
  readonly findings: number;
  readonly worst?: Pick<Finding, "title" | "severity">;
  /** Entry points that cannot run on the device, for their own needs or for a neighbour's. */
  readonly users: readonly SymbolId[];
  readonly bystanders: readonly SymbolId[];
  /** Those in the images that are left out for the device that the code is compiled for. */
  readonly dropped: readonly SymbolId[];
}

/** `missing` has the labels of the requirements that the device does not meet. */
export function figuresOf(split: Split, launched: readonly SymbolId[], missing: readonly string[]): Figures {
  const findings = findingsOf(split);
  const worst = findings.at(0);
  const { images, ...size } = sizesOf(split);
  return {
    imageCount: images.length,
    size,
    largestBytes: images.reduce((most, { total }) => Math.max(most, total), 0),
    errors: findings.filter(({ severity }) => severity === "error").length,
    findings: findings.length,
    worst: worst && { title: worst.title, severity: worst.severity },
    ...launchCost(split, launched),
    ...stoppedWithout(split, missing),
    dropped: (split.dropped ?? []).flatMap(({ category, entryPoints }) =>
      split.categories[category].hasDefaultConstants ? [] : entryPoints,
    ),
  };
}

/** Of two splits of one module: whether they hold the same, in whatever order. */
export function haveSameImages(first: Split, second: Split): boolean {
  const contents = ({ images, dropped = [] }: Split): string =>
    [
      ...images.map(({ entryPoints, definitions }) => `${entryPoints.join()} ${definitions.join()}`),
      ...dropped.map(({ entryPoints }) => entryPoints.join()),
    ]
      .sort()
      .join("\n");
  return first.images.length === second.images.length && contents(first) === contents(second);
}

/** The symbols that two splits of one module, or of its what-if, hold in different numbers. Largest change first. */
export function copyChanges(before: Split, after: Split): { symbol: SymbolId; before: number; after: number }[] {
  const [old, now] = [copiesOf(before), copiesOf(after)];
  const weight = (symbol: SymbolId): number =>
    Math.abs(now.counts[symbol] - old.counts[symbol]) * (old.bytes[symbol] || now.bytes[symbol]);
  const changed = [...old.counts.keys()].filter((symbol) => old.counts[symbol] !== now.counts[symbol]);
  return ranked(changed, weight).map((symbol) => ({ symbol, before: old.counts[symbol], after: now.counts[symbol] }));
}

/** The bytes that a what-if takes off a split. */
export function savingOf(before: Split, after: Split): number {
  return sizesOf(before).total - sizesOf(after).total;
}
