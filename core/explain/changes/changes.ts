// What differs between two builds. It reads nothing but the two `Build`s, so the page works it out without a worker.

import { remembered } from "../../module/cached.ts";
import { groupBy } from "../../module/group-by.ts";
import { isSize } from "../requirements/cause-words.ts";
import type { Build, BuildFinding, BuildImage, Entry } from "./build.ts";
import { familyRows, type Growth, partRows, sourceRows, wholeOf } from "./growth.ts";
import { comparesBodies, kernelsByStatus, type Pair, pairEntries, pairImages, type Sides } from "./pairs.ts";

export interface FeatureChange {
  readonly feature: string;
  /** Of the head. */
  readonly entries: readonly Entry[];
}

export interface Changes {
  readonly base: Build;
  readonly head: Build;
  /** Otherwise kernels are only matched by name, and none counts as changed. */
  readonly comparesBodies: boolean;
  /** What could not be compared, and why. */
  readonly notes: readonly string[];
  /** The two hold the same code in the same images. */
  readonly isSame: boolean;
  /** Head less base, in bytes. It is 0 where they are the same, whatever the lengths of their paths. */
  readonly growth: number;
  readonly kernels: Readonly<Record<Pair["status"], readonly Entry[]>>;
  readonly newRequirements: readonly FeatureChange[];
  readonly liftedRequirements: readonly FeatureChange[];
  /** Each adds up to the totals. There are no sources unless both builds name theirs. */
  readonly families: readonly Growth[];
  readonly sources: readonly Growth[];
  /** Absent, like any findings, for builds of different forms. */
  readonly duplicates?: Growth;
  readonly images: readonly Sides<BuildImage>[];
  readonly findings: { readonly added: readonly BuildFinding[]; readonly resolved: readonly BuildFinding[] };
}

export function changesBetween(base: Build, head: Build): Changes {
  const pairs = pairEntries(base, head);
  const images = pairImages(base, head, pairs);
  const isAlike = base.form === head.form;
  const compared = base.showsFeatures && head.showsFeatures ? pairs : [];
  const newRequirements = featureChanges(compared, newFeatures(base, pairs));
  const liftedRequirements = featureChanges(compared, liftedFeatures);
  const findings = {
    added: isAlike ? findingsOnlyIn(head, base) : [],
    resolved: isAlike ? findingsOnlyIn(base, head) : [],
  };
  const isSame =
    comparesBodies(base, head) &&
    pairs.every(({ status }) => status === "same") &&
    images.every((pair) => pair.base?.definitionCount === pair.head?.definitionCount) &&
    [newRequirements, liftedRequirements, findings.added, findings.resolved].every(({ length }) => length === 0) &&
    differsOnlyByPaths(base, head);
  const kinds = partRows(base.duplicates, head.duplicates).filter(
    (row) => row.base !== undefined && row.head !== undefined,
  );
  const duplicated =
    base.duplicates.length === head.duplicates.length ? "Duplicated" : "Duplicated, inlined code aside";
  return {
    base,
    head,
    comparesBodies: comparesBodies(base, head),
    notes: notesOn(base, head),
    isSame,
    growth: isSame ? 0 : head.size.total - base.size.total,
    kernels: kernelsByStatus(pairs),
    newRequirements,
    liftedRequirements,
    families: familyRows(base, head, pairs),
    sources: sourceRows(base, head, pairs),
    duplicates: comparesBodies(base, head) ? wholeOf(duplicated, kinds) : undefined,
    images,
    findings,
  };
}

const lacking = (all: readonly string[], known: readonly string[]): string[] =>
  all.filter((each) => !known.includes(each));

const liftedFeatures = ({ base, entry }: Pair): string[] => lacking(base?.features ?? [], entry.features);

function featureChanges(pairs: readonly Pair[], featuresOf: (pair: Pair) => readonly string[]): FeatureChange[] {
  const needs = pairs.flatMap((pair) => (pair.head ? featuresOf(pair) : []).map((feature) => ({ feature, pair })));
  const byFeature = groupBy(needs, ({ feature }) => feature);
  return Array.from(byFeature, ([feature, some]) => ({ feature, entries: some.map(({ pair }) => pair.entry) }));
}

