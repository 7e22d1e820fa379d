import { remembered } from "../../module/cached.ts";
import { groupBy } from "../../module/group-by.ts";
import { isSymbol, isTuple, type Metadata } from "../../module/metadata.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import { symbolNamed } from "../../module/symbols.ts";
import type { PlannedImage } from "../engine/planned-image.ts";
import type { Recipe } from "../engine/recipe.ts";

const STATUS = "sycl-esimd-split-status";
const MODES = "spirv.ExecutionMode";
const ASPECTS = "sycl_aspects";
const REGISTERED = "sycl_registered_kernels";
export const CONSTANT_LISTS = ["sycl.specialization-constants", "sycl.specialization-constants-default-values"];

type Lists = Map<string, Metadata[] | null>;
type Filter = (symbols: Uint32Array) => Metadata[];

/** The list in which the real tool records whether an image holds ESIMD code. */
export function splitStatus(module: Module, esimd: PlannedImage["esimd"]): Lists {
  const value = ["none", "only", "joined"].indexOf(esimd);
  return new Map([[STATUS, [...(module.namedMetadata[STATUS] ?? []), [{ width: 8, value }]]]]);
}

/** Gives the pairs of `!sycl_registered_kernels` that an image keeps. A join keeps only those of its first half. */
export function registeredKernelsOf(module: Module): ((image: PlannedImage) => Metadata[]) | undefined {
  const pairs = module.namedMetadata[REGISTERED]?.[0];
  if (!isTuple(pairs)) return undefined;
  const filter = filterBySymbol(pairs, (pair) => {
    const symbol = pair.length === 2 && typeof pair[1] === "string" ? symbolNamed(module, pair[1]) : undefined;
    return symbol !== undefined && module.symbols[symbol].kind === "function" ? symbol : undefined;
  });
  return ({ parts: [first] }) => filter(first.symbols);
}

/** The named metadata that `sycl-post-link` adds to an image or cuts to fit it. */
export function namedMetadataOf(module: Module, extracts: boolean, listsConstants = false): Recipe["namedMetadata"] {
  const modes = module.namedMetadata[MODES] ?? [];
  const modesOf = filterBySymbol(modes, ([first]) => (isSymbol(first) ? first.symbol : undefined));
  const registered = registeredKernelsOf(module);
  const cutsLists = modes.length > 0 || registered !== undefined || module.namedMetadata[ASPECTS] !== undefined;
  const added = listsConstants ? CONSTANT_LISTS.filter((name) => !module.namedMetadata[name]) : [];
  const statusOf = remembered(
    (esimd: PlannedImage["esimd"]): Lists =>
      new Map([...added.map((name): [string, Metadata[]] => [name, []]), ...splitStatus(module, esimd)]),
  );
  return (image, set) => {
    const isFirst = set === image.parts[0];
    if (isFirst && !cutsLists) return statusOf(image.esimd);
    const lists: Lists = new Map();
    // Every extraction deletes the names of the aspects, that of an ESIMD half too.
    if (extracts || image.half || image.esimd === "joined") lists.set(ASPECTS, null);
    const kept = modes.length > 0 && modesOf(set.symbols);
    if (kept) lists.set(MODES, kept.length > 0 ? kept : null);
    if (registered) lists.set(REGISTERED, isFirst ? [registered(image)] : null);
    return isFirst ? new Map([...lists, ...statusOf(image.esimd)]) : lists.set(STATUS, null);
  };
}

/** Picks the nodes whose symbol an image has, in their order, at a cost that follows the image and not the list. */
function filterBySymbol(
  nodes: readonly Metadata[],
  symbolOf: (node: readonly Metadata[]) => SymbolId | undefined,
): Filter {
  const indexes = groupBy(nodes.keys(), (index) => {
    const node = nodes[index];
    return isTuple(node) ? symbolOf(node) : undefined;
  });
  return (symbols) =>
    Array.from(symbols)
      .flatMap((symbol) => indexes.get(symbol) ?? [])
      .sort((a, b) => a - b)
      .map((index) => nodes[index]);
}
