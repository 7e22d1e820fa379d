import { isInteger, unsigned } from "../module/metadata.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { namesOf } from "../names/names.ts";
import type { Image, KeyField, KeyFieldId, Split } from "../split/split.ts";
import { aspectsOf } from "./aspects.ts";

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

/** The value of a field as a user knows it, such as `filter.cpp`, `fp16, fp64` or `8×8`. */
export function fieldText(module: Module, { id, values }: KeyField): string {
  if (values.every((value) => value === "")) return "none";
  if (id === "source") return namesOf(module).sourceLabel(values[0]);
  if (id === "aspects") return values.map((aspect) => aspectsOf(module).nameOf(Number(aspect))).join(", ");
  return values.join(id === "work-group-size" ? "×" : ", ");
}

/** What a function is itself marked as needing. The compiler has already copied marks up from callees in the same source. */
export function requirementsOfSymbol(module: Module, symbol: SymbolId): Requirement[] {
  const sizes = (kind: Requirement["kind"], word: string, attachment: string): Requirement[] => {
    const items = module.attachment(symbol, attachment)?.filter(isInteger) ?? [];
    const values = items.map((item) => Number(unsigned(item)));
    return values.length > 0 ? [{ kind, label: `${word} ${values.join("×")}`, values }] : [];
  };
  return [
    ...aspectRequirements(module, aspectsOf(module).bySymbol.get(symbol) ?? []),
    ...sizes("sub-group-size", "sub-group", "intel_reqd_sub_group_size"),
    ...sizes("work-group-size", "work-group", "reqd_work_group_size"),
  ];
}

/** The functions of an image that keep their marks: a definition that is only declared there has lost them. */
export function markedSymbols({ symbols }: Module, { definitions, declarations }: Image): SymbolId[] {
  return [...definitions, ...declarations.filter((symbol) => !symbols[symbol].isDefined)];
}

/** As the property file has them: the features of any function in the image, and the first of each required size. */
export function requirementsOfImage({ module, settings }: Split, image: Image): Requirement[] {
  const { bySymbol } = aspectsOf(module);
  const aspects = bySymbol.size > 0 ? markedSymbols(module, image).flatMap((symbol) => bySymbol.get(symbol) ?? []) : [];
  const first = (kind: Requirement["kind"], attachment: string, among: Iterable<SymbolId>): Requirement[] => {
    for (const symbol of among) {
      if (module.attachment(symbol, attachment))
        return requirementsOfSymbol(module, symbol).filter((requirement) => requirement.kind === kind);
    }
    return [];
  };
  return [
    ...aspectRequirements(module, aspects),
    ...first("sub-group-size", "intel_reqd_sub_group_size", image.entryPoints),
    ...first("work-group-size", "reqd_work_group_size", settings.mode === "none" ? [] : image.definitions),
  ];
}

function aspectRequirements(module: Module, aspects: readonly number[]): Requirement[] {
  return [...new Set(aspects)]
    .sort((a, b) => a - b)
    .map((aspect) => ({ kind: "aspect", label: aspectsOf(module).nameOf(aspect), values: [aspect] }));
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
