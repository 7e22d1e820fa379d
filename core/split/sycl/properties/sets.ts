// The sets that each generation of `sycl-post-link` writes, in the order of its `.prop` files.

import { assertUsed } from "./assertions.ts";
import { implicitLocalArgument, parameterInfo, programMetadata } from "./kernels.ts";
import { exportedSymbols, importedSymbols, kernelNames, registeredKernels, virtualFunctions } from "./linking.ts";
import { deviceRequirements, esimdImage, libraryMask, miscellaneous } from "./requirements.ts";
import type { PropertyRule } from "./rule.ts";
import { deviceGlobals, hostPipes } from "./variables.ts";

/** Matches `computeModuleProperties`. */
export const SETS_OF_2025: readonly PropertyRule[] = [
  libraryMask(2025),
  deviceRequirements,
  parameterInfo,
  exportedSymbols(2025),
  kernelNames,
  importedSymbols,
  programMetadata(2025),
  miscellaneous,
  assertUsed,
  implicitLocalArgument,
  deviceGlobals,
  hostPipes,
  virtualFunctions,
  registeredKernels,
];

export const SETS_OF_2022: readonly PropertyRule[] = [
  libraryMask(2022),
  parameterInfo,
  exportedSymbols(2022),
  programMetadata(2022),
  esimdImage,
  assertUsed,
  deviceGlobals,
];
