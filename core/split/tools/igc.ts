import type { Module } from "../../module/module.ts";
import { symbolsWhere } from "../../module/symbols.ts";
import { eachAlone, recategorized } from "../categories.ts";
import { Engine } from "../engine/engine.ts";
import { planImage, type PlannedImage } from "../engine/planned-image.ts";
import { assemble } from "../engine/recipe.ts";
import { danglingReferences } from "../hazards.ts";
import type { Settings } from "../settings.ts";
import type { OwnSplit, Refusal } from "../split.ts";
import { flagsOtherThan, type Tool } from "./tool.ts";

const ONE_AT_A_TIME = "-internal_options -cl-compile-one-at-time";

export const igc: Tool = {
  label: "IGC",
  description: "Intel's GPU compiler, compiling one kernel at a time. A retry starts again from the untouched module.",
  program: "ocloc",
  modes: [
    {
      mode: "kernel",
      flag: ONE_AT_A_TIME,
      explanation:
        "A piece for each kernel, last first: what it calls directly and all variables, and then a clean-up.",
    },
  ],
  switches: ["symbols"],
  withoutDriver:
    "IGC splits inside the GPU's compiler, and keeps the pieces in memory, so the program's images do not change. Add this to a command that compiles an image:",
  defaults: { mode: "kernel", switches: ["symbols"] },
  flagsWithValue: ["internal_options", "options", "file", "device", "output"],
  readFlags: (flags) => ({
    mode: "kernel",
    switches: [],
    notApplied: flagsOtherThan(/^(?:file|output|spirv_input|llvm_input)$/, flags).filter(
      (text) => text !== ONE_AT_A_TIME,
    ),
  }),
  traits: {
    makesOneBinary: true,
    cleanUpNote:
      "IGC never alters the original module. If this kernel needs a retry, the piece is dropped and cut again from the untouched module.",
  },
  split,
};

const NO_KERNELS: Refusal = {
  kind: "no-kernels",
  message: "IGC cannot compile a module that has no spir_kernel.",
  remedy: "Open code that has a `spir_kernel`, or choose another tool.",
  symbols: [],
};

/** Matches `KernelModuleSplitter::splitModuleForKernel`, called for each kernel. */
function split(module: Module, settings: Settings): OwnSplit {
  const engine = new Engine(module);
  const kernels = symbolsWhere(module, ({ isDefined, convention }) => isDefined && convention === "spir_kernel");
  const categories = recategorized(module, eachAlone(module, kernels), settings.categorize);
  const cut = (category: number): PlannedImage[] => {
    const { entryPoints } = categories[category];
    const draft = engine.extractCalls(engine.whole, entryPoints).copyTo(engine.draft);
    engine.sweep(draft);
    return [planImage(draft, entryPoints)];
  };
  return assemble(settings, categories, { engine, cut, prunesDebugInfo: () => true }, (images, notices) => ({
    refusal: categories.length === 0 ? NO_KERNELS : undefined,
    hazards: () => danglingReferences(module, images, notices),
  }));
}
