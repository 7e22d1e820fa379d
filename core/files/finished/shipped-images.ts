import { groupBy } from "../../module/group-by.ts";
import { definedKernels, isKernel } from "../../module/symbols.ts";
import type { Image, Split } from "../../split/split.ts";
import { isBfloat16Conversion } from "../../split/sycl/device-library.ts";
import type { ImageFiles } from "../opened.ts";

export function realKernels({ code }: ImageFiles): string[] {
  return definedKernels(code).map((kernel) => code.symbols[kernel].name);
}

export function ownKernels({ module }: Split, image: Image): string[] {
  return image.definitionNames().filter((_, index) => isKernel(module.symbols[image.definitions[index]]));
}

/** For each list of kernels, the index of the split's image that has just those. */
export function pairUp(lists: readonly string[][], split: Split): (number | undefined)[] {
  const keyOf = (kernels: readonly string[]): string => [...kernels].sort().join("\n");
  const own = [...split.images.keys()].filter((index) => !split.images[index].file?.bfloat16Library);
  const waiting = groupBy(own.reverse(), (index) => keyOf(ownKernels(split, split.images[index])));
  return lists.map((kernels) => waiting.get(keyOf(kernels))?.pop());
}

/** One of the images of the bfloat16 library, which the real tool adds to those of the user's code. */
export function isLibraryImage({ code: { symbols } }: ImageFiles): boolean {
  const exported = symbols.filter(({ isDefined, linkage }) => isDefined && linkage !== "internal");
  return exported.length > 0 && exported.every(({ name }) => isBfloat16Conversion(name));
}
