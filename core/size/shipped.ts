// Whether a shipped program was made of the code beside it, and by the same split. Only then are its sizes taken.

import { isLibraryImage, pairUp, realKernels } from "../files/finished/shipped-images.ts";
import type { Opened } from "../files/opened.ts";
import { cached } from "../module/cached.ts";
import { isIr, symbolView } from "../module/code.ts";
import { symbolFact } from "../module/facts.ts";
import type { Module } from "../module/module.ts";
import { isDiscardable, isLocal, symbolNamed, withoutNumber } from "../module/symbols.ts";
import { debugNodeOf } from "../module/view/nodes.ts";
import type { Image, ShippedImage, Split } from "../split/split.ts";
import { calleeOf } from "./count/calls.ts";
import { measurementOf } from "./measure.ts";
import { isRough, ownImageOf } from "./sizes.ts";

/** Beside the split's images, or nothing if any of them differs. Only a bfloat16 library may be missing. */
export function shippedImages(
  split: Split,
  { finished, isFinishedOlder }: Opened,
): (ShippedImage | undefined)[] | undefined {
  if (!finished || isFinishedOlder || split.kind !== "own" || split.module.original) return undefined;
  const { files } = finished;
  if (files.some(({ code }) => isIr(code))) return undefined;
  const rows = [...files.keys()].filter((row) => !isLibraryImage(files[row]));
  const partners = pairUp(
    rows.map((row) => realKernels(files[row])),
    split,
  );
  const rowOf = new Map(partners.map((image, at) => [image, rows[at]]));
  if (rowOf.has(undefined)) return undefined;

  const shipped = Array<ShippedImage | undefined>(split.images.length).fill(undefined);
  for (const [index, image] of split.images.entries()) {
    const library = image.file?.bfloat16Library;
    const row = library ? finished.images.findIndex(({ file }) => file?.bfloat16Library === library) : rowOf.get(index);
    if (row === undefined) return undefined;
    if (row < 0) continue;
    const { code } = files[row];
    if (!library && code.extension === "spv" && !isTranslationOf(split, image, code)) return undefined;
    shipped[index] = { code, storedSize: finished.images[row].file?.storedSize };
  }
  return shipped;
}

/** The shipped image may also hold functions of the device libraries, which the user's objects only declare. */
function isTranslationOf(split: Split, image: Image, spirv: Module): boolean {
  const { module, own } = ownImageOf(split, image);
  const { symbols } = module;
  // The real tools have optimized these, so only their kernels can be compared.
  if (isRough(split, image)) return true;
  const { named, operations } = measurementOf(spirv);
  const held = new Set(own.definitions);
  for (const name of named.keys()) {
    const symbol = symbolNamed(module, name);
    const isExported = symbol !== undefined && symbols[symbol].isDefined && !isDiscardable(symbols[symbol].linkage);
    if (isExported && symbols[symbol].kind === "function" && !held.has(symbol)) return false;
  }
  return own.definitions.every((symbol) => {
    const { name, kind, linkage } = symbols[symbol];
    // A link numbers clashing local names in its own order.
    if (kind !== "function" || name === "" || (isLocal(linkage) && numberedNames(module).has(withoutNumber(name))))
      return true;
    const { count, mayGrow, hasDebugInfo } = operationsOf(module, symbol)!;
    const found = operations.get(name) ?? -1;
    return (found === count || (mayGrow && found > count)) && hasDebugInfo === named.get(name)!.debug > 0;
  });
}

const numberedNames = cached(
  ({ symbols }: Module) =>
    new Set(symbols.flatMap(({ name }) => (withoutNumber(name) === name ? [] : withoutNumber(name)))),
);

/** What translation keeps of a function. */
export interface Operations {
  /** Of the instructions that `Measurement.operations` counts. */
  readonly count: number;
  /** It calls something that the translator may replace by more of them. */
  readonly mayGrow: boolean;
  readonly hasDebugInfo: boolean;
}

const KEPT = new Set("store add fadd sub fsub mul fmul udiv sdiv fdiv urem srem frem lshr ashr shl switch".split(" "));

/** Only a defined function has them. */
export const operationsOf = symbolFact((module, symbol): Operations | undefined => {
  if (module.symbols[symbol].kind !== "function" || !module.symbols[symbol].isDefined) return undefined;
  const view = symbolView(module, symbol)!;
  const hasDebugInfo = debugNodeOf(view) !== undefined;
  let [count, mayGrow] = [0, false];
  for (const { opcode, operands } of view.body()?.instructions ?? []) {
    if (KEPT.has(opcode) || (opcode === "br" && operands.length > 1)) count++;
    if (opcode !== "call" || operands[0].kind !== "symbol") continue;
    const target = module.symbols[view.idOf(operands[0])];
    const { kind, isGuessed } = calleeOf(target);
    // Lowering a specialization constant adds and removes stores.
    if (kind === "spec-constant") return { count: 0, mayGrow: true, hasDebugInfo };
    // OpenCL C has its built-ins as plain functions.
    if (isGuessed || kind === "expanded" || (kind === "function" && !target.isDefined)) mayGrow = true;
    else if (kind === "extended" || kind === "arithmetic") count++;
  }
  return { count, mayGrow, hasDebugInfo };
});
