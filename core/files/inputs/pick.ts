import { groupBy } from "../../module/group-by.ts";
import type { Module } from "../../module/module.ts";
import { definedKernels, isDiscardable } from "../../module/symbols.ts";
import { listOf } from "../list-of.ts";
import { baseName } from "../paths.ts";
import type { Piece } from "./unpack.ts";

export interface Unit {
  readonly piece: Piece;
  readonly module: Module;
}

export interface Picked {
  readonly units: readonly Unit[];
  /** It is the driver's own linked module, which lacks nothing. */
  readonly isLinked: boolean;
  readonly notes: readonly string[];
}

/** A build folder holds the same code up to five times. Takes it once: the linked module, or else the objects. */
export function pickOnce(given: readonly Unit[]): Picked {
  const { units, notes } = latestBuild(given);
  const picked = pickStage(units);
  return { ...picked, notes: [...picked.notes, ...notes] };
}

function pickStage(all: readonly Unit[]): Picked {
  const whole = all.filter(({ module }) => !isImage(module));
  const units = whole.length > 0 ? whole : all;
  const linked = units.filter(isLinked);
  const picked = linked.length > 0 ? [linked.reduce(lastStage)] : withoutRepeats(units);
  if (picked.length === all.length) return { units: picked, isLinked: false, notes: [] };

  // The shortest names are the user's own, and the longest the driver's.
  const namesOf = (some: readonly Unit[]): string =>
    listOf(
      [...new Set(some.map(({ piece }) => baseName(piece.path)))].sort((a, b) => a.length - b.length),
      2,
    );
  const kernels = new Set(picked.flatMap(({ module }) => kernelNames(module)));
  const taken = new Set(picked);
  const skipped = all.filter((unit) => !taken.has(unit));
  const foreign = new Set(skipped.filter(({ module }) => kernelNames(module).some((name) => !kernels.has(name))));
  const repeats = skipped.filter((unit) => !foreign.has(unit));
  const notes = [
    linked.length > 0 ? `Picked the linked module ${picked[0].piece.path}.` : `Picked ${namesOf(picked)}.`,
  ];
  if (repeats.length > 0) notes.push(`Skipped other stages and copies of the same build: ${namesOf(repeats)}.`);
  if (foreign.size > 0) notes.push(`Skipped files with kernels that are not in it: ${namesOf([...foreign])}.`);
  return { units: picked, isLinked: linked.length > 0, notes };
}

/** Files written within this many milliseconds belong to one build, or were copied together. */
const ONE_BUILD = 2000;

/** Each link with `-save-temps` adds modules with a random part in their names, and nothing removes the old ones. */
function latestBuild(all: readonly Unit[]): Pick<Picked, "units" | "notes"> {
  const timeOf = ({ piece }: Unit): number => piece.file.modified ?? NaN;
  const isOlder = (unit: Unit, other: Unit): boolean => timeOf(other) - timeOf(unit) > ONE_BUILD;
  const links = all.filter((unit) => isLinked(unit) && !isImage(unit.module));
  if (links.length === 0) return { units: all, notes: [] };

  const programs = groupBy(links, ({ piece }) => piece.path.replace(/-[\da-f]{6}(?=\.\w+$)/, ""));
  const replaced = new Set(
    [...programs.values()].flatMap((some) => {
      const newest = some.reduce((a, b) => (timeOf(b) > timeOf(a) ? b : a));
      return some.filter((unit) => isOlder(unit, newest));
    }),
  );
  const link = links.filter((unit) => !replaced.has(unit)).reduce(lastStage);
  const sources = new Set(sourcesOf(link.module));
  const objects = all.filter(({ piece }) => piece.container);
  const rebuilt = objects.find((unit) => isOlder(link, unit) && sourcesOf(unit.module).some((it) => sources.has(it)));
  if (rebuilt) {
    const note = `Skipped what -save-temps left, since ${baseName(rebuilt.piece.path)} was compiled after that link.`;
    return { units: objects, notes: [note] };
  }
  const names = [...replaced].map(({ piece }) => baseName(piece.path));
  return {
    units: all.filter((unit) => !replaced.has(unit)),
    notes: names.length > 0 ? [`Skipped what earlier links left: ${listOf(names, 2)}.`] : [],
  };
}

function sourcesOf({ symbols }: Module): string[] {
  return symbols.flatMap(({ attributes }) => attributes.get("sycl-module-id") ?? []);
}

function isLinked({ piece, module }: Unit): boolean {
  return !piece.container && unitsIn(module) > 1;
}

/** Only kernels tell: the new driver's device libraries have this mark too. */
function isImage(module: Module): boolean {
  return definedKernels(module).some((kernel) => module.symbols[kernel].attributes.has("sycl-entry-point"));
}

/** A link keeps every input's entry in this list. */
function unitsIn(module: Module): number {
  return module.namedMetadata("llvm.ident")?.length ?? 1;
}

function kernelNames(module: Module): string[] {
  return definedKernels(module).map((kernel) => module.symbols[kernel].name);
}

/** The driver links in steps, and a folder may hold several programs: the largest program, at its last step. */
function lastStage(a: Unit, b: Unit): Unit {
  const lead = definedKernels(a.module).length - definedKernels(b.module).length;
  return (lead || unitsIn(a.module) - unitsIn(b.module)) >= 0 ? a : b;
}

/** A unit that defines nothing new is a copy. Objects go before loose modules, and those from the smallest, the optimized, up. */
function withoutRepeats(units: readonly Unit[]): Unit[] {
  const objects = units.filter(({ piece }) => piece.container);
  const loose = units
    .filter(({ piece }) => !piece.container)
    .sort((a, b) => a.piece.bytes.length - b.piece.bytes.length);
  const defined = new Set<string>();
  const isNew = ({ piece, module }: Unit): boolean => {
    const names = module.symbols.flatMap(({ name, isDefined, linkage }) =>
      isDefined && !isDiscardable(linkage) && linkage !== "appending" ? name : [],
    );
    const before = defined.size;
    for (const name of names) defined.add(name);
    return defined.size > before || (names.length === 0 && (objects.length === 0 || piece.container !== undefined));
  };
  const kept = new Set([...objects, ...loose].filter(isNew));
  return units.filter((unit) => kept.has(unit));
}
