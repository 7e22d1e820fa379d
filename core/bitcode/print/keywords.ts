// The words for the numbers that instructions and constant expressions share.

import { TypeCode } from "../codes.ts";
import { flagWords, numbered } from "./spelling.ts";
import { scalarOf, type Type } from "./type-text.ts";

const INTEGER_OPERATORS = "add sub mul udiv sdiv urem srem shl lshr ashr and or xor".split(" ");
const FLOAT_OPERATORS = numbered({ 0: "fadd fsub fmul - fdiv - frem" });
const CASTS = numbered({
  0: "trunc zext sext fptoui fptosi uitofp sitofp fptrunc fpext ptrtoint inttoptr bitcast addrspacecast ptrtoaddr",
});
const PREDICATES = numbered({
  0: "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true",
  32: "eq ne ugt uge ult ule sgt sge slt sle",
});
const FIRST_INTEGER_PREDICATE = 32;

export const ORDERINGS = numbered({ 1: "unordered monotonic acquire release acq_rel seq_cst" });

export const ATOMIC_OPERATORS = numbered({
  0: `xchg add sub and nand or xor max min umax umin fadd fsub fmax fmin uinc_wrap udec_wrap usub_cond usub_sat
    fmaximum fminimum fmaximumnum fminimumnum`,
});

/** By value, the text of a small set of flags, each word with a space before it. */
function flagTexts(table: Readonly<Record<string, number>>): (flags: number) => string {
  const texts: string[] = [];
  return (flags) => (texts[flags & 255] ??= ["", ...flagWords(flags, table)].join(" "));
}

export const fastMathFlags = flagTexts({
  fast: 254,
  reassoc: 128,
  nnan: 2,
  ninf: 4,
  nsz: 8,
  arcp: 16,
  contract: 32,
  afn: 64,
});
const wrapFlags = flagTexts({ nuw: 1, nsw: 2 });
const exactFlag = flagTexts({ exact: 1 });
const signFlag = flagTexts({ nneg: 1 });

const FLAGS: Readonly<Record<string, ((flags: number) => string) | undefined>> = {
  add: wrapFlags,
  sub: wrapFlags,
  mul: wrapFlags,
  shl: wrapFlags,
  trunc: wrapFlags,
  udiv: exactFlag,
  sdiv: exactFlag,
  lshr: exactFlag,
  ashr: exactFlag,
  or: flagTexts({ disjoint: 1 }),
  zext: signFlag,
  uitofp: (flags) => fastMathFlags(flags >> 1) + signFlag(flags & 1),
  sitofp: fastMathFlags,
  fptrunc: fastMathFlags,
  fpext: fastMathFlags,
};

function withFlags(word: string | undefined, flags: number): string | undefined {
  return word && flags ? word + (FLAGS[word]?.(flags) ?? "") : word;
}

// These give undefined for a number that has no word.

export function binaryWords(operator: number, type: Type, flags: number): string | undefined {
  if (scalarOf(type).code === TypeCode.Integer) return withFlags(INTEGER_OPERATORS[operator], flags);
  return FLOAT_OPERATORS.get(operator)?.concat(fastMathFlags(flags));
}

export function castWords(operator: number, flags: number): string | undefined {
  return withFlags(CASTS.get(operator), flags);
}

export function compareWords(predicate: number, flags: number): string | undefined {
  const word = PREDICATES.get(predicate);
  if (predicate < FIRST_INTEGER_PREDICATE) return word && `fcmp${fastMathFlags(flags)} ${word}`;
  return word && `icmp${flags & 1 ? " samesign" : ""} ${word}`;
}

export function gepWords(flags: number): string {
  return `getelementptr${flags & 1 ? " inbounds" : flags & 2 ? " nusw" : ""}${flags & 4 ? " nuw" : ""}`;
}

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

/** With a space before it; empty for the C convention. */
export function conventionText(convention: number, version: number): string {
  if (convention === 0) return "";
  const isRetired = convention === 12 && version >= 18;
  const known = CONVENTIONS.find(({ since, words }) => since <= version && words.has(convention));
  const word = known && !isRetired ? known.words.get(convention)! : `cc${convention}`;
  // LLVM prints a second space after AVR's conventions.
  return word.startsWith("avr_") ? ` ${word} ` : ` ${word}`;
}

/** By the stored number: the logarithm plus 1, or 0 for none. */
export function alignmentTexts(separator: string): readonly string[] {
  return ["", ...Array.from({ length: 33 }, (_, logarithm) => `${separator}align ${2 ** logarithm}`)];
}

export const ALIGNMENTS = alignmentTexts(", ");
