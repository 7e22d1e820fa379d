// What a comparison needs to know of one build. It is plain data, so it can cross between workers or be saved.

import { cached } from "../../module/cached.ts";
import { fingerprintOf } from "../../module/fingerprint/fingerprint.ts";
import { gather, groupBy } from "../../module/group-by.ts";
import type { SymbolId } from "../../module/module.ts";
import { sumOf } from "../../module/sum.ts";
import { isKernel, withoutUniqueSuffix } from "../../module/symbols.ts";
import { labelText } from "../../names/labels.ts";
import { namesOf } from "../../names/names.ts";
import { type Bytes, totalOf } from "../../size/bytes.ts";
import { type Sizes, sizesOf } from "../../size/sizes.ts";
import type { Split } from "../../split/split.ts";
import type { ImageId } from "../copies.ts";
import { DUPLICATE_KINDS, type DuplicateKind } from "../duplicates/duplicate.ts";
import { duplicatesOf } from "../duplicates/duplicates.ts";
import type { Finding } from "../findings/finding.ts";
import { findingsOf } from "../findings/findings.ts";
import { imageTags, imageTitle } from "../keys.ts";
import { homesOf } from "../reach.ts";
import { kernelsByFeature, showsFeatures } from "../requirements/causes.ts";
import { breakdownOf, ownersOf, slicesOf, sourceOfOwner, UNKNOWN_SOURCE, weightOf } from "../sizes/breakdown.ts";
import { plainText } from "../words/sentence.ts";

/** A kernel, or an exported function. */
export interface Entry {
  /** In its own build. */
  readonly symbol: SymbolId;
  readonly name: string;
  readonly label: string;
  readonly isKernel: boolean;
  /** The user's kernel that a twin or helper belongs to; otherwise itself. */
  readonly principal: SymbolId;
  readonly fingerprint: string;
  /** Its own, and its share of what it reaches. */
  readonly bytes: number;
  readonly family: string;
  readonly source: string;
  /** NONE if the target device leaves it out. */
  readonly image: ImageId;
  /** What a device must have to launch it. */
  readonly features: readonly string[];
}

export interface Argument {
  readonly name: string;
  /** `members` are principals. */
  readonly values: readonly { readonly text: string; readonly members: readonly SymbolId[] }[];
}

export interface BuildImage {
  readonly title: string;
  readonly tags: readonly string[];
  readonly bytes: number;
  readonly definitionCount: number;
}

export interface BuildFinding extends Pick<Finding, "kind" | "severity" | "title"> {
  readonly message: string;
  /** As `withoutUniqueSuffix` gives them. */
  readonly symbols: readonly string[];
}

/** A finding is in another build if that has one of its keys. One that stands for several has the keys of each. */
export type KeyedFinding = BuildFinding & { readonly keys: readonly (readonly string[])[] };

/** Bytes by name. */
export type Amounts = readonly (readonly [name: string, bytes: number])[];

export interface Build {
  /** Fingerprints compare only within one form, and machine code has none. */
  readonly form: "IR" | "SPIR-V" | "machine code";
  readonly size: Pick<Sizes, "unit" | "exact" | "isRough" | "total"> & Bytes;
  readonly showsFeatures: boolean;
  readonly entries: readonly Entry[];
  /** Of each family that has any. */
  readonly arguments: readonly (readonly [family: string, Argument[]])[];
  /** With the entries, this adds up to the total. */
  readonly overhead: Amounts;
  /** Empty if the code does not name its sources. What is left of the total is overhead. */
  readonly sources: Amounts;
  /** By the label of their kind. One that could not be looked for is absent. */
  readonly duplicates: Amounts;
  readonly images: readonly BuildImage[];
  readonly findings: readonly KeyedFinding[];
}

export const buildOf: (split: Split) => Build = cached((split) => {
  const { module } = split;
  const names = namesOf(module);
  const { unit, exact, isRough, total, bytes, images } = sizesOf(split);
  const entries = entriesOf(split);
  const families = groupBy(entries, ({ symbol }) => names.family(symbol));
  const unowned = slicesOf(split).filter(({ owner }) => owner === undefined);
  const { byKind, whyInlinedIsUnknown } = duplicatesOf(split);
  const kinds = (Object.keys(byKind) as DuplicateKind[]).filter((kind) => kind !== "inlined" || !whyInlinedIsUnknown);
  const sources = breakdownOf(split, "source").filter(({ isOverhead }) => !isOverhead);
  const namesSources = sources.some(({ name }) => name !== UNKNOWN_SOURCE);
  return {
    form: module.extension === "bin" ? "machine code" : module.extension === "spv" ? "SPIR-V" : "IR",
    size: { unit, exact, isRough, total, ...bytes },
    showsFeatures: showsFeatures(split),
    entries,
    arguments: [...families]
      .filter(([, members]) => members.length > 1)
      .map(([family, [first]]) => [first.family, names.facets(family).map(({ name, values }) => ({ name, values }))]),
    overhead: gather(unowned, ({ holds }) => holds).map((slices) => [slices[0].holds!, sumOf(slices, totalOf)]),
    sources: namesSources ? sources.map(({ name, total }) => [name, total]) : [],
    duplicates: kinds.map((kind) => [DUPLICATE_KINDS[kind].label, byKind[kind]]),
    images: split.images.map((image, id) => ({
      title: imageTitle(split, image),
      tags: imageTags(split, image),
      bytes: images[id].total,
      definitionCount: image.definitions.length,
    })),
    findings: findingsOf(split).map((finding) => keyed(split, finding)),
  };
});

function keyed({ module }: Split, finding: Finding): KeyedFinding {
  const { kind, severity, title, parts = [finding] } = finding;
  const namesIn = ({ symbols }: Finding): string[] => symbols.map((id) => withoutUniqueSuffix(module.symbols[id].name));
  return {
    kind,
    severity,
    title,
    message: plainText(finding.explain().message),
    symbols: namesIn(finding),
    keys: parts.map((part) => (part.symbols.length > 0 ? namesIn(part) : [""]).map((name) => `${part.title} ${name}`)),
  };
}

function entriesOf(split: Split): Entry[] {
  const { module, dropped = [] } = split;
  const names = namesOf(module);
  const needs = Array.from(kernelsByFeature(split), ([feature, kernels]) => ({ feature, kernels: new Set(kernels) }));
  const symbols = new Set([...ownersOf(slicesOf(split)), ...dropped.flatMap(({ entryPoints }) => entryPoints)]);
  return [...symbols]
    .sort((a, b) => a - b)
    .map((symbol) => ({
      symbol,
      name: module.symbols[symbol].name,
      label: names.short(symbol),
      isKernel: isKernel(module.symbols[symbol]),
      principal: names.principal(symbol),
      fingerprint: fingerprintOf(module, symbol),
      bytes: weightOf(split, [symbol]).total,
      family: labelText(names.family(symbol).label),
      source: sourceOfOwner(split, symbol),
      image: homesOf(split)[symbol],
      features: needs.filter(({ kernels }) => kernels.has(symbol)).map(({ feature }) => feature),
    }));
}
