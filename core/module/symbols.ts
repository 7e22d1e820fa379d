import { cached, remembered } from "./cached.ts";
import { groupBy } from "./group-by.ts";
import type { Linkage, Module, ModuleSymbol, Qualifiers, SymbolId } from "./module.ts";
import { targetsOf } from "./uses.ts";

export function isLocal(linkage: Linkage): boolean {
  return linkage === "internal" || linkage === "private";
}

/** `GlobalValue::isImplicitDSOLocal`. */
export function impliesDsoLocal(linkage: Linkage, visibility: Qualifiers["visibility"] = "default"): boolean {
  return isLocal(linkage) || (visibility !== "default" && linkage !== "extern_weak");
}

export function isLinkOnce(linkage: Linkage): boolean {
  return linkage === "linkonce" || linkage === "linkonce_odr";
}

/** LLVM may delete such a definition when nothing uses it. */
export function isDiscardable(linkage: Linkage): boolean {
  return isLocal(linkage) || isLinkOnce(linkage) || linkage === "available_externally";
}

/** By calling convention alone: a declaration can be a kernel too. */
export function isKernel({ convention }: ModuleSymbol): boolean {
  return convention !== "other" && convention !== "spir_func";
}

/** The source file that defines it. SYCL compilers name that only on kernels and exported functions. */
export function sourcePathOf({ attributes }: ModuleSymbol): string | undefined {
  return attributes.get("sycl-module-id");
}

/** `sqrt` for `_Z4sqrtf`. Undefined unless the name is mangled and in no namespace, as those of built-ins are. */
export function unmangledName(name: string): string | undefined {
  const [prefix, length] = /^_Z(\d+)/.exec(name) ?? [];
  return prefix && name.slice(prefix.length, prefix.length + Number(length));
}

/** Such a name is the compiler's own, and needs no definition. */
export function isIntrinsic(name: string): boolean {
  return name.startsWith("llvm.");
}

/** The linker gives local symbols of one name a number each, as in `clamp.12`. They are still one of the source. */
export function withoutNumber(name: string): string {
  return name.replace(/(?:\.\d+)+$/, "");
}

/**
 * A name without what differs between two compilations of one source: the linker's number, and the hashes with which
 * ThinLTO, `-funique-internal-linkage-names` and `-fgpu-rdc` make a local name unique.
 */
export function withoutUniqueSuffix(name: string): string {
  return withoutNumber(
    name.replace(/\.(?:llvm|__uniq)\.\d+|(?:\.(?:static|intern)\.|__(?:static|intern)__)[\da-f_]+/g, ""),
  );
}

/** By the length of the name. A split asks for a few short names, so the long ones are never hashed. */
const namesByLength = cached(({ symbols }: Module) => {
  const alike = groupBy(symbols.keys(), (id) => symbols[id].name.length);
  return remembered((length: number) => new Map(alike.get(length)?.map((id) => [symbols[id].name, id])));
});

export function symbolNamed(module: Module, name: string): SymbolId | undefined {
  return name === "" ? undefined : namesByLength(module)(name.length).get(name);
}

/** Those of these names that the module has. */
export function symbolsNamed(module: Module, names: readonly string[]): SymbolId[] {
  return names.flatMap((name) => symbolNamed(module, name) ?? []);
}

/** The symbols that pass a test, in module order. */
export function symbolsWhere(module: Module, test: (symbol: ModuleSymbol, id: SymbolId) => boolean): SymbolId[] {
  const found: SymbolId[] = [];
  const { symbols } = module;
  for (let id = 0; id < symbols.length; id++) if (test(symbols[id], id)) found.push(id);
  return found;
}

export function definedKernels(module: Module): SymbolId[] {
  return symbolsWhere(module, (symbol) => symbol.isDefined && isKernel(symbol));
}

/** `getAliaseeObject`: the function or variable that an alias stands for. Any other symbol stands for itself. */
export function objectOf({ symbols, uses }: Pick<Module, "symbols" | "uses">, symbol: SymbolId): SymbolId {
  const chain = new Set([symbol]);
  for (const link of chain) if (symbols[link].kind === "alias") chain.add(targetsOf(uses, link)[0] ?? link);
  return [...chain].at(-1)!;
}
