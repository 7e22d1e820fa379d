import { groupBy } from "../../module/group-by.ts";
import { InputError } from "../../module/input-error.ts";
import type { Module } from "../../module/module.ts";
import { definedKernels, isKernel } from "../../module/symbols.ts";
import type { Settings } from "../../split/settings.ts";
import type { Image, Split } from "../../split/split.ts";
import { TOOLS } from "../../split/tools.ts";
import { listOf } from "../list-of.ts";
import { splitOf } from "../open.ts";
import type { FinishedImages, ImageFiles, Opened } from "../opened.ts";
import { listedNames } from "../outputs.ts";
import { baseName } from "../paths.ts";
import { compareImage, loweringsIn, type Mismatch } from "./compare-image.ts";
import { isIr } from "./finished.ts";

interface Difference extends Mismatch {
  /** The index of Splitscope's image, if it is about one. */
  readonly image?: number;
}

export interface Check {
  /** None if the real images equal Splitscope's. */
  readonly differences: readonly Difference[];
  /** What could not be compared, and what might explain the differences. */
  readonly notes: readonly string[];
}

/** Compares the finished images among the files with Splitscope's own split of the input beside them. */
export function checkImages(opened: Opened, settings: Settings): Check {
  const { finished } = opened;
  if (!finished || opened.inputs.length === 0) {
    throw new InputError(
      `${opened.title} holds ${finished ? "finished images, but not their input" : "no finished images"}.`,
      {
        hint: "A check needs both the input of a real tool and the table that it wrote.",
      },
    );
  }
  const split = splitOf(opened, settings);
  const files = finished.files.filter(({ code }) => !isLibraryImage(code));
  const partners = pairUp(files, split);
  const differences = [...refusalOf(split), ...groupingDifferences(finished, files, partners, split)];
  const isGroupedAlike = differences.length === 0;

  const lowerings = new Set<string>();
  files.forEach((file, row) => {
    const index = partners[row];
    if (index === undefined || !isIr(file)) return;
    const image = split.images[index];
    const own = filesOf(split, image);
    for (const step of loweringsIn(file.code, own.code)) lowerings.add(step);
    for (const { message, symbols } of compareImage(file, own, image.esimd === "joined"))
      differences.push({ message: `${baseName(file.code.name)}: ${message}.`, symbols, image: index });
  });

  const notes = [
    lowerings.size > 0 && `The real tool has lowered ${listOf([...lowerings])}. What that rewrites was not compared.`,
    files.length < finished.files.length &&
      "The images of the bfloat16 library, which the real tool adds, were not compared.",
    !files.every(isIr) && "Of SPIR-V images, only which kernels they hold was compared.",
    !isGroupedAlike && betterSettings(opened, settings, files),
    differences.length > 0 &&
      !opened.hasDeviceLibraries &&
      "If the input is not the driver's linked module, add the device libraries.",
  ].filter((note) => typeof note === "string");
  return { differences, notes };
}

function isLibraryImage({ symbols }: Module): boolean {
  const exported = symbols.filter(({ isDefined, linkage }) => isDefined && linkage !== "internal");
  return exported.length > 0 && exported.every(({ name }) => /^__devicelib_Convert(?:FToBF16|BF16ToF)INTEL/.test(name));
}

/** As it would be written, so that both sides have been through the same reader. */
function filesOf({ module }: Split, image: Image): Required<ImageFiles> {
  return {
    code: module.format.read(module.name, image.write().bytes),
    symbols: listedNames(module, image),
    properties: image.properties(),
  };
}

function realKernels({ code }: ImageFiles): string[] {
  return definedKernels(code).map((kernel) => code.symbols[kernel].name);
}

function ownKernels({ module }: Split, image: Image): string[] {
  return image.definitionNames().filter((_, index) => isKernel(module.symbols[image.definitions[index]]));
}

/** For each real image, the index of Splitscope's image with the same kernels. */
function pairByKernels(files: readonly ImageFiles[], split: Split): (number | undefined)[] {
  const keyOf = (kernels: string[]): string => kernels.sort().join("\n");
  const waiting = groupBy([...split.images.keys()].reverse(), (index) => keyOf(ownKernels(split, split.images[index])));
  return files.map((file) => waiting.get(keyOf(realKernels(file)))?.pop());
}

/** If the counts agree, images that are left over in the same row are set against each other too. */
function pairUp(files: readonly ImageFiles[], split: Split): (number | undefined)[] {
  const partners = pairByKernels(files, split);
  const taken = new Set(partners);
  const isComparable = (row: number): boolean =>
    files.length === split.images.length && !taken.has(row) && isIr(files[row]);
  return partners.map((index, row) => index ?? (isComparable(row) ? row : undefined));
}

function refusalOf({ refusal, module }: Split): Difference[] {
  if (!refusal) return [];
  const symbols = refusal.symbols.map((symbol) => module.symbols[symbol].name);
  return [{ message: `With these settings the real tool writes no table: ${refusal.message}`, symbols }];
}

function groupingDifferences(
  { source, path }: FinishedImages,
  files: readonly ImageFiles[],
  partners: readonly (number | undefined)[],
  split: Split,
): Difference[] {
  const { images } = split;
  const differences: Difference[] = [];
  const holding = (kernels: readonly string[]): string =>
    kernels.length > 0 ? `just ${listOf(kernels)}` : "no kernel";
  if (files.length !== images.length)
    differences.push({
      message: `The number of images is ${files.length} in ${path}, and ${images.length} in Splitscope's split.`,
      symbols: [],
    });
  files.forEach((file, row) => {
    if (partners[row] !== undefined) return;
    const symbols = realKernels(file);
    differences.push({
      message: `${baseName(file.code.name)} holds ${holding(symbols)}; none of Splitscope's images does.`,
      symbols,
    });
  });
  const taken = new Set(partners);
  images.forEach((own, image) => {
    if (taken.has(image)) return;
    const symbols = ownKernels(split, own);
    differences.push({
      message: `Splitscope's image ${own.suffix} holds ${holding(symbols)}; no real image does.`,
      symbols,
      image,
    });
  });
  const moved = partners.findIndex((index, row) => index !== row);
  if (source !== "table" || differences.length > 0 || moved < 0) return differences;
  const message = `The images are in another order: row ${moved + 1} of ${path} is row ${Number(partners[moved]) + 1} of Splitscope's table.`;
  return [{ message, symbols: [], image: partners[moved] }];
}

/** A table does not record its settings, and the usual cause of a difference is that they were others. */
function betterSettings(opened: Opened, settings: Settings, files: readonly ImageFiles[]): string | undefined {
  const { modes, switches } = TOOLS[settings.tool];
  const splitsEsimd = settings.switches.includes("splitEsimd");
  const others = settings.switches.filter((name) => name !== "splitEsimd");
  const variants = modes
    .filter(({ mode }) => mode !== settings.mode)
    .map(({ mode }) => ({ change: { mode }, words: `in the mode "${mode}"` }));
  const toggled = {
    change: { switches: splitsEsimd ? others : [...others, "splitEsimd" as const] },
    words: `${splitsEsimd ? "without" : "with"} the ESIMD split`,
  };
  const fitting = [...variants, ...(switches.includes("splitEsimd") ? [toggled] : [])].find(({ change }) => {
    const split = opened.split({ ...settings, ...change });
    return split.images.length === files.length && !pairByKernels(files, split).includes(undefined);
  });
  return fitting && `The real images group the kernels as Splitscope does ${fitting.words}.`;
}
