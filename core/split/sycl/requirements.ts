// What functions and images require of a device.

import { cached } from "../../module/cached.ts";
import { attachmentOf, unsigned } from "../../module/metadata.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import type { PropertySet, Requirement } from "../split.ts";
import { aspectsOf } from "./aspects.ts";
import { integers } from "./keys.ts";

/** The compiler pads a size with ones that the user did not write. */
export function sizeText(values: readonly (string | number)[]): string {
  return values.join("×").replace(/(×1)+$/, "");
}

export function requirement(module: Module, kind: Requirement["kind"], values: readonly number[]): Requirement {
  const label = kind === "aspect" ? aspectsOf(module).nameOf(values[0]) : `${kind.slice(0, -5)} ${sizeText(values)}`;
  return { kind, label, values };
}

const KINDS = ["aspect", "sub-group-size", "work-group-size"];
const NO_REQUIREMENTS: readonly Requirement[] = [];

const SIZES = [
  ["sub-group-size", "intel_reqd_sub_group_size"],
  ["work-group-size", "reqd_work_group_size"],
] as const;

const requirementsBySymbol = cached((module: Module) => {
  const aspects = aspectsOf(module).bySymbol;
  return module.symbols.map(({ kind }, symbol) => {
    if (kind !== "function") return NO_REQUIREMENTS;
    let own = aspects.get(symbol)?.map((aspect) => requirement(module, "aspect", [aspect])) ?? NO_REQUIREMENTS;
    for (const [size, attachment] of SIZES) {
      const items = attachmentOf(module, symbol, attachment);
      const values = items && integers(items).map((item) => Number(unsigned(item)));
      if (values?.length) own = [...own, requirement(module, size, values)];
    }
    return own;
  });
});

/** What a function's own metadata asks for. The compiler has already added the aspects of callees in the same source. */
export function requirementsOfSymbol(module: Module, symbol: SymbolId): readonly Requirement[] {
  return requirementsBySymbol(module)[symbol];
}

/** For an image without a property file. */
export function aspectsUsedBy(module: Module, functions: readonly SymbolId[]): Requirement[] {
  return functions.flatMap((symbol) => requirementsOfSymbol(module, symbol).filter(({ kind }) => kind === "aspect"));
}

/** What the SYCL runtime checks before it loads an image. Undefined if the sets do not say. */
export function statedRequirements(module: Module, sets: readonly PropertySet[]): Requirement[] | undefined {
  const values = sets.find(({ name }) => name === "SYCL/device requirements")?.values;
  if (!values) return undefined;
  const numbers = (name: string, width: number): number[] => {
    const value = values.get(name) ?? [];
    if (typeof value === "number" || !("bytes" in value)) return [value].flat();
    const view = new DataView(value.bytes.buffer, value.bytes.byteOffset);
    return Array.from({ length: value.bytes.length / width }, (_, index) => view.getUint32(index * width, true));
  };
  const workGroup = [...numbers("reqd_work_group_size_uint64_t", 8), ...numbers("reqd_work_group_size", 4)];
  return [
    ...numbers("aspects", 4).map((aspect) => requirement(module, "aspect", [aspect])),
    ...numbers("reqd_sub_group_size", 4).map((size) => requirement(module, "sub-group-size", [size])),
    ...(workGroup.length > 0 ? [requirement(module, "work-group-size", workGroup)] : []),
  ];
}

/**
 * Adds the sizes that a property file leaves out, and sorts. The device's compiler builds all kernels of an image, so it
 * may fail at any sub-group size. A work-group size is checked at launch, so it stops the image only if every kernel has it.
 */
export function withKernelSizes(
  module: Module,
  entryPoints: readonly SymbolId[],
  known: readonly Requirement[],
): Requirement[] {
  const sizes = (kind: Requirement["kind"]): Requirement[] =>
    entryPoints.flatMap((symbol) => requirementsOfSymbol(module, symbol).filter((own) => own.kind === kind));
  const workGroups = sizes("work-group-size");
  const isCommon =
    workGroups.length === entryPoints.length && workGroups.every((own) => own.label === workGroups[0].label);
  const all = [...known, ...sizes("sub-group-size"), ...(isCommon ? workGroups : [])];
  if (all.length < 2) return all;
  return [...new Map(all.map((each) => [each.label, each])).values()].sort(
    (a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || a.values[0] - b.values[0],
  );
}
