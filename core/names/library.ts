import type { ModuleSymbol } from "../module/module.ts";
import { isIntrinsic, isKernel, sourcePathOf } from "../module/symbols.ts";
import { type PathSegment, wordOf } from "./path.ts";
import { type DebugFile, isToolchainFile } from "./toolchain.ts";

const LIBRARY_NAMESPACES = new Set(["sycl", "cl", "std", "__gnu_cxx", "__spirv", "__spv", "__sycl_std"]);

/** Names that C and C++ keep for the implementation, less the wrappers that it puts around a user's name. */
const RESERVED = /^(?:__(?!sycl_kernel_|clang_ocl_kern_imp_|const\.|PRETTY_FUNCTION__|func__)|_[A-Y]|SPIR_)/;

const OPENCL_BUILTIN = new RegExp(
  "^(?:get_(?:global|local|group|num|work|sub_group|enqueued|max|image)_|(?:sub|work)_group_|intel_sub_group_|" +
    "(?:atomic|atom|native|half|convert|async_work_group)_|v(?:load|store)|(?:read|write)_image|" +
    "(?:barrier|mem_fence|printf|a?(?:sin|cos|tan)h?|atan2|(?:exp|log)(?:2|10)?|pow[nr]?|r?sqrt|cbrt|erfc?|f?abs|f?min|f?max|" +
    "fma|fmod|mad|clamp|mix|floor|ceil|round|trunc|dot|cross|length|normalize|select)$)",
);

export function isLibraryPath(path: readonly PathSegment[]): boolean {
  return path.length > 1 && LIBRARY_NAMESPACES.has(wordOf(path[0]));
}

/** By debug info: its scopes and its name, outermost first. Line tables have no scopes, so the file counts too. */
export function isLibraryFunction(names: readonly string[], file: DebugFile): boolean {
  return isToolchainFile(file) || (names.length > 1 && LIBRARY_NAMESPACES.has(names[0])) || RESERVED.test(names[0]);
}

/** The device libraries' sources, wherever the compiler was built. */
export function isLibrarySource(source: string): boolean {
  return /(?:^|[/\\])libdevice[/\\]/.test(source);
}

export function isLibrarySymbol(symbol: ModuleSymbol, path: readonly PathSegment[]): boolean {
  if (isLibraryPath(path)) return true;
  if (isKernel(symbol)) return false;
  const root = wordOf(path[0]).replace(/^__regcall\d__/, "");
  return (
    isIntrinsic(root) ||
    RESERVED.test(root) ||
    (!symbol.isDefined && OPENCL_BUILTIN.test(root)) ||
    isLibrarySource(sourcePathOf(symbol) ?? "")
  );
}
