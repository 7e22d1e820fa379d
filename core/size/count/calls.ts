import { cached } from "../../module/cached.ts";
import type { ModuleSymbol } from "../../module/module.ts";
import { isIntrinsic } from "../../module/symbols.ts";

/** What the translator makes of a call, by the name of the callee. */
export interface Callee {
  readonly kind:
    | "function"
    /** An instruction of the set `OpenCL.std`. */
    | "extended"
    /** An instruction of SPIR-V itself. */
    | "instruction"
    | "atomic"
    /** A load from a variable such as `__spirv_BuiltInGlobalSize`. */
    | "variable"
    | "spec-constant"
    | "memcpy"
    | "memset"
    | "lifetime"
    | "alias-scope"
    | "debug-record"
    | "nothing";
  /** Without the mangling. */
  readonly name: string;
  /** Of the decorations that its name asks for. */
  readonly extraWords?: number;
  readonly capability?: string;
  readonly extension?: string;
}

type Rule = readonly [RegExp, Omit<Callee, "name">];

/** `LLVMToSPIRVBase::transIntrinsicInst`. The first rule that fits applies. */
const INTRINSICS: readonly Rule[] = [
  [/^mem(?:cpy|move)\./, { kind: "memcpy" }],
  [/^memset\./, { kind: "memset" }],
  [/^lifetime\./, { kind: "lifetime" }],
  [/^experimental\.noalias\.scope/, { kind: "alias-scope" }],
  [/^dbg\.(?:value|declare|assign)/, { kind: "debug-record" }],
  [/^(?:assume|expect)/, { kind: "instruction", extension: "SPV_KHR_expect_assume" }],
  [/^(?:dbg\.|trap|ubsantrap|debugtrap|invariant\.|fake\.use|(?:var\.|ptr\.)?annotation)/, { kind: "nothing" }],
  // A comparison, and then a selection.
  [/^[su]m(?:in|ax)\./, { kind: "instruction", extraWords: 6 }],
  [/^(?:fpbuiltin\.f(?:add|sub|mul|div|rem)|ctpop|bitreverse|arithmetic\.fence)\./, { kind: "instruction" }],
  // The second argument is only a hint.
  [/^(?:abs|ctlz|cttz)\./, { kind: "extended", extraWords: -1 }],
  [/^genx\./, { kind: "function" }],
  [/^/, { kind: "extended" }],
];

/** `LLVMToSPIRVBase::transBuiltinToInst`, for names that start with `__spirv_`. */
const BUILTINS: readonly Rule[] = [
  [/^ocl_/, { kind: "extended" }],
  [/^BuiltIn/, { kind: "variable" }],
  [/^SpecConstant/, { kind: "spec-constant" }],
  [/^AtomicF(?:Add|Min|Max)/, { kind: "atomic", extension: "SPV_EXT_shader_atomic_float_add" }],
  [/^Atomic/, { kind: "atomic" }],
  [/^Subgroup.*INTEL/, { kind: "instruction", extension: "SPV_INTEL_subgroups" }],
  [/^GroupNonUniform/, { kind: "instruction", capability: "GroupNonUniform" }],
  [/^Group/, { kind: "instruction", capability: "Groups" }],
  [/_rt[enpz]$/, { kind: "instruction", extraWords: 4 }],
  [/^/, { kind: "instruction" }],
];

export const PLAIN_FUNCTION: Callee = { kind: "function", name: "" };

export const calleeOf: (symbol: ModuleSymbol) => Callee = cached(({ name: mangled, kind, isDefined }) => {
  if (isDefined || kind !== "function") return PLAIN_FUNCTION;
  const [start, length] = /^_Z(\d+)/.exec(mangled) ?? [];
  const name = start ? mangled.slice(start.length, start.length + Number(length)) : mangled;
  const byRules = (rules: readonly Rule[], prefix: string): Callee => ({
    name,
    ...rules.find(([pattern]) => pattern.test(name.slice(prefix.length)))![1],
  });
  if (isIntrinsic(name)) return byRules(INTRINSICS, "llvm.");
  if (name.startsWith("__spirv_")) return byRules(BUILTINS, "__spirv_");
  // The splitter puts `__spirv_SpecConstant` in the place of this one.
  return /^__sycl_get\w+SpecConstantValue$/.test(name) ? { kind: "spec-constant", name } : PLAIN_FUNCTION;
});
