import { isIr } from "../../module/code.ts";
import { InputError } from "../../module/input-error.ts";
import { NONE } from "../../module/module.ts";
import { symbolNamed } from "../../module/symbols.ts";
import { namesOf } from "../../names/names.ts";
import type { Settings } from "../../split/settings.ts";
import type { Image, Split } from "../../split/split.ts";
import { readImage } from "../inputs/content.ts";
import { isFromLibrary } from "../inputs/device-libraries.ts";
import { listText } from "../list-text.ts";
import { splitOf } from "../open.ts";
import type { Check, Difference, FinishedImages, ImageFiles, Opened } from "../opened.ts";
import { listedNames } from "../outputs.ts";
import { baseName } from "../paths.ts";
import { compareImage, type NameOf } from "./compare-image.ts";
import { otherSettings, type OtherSettings } from "./other-settings.ts";
import { isLibraryImage, ownKernels, pairUp, realKernels } from "./shipped-images.ts";

/** The real images that Splitscope has a counterpart for. */
interface RealImages extends Pick<FinishedImages, "source" | "path" | "files"> {
  readonly nameOf: NameOf;
}

/** Compares the finished images among the files with Splitscope's own split of the input beside them. */
export function checkImages(opened: Opened, settings: Settings): Check {
  const { finished } = opened;
  if (!finished || opened.kind === "finished") {
    const held = finished ? "finished images, but not their input" : "no finished images";
    throw new InputError(`${opened.title} holds ${held}.`, {
      hint: "A check needs both the input of a real tool and the table that it wrote.",
    });
  }
  function nameOf(name: string): string {
    for (const module of [opened.module, finished!.module]) {
      const symbol = symbolNamed(module, name);
      if (symbol !== undefined) return namesOf(module).short(symbol);
    }
    return name;
  }
  const files = finished.files.filter((file) => !isLibraryImage(file));
  const real = { source: finished.source, path: finished.path, files, nameOf };
  const split = splitOf(opened, { ...settings, libraryFolder: "" });
  const grouping = groupingDifferences(real, split);
  const skipped = new Set<string>();
  const inside = [...contentDifferences(real, split, skipped)];
  const differences = [...grouping, ...inside];
  if (files.length < finished.files.length) skipped.add("the images of the bfloat16 library, which the real tool adds");
  const advice =
    differences.length > 0
      ? [
          fittingSettings(opened, settings, real, grouping.length === 0, inside.at(0)?.row),
          lackingLibraries(opened, real),
        ]
      : [];
  return { differences, scope: scopeOf(real, skipped), advice: advice.filter((note) => note !== undefined) };
}

const hasIr = ({ code }: ImageFiles): boolean => isIr(code) && !code.isSaved;

function scopeOf({ source, files }: RealImages, skipped: ReadonlySet<string>): string[] {
  const ir = files.filter(hasIr);
  const has = (side: "symbols" | "properties"): boolean => ir.some((file) => file[side] !== undefined);
  const compared = [
    `the number ${source === "table" ? "and order " : ""}of the images`,
    "the kernels in each",
    ir.length > 0 && "definitions, declarations and linkage",
    ir.length > 0 && "what each definition uses and how many instructions it has",
    has("symbols") && "symbol files",
    has("properties") && "properties",
  ].filter((part) => part !== false);
  const left = [
    ir.length > 0 && "operands, types, attributes, metadata and the values of constants",
    files.some(({ code }) => !isIr(code)) && "all else in SPIR-V and machine code",
    files.some(({ code }) => isIr(code) && code.isSaved) && "the code, which a saved report does not hold",
    ...skipped,
  ].filter((part) => part !== false);
  return [`Compared: ${compared.join("; ")}.`, ...(left.length > 0 ? [`Not compared: ${left.join("; ")}.`] : [])];
}

/** As it would be written, so that both sides have been through the same reader. */
function filesOf({ module }: Split, image: Image): Required<ImageFiles> {
  return {
    code: readImage(module, image),
    symbols: listedNames(module, image),
    properties: image.properties(),
  };
}

