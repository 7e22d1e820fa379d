// All entry points that need a feature, grouped by cause.

import { normalPath } from "../../files/paths.ts";
import { cached, cachedByKey } from "../../module/cached.ts";
import { groupBy } from "../../module/group-by.ts";
import { InputError } from "../../module/input-error.ts";
import type { FeatureUse, SourceLocation, SymbolId } from "../../module/module.ts";
import { withoutArguments } from "../../module/view/nodes.ts";
import { labelText } from "../../names/labels.ts";
import { namesOf } from "../../names/names.ts";
import { ownFrameOf } from "../../names/toolchain.ts";
import type { Split } from "../../split/split.ts";
import { STANDARD_NAMES } from "../../split/sycl/aspects.ts";
import { routesTo } from "../reach.ts";
import { featureUsesOf, possibleFeatures } from "./feature-uses.ts";
import { demandsOf, ESIMD_SUB_GROUP, needsItself, recordsAspects, recordsFeatures } from "./requirements.ts";
import { UNPLACED } from "./sites.ts";

/** Plain data. A kernel is under each of its causes. */
export interface Cause extends Omit<FeatureUse, "kind"> {
  /** `stated`: the image states the feature, and no code shows what for. `neighbour`: other code in the image needs it. */
  readonly kind: FeatureUse["kind"] | "stated" | "neighbour";
  /** The one of `chain` to edit. Absent without debug info. */
  readonly at?: SourceLocation;
  /** The raw name of the function that has the line. One that is inlined goes by its linkage name, or else its source name. */
  readonly symbol: string;
  /** The same for a reader. */
  readonly label: string;
  /** Entry points, in module order. */
  readonly kernels: readonly SymbolId[];
}

/** Those of all images, also of images that the target device leaves out. */
const entryPointsOf = cached(
  ({ images, dropped = [] }: Split) => new Set([...images, ...dropped].flatMap(({ entryPoints }) => entryPoints)),
);

function reachers(split: Split, holders: readonly SymbolId[]): SymbolId[] {
  return [...routesTo(split.module, holders).keys()].filter((symbol) => entryPointsOf(split).has(symbol));
}

/** The entry points that cannot run without each feature. It reads no code where the compiler recorded features. */
export const kernelsByFeature: (split: Split) => ReadonlyMap<string, readonly SymbolId[]> = cached((split) => {
  const { module } = split;
  const found = new Map<string, Set<SymbolId>>();
  const add = (feature: string, kernels: readonly SymbolId[]): void => {
    for (const kernel of kernels) (found.get(feature) ?? found.set(feature, new Set()).get(feature)!).add(kernel);
  };
  for (const [feature, { users, bystanders }] of demandsOf(split)) add(feature, [...users, ...bystanders]);
  for (const { unmet, entryPoints } of split.dropped ?? []) for (const { label } of unmet) add(label, entryPoints);
  for (const feature of recordsAspects(module) ? [] : possibleFeatures(module)) {
    const holders = featureUsesOf(module, feature).flatMap((use) => use.holders);
    add(feature, reachers(split, holders));
  }
  found.delete(ESIMD_SUB_GROUP);
  return new Map(Array.from(found, ([feature, kernels]) => [feature, [...kernels].sort((a, b) => a - b)]));
});

/** Machine code without properties does not tell. */
export function showsFeatures(split: Split): boolean {
  return split.module.extension !== "bin" || recordsFeatures(split);
}

/** Those with the most kernels first, and last the kernels that need it only because of their image. */
export const causesOf = cachedByKey((split: Split, feature: string): readonly Cause[] => {
  const { module } = split;
  const needing = new Set(kernelsByFeature(split).get(feature));
  if (needing.size === 0) return [];
  const causes = featureUsesOf(module, feature)
    .map((use) => causeOf(split, use, needing))
    .filter(({ kernels }) => kernels.length > 0)
    .sort((a, b) => b.kernels.length - a.kernels.length);

  const explained = new Set(causes.flatMap(({ kernels }) => kernels));
  const rest = [...needing].filter((kernel) => !explained.has(kernel));
  const bystanders = new Set(demandsOf(split).get(feature)?.bystanders);
  for (const { unmet, entryPoints } of split.dropped ?? []) {
    const requirement = unmet.find(({ label }) => label === feature);
    for (const kernel of entryPoints)
      if (requirement && !needsItself(module, kernel, requirement)) bystanders.add(kernel);
  }
  const byKind = groupBy(rest, (kernel) => (bystanders.has(kernel) ? "neighbour" : "stated"));
  for (const kind of ["stated", "neighbour"] as const) {
    const kernels = byKind.get(kind);
    if (kernels)
      causes.push({ ...UNPLACED, kind, kernels, holders: [], symbol: module.symbols[kernels[0]].name, label: "" });
  }
  return causes;
});

function causeOf(split: Split, use: FeatureUse, needing: ReadonlySet<SymbolId>): Cause {
  const { module } = split;
  const reaching = use.kind === "attribute" ? use.holders : reachers(split, use.holders);
  const chain = use.chain.map((frame) => ({ ...frame, file: normalPath(frame.file) }));
  const own = ownFrameOf(use.chain);
  const at = own?.line ? chain[use.chain.indexOf(own)] : undefined;
  const [holder] = use.holders;
  const names = namesOf(module);
  const isInlined = at !== undefined && at !== chain.at(-1);
  const ofHolder = use.holders.length > 1 ? labelText(names.family(holder).label) : names.short(holder);
  return {
    ...use,
    chain,
    at,
    symbol: (isInlined && (at.linkageName || at.scope)) || module.symbols[holder].name,
    // The body of a lambda has no name of its own.
    label: at && /^(?!operator\(\)|_Z)./.test(at.scope) ? withoutArguments(at.scope) : ofHolder,
    kernels: reaching.filter((kernel) => needing.has(kernel)).sort((a, b) => a - b),
  };
}

/** A feature as `report` prints it, from what a user typed. One that does not exist would never be found, so it is refused. */
export function featureNamed(split: Split, typed: string): string {
  const name = typed
    .trim()
    .toLowerCase()
    .replace(/^(?:sycl::)?aspect::/, "")
    .replace(/^(sub|work)[-_ ]?group[-_ =]*([\dx×]+)$/, (_, kind: string, size: string) => {
      return `${kind}-group ${size.replaceAll("x", "×").replace(/(×1)+$/, "")}`;
    });
  const needed = [...kernelsByFeature(split).keys()];
  const known = needed.find((feature) => [feature, feature.replace(" ", "-")].includes(name));
  if (known !== undefined) return known;
  if (/^(?:sub|work)-group \d+(?:×\d+)*$/.test(name)) return name;
  if (name !== "-" && STANDARD_NAMES.includes(name)) return name;
  throw new InputError(`There is no device feature called "${typed}".`, {
    hint: `Give a SYCL aspect such as fp64, fp16 or atomic64, or a size such as sub-group-32.${needed.length > 0 ? ` This code needs ${needed.join(", ")}.` : ""}`,
  });
}
