import { unite } from "../../link/union.ts";
import { bytesOf, symbolCode } from "../../module/code.ts";
import { isInteger, isTuple } from "../../module/metadata.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import { definedKernels, symbolsNamed, symbolsWhere } from "../../module/symbols.ts";
import { aspectsOfCapabilities } from "../../spirv/aspects.ts";
import { traceFrom } from "../../split/chains.ts";
import type { Category, Image, PropertyValue, Requirement, WrittenFile } from "../../split/split.ts";
import { categoriesByKey } from "../../split/sycl/keys.ts";
import { aspectsUsedBy, requirement, statedRequirements, withKernelSizes } from "../../split/sycl/requirements.ts";
import { hasEsimdMetadata } from "../../split/sycl/attributes.ts";
import type { Unit } from "../inputs/unit.ts";
import { targetOfModule } from "../inputs/targets.ts";
import type { FinishedImages, ImageFiles } from "../opened.ts";
import { readProperties } from "../side-files/properties.ts";
import { UnitedImage } from "../united-image.ts";

/** The container of a shipped image also says what it is for, and how many bytes it takes there. */
export type ShippedFiles = ImageFiles & Partial<Pick<WrittenFile, "target" | "storedSize">>;

/** Shows a real tool's images as a split of one module, which is the union of them all. */
export function finishedImages(
  source: FinishedImages["source"],
  path: string,
  files: readonly ShippedFiles[],
): FinishedImages {
  // A splitter makes its copies local, so local names are united too. The two bfloat16 libraries are not copies.
  const libraries = files.map(bfloat16LibraryOf);
  const modules = files.map(({ code }) => code);
  const { module, members } = unite(path, modules, ({ isDefined }, at) => !isDefined || libraries[at] !== "native");
  const numbers = numbersOf(files);
  const groups = Array.from({ length: (numbers.at(-1) ?? -1) + 1 }, (): SymbolId[] => []);
  const images = files.map((file, index) => {
    const [own, category] = [imageOf(file), numbers[index]];
    const image = new UnitedImage(members[index], own, category, `${own.esimd === "only" ? "_esimd" : ""}_${category}`);
    groups[category] = groups[category].concat(image.entryPoints);
    return image;
  });
  return {
    kind: "finished",
    isWritable: !module.isSaved,
    source,
    path,
    files,
    module,
    categories: categoriesOf(module, groups),
    images,
    isEsimd: (symbol) => hasEsimdMetadata(module, symbol),
    possibleCalls: () => [],
    warnings: () => [],
    hazards: () => [],
  };
}

export function imageFilesOf({ piece: { path, target, shipped }, module }: Unit): ShippedFiles {
  const properties = shipped?.properties === undefined ? undefined : readProperties(path, shipped.properties);
  return { ...shipped, code: module, target, properties };
}

/**
 * The numbers in the names of one run's files, or else their places. A table for one device has gaps, and the ESIMD half
 * of `a_3.bc` is `a_esimd_3.bc`, or from the newest tool `a_3.esimd.bc`.
 */
function numbersOf(files: readonly ImageFiles[]): number[] {
  const names = files.map(({ code }) => code.name);
  const parts = names.map((name) => /^(.*?)(?:_esimd)?_(\d{1,5})(?:\.esimd)?\.(?:bc|ll|spv)$/.exec(name) ?? []);
  const numbers = parts.map(([, , digits]) => Number(digits));
  const isOneRun = parts.every(
    ([, stem], index) => stem === parts[0][1] && numbers[index] >= (numbers[index - 1] ?? 0),
  );
  return isOneRun && new Set(names).size === names.length ? numbers : [...files.keys()];
}

export function propertyOf({ properties }: ImageFiles, set: string, key: string): PropertyValue | undefined {
  return properties?.find(({ name }) => name === `SYCL/${set}`)?.values.get(key);
}

function bfloat16LibraryOf(file: ImageFiles): WrittenFile["bfloat16Library"] {
  const kind = propertyOf(file, "devicelib metadata", "bfloat16");
  return kind === undefined ? undefined : kind === 0 ? "fallback" : "native";
}

/** Those of its symbol file; failing that, those that the splitter marked, or its kernels. */
function entryPointsOf({ code, symbols }: ImageFiles): SymbolId[] {
  if (symbols) return symbolsNamed(code, symbols);
  const marked = symbolsWhere(code, ({ isDefined, attributes }) => isDefined && attributes.has("sycl-entry-point"));
  return marked.length > 0 ? marked : definedKernels(code);
}

function esimdOf(file: ImageFiles): Image["esimd"] {
  const status = file.code.namedMetadata["sycl-esimd-split-status"]?.at(-1);
  if (isTuple(status) && isInteger(status[0])) return (["none", "only", "joined"] as const)[status[0].value] ?? "none";
  if (propertyOf(file, "misc properties", "isEsimdImage") === 1) return "only";
  const marks = entryPointsOf(file).map((symbol) => hasEsimdMetadata(file.code, symbol));
  return !marks.includes(true) ? "none" : marks.includes(false) ? "joined" : "only";
}

function imageOf(file: ShippedFiles): Omit<Image, "category" | "suffix"> {
  const { code: module, properties = [] } = file;
  const entryPoints = entryPointsOf(file);
  const definitions = symbolsWhere(module, ({ isDefined }) => isDefined);
  return {
    esimd: esimdOf(file),
    entryPoints,
    definitions: Uint32Array.from(definitions),
    declarations: Uint32Array.from(symbolsWhere(module, ({ isDefined }) => !isDefined)),
    file: {
      target: file.target ?? targetOfModule(module),
      isAheadOfTime: module.extension === "bin",
      size: module.byteCount,
      storedSize: file.storedSize ?? module.byteCount,
      bfloat16Library: bfloat16LibraryOf(file),
    },
    trace: () => traceFrom(module, entryPoints),
    definitionNames: () => definitions.map((symbol) => module.symbols[symbol].name),
    code: (symbol) => symbolCode(module, symbol),
    properties: () => [...properties],
    requirements: () =>
      withKernelSizes(module, entryPoints, statedRequirements(module, properties) ?? aspectsIn(module)),
    write: () => ({ bytes: new Uint8Array(bytesOf(module)) }),
  };
}

/** For an image without properties: what its functions use, and the capabilities that its SPIR-V declares. */
function aspectsIn(module: Module): Requirement[] {
  const declared = aspectsOfCapabilities(module.namedMetadata["spirv.Capability"]);
  return [
    ...aspectsUsedBy(module, [...module.symbols.keys()]),
    ...declared.map((aspect) => requirement(module, "aspect", [aspect])),
  ];
}

/** A table does not say in which mode it was made. Takes the keys of a mode that would give just these groups. */
function categoriesOf(module: Module, groups: readonly SymbolId[][]): Category[] {
  const filled = groups.filter(({ length }) => length > 0);
  const groupOf = new Map(filled.flatMap((group) => group.map((symbol) => [symbol, group])));
  const fits = (categories: Category[]): boolean =>
    categories.length === filled.length &&
    categories.every(({ entryPoints: members }) =>
      members.every((symbol) => groupOf.get(symbol) === groupOf.get(members[0])),
    );
  const modes = ["source", "kernel"] as const;
  const fitting = modes.map((mode) => categoriesByKey(module, groups.flat(), mode)).find(fits);
  const keys = new Map(fitting?.map(({ key, entryPoints: [first] }) => [groupOf.get(first), key]));
  return groups.map((group) => ({ key: keys.get(group) ?? [], entryPoints: group }));
}
