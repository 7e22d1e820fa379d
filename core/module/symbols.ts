import type { Linkage, Module, ModuleSymbol, SymbolId } from "./module.ts";

export function isLocal(linkage: Linkage): boolean {
  return linkage === "internal" || linkage === "private";
}

/** LLVM may delete such a definition when nothing uses it. */
export function isDiscardable(linkage: Linkage): boolean {
  return isLocal(linkage) || linkage === "linkonce" || linkage === "linkonce_odr" || linkage === "available_externally";
}

/** By calling convention alone: a declaration can be a kernel too. */
export function isKernel({ convention }: ModuleSymbol): boolean {
  return convention !== "other" && convention !== "spir_func";
}

/** Such a name is the compiler's own, and needs no definition. */
export function isIntrinsic(name: string): boolean {
  return name.startsWith("llvm.");
}

const nameIndexes = new WeakMap<Module, Map<string, SymbolId>>();

export function symbolNamed(module: Module, name: string): SymbolId | undefined {
  let index = nameIndexes.get(module);
  if (!index) {
    index = new Map(module.symbols.map((symbol, id) => [symbol.name, id]));
    index.delete("");
    nameIndexes.set(module, index);
  }
  return index.get(name);
}

/** The symbols that pass a test, in module order. */
export function symbolsWhere(module: Module, test: (symbol: ModuleSymbol, id: SymbolId) => boolean): SymbolId[] {
  const found: SymbolId[] = [];
  module.symbols.forEach((symbol, id) => test(symbol, id) && found.push(id));
  return found;
}
