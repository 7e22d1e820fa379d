// What functions and images are marked as needing of a device.

import { cached } from "../../module/cached.ts";
import { isInteger, unsigned } from "../../module/metadata.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import type { Image, Split } from "../../split/split.ts";
import { isVirtual } from "../../split/sycl/traits.ts";
import { aspectsOf } from "./aspects.ts";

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

/** The compiler pads a size with ones that the user did not write. */
export function sizeText(values: readonly (string | number)[]): string {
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