function groupingDifferences({ source, path, files, nameOf }: RealImages, split: Split): Difference[] {
  const { images, refusal, module } = split;
  const partners = pairUp(files.map(realKernels), split);
  const differences: Difference[] = [];
  const holding = (kernels: readonly string[]): string =>
    kernels.length > 0 ? `just ${listText(kernels.map(nameOf))}` : "no kernel";
  if (refusal) {
    const symbols = refusal.symbols.map((symbol) => module.symbols[symbol].name);
    differences.push({ message: `With these settings the real tool writes no table: ${refusal.message}`, symbols });
  }
  if (files.length !== images.length)
    differences.push({
      message: `The number of images is ${files.length} in ${path}, and ${images.length} in Splitscope's split.`,
      symbols: [],
    });
  files.forEach((file, row) => {
    if (partners[row] !== undefined) return;
    const symbols = realKernels(file);
    const name = source === "table" ? baseName(file.code.name) : `The real image ${row}`;
    differences.push({
      message: `${name} holds ${holding(symbols)}, and has no counterpart in Splitscope's split.`,
      symbols,
    });
  });
  const taken = new Set(partners);
  images.forEach((own, image) => {
    if (taken.has(image)) return;
    const symbols = ownKernels(split, own);
    differences.push({
      message: `Splitscope's image ${own.suffix.replace(/^_/, "")} holds ${holding(symbols)}, and has no real counterpart.`,
      symbols,
    });
  });
  const moved = partners.findIndex((index, row) => index !== row);
  if (source !== "table" || differences.length > 0 || moved < 0) return differences;
  const message = `The images are in another order: row ${moved + 1} of ${path} is row ${Number(partners[moved]) + 1} of Splitscope's table.`;
  return [{ message, symbols: [] }];
}

/** Compares the images that hold the same kernels, one at a time from the row `first`. */
function* contentDifferences(
  { files, nameOf }: RealImages,
  split: Split,
  skipped: Set<string>,
  first = 0,
): Generator<Difference & { row: number }> {
  const partners = pairUp(files.map(realKernels), split);
  for (let turn = 0; turn < files.length; turn++) {
    const row = (first + turn) % files.length;
    const [file, index] = [files[row], partners[row]];
    if (index === undefined || !hasIr(file)) continue;
    const image = split.images[index];
    const context = { isJoined: image.esimd === "joined", nameOf, skipped };
    for (const { message, symbols } of compareImage(file, filesOf(split, image), context))
      yield { message: `${baseName(file.code.name)}: ${message}.`, symbols, row };
  }
}

/** A table does not record its settings, and the usual cause of a difference is that they were others. */
function fittingSettings(
  opened: Opened,
  settings: Settings,
  real: RealImages,
  isGroupedAlike: boolean,
  differingRow?: number,
): string | undefined {
  const either = (others: readonly OtherSettings[]): string => others.map(({ words }) => words).join(", or ");
  let closest: OtherSettings[] = [];
  for (const round of otherSettings(settings, real.files)) {
    const grouped = round.flatMap((other) => {
      const split = splitOf(opened, { ...other.settings, libraryFolder: "" });
      const fits = split.images.length === real.files.length && groupingDifferences(real, split).length === 0;
      return fits ? { ...other, split } : [];
    });
    const equal = grouped.filter(({ split }) => contentDifferences(real, split, new Set(), differingRow).next().done);
    if (equal.length > 0 && !opened.module.isSaved) return `No difference is left with ${either(equal)}.`;
    if (closest.length === 0) closest = grouped;
  }
  if (isGroupedAlike || closest.length === 0) return undefined;
  const rest = opened.module.isSaved ? "" : ", but other differences remain";
  return `The kernels are grouped as in the real images with ${either(closest)}${rest}.`;
}

function lackingLibraries({ module }: Opened, { files, nameOf }: RealImages): string | undefined {
  const isLacking = (name: string): boolean => module.symbols[symbolNamed(module, name) ?? NONE]?.isDefined === false;
  const lacking = files.flatMap(({ code }) =>
    code.symbols.filter((symbol) => symbol.isDefined && isFromLibrary(symbol) && isLacking(symbol.name)),
  );
  const names = [...new Set(lacking.map(({ name }) => nameOf(name)))];
  return names.length > 0
    ? `The real images have ${listText(names, 2)} from the device libraries. Add oneAPI's lib/libsycl-*.bc to the input.`
    : undefined;
}
