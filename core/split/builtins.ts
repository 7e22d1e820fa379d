import { type ModuleSymbol, NONE } from "../module/module.ts";
import { isIntrinsic } from "../module/symbols.ts";
import { demangle } from "../names/demangle.ts";

/** Such as `__spirv_ocl_exp(double)`. */
export function isMangledBuiltin(name: string): boolean {
  return /^_Z\d*__(?:spirv|sycl|esimd)_/.test(name);
}

/** `sycl-post-link` expects the device's own compiler to supply such a function, and never warns of it. */
export function isBuiltin(name: string): boolean {
  return name.startsWith("__") || isIntrinsic(name) || isMangledBuiltin(name);
}

export function isInvokeSimd(name: string): boolean {
  return name.startsWith("_Z33__regcall3____builtin_invoke_simd");
}

/** With image dependencies, a declaration of this function may be resolved by another image. */
export function isImportable({ signature, name, attributes }: ModuleSymbol, isDefined: boolean): boolean {
  if (signature === NONE || name === "" || (isDefined && !attributes.has("sycl-module-id")) || isBuiltin(name))
    return false;
  return !name.includes("__") || !demangle(name).startsWith("__");
}

export function readsSpecConstant(name: string): boolean {
  return /^_Z\d+__sycl_get\w+2020SpecConstantValue/.test(name);
}
