import { isTuple } from "../../module/metadata.ts";
import type { Module } from "../../module/module.ts";
import { ranked } from "../../module/ranked.ts";
import type { Labels } from "../containers/container.ts";

/**
 * A target's name is the architecture of its triple, then its processor if one is named: `spir64`, `amdgcn-gfx90a`.
 * Code that names no architecture has the target "". Each kind of offloading is linked on its own, so a kind other than
 * SYCL stands in front: `openmp-spir64`.
 */
export function targetNamed(triple: string, processor = "", kind = ""): string {
  const architecture = triple.split("-")[0];
  if (architecture === "") return "";
  // Since LLVM 23, AMD's triple may name the processor: amdgpu9.0a is gfx90a, and amdgpu10.3 the family gfx10-3-generic.
  const [isAmd, major, minor = ""] = /^amdgpu(?:(\d+)(?:\.(\w+))?)?$/.exec(architecture) ?? [];
  if (isAmd) {
    const named = minor.length === 2 ? `gfx${major}${minor}` : major && `gfx${major}${minor && `-${minor}`}-generic`;
    return targetNamed("amdgcn", processor || named, kind);
  }
  const parts = [/^(?:openmp|cuda|hip)/.exec(kind)?.[0], architecture, processor !== "generic" && processor];
  return parts.filter(Boolean).join("-");
}

/** CUDA and HIP go by their architecture alone, as their loose bitcode does, unless there is SYCL code for it too. */
export function targetNamer(all: readonly Labels[]): <Item extends Labels>(item: Item) => Item {
  const targets = new Set(all.map(({ target }) => target));
  return (item) => {
    const target = item.target?.replace(/^(?:cuda|hip)-/, "");
    return target === undefined || target === item.target || targets.has(target) ? item : { ...item, target };
  };
}

/** For example `sycl-spir64-unknown-unknown`, `hip-amdgcn-amd-amdhsa--gfx90a:xnack-` or `sycl-nvptx64-nvidia-cuda-sm_80`. */
export function targetOfBundleEntry(id: string): string {
  const [kind, architecture = "", , , ...rest] = id.split("-");
  return targetNamed(architecture, rest.join("-").replace(/^(?:unknown|sycldevice|gnu|msvc)?(?:-|$)/, ""), kind);
}

export function targetOfModule(module: Module): string {
  const { triple, symbols } = module;
  const compiled = /^(?:nvptx|amdgcn|amdgpu)/.test(triple)
    ? symbols.find(({ attributes }) => attributes.has("target-cpu"))
    : undefined;
  const flags = module.namedMetadata["llvm.module.flags"] ?? [];
  const kind = flags.some((flag) => isTuple(flag) && flag[1] === "openmp-device") ? "openmp" : "";
  return targetNamed(triple, compiled?.attributes.get("target-cpu"), kind);
}

export function isHost(target: string): boolean {
  return /^(?:x86|i\d86|aarch64|arm64|powerpc|riscv)/.test(target);
}

/** Code that says less about its target goes with code that says more. */
export function suits(code: string, target: string): boolean {
  return code === "" || code === target || target.startsWith(`${code}-`) || target.startsWith(`${code}:`);
}

/** The distinct choices, in order of appearance, but OpenMP's last. */
export function choicesAmong(targets: readonly string[]): string[] {
  const distinct = [...new Set(targets)];
  const vaguer = new Set(
    distinct
      .filter(Boolean)
      .flatMap((target) => ["", ...Array.from(target.matchAll(/[-:]/g), ({ index }) => target.slice(0, index))]),
  );
  return ranked(
    distinct.filter((target) => !vaguer.has(target)),
    (target) => !target.startsWith("openmp-"),
  );
}

/** The user may also give a whole triple, or only the processor. */
export function findTarget(targets: readonly string[], wanted: string): string | undefined {
  const spellings = [wanted, targetOfBundleEntry(`any-${wanted}`)];
  return (
    targets.find((target) => spellings.includes(target)) ??
    targets.find((target) => spellings.some((spelling) => target.endsWith(`-${spelling}`))) ??
    targets.find((target) => suits(spellings[1], target))
  );
}
