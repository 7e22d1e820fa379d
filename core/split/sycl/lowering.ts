// The steps of `sycl-post-link` that rewrite instructions or variables.

import { isKernel } from "../../module/symbols.ts";
import type { Module, ModuleSymbol, SymbolId } from "../../module/module.ts";
import { isInvokeSimd, readsSpecConstant } from "../builtins.ts";
import { type Switch, SWITCHES } from "../settings.ts";
import type { Split } from "../split.ts";
import type { Lowering } from "../tools/traits.ts";
import { esimdFunctions } from "./attributes.ts";
import type { Release } from "./device-library.ts";
import { invokeSimdSites } from "./prepare.ts";

const CONSTANTS = "specialization constants";
const ESIMD_CODE = "ESIMD code";
const INVOKE_SIMD = "invoke_simd calls";

export const SANITIZER_LIST = /^__[AMT]sanKernelMetadata$/;
export const JOINT_MATRIX = /^_Z19__spirv_AccessChain|joint_matrix_layout_to_spv/;

interface LoweringStep {
  readonly what: string;
  readonly rewrites: (symbol: ModuleSymbol) => boolean;
  readonly isIn2022?: boolean;
  /** The symbol can outlast the step, so it tells nothing of a finished image. */
  readonly leavesSymbol?: boolean;
}

/** The declaration that replaces this one has a numbered name. */
const isUnloweredInvoke = ({ name, isDefined }: ModuleSymbol): boolean =>
  !isDefined && isInvokeSimd(name) && !/_\d+$/.test(name);

const STEPS: readonly LoweringStep[] = [
  { what: CONSTANTS, rewrites: ({ name }) => readsSpecConstant(name), isIn2022: true },
  { what: CONSTANTS, rewrites: ({ name }) => name.startsWith("llvm.sycl.alloca."), leavesSymbol: true },
  { what: ESIMD_CODE, rewrites: ({ name, isDefined }) => !isDefined && /^_Z\d+__esimd_/.test(name), isIn2022: true },
  // The rest need no flag.
  { what: INVOKE_SIMD, rewrites: isUnloweredInvoke },
  { what: "joint matrices", rewrites: ({ name }) => JOINT_MATRIX.test(name), leavesSymbol: true },
  {
    what: "a sanitizer's kernel list",
    rewrites: ({ name, linkage }) => linkage === "appending" && SANITIZER_LIST.test(name),
  },
];

export const isConstantRead = (symbol: ModuleSymbol): boolean =>
  STEPS.some(({ what, rewrites }) => what === CONSTANTS && rewrites(symbol));

/** Of an image that is a module of its own, such as one of a table. */
export function mayNeedLowering(image: Module): boolean {
  const { symbols } = image;
  const isLowered = symbols.some(({ attributes }) => attributes.has("VCFunction"));
  const isEsimd = !isLowered && esimdFunctions(image).some((symbol) => symbols[symbol].isDefined);
  return isEsimd || symbols.some((symbol) => STEPS.some(({ rewrites }) => rewrites(symbol)));
}

/** Whether a call of `invoke_simd` that is not lowered yet has a helper without a body. */
export function lacksSimdHelper(module: Module, hasBody: (symbol: SymbolId) => boolean): boolean {
  return invokeSimdSites(module).some(
    ({ caller, callee, passed: [helper] }) =>
      isUnloweredInvoke(module.symbols[callee]) &&
      module.symbols[helper]?.kind === "function" &&
      hasBody(caller) &&
      !hasBody(helper),
  );
}

/** A program needs these side files, whatever the split wrote. */
const NEEDED_SWITCHES: readonly Switch[] = ["symbols", "properties", "deviceGlobals", "paramInfo"];

/** `known` are the tool's switches. In finished images, only what was certainly not lowered counts. */
export function loweringOf(split: Split, release: Release = 2025, known = NEEDED_SWITCHES): Lowering {
  const { module } = split;
  const settings = split.kind === "own" ? split.settings : undefined;
  const isFinished = split.kind === "finished";
  const steps = STEPS.filter(({ isIn2022, leavesSymbol }) =>
    release === 2022 ? isIn2022 : !(isFinished && leavesSymbol),
  );
  const whatOf = module.symbols.map((symbol) =>
    isKernel(symbol) ? undefined : steps.find(({ rewrites }) => rewrites(symbol))?.what,
  );
  const hasAny = whatOf.some(Boolean);
  return {
    stepsIn(image) {
      const held = hasAny ? [...image.declarations, ...image.definitions] : [];
      const found = held.flatMap((symbol) => (whatOf[symbol] ? { what: whatOf[symbol], symbol } : []));
      // ESIMD code is lowered even if it calls no built-in.
      const esimd =
        image.esimd === "none" || isFinished ? undefined : image.definitions.find((symbol) => split.isEsimd(symbol));
      return esimd === undefined ? found : [...found, { what: ESIMD_CODE, symbol: esimd }];
    },
    lacksHelper: ({ definitions }) =>
      release !== 2022 && lacksSimdHelper(module, (symbol) => definitions.includes(symbol)),
    command(whats) {
      // Only code that is compiled at run time can have constants of SPIR-V's own.
      const [native, emulated] = release === 2022 ? ["rt", "default"] : ["native", "emulation"];
      const constants = /^spirv?(?:32|64)?(?:-|$)/.test(module.triple) ? native : emulated;
      const switches = known
        .filter((name) => settings?.switches.includes(name) || NEEDED_SWITCHES.includes(name))
        .filter((name) => name !== "splitEsimd" || !whats.includes(INVOKE_SIMD));
      return [
        "sycl-post-link",
        ...(whats.includes(CONSTANTS) ? [`-spec-const=${constants}`] : []),
        ...(whats.includes(ESIMD_CODE) ? ["-lower-esimd"] : []),
        ...switches.map((name) => `-${SWITCHES[name].flag}`),
        `IMAGE.${module.extension} -o ${release !== 2022 && settings?.device ? `${settings.device},` : ""}lowered.table`,
      ].join(" ");
    },
  };
}
