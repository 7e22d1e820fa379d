// What both formats know of instructions and constant expressions.

import { CONVENTIONS, type ModuleSymbol, NONE } from "../module.ts";
import { numbered } from "../spelling.ts";
import { type Draft, memberOf, scalarOf, type Type, type TypeTable } from "./types.ts";
import type { Attributes, Instruction, Operation, Value } from "./view.ts";

/** In the order in which LLVM prints them. The fast-math flags have the bits that bitcode gives them. */
export const FLAGS = {
  atomic: 1,
  weak: 1 << 8,
  volatile: 1 << 9,
  elementwise: 1 << 10,
  inalloca: 1 << 11,
  swifterror: 1 << 12,
  fast: 254,
  reassoc: 128,
  nnan: 2,
  ninf: 4,
  nsz: 8,
  arcp: 16,
  contract: 32,
  afn: 64,
  inbounds: 3 << 13,
  nusw: 1 << 14,
  nuw: 1 << 15,
  nsw: 1 << 16,
  exact: 1 << 17,
  disjoint: 1 << 18,
  nneg: 1 << 19,
  samesign: 1 << 20,
  tail: 1 << 21,
  musttail: 1 << 22,
  notail: 1 << 23,
  cleanup: 1 << 24,
  /** As in `unwind to caller`. */
  caller: 1 << 25,
} as const;

// These go by their numbers in bitcode.
export const INTEGER_OPERATORS = numbered({ 0: "add sub mul udiv sdiv urem srem shl lshr ashr and or xor" });
export const FLOAT_OPERATORS = numbered({ 0: "fadd fsub fmul - fdiv - frem" });
export const CASTS = numbered({
  0: "trunc zext sext fptoui fptosi uitofp sitofp fptrunc fpext ptrtoint inttoptr bitcast addrspacecast ptrtoaddr",
});
export const ORDERINGS = numbered({ 1: "unordered monotonic acquire release acq_rel seq_cst" });

export const CAST_OPCODES: ReadonlySet<string> = new Set(CASTS.values());

/** Their two operands share one type, so that the text has the second without it. */
export const BINARY_OPCODES: ReadonlySet<string> = new Set([
  ...INTEGER_OPERATORS.values(),
  ...FLOAT_OPERATORS.values(),
  "icmp",
  "fcmp",
]);

export const TERMINATORS: ReadonlySet<string> = new Set(
  "ret br switch indirectbr invoke callbr resume catchswitch catchret cleanupret unreachable".split(" "),
);

export const isCall = ({ opcode }: Operation): boolean =>
  opcode === "call" || opcode === "invoke" || opcode === "callbr";

const NOTHING: readonly never[] = [];

export const NO_ATTRIBUTES: Attributes = { own: NOTHING, result: NOTHING, parameters: NOTHING };

export type InstructionDraft = Draft<Instruction> & { operands: Value[] };

/** A later instruction may be used before it is decoded, so it starts blank. */
export function newInstruction(type: Type): InstructionDraft {
  return {
    kind: "instruction",
    place: NONE,
    opcode: "",
    type,
    operands: [],
    flags: 0,
    operator: "",
    subject: undefined,
    indexes: NOTHING,
    alignment: 0,
    ordering: "",
    scope: "",
    convention: "",
    attributes: NO_ATTRIBUTES,
    bundles: NOTHING,
    attachments: NOTHING,
    location: undefined,
    records: NOTHING,
  };
}

/** The type of a result that neither format states. Undefined if the operands do not fit. */
export function impliedType(types: TypeTable, { opcode, operands, subject, indexes }: Operation): Type | undefined {
  const first = operands.at(0)?.type;
  switch (opcode) {
    case "getelementptr":
      return first && subject && addressType(types, subject, operands);
    case "call":
    case "invoke":
    case "callbr":
      return subject?.parts[0];
    case "store":
    case "fence":
      return types.void;
    case "icmp":
    case "fcmp":
      return first && types.shapedLike(first, types.boolean);
    case "select":
    case "atomicrmw":
      return operands.at(1)?.type;
    case "extractvalue":
      return indexes.reduce(memberOf, first);
    case "extractelement":
      return first && scalarOf(first);
    case "shufflevector":
      return first && operands[2] && types.shapedLike(operands[2].type, scalarOf(first));
    case "cmpxchg":
      return operands[1] && types.of("struct", { parts: [operands[1].type, types.boolean] });
    case "catchswitch":
    case "catchpad":
    case "cleanuppad":
      return types.token;
    default:
      return TERMINATORS.has(opcode) ? types.void : first;
  }
}

function addressType(types: TypeTable, subject: Type, operands: readonly Value[]): Type | undefined {
  let shape = operands[0].type;
  const pointer = scalarOf(shape);
  const isTyped = pointer.parts.length > 0;
  let pointee: Type | undefined = subject;
  for (let at = 1; at < operands.length; at++) {
    const index = operands[at];
    if (index.type.kind === "vector") shape = index.type;
    if (!isTyped || at === 1) continue;
    const field = index.kind === "splat" ? index.operands[0] : index;
    pointee = memberOf(pointee, field.kind === "number" ? Number(field.value) : 0);
  }
  return pointee && types.shapedLike(shape, isTyped ? types.pointerTo(pointee, pointer.size) : pointer);
}

const VECTOR_LENGTHS = Array.from({ length: 12 }, (_, index) => `riscv_vls_cc(${32 << index})`).join(" ");

/** By the release of LLVM that first prints them. */
const CONVENTION_WORDS = Object.entries({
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
  const known = CONVENTION_WORDS.find(({ since, words }) => since <= version && words.has(convention));
  return known && !isRetired ? known.words.get(convention)! : `cc${convention}`;
}

/** What an index keeps of a convention. */
export const indexedConvention = (name: string): ModuleSymbol["convention"] =>
  CONVENTIONS.find((known) => known === name) ?? "other";

export const CONVENTION_NAMES: ReadonlySet<string> = new Set(
  CONVENTION_WORDS.flatMap(({ words }) => [...words.values()]),
);
