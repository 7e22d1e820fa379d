// What the SYCL compiler's attributes and attachments say of a symbol.

import { attachmentOf } from "../../module/metadata.ts";
import type { Module, ModuleSymbol, SymbolId } from "../../module/module.ts";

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

export function isVirtual({ kind, attributes }: ModuleSymbol): boolean {
  return kind === "function" && attributes.has("indirectly-callable");
}
