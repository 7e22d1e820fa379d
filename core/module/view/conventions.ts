import { numbered } from "../spelling.ts";

const VECTOR_LENGTHS = Array.from({ length: 12 }, (_, index) => `riscv_vls_cc(${32 << index})`).join(" ");

/** By the release of LLVM that first prints them. */
const CONVENTIONS = Object.entries({
  13: numbered({
    8: "fastcc coldcc ghccc - webkit_jscc anyregcc preserve_mostcc preserve_allcc swiftcc cxx_fast_tlscc tailcc",
    19: "cfguard_checkcc swifttailcc",
    64: `x86_stdcallcc x86_fastcallcc arm_apcscc arm_aapcscc arm_aapcs_vfpcc msp430_intrcc x86_thiscallcc ptx_kernel
      ptx_device - - spir_func spir_kernel intel_ocl_bicc x86_64_sysvcc win64cc x86_vectorcallcc hhvmcc hhvm_ccc
      x86_intrcc avr_intrcc avr_signalcc - amdgpu_vs amdgpu_gs amdgpu_ps amdgpu_cs amdgpu_kernel x86_regcallcc
      amdgpu_hs - amdgpu_ls amdgpu_es aarch64_vector_pcs aarch64_sve_vector_pcs - amdgpu_gfx`,
  }),
  16: numbered({ 102: "aarch64_sme_preservemost_from_x0 aarch64_sme_preservemost_from_x2" }),
  17: numbered({ 104: "amdgpu_cs_chain amdgpu_cs_chain_preserve" }),
  18: numbered({ 106: "m68k_rtdcc graalcc" }),
  19: numbered({ 21: "preserve_nonecc", 110: "riscv_vector_cc aarch64_sme_preservemost_from_x1" }),
  21: numbered({ 112: VECTOR_LENGTHS }),
  22: numbered({
    124: "amdgpu_gfx_whole_wave cheriot_compartmentcallcc cheriot_compartmentcalleecc cheriot_librarycallcc",
  }),
}).map(([since, words]) => ({ since: Number(since), words }));

/** As that release of LLVM prints it; empty for the C convention. */
export function conventionName(convention: number, version = Infinity): string {
  if (convention === 0) return "";
  const isRetired = convention === 12 && version >= 18;
  const known = CONVENTIONS.find(({ since, words }) => since <= version && words.has(convention));
  return known && !isRetired ? known.words.get(convention)! : `cc${convention}`;
}

export const CONVENTION_NAMES: ReadonlySet<string> = new Set(CONVENTIONS.flatMap(({ words }) => [...words.values()]));
