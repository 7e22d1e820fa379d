import { isIr } from "../../module/code.ts";
import { InputError } from "../../module/input-error.ts";
import { NONE } from "../../module/module.ts";
import { symbolNamed } from "../../module/symbols.ts";
import { namesOf } from "../../names/names.ts";
import { MODE_LABELS, type Settings, type Switch, SWITCHES } from "../../split/settings.ts";
import type { Split } from "../../split/split.ts";
import { DEVICE_NAMES } from "../../split/sycl/devices.ts";
import { TOOLS, withSwitch } from "../../split/tools.ts";
import { readImage } from "../inputs/content.ts";
import { isFromLibrary } from "../inputs/device-libraries.ts";
import { listText } from "../list-text.ts";
import { splitOf } from "../open.ts";
import type { Check, Difference, FinishedImages, ImageFiles, Opened } from "../opened.ts";
import { listedNames } from "../outputs.ts";
import { baseName } from "../paths.ts";
import { compareImage, type NameOf } from "./compare-image.ts";
import { propertyOf } from "./finished.ts";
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
  const scope = scopeOf(real, skipped);
  if (differences.length === 0) return { differences, scope, advice: [] };
  const fitting = fittingSettings(opened, settings, real, grouping.length === 0, inside.at(0)?.row);
  return { differences, scope, advice: [fitting, lackingLibraries(opened, real)].filter((note) => note !== undefined) };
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

function groupingDifferences({ source, path, files, nameOf }: RealImages, split: Split): Difference[] {
  const { images, refusal, module } = split;
  const partners = pairUp(files.map(realKernels), split);
  const differences: Difference[] = [];
  const differ = (message: string, symbols: string[] = []): void => void differences.push({ message, symbols });
  const unpaired = (name: string, kernels: string[], lack: string): void => {
    const held = kernels.length > 0 ? `just ${listText(kernels.map(nameOf))}` : "no kernel";
    differ(`${name} holds ${held}, and has no ${lack}.`, kernels);
  };
  if (refusal) {
    const symbols = refusal.symbols.map((symbol) => module.symbols[symbol].name);
    differ(`With these settings the real tool writes no table: ${refusal.message}`, symbols);
  }
  if (files.length !== images.length)
    differ(`The number of images is ${files.length} in ${path}, and ${images.length} in Splitscope's split.`);
  files.forEach((file, row) => {
    const name = source === "table" ? baseName(file.code.name) : `The real image ${row}`;
    if (partners[row] === undefined) unpaired(name, realKernels(file), "counterpart in Splitscope's split");
  });
  const taken = new Set(partners);
  images.forEach((image, index) => {
    const name = `Splitscope's image ${image.suffix.replace(/^_/, "")}`;
    if (!taken.has(index)) unpaired(name, ownKernels(split, image), "real counterpart");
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
  const { module, images } = split;
  const partners = pairUp(files.map(realKernels), split);
  for (let turn = 0; turn < files.length; turn++) {
    const row = (first + turn) % files.length;
    const [file, index] = [files[row], partners[row]];
    if (index === undefined || !hasIr(file)) continue;
    const image = images[index];
    // As it would be written, so that both sides have been through the same reader.
    const own = { code: readImage(module, image), symbols: listedNames(module, image), properties: image.properties() };
    const context = { isJoined: image.esimd === "joined", nameOf, skipped };
    for (const { message, symbols } of compareImage(file, own, context))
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
  type Trial = { other: Settings; split: Split };
  const either = (trials: Trial[]): string => trials.map(({ other }) => changeInWords(settings, other)).join(", or ");
  let closest: Trial[] = [];
  for (const round of otherSettings(settings, real.files)) {
    const grouped = round.flatMap((other) => {
      const split = splitOf(opened, { ...other, libraryFolder: "" });
      const fits = split.images.length === real.files.length && groupingDifferences(real, split).length === 0;
      return fits ? { other, split } : [];
    });
    const equal = grouped.filter(({ split }) => contentDifferences(real, split, new Set(), differingRow).next().done);
    if (equal.length > 0 && !opened.module.isSaved) return `No difference is left with ${either(equal)}.`;
    if (closest.length === 0) closest = grouped;
  }
  if (isGroupedAlike || closest.length === 0) return undefined;
  const rest = opened.module.isSaved ? "" : ", but other differences remain";
  return `The kernels are grouped as in the real images with ${either(closest)}${rest}.`;
}

/** The settings that a real tool may have had instead, in rounds from the smallest change up. */
function otherSettings(settings: Settings, real: readonly ImageFiles[]): Settings[][] {
  const tool = TOOLS[settings.tool];
  // The images name the device that they were made for, so that needs no search.
  const target = real.map((file) => propertyOf(file, "device requirements", "compile_target")).find(Boolean);
  const named = typeof target === "object" ? new TextDecoder().decode(target.bytes.subarray(0, target.bits / 8)) : "";
  const base =
    tool.reads?.includes("device") && DEVICE_NAMES.includes(named) ? { ...settings, device: named } : settings;

  const inOtherModes = (from: Settings): Settings[] =>
    tool.modes.flatMap(({ mode }) => (mode === from.mode ? [] : { ...from, mode }));
  const toggled = tool.switches
    .filter((name) => "changesImages" in SWITCHES[name])
    .map((name) => ({ ...base, switches: withSwitch(base, name, !base.switches.includes(name)) }));
  return [base.device === settings.device ? [] : [base], inOtherModes(base), toggled, toggled.flatMap(inOtherModes)];
}

/** As the page and the command line call it: `Per kernel (--mode kernel)`. */
function changeInWords(from: Settings, { mode, switches, device }: Settings): string {
  const toggled = (Object.keys(SWITCHES) as Switch[]).filter(
    (it) => switches.includes(it) !== from.switches.includes(it),
  );
  return [
    mode !== from.mode && `${MODE_LABELS[mode]} (--mode ${mode})`,
    ...toggled.map((name) => {
      const { label, flag } = SWITCHES[name];
      return switches.includes(name) ? `"${label}" on (--${flag})` : `"${label}" off (--no-${flag})`;
    }),
    device !== from.device && `the device ${device} (--device ${device})`,
  ]
    .filter(Boolean)
    .join(" and ");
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
