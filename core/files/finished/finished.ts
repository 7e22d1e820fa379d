import { type Union, unite } from "../../link/union.ts";
import { isInteger, isTuple } from "../../module/metadata.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import { definedKernels, symbolNamed, symbolsWhere } from "../../module/symbols.ts";
import { traceFrom } from "../../split/chains.ts";
import type { Category, Image } from "../../split/split.ts";
import { categoriesByKey } from "../../split/sycl/keys.ts";
import { aspectsUsedBy, statedRequirements, withKernelSizes } from "../../split/sycl/requirements.ts";
import { hasEsimdMark } from "../../split/sycl/traits.ts";
import type { FinishedImages, ImageFiles } from "../opened.ts";
import { UnitedImage } from "../united-image.ts";

/** Shows a real tool's images as a split of one module, which is the union of them all. */
export function finishedImages(
  source: FinishedImages["source"],
  path: string,
  files: readonly ImageFiles[],
): FinishedImages & Pick<Union, "origins"> {
  const { module, members, origins } = unite(
    path,
    files.map(({ code }) => code),
    "united",
  );
  const groups: SymbolId[][] = [];
  const images = files.map((file, index) => {
    const own = imageOf(file);
    if (index === 0 || !areHalves(files[index - 1], file)) groups.push([]);
    const category = groups.length - 1;
    const suffix = `${own.esimd === "only" ? "_esimd" : ""}_${category}`;
    const image = new UnitedImage(members[index], own, category, suffix);
    groups[category] = groups[category].concat(image.entryPoints);
    return image;
  });
  return {
    source,
    path,
    files,
    module,
    origins,
    categories: categoriesOf(module, groups),
    images,
    isEsimd: (symbol) => hasEsimdMark(module, symbol),
    possibleCalls: () => [],
    warnings: () => [],
    hazards: () => [],
  };
}

/** Only their names tell that `a_esimd_3.bc` and `a_3.bc` were one category. */
function areHalves(first: ImageFiles, second: ImageFiles): boolean {
  const [a, b] = [first, second].map(({ code }) => code.name.replace(/_esimd(?=_\d+\.\w+$)/, ""));
  return a === b && first.code.name !== second.code.name && esimdOf(first) !== esimdOf(second);
}

/** Those of its symbol file; failing that, those that the splitter marked, or its kernels. */
function entryPointsOf({ code, symbols }: ImageFiles): SymbolId[] {
  if (symbols) return symbols.flatMap((name) => symbolNamed(code, name) ?? []);
  const marked = symbolsWhere(code, ({ isDefined, attributes }) => isDefined && attributes.has("sycl-entry-point"));
  return marked.length > 0 ? marked : definedKernels(code);
}

function esimdOf(file: ImageFiles): Image["esimd"] {
  const status = file.code.namedMetadata("sycl-esimd-split-status")?.at(-1);
  if (isTuple(status) && isInteger(status[0])) return (["none", "only", "joined"] as const)[status[0].value] ?? "none";
  const marks = entryPointsOf(file).map((symbol) => hasEsimdMark(file.code, symbol));
  return !marks.includes(true) ? "none" : marks.includes(false) ? "joined" : "only";
}

function imageOf(file: ImageFiles): Omit<Image, "category" | "suffix"> {
  const { code: module, properties = [] } = file;
  const entryPoints = entryPointsOf(file);
  const definitions = symbolsWhere(module, ({ isDefined }) => isDefined);
  return {
    esimd: esimdOf(file),
    entryPoints,
    definitions: Uint32Array.from(definitions),
    declarations: Uint32Array.from(symbolsWhere(module, ({ isDefined }) => !isDefined)),
    trace: () => traceFrom(module, entryPoints),
    definitionNames: () => definitions.map((symbol) => module.symbols[symbol].name),
    code: (symbol) => module.code(symbol),
    properties: () => [...properties],
    requirements: () =>
      withKernelSizes(
        module,
        entryPoints,
        statedRequirements(module, properties) ?? aspectsUsedBy(module, [...module.symbols.keys()]),
      ),
    write: () => ({
      bytes: new Uint8Array(module.bytes),
      debugSize: module.symbols.reduce((size, { debugSize }) => size + debugSize, module.sharedDebugSize),
    }),
  };
}

/** A table does not say in which mode it was made. Takes the keys of a mode that would give just these groups. */
function categoriesOf(module: Module, groups: readonly SymbolId[][]): Category[] {
  const filled = groups.filter(({ length }) => length > 0);
  const entryPoints = filled.flat();
  const groupOf = new Map(filled.flatMap((group) => group.map((symbol) => [symbol, group])));
  const fits = (categories: Category[]): boolean =>
    categories.length === filled.length &&
    categories.every(({ entryPoints: members }) =>
      members.every((symbol) => groupOf.get(symbol) === groupOf.get(members[0])),
    );
  const fitting = (["source", "kernel"] as const).map((mode) => categoriesByKey(module, entryPoints, mode)).find(fits);
  const keys = new Map(fitting?.map(({ key, entryPoints: [first] }) => [groupOf.get(first), key]));
  return groups.map((group) => ({ key: keys.get(group) ?? [], entryPoints: group }));
}
