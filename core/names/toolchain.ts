// Which files of debug info are the toolchain's. All others are the user's own, header-only libraries included.

import type { SourceLocation } from "../module/module.ts";
import { wordsOf } from "../module/spelling.ts";

export type DebugFile = Pick<SourceLocation, "file"> & Partial<Pick<SourceLocation, "directory">>;

/** Those that hold device code. A project may have an `include/sycl` folder too, with other names in it. */
const SYCL_HEADERS = wordsOf(`
  __spirv/ access/ detail/ ext/ khr/ stl_wrappers/ accessor accessor_image atomic atomic_fence atomic_ref bit_cast builtins
  builtins_esimd device_event functional group group_algorithm group_barrier h_item half_type handler id item kernel_handler
  known_identity marray memory_enums multi_ptr nd_item nd_range pointers queue range reduction sampler specialization_id
  stream sub_group sycl_span types vector`).map((name) => (name.endsWith("/") ? name : `${name}\\.hpp$`));

const TOOLCHAIN_PATHS = [
  // The driver reaches its headers from its own folder, and debug info keeps that spelling.
  String.raw`bin/(?:compiler/)?(?:\.\./)+include/(?:sycl|std|syclcompat)/`,
  `include/sycl/(?:${SYCL_HEADERS.join("|")})`,
  String.raw`include/(?:sycl/)?CL/(?:sycl|__spirv)/`,
  String.raw`oneapi/(?:(?:compiler|dpl|dpcpp-ct)/)?(?:[\d.]+|latest)/(?:linux/|windows/)?(?:opt/compiler/)?include/`,
  String.raw`lib(?:64)?/clang/[\d.]+/include/`,
  String.raw`lib(?:64)?/gcc(?:-cross)?/[^/]+/[\d.]+/include`,
  String.raw`include/(?:[^/]+/)?c\+\+/`,
  // A library that is installed beside the C library has a folder of its own.
  String.raw`usr/include/(?:[^/]+$|bits/|sys/|[^/]+-linux-[^/]+/)`,
  String.raw`VC/Tools/MSVC/|Windows Kits/`,
  String.raw`(?:local/cuda|opt/cuda|cuda(?:-|/v)[\d.]+)/(?:bin/\.\./)?(?:targets/[^/]+/)?include/`,
  String.raw`include/hip/(?:amd|nvidia|hcc)_detail/`,
  String.raw`libdevice/|libclc/`,
];

const TOOLCHAIN = new RegExp(`(?:^|/)(?:${TOOLCHAIN_PATHS.join("|")})`, "i");

export const isAbsolute = (path: string): boolean => /^(?:[a-z]:)?[/\\]/i.test(path);

/** The compiler moves the start that a path shares with its working folder to `directory`. */
export function wholePath({ file, directory }: DebugFile): string {
  const isWhole = !directory || isAbsolute(file);
  return (isWhole ? file : `${directory}/${file}`).replace(/[/\\]+/g, "/");
}

/** A module has few files, and they are asked about for each instruction. */
const known = new Map<string, boolean>();

export function isToolchainFile(file: DebugFile): boolean {
  const key = `${file.directory}\n${file.file}`;
  if (!known.has(key)) known.set(key, TOOLCHAIN.test(wholePath(file)));
  return known.get(key)!;
}

/** The innermost of a chain of inlining that is in the user's own code. */
export function ownFrameOf(chain: readonly SourceLocation[]): SourceLocation | undefined {
  return chain.find((frame) => !isToolchainFile(frame));
}
