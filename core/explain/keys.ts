import { isInteger, unsigned } from "../module/metadata.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { namesOf } from "../names/names.ts";
import type { Image, KeyField, KeyFieldId, Split } from "../split/split.ts";
import { isVirtual } from "../split/sycl/traits.ts";
import { aspectsOf } from "./aspects.ts";
import { cached } from "./cached.ts";

export const FIELD_LABELS: Readonly<Record<KeyFieldId, string>> = {
  name: "Entry point",
  source: "Source file",
  "virtual-set": "Virtual function set",
  "register-mode": "Register mode",
  "grf-size": "Register file size",
  aspects: "Device features",
  "work-group-size": "Work-group size",
  dimensions: "Dimensions",
  "sub-group-size": "Sub-group size",
  optimization: "Optimization level",
  "joint-matrix": "Matrix types",
  "joint-matrix-mad": "Matrix operations",
  category: "Category",
};

/** Something that a device must offer, or the runtime refuses the whole image. */
export interface Requirement {
  readonly kind: "aspect" | "sub-group-size" | "work-group-size";
  /** For example `fp64`, `sub-group 16` or `work-group 8×8`. Equal requirements have equal labels. */
  readonly label: string;
  /** The aspect's number, or the sizes. */
  readonly values: readonly number[];
}

const SIZES = [
  ["sub-group-size", "sub-group", "intel_reqd_sub_group_size"],
  ["work-group-size", "work-group", "reqd_work_group_size"],
] as const;

/** The value of a field as a user knows it, such as `filter.cpp`, `fp16, fp64` or `8×8`. */
export function fieldText(module: Module, { id, values }: KeyField): string {
  if (values.every((value) => value === "")) return "none";
  if (id === "source") return namesOf(module).sourceLabel(values[0]);
  if (id === "aspects") return values.map((aspect) => aspectsOf(module).nameOf(Number(aspect))).join(", ");
  return id === "work-group-size" ? sizeText(values) : values.join(", ");
}

/** The compiler pads a size with ones that the user did not write. */
function sizeText(values: readonly (string | number)[]): string {
  return values.join("×").replace(/(×1)+$/, "");
}

const NO_REQUIREMENTS: readonly Requirement[] = [];

/** By symbol. Equal requirements of a module are one object. */
const marksOf = cached((module: Module): (readonly Requirement[])[] => {
  const aspects = aspectsOf(module);
  const known = new Map<string, Requirement>();
  const requirement = (kind: Requirement["kind"], label: string, values: number[]): Requirement =>
    known.get(label) ?? known.set(label, { kind, label, values }).get(label)!;
  return module.symbols.map(({ kind }, symbol) => {
    if (kind !== "function") return NO_REQUIREMENTS;
    const marks = (aspects.bySymbol.get(symbol) ?? []).map((aspect) =>
      requirement("aspect", aspects.nameOf(aspect), [aspect]),
    );
    for (const [size, word, attachment] of SIZES) {
      const values = module
        .attachment(symbol, attachment)
        ?.filter(isInteger)
        .map((item) => Number(unsigned(item)));
      if (values?.length) marks.push(requirement(size, `${word} ${sizeText(values)}`, values));
    }
    return marks.length > 0 ? marks : NO_REQUIREMENTS;
  });
});

/** What a function is itself marked as needing. The compiler has already copied marks up from callees in the same source. */
export function requirementsOfSymbol(module: Module, symbol: SymbolId): readonly Requirement[] {
  return marksOf(module)[symbol];
}

/** As the property file has them: the features of any function in the image, and the first of each required size. */
export function requirementsOfImage({ module, settings }: Split, image: Image): Requirement[] {
  const marks = marksOf(module);
  const found: Requirement[] = [];
  const take = (symbol: SymbolId, kind: Requirement["kind"]): void => {
    for (const mark of marks[symbol]) {
      const isRepeat = (other: Requirement): boolean => other === mark || (kind !== "aspect" && other.kind === kind);
      if (mark.kind === kind && !found.some(isRepeat)) found.push(mark);
    }
  };
  for (const symbol of image.definitions) take(symbol, "aspect");
  // What the tool turns into a declaration loses its marks, and outside their own images that is all virtual functions.
  const holdsVirtuals = (): boolean => image.entryPoints.some((symbol) => isVirtual(module.symbols[symbol]));
  const isStripped = (symbol: SymbolId): boolean =>
    module.symbols[symbol].isDefined ||
    (settings.tool === "post-link" && isVirtual(module.symbols[symbol]) && !holdsVirtuals());
  for (const symbol of image.declarations) if (marks[symbol].length > 0 && !isStripped(symbol)) take(symbol, "aspect");
  found.sort((a, b) => a.values[0] - b.values[0]);
  for (const symbol of image.entryPoints) take(symbol, "sub-group-size");
  if (settings.mode !== "none") for (const symbol of image.definitions) take(symbol, "work-group-size");
  return found;
}

/** What its entry points have in common: a kernel's name, a source file or a category. */
export function imageTitle({ module, categories }: Split, image: Image): string {
  const { key, entryPoints } = categories[image.category];
  const field = key.find(({ id, values }) => (id === "source" || id === "category") && values[0]);
  if (field) return fieldText(module, field);
  if (entryPoints.length === 0) return categories.length === 1 ? "Whole module" : "No entry points";
  if (categories.length === 1 && entryPoints.length > 1) return "All kernels";
  const first = namesOf(module).short(entryPoints[0]);
  return entryPoints.length === 1 ? first : `${first} +${entryPoints.length - 1}`;
}

/** Short words that tell an image from others of its title, such as `ESIMD`, `fp64` or `work-group 64`. */
export function imageTags(split: Split, image: Image): string[] {
  const { key } = split.categories[image.category];
  const has = (id: KeyFieldId): KeyField | undefined => key.find((field) => field.id === id && field.values[0]);
  const registers = has("grf-size");
  const tags = [
    image.esimd === "only" && "ESIMD",
    image.esimd === "joined" && "with ESIMD",
    has("virtual-set") && "virtual",
    ...requirementsOfImage(split, image).map(({ label }) => label),
    registers && `${registers.values[0]} registers`,
  ];
  // The first tag already says what this aspect does.
  return tags.filter((tag): tag is string => !!tag && !(tag === "ext_intel_esimd" && image.esimd !== "none"));
}
