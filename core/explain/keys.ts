import type { Module } from "../module/module.ts";
import { namesOf } from "../names/names.ts";
import type { Image, KeyField, KeyFieldId, Split } from "../split/split.ts";
import { aspectsOf } from "../split/sycl/aspects.ts";
import { sizeText } from "../split/sycl/requirements.ts";

export const FIELD_LABELS: Readonly<Record<KeyFieldId, string>> = {
  name: "Entry point",
  source: "Source file",
  launched: "Launch log",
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

/** The value of a field as a user knows it, such as `filter.cpp`, `fp16, fp64` or `8×8`. */
export function fieldText(module: Module, { id, values }: KeyField): string {
  if (values.every((value) => value === "")) return "none";
  if (id === "source") return namesOf(module).sourceLabel(values[0]);
  if (id === "aspects") return values.map((aspect) => aspectsOf(module).nameOf(Number(aspect))).join(", ");
  return id === "work-group-size" ? sizeText(values) : values.join(", ");
}

/** What its entry points have in common: a kernel's name, a source file or a category. */
export function imageTitle({ module, categories }: Split, image: Image): string {
  if (image.file?.bfloat16Library) return `bfloat16 library (${image.file.bfloat16Library})`;
  const { key, entryPoints } = categories[image.category];
  const field = key.find(({ id, values }) => ["source", "launched", "category"].includes(id) && values[0]);
  if (field) return fieldText(module, field);
  if (entryPoints.length === 0) return categories.length === 1 ? "Whole module" : "No entry points";
  if (categories.length === 1 && entryPoints.length > 1) return "All kernels";
  const first = namesOf(module).short(entryPoints[0]);
  return entryPoints.length === 1 ? first : `${first} +${entryPoints.length - 1}`;
}

/** Short words that tell an image from others of its title, such as `ESIMD`, `fp64` or `work-group 64`. */
export function imageTags(split: Split, image: Image): string[] {
  const { key, hasDefaultConstants } = split.categories[image.category];
  const has = (id: KeyFieldId): KeyField | undefined => key.find((field) => field.id === id && field.values[0]);
  const registers = has("grf-size");
  const tags = [
    image.esimd === "only" && "ESIMD",
    image.esimd === "joined" && "with ESIMD",
    hasDefaultConstants && "default constants",
    has("virtual-set") && "virtual",
    ...image.requirements().map(({ label }) => label),
    registers && `${registers.values[0]} registers`,
    image.file?.isAheadOfTime && image.file.target,
  ];
  // The first tag already says what this aspect does.
  return tags.filter((tag): tag is string => !!tag && !(tag === "ext_intel_esimd" && image.esimd !== "none"));
}
