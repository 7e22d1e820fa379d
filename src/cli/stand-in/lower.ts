// Has the real tool make the images that need lowering, each from the part of the input that it reaches.

import { listedNames } from "../../../core/files/outputs.ts";
import { bytesOf } from "../../../core/module/code.ts";
import { groupBy } from "../../../core/module/group-by.ts";
import { decodeName } from "../../../core/module/name-bytes.ts";
import { isInvokeSimd } from "../../../core/split/builtins.ts";
import type { OwnSplit } from "../../../core/split/split.ts";
import { loweringInputs } from "../../../core/split/sycl/lowering-input.ts";
import { loweringOf } from "../../../core/split/sycl/lowering.ts";
import type { CommandLine } from "./command-line.ts";
import { HandOver } from "./hand-over.ts";
import { type NumberedFiles, runRealTool } from "./real-tool.ts";

/** What the real tool made of one category. */
export interface LoweredCategory {
  readonly files: NumberedFiles;
  readonly messages: string;
}

/** Each start of the real tool takes as long as several images. */
const FEW_RUNS = 16;
/** The real tool's time grows with the square of this. */
const MOST_IN_A_RUN = 32;

const JOIN_WARNING =
  "sycl-post-link WARNING: SYCL and ESIMD entry points detected and split mode is per-kernel, so  must also be specified\n";

export const OTHER_IMAGES = "it lowers a part of the input into other images than Splitscope expects";

/** By category. */
export function lowerCategories(split: OwnSplit, line: CommandLine, program: string): Map<number, LoweredCategory> {
  const { module, images, categories, settings } = split;
  const lowered = new Map<number, LoweredCategory>();
  const lowering = loweringOf(split);
  const waiting = images.filter((image) => image.esimd !== "none" || lowering.stepsIn(image).length > 0);
  if (waiting.length === 0) return lowered;

  const imagesOf = groupBy(images, ({ category }) => category);
  const inputOf = isWholeModule(split) ? () => bytesOf(module) : loweringInputs(split);
  const devices = line.tables.map(({ device }) => device);
  const hasSeveralKernels = new Set(categories.flatMap(({ entryPoints }) => entryPoints)).size > 1;
  // A copy for default constants comes of the same run as its original.
  const originals = waiting.map(({ category }) => category - Number(categories[category].hasDefaultConstants ?? false));
  for (const batch of batchesOf(split, [...new Set(originals)])) {
    const input = { name: module.name, bytes: inputOf(batch) };
    const { groups, messages } = runRealTool(program, [...line.flags, "-symbols"], input, devices);
    const made = groupBy(groups, (files) =>
      keyOf([...files].flatMap(([name, bytes]) => (name.endsWith(".sym") ? decodeName(bytes).split("\n") : []))),
    );
    // The real tool warns of a join only if it is given several kernels.
    const lacksWarning = settings.mode === "kernel" && made.size === 1 && hasSeveralKernels;
    const warning = lacksWarning && imagesOf.get(batch[0])![0].esimd === "joined" ? JOIN_WARNING : "";
    for (const original of batch) {
      const wanted = categories[original + 1]?.hasDefaultConstants ? [original, original + 1] : [original];
      const found = made.get(keyOf(imagesOf.get(original)!.flatMap((image) => listedNames(module, image))));
      if (found?.length !== wanted.length) throw new HandOver(OTHER_IMAGES);
      wanted.forEach((category, index) =>
        lowered.set(category, { files: found[index], messages: category === batch[0] ? messages + warning : "" }),
      );
    }
  }
  return lowered;
}

/** The real tool numbers its images anew, so they are known by their entry points. */
const keyOf = (names: readonly string[]): string => [...new Set(names.filter(Boolean))].sort().join("\n");

/** Then the one image is not extracted, and keeps things that no entry point reaches. */
function isWholeModule({ settings, categories }: OwnSplit): boolean {
  return categories[0].entryPoints.length === 0 || (settings.mode === "none" && !settings.launched?.length);
}

/** Neighbours share a run, which keeps the messages in order. Others do only where the runs would be too many. */
function batchesOf({ module, settings }: OwnSplit, categories: readonly number[]): number[][] {
  if (settings.mode === "none") return categories.map((category) => [category]);
  // Each call of `invoke_simd` changes its helper and its target for all other users.
  if (module.symbols.some(({ name }) => isInvokeSimd(name))) return [[...categories]];
  const stretches = new Set(categories.map((category, index) => category - index));
  const batches: number[][] = [];
  for (const category of categories) {
    const last = batches.at(-1);
    const isNear = stretches.size > FEW_RUNS || last?.at(-1) === category - 1;
    if (last && isNear && last.length < MOST_IN_A_RUN) last.push(category);
    else batches.push([category]);
  }
  return batches;
}