/**
 * A kernel of both builds is compared with itself, a new instance with the rest of its family, and a renamed kernel with
 * the old one. A launch that moves to another function gets a new name, and often a new body, so a kernel of a new family
 * is compared with those that left its source.
 * Required sizes are chosen on purpose, so those of an added kernel are new only if no kernel had them.
 */
function newFeatures(base: Build, pairs: readonly Pair[]): (pair: Pair) => string[] {
  const featuresOf = (entries: readonly Entry[]): string[] => [...new Set(entries.flatMap(({ features }) => features))];
  const featuresBy = (keyOf: (pair: Pair) => string | undefined): ((key: string) => string[]) => {
    const groups = groupBy(pairs, keyOf);
    return remembered((key) => featuresOf((groups.get(key) ?? []).flatMap((pair) => pair.base ?? [])));
  };
  const byFamily = featuresBy(({ entry }) => entry.family);
  const byBody = featuresBy((pair) => (pair.status === "same" ? undefined : pair.base?.fingerprint));
  const bySource = featuresBy(({ status, entry }) => (status === "removed" ? entry.source : undefined));
  const families = new Set(base.entries.map(({ family }) => family));
  const sizes = featuresOf(base.entries).filter(isSize);
  return ({ status, base: before, entry: { features, family, fingerprint, source } }) => {
    // Lambdas go by number, so one takes the name of another when a lambda before them is added or moved.
    const ofBody = status !== "same" && fingerprint !== before?.fingerprint ? byBody(fingerprint) : [];
    const ofLike = families.has(family) ? byFamily(family) : bySource(source);
    return lacking(features, [...ofBody, ...(before?.features ?? [...ofLike, ...sizes])]);
  };
}

function findingsOnlyIn(build: Build, other: Build): BuildFinding[] {
  const known = new Set(other.findings.flatMap(({ keys }) => keys.flat()));
  return build.findings.flatMap(({ keys, ...finding }) =>
    keys.every((own) => own.some((key) => known.has(key))) ? [] : finding,
  );
}

/** Debug info and `assert` hold the build's folder, and names the linker's numbers. Adding `-g` is far beyond that. */
function differsOnlyByPaths({ size: before, images }: Build, { size: after }: Build): boolean {
  const isNear = (a: number, b: number, share: number): boolean =>
    Math.abs(a - b) <= Math.max(share * Math.min(a, b), Math.min(a, b, PATH_BYTES * images.length));
  return isNear(before.debug, after.debug, 0.05) && isNear(before.total - before.debug, after.total - after.debug, 0);
}

/** What the paths in one image may differ by. SPIR-V takes four bytes for each letter of a string constant. */
const PATH_BYTES = 2048;

function notesOn(base: Build, head: Build): string[] {
  const forms =
    base.form === head.form
      ? `Both builds are ${base.form}`
      : `The earlier build is ${base.form} and the later one ${head.form}`;
  const hasDebug = ({ size }: Build): boolean => size.debug > 0;
  return [
    !comparesBodies(base, head) &&
      `${forms}, so bodies and duplicates cannot be compared, and kernels are matched by name alone. To see which kernels changed, compare the object files of both builds.`,
    base.size.unit !== head.size.unit
      ? "One size is of machine code and the other of SPIR-V, so their difference says nothing of growth."
      : base.size.exact !== head.size.exact &&
        "One size is counted from IR and the other read from shipped images, so a small difference is no growth.",
    !(base.showsFeatures && head.showsFeatures) &&
      "Machine code without properties does not state its device features, so they were not compared.",
    base.size.unit === head.size.unit &&
      hasDebug(base) !== hasDebug(head) &&
      `Only the ${hasDebug(base) ? "earlier" : "later"} build has debug info.`,
  ].filter((note) => note !== false);
}
