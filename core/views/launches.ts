import type { Agreement } from "../explain/compare/advice.ts";
import { launchCost } from "../explain/compare/launch-cost.ts";
import { type LaunchLog, readLaunchLog, throwIfEmpty } from "../explain/compare/launch-log.ts";
import { imageTitle } from "../explain/keys.ts";
import { homesOf } from "../explain/reach.ts";
import { groupBy } from "../module/group-by.ts";
import type { SymbolId } from "../module/module.ts";
import { definedKernels, isKernel, symbolsNamed } from "../module/symbols.ts";
import { targetsOf } from "../module/uses.ts";
import { labelText } from "../names/labels.ts";
import { namesOf } from "../names/names.ts";
import { nameFilter } from "../names/search.ts";
import { familySwatch } from "../overview/colouring.ts";
import type { Swatch } from "../overview/picture.ts";
import { totalOf } from "../size/bytes.ts";
import { sizesOf } from "../size/sizes.ts";
import type { Split } from "../split/split.ts";
import { labelOf, modeComparison, variantsOf } from "./compare.ts";
import type { Page } from "./rows.ts";
import type { Session, SymbolRef } from "./session.ts";

/** Throws an InputError if it names no kernel of the open code. */
export function launchLog({ module }: Session, title: string, bytes: Uint8Array): LaunchLog {
  const log = readLaunchLog(module, title, bytes);
  throwIfEmpty(log, module);
  return log;
}

/** Colours in their order, and then grey. */
const rankOf = (coloured?: { readonly hue?: number }): number => coloured?.hue ?? Number.MAX_SAFE_INTEGER;

export interface KernelRow {
  readonly symbol: SymbolRef;
  readonly name: string;
}

/** The kernels that the user wrote and the filter finds. A launched kernel has a row past the limit too, unless it is filtered out. */
export function kernelsToTick(
  session: Session,
  launched: readonly string[],
  filter: string,
  limit: number,
): Page<KernelRow> {
  const { module } = session;
  const [ticked, matches] = [new Set(symbolsNamed(module, launched)), nameFilter(module, filter)];
  const kernels = definedKernels(module).filter(
    (kernel) => (ticked.has(kernel) || namesOf(module).isPrincipal(kernel)) && matches(kernel),
  );
  const later = kernels.slice(limit).filter((kernel) => ticked.has(kernel));
  const rows = [...kernels.slice(0, limit), ...later.slice(0, limit)];
  return {
    rows: rows.map((kernel) => ({ symbol: session.symbolRef(kernel), name: module.symbols[kernel].name })),
    total: kernels.length,
  };
}

/** Whether the images that a trace shows are those of some mode. Ahead of time, the runtime compiles none. */
export function logAgreement(
  session: Session,
  launched: readonly string[],
  loaded?: readonly number[],
): Agreement | undefined {
  return loaded && modeComparison(session, { launched, loaded, missing: [] }).agreement;
}

export interface LaunchedFamily {
  readonly label: string;
  readonly swatch: Swatch;
  readonly kernels: readonly SymbolRef[];
  /** Launched or not. */
  readonly size: number;
}

/** Those with a colour first, by their letters. */
export function launchedFamilies(session: Session, launched: readonly string[]): LaunchedFamily[] {
  const { module } = session;
  const families = Array.from(
    groupBy(symbolsNamed(module, launched), (kernel) => namesOf(module).family(kernel)),
    ([{ label, members }, kernels]): LaunchedFamily => ({
      label: labelText(label),
      swatch: familySwatch(session.split, kernels[0]),
      kernels: kernels.map(session.symbolRef),
      size: members.length,
    }),
  );
  return families.sort((a, b) => rankOf(a.swatch) - rankOf(b.swatch));
}

export interface LoadedImage {
  readonly title: string;
  readonly bytes: number;
  /** What its launched kernels reach, by the colour of their family. */
  readonly parts: readonly { readonly hue?: number; readonly bytes: number }[];
  readonly idleKernels: number;
}

export interface LoadedImages {
  readonly label: string;
  readonly bytes: number;
  readonly images: readonly LoadedImage[];
}

/** For each column of the comparison, the images that the run compiles. The mode None is left out where it would dwarf the others. */
export function loadedImages(session: Session, launched: readonly string[]): LoadedImages[] {
  const kernels = symbolsNamed(session.module, launched);
  const variants = variantsOf(session, launched).map((variant) => ({
    ...variant,
    ...launchCost(variant.split, kernels),
  }));
  const usual = variants.find(({ modes }) => modes.includes(session.settings.mode))!;
  const drawn = variants.filter(
    ({ modes, launchBytes }) => modes.join() !== "none" || launchBytes <= 2 * usual.launchBytes,
  );
  return drawn.map((variant) => {
    const { split, loaded, launchBytes } = variant;
    const byImage = groupBy(kernels, (kernel) => homesOf(split)[kernel]);
    const images = loaded.map((image): LoadedImage => {
      const own = byImage.get(image) ?? [];
      const colours = [...groupBy(own, (kernel) => familySwatch(session.split, kernel).hue)];
      const take = reachedBytes(split, image);
      const all = split.images[image].entryPoints.filter((symbol) => isKernel(split.module.symbols[symbol]));
      return {
        title: imageTitle(split, split.images[image]),
        bytes: sizesOf(split).images[image].total,
        parts: colours
          .sort(([a = Infinity], [b = Infinity]) => a - b)
          .map(([hue, alike]) => ({ hue, bytes: take(alike) })),
        idleKernels: all.length - own.length,
      };
    });
    return {
      label: labelOf(variant),
      bytes: launchBytes,
      images: images.sort((a, b) => rankOf(a.parts.at(0)) - rankOf(b.parts.at(0))),
    };
  });
}

/** Gives the bytes that kernels reach in an image, less those that it gave before. */
function reachedBytes(split: Split, image: number): (kernels: readonly SymbolId[]) => number {
  const { definitions } = sizesOf(split).images[image];
  const left = new Map(Array.from(split.images[image].definitions, (symbol, at) => [symbol, totalOf(definitions[at])]));
  return (kernels) => {
    let bytes = 0;
    const queue = [...kernels];
    for (const symbol of queue) {
      bytes += left.get(symbol) ?? 0;
      if (left.delete(symbol)) for (const used of targetsOf(split.module.uses, symbol)) queue.push(used);
    }
    return bytes;
  };
}
