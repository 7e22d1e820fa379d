import { cached } from "../../module/cached.ts";
import type { ModuleSymbol } from "../../module/module.ts";
import { isIntrinsic, unmangledName } from "../../module/symbols.ts";
import measured from "./intrinsics.json" with { type: "json" };

/** The words of code and of names that an intrinsic takes: for each call, and once in an image. */
export interface Expansion {
  readonly each: readonly number[];
  readonly once: readonly number[];
}

/** By name and type, as `scripts/measure-intrinsics.ts` found them. */
const EXPANSIONS: ReadonlyMap<string, Expansion> = new Map(Object.entries(measured));

/** A type that was not measured is taken to be like the first that was. */
function expansionOf(intrinsic: string): Expansion | undefined {
  const stem = intrinsic.replace(/\.(?:v\d+)?[ifp]\d.*/, ".");
  return (
    EXPANSIONS.get(intrinsic) ?? [...EXPANSIONS].find(([name]) => stem.endsWith(".") && name.startsWith(stem))?.[1]
  );
}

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
    /** `OpFDiv` or the like, with a stated accuracy. */
    | "arithmetic"
    /** Several instructions, or a call to a function that the translator writes. */
    | "expanded"
    | "spec-constant"
    | "memcpy"
    | "memset"
    | "lifetime"
    | "alias-scope"
    | "debug-record"
    | "nothing";
  /** Without the mangling. */
  readonly name: string;
  /** Beyond the usual for its kind: decorations or further instructions. */
  readonly extraWords?: number;
  readonly expansion?: Expansion;
  /** No rule knows it. */
  readonly isGuessed?: boolean;
  readonly capability?: string;
  readonly extension?: string;
}

type Rule = readonly [RegExp, Omit<Callee, "name">];

/** `LLVMToSPIRVBase::transIntrinsicInst`. The first rule that fits applies. */
const INTRINSICS: readonly Rule[] = [
  [/^memcpy\./, { kind: "memcpy" }],
  [/^memset\./, { kind: "memset" }],
  [/^lifetime\./, { kind: "lifetime" }],
  [/^experimental\.noalias\.scope/, { kind: "alias-scope" }],
  [/^dbg\.(?:value|declare|assign)/, { kind: "debug-record" }],
  [/^(?:assume|expect)/, { kind: "instruction", extension: "SPV_KHR_expect_assume" }],
  [/^(?:dbg\.|trap|ubsantrap|debugtrap|invariant\.|fake\.use|(?:var\.|ptr\.)?annotation)/, { kind: "nothing" }],
  // A comparison, and then a selection.
  [/^[su]m(?:in|ax)\./, { kind: "instruction", extraWords: 6 }],
  [/^fpbuiltin\.f(?:add|sub|mul|div|rem)\./, { kind: "arithmetic" }],
  [/^(?:ctpop|bitreverse|arithmetic\.fence)\./, { kind: "instruction" }],
  // The second argument is only a hint.
  [/^(?:abs|ctlz|cttz)\./, { kind: "extended", extraWords: -1 }],
  [/^genx\./, { kind: "function" }],
  [/^(?:fmuladd|fma|fabs|sqrt|m(?:in|ax)num|copysign|floor|ceil|trunc|round|rint|fpbuiltin)\./, { kind: "extended" }],
  [/^/, { kind: "extended", isGuessed: true }],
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
  const name = unmangledName(mangled) ?? mangled;
  const byRules = (rules: readonly Rule[], prefix: string): Callee => ({
    name,
    ...rules.find(([pattern]) => pattern.test(name.slice(prefix.length)))![1],
  });
  if (isIntrinsic(name)) {
    const [callee, expansion] = [byRules(INTRINSICS, "llvm."), expansionOf(name.slice("llvm.".length))];
    return expansion ? { ...callee, kind: callee.isGuessed ? "expanded" : callee.kind, expansion } : callee;
  }
  if (name.startsWith("__spirv_")) return byRules(BUILTINS, "__spirv_");
  // The splitter puts `__spirv_SpecConstant` in the place of this one.
  return /^__sycl_get\w+SpecConstantValue$/.test(name) ? { kind: "spec-constant", name } : PLAIN_FUNCTION;
});
