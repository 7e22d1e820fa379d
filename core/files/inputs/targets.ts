import type { Module } from "../../module/module.ts";

/**
 * A target's name is the architecture of its triple, then its processor if one is named: `spir64`, `amdgcn-gfx90a`.
 * Code that names no architecture has the target "".
 */
export function targetNamed(triple: string, processor = ""): string {
  const architecture = triple.split("-")[0];
  return architecture === "" || processor === "" || processor === "generic"
    ? architecture
    : `${architecture}-${processor}`;
}

/** For example `sycl-spir64-unknown-unknown`, `hip-amdgcn-amd-amdhsa--gfx90a:xnack-` or `sycl-nvptx64-nvidia-cuda-sm_80`. */
export function targetOfBundleEntry(id: string): string {
  const [, architecture = "", , , ...rest] = id.split("-");
  return targetNamed(architecture, rest.join("-").replace(/^(?:unknown|sycldevice|gnu|msvc)?(?:-|$)/, ""));
}

export function targetOfModule({ triple, symbols }: Module): string {
  const compiled = /^(?:nvptx|amdgcn)/.test(triple)
    ? symbols.find(({ attributes }) => attributes.has("target-cpu"))
    : undefined;
  return targetNamed(triple, compiled?.attributes.get("target-cpu"));
}

export function isHost(target: string): boolean {
  return /^(?:x86|i\d86|aarch64|arm64|powerpc|riscv)/.test(target);
}

/** Code that says less about its target goes with code that says more. */
export function suits(code: string, target: string): boolean {
  return code === "" || code === target || target.startsWith(`${code}-`) || target.startsWith(`${code}:`);
}

/** The distinct choices, in order of appearance. */
export function choicesAmong(targets: readonly string[]): string[] {
  const distinct = [...new Set(targets)];
  const vaguer = new Set(
    distinct
      .filter(Boolean)
      .flatMap((target) => ["", ...Array.from(target.matchAll(/[-:]/g), ({ index }) => target.slice(0, index))]),
  );
  return distinct.filter((target) => !vaguer.has(target));
}

/** The user may also give a whole triple, or only the processor. */
export function findTarget(targets: readonly string[], wanted: string): string | undefined {
  const spellings = [wanted, targetOfBundleEntry(`any-${wanted}`)];
  return (
    targets.find((target) => spellings.includes(target) || target.endsWith(`-${wanted}`)) ??
    targets.find((target) => suits(spellings[1], target))
  );
}
