// What the SYCL compiler's attributes and attachments say of a symbol.

import { attachmentOf } from "../../module/metadata.ts";
import type { Module, ModuleSymbol, SymbolId } from "../../module/module.ts";
import { isIntrinsic } from "../../module/symbols.ts";

export const ESIMD = "sycl_explicit_simd";

export function hasEsimdMetadata(module: Module, symbol: SymbolId): boolean {
  return attachmentOf(module, symbol, ESIMD) !== undefined;
}

export function esimdFunctions(module: Module): SymbolId[] {
  return [...(module.attachments[ESIMD]?.keys() ?? [])].filter((symbol) => module.symbols[symbol].kind === "function");
}

export function isDeviceGlobal({ kind, attributes }: ModuleSymbol): boolean {
  return kind === "variable" && attributes.has("sycl-device-global-size");
}

export function isImageScoped({ attributes }: ModuleSymbol): boolean {
  return (attributes.get("sycl-device-image-scope") ?? "false") !== "false";
}

const LOCAL_MEMORY = 3;

/** A variable that outlives a launch, and of which each image has a copy of its own. */
export function isImageState(symbol: ModuleSymbol): boolean {
  const { kind, isConstant, addressSpace, name, attributes } = symbol;
  if (kind !== "variable" || isConstant || addressSpace === LOCAL_MEMORY || isIntrinsic(name)) return false;
  // The runtime points every copy of a plain device global at one allocation, and reads each image's assertion record.
  if (isDeviceGlobal(symbol)) return isImageScoped(symbol);
  return !attributes.has("sycl-host-pipe") && name !== "SPIR_AssertHappenedMem" && !/^__[AMT]san/.test(name);
}

export function isVirtual({ kind, attributes }: ModuleSymbol): boolean {
  return kind === "function" && attributes.has("indirectly-callable");
}
