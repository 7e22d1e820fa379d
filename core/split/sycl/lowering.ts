// The steps of `sycl-post-link` that rewrite instructions or variables.

import type { ModuleSymbol } from "../../module/module.ts";
import { isInvokeSimd, readsSpecConstant } from "../builtins.ts";
import { type Switch, SWITCHES } from "../settings.ts";
import type { Split } from "../split.ts";
import type { Lowering } from "../tools/traits.ts";
import type { Release } from "./device-library.ts";

const CONSTANTS = "specialization constants";
const ESIMD_CODE = "ESIMD code";

/** Each step, by a symbol that it rewrites. The last three need no flag, and are not in the 2022 tool. */
const STEPS: readonly (readonly [what: string, rewrites: (symbol: ModuleSymbol) => boolean])[] = [
  [CONSTANTS, ({ name }) => readsSpecConstant(name) || name.startsWith("llvm.sycl.alloca.")],
  [ESIMD_CODE, ({ name, isDefined }) => !isDefined && /^_Z\d+__esimd_/.test(name)],
  // The declaration that replaces it has a numbered name.
  ["invoke_simd calls", ({ name, isDefined }) => !isDefined && isInvokeSimd(name) && !/_\d+$/.test(name)],
  ["joint matrices", ({ name }) => name.startsWith("_Z19__spirv_AccessChain")],
  ["a sanitizer's kernel list", ({ name }) => /^__[AMT]sanKernelMetadata$/.test(name)],
];

/** A program needs these side files, whatever the split wrote. */
const NEEDED_SWITCHES: readonly Switch[] = ["symbols", "properties", "deviceGlobals", "paramInfo"];

export function loweringOf(split: Split, release: Release, known: readonly Switch[]): Lowering {
  const { module, settings } = split;
  const steps = release === 2022 ? STEPS.slice(0, 2) : STEPS;
  const whatOf = module.symbols.map((symbol) => steps.find(([, rewrites]) => rewrites(symbol))?.[0]);
  const hasAny = whatOf.some(Boolean);
  return {
    stepsIn(image) {
      const held = hasAny ? [...image.declarations, ...image.definitions] : [];
      const found = held.flatMap((symbol) => (whatOf[symbol] ? { what: whatOf[symbol], symbol } : []));
      // ESIMD code is lowered even if it calls no built-in.
      const esimd = image.esimd === "none" ? undefined : image.definitions.find((symbol) => split.isEsimd(symbol));
      return esimd === undefined ? found : [...found, { what: ESIMD_CODE, symbol: esimd }];
    },
    command(whats) {
      // Only code that is compiled at run time can have constants of SPIR-V's own.
      const [native, emulated] = release === 2022 ? ["rt", "default"] : ["native", "emulation"];
      const constants = /^spirv?(?:32|64)?(?:-|$)/.test(module.triple) ? native : emulated;
      const switches = known.filter((name) => settings.switches.includes(name) || NEEDED_SWITCHES.includes(name));
      return [
        "sycl-post-link",
        ...(whats.includes(CONSTANTS) ? [`-spec-const=${constants}`] : []),
        ...(whats.includes(ESIMD_CODE) ? ["-lower-esimd"] : []),
        ...switches.map((name) => `-${SWITCHES[name].flag}`),
        `IMAGE.${module.format.extension} -o lowered.table`,
      ].join(" ");
    },
  };
}
