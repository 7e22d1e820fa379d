import { symbolsAfterLinking } from "../../link/link-plan.ts";
import { InputError } from "../../module/input-error.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import { isKernel, sourcePathOf, symbolsWhere } from "../../module/symbols.ts";
import { atLeastOne, lastFirst } from "../categories.ts";
import { Draft, preparedModuleOf } from "../engine/draft.ts";
import { Engine, transitiveEdges } from "../engine/engine.ts";
import { planImage, type PlannedImage } from "../engine/planned-image.ts";
import { assemble, type Recipe } from "../engine/recipe.ts";
import { danglingReferences, endlessClimbs } from "../hazards.ts";
import type { Mode, Settings } from "../settings.ts";
import type { Category, OwnSplit } from "../split.ts";
import { flagsOtherThan, type Tool } from "./tool.ts";

/** The values of LLVM 23, and `source` and `none`, which builds between two releases had. */
const MODES = new Map<string, Mode>([
  ["kernel", "kernel"],
  ["translation_unit", "source"],
  ["link_unit", "none"],
  ["source", "source"],
  ["none", "none"],
]);

const valueFor = (wanted: Mode): string | undefined => [...MODES].find(([, mode]) => mode === wanted)?.[0];

export const syclLinker: Tool = {
  label: "clang-sycl-linker",
  description:
    "Upstream clang's SYCL linker: it links, splits as llvm-split does but cleans nothing up, and gives each image a symbol table.",
  program: "clang-sycl-linker",
  modes: [
    { mode: "none", flag: "--module-split-mode=link_unit", explanation: "The linked module is the one image." },
    {
      mode: "source",
      flag: "--module-split-mode=translation_unit",
      explanation: "An image for each source file, whatever its kernels require of the device.",
    },
    { mode: "kernel", flag: "--module-split-mode=kernel", explanation: "An image for each kernel, last kernel first." },
  ],
  switches: [],
  driver: {
    name: "clang 23",
    optionsFor: ({ mode }) => ({ link: [`-fsycl-device-image-split=${valueFor(mode)}`], passes: { switches: [] } }),
  },
  defaults: { mode: "source", switches: [] },
  alwaysWrites: ["symbols", "symbolTable"],
  flagsWithValue: ["o", "module-split-mode"],
  readFlags(flags) {
    const value = flags.findLast(({ name }) => name === "module-split-mode")?.value ?? "translation_unit";
    const mode = MODES.get(value);
    if (mode) return { mode, switches: [], notApplied: flagsOtherThan(/^(?:o|module-split-mode)$/, flags) };
    throw new InputError(`module-split-mode value isn't recognized: ${value}`, {
      hint: "Use kernel, translation_unit or link_unit.",
    });
  },
  traits: { matchesSignatures: true },
  split,
};

/** Matches this tool's `EntryPointCategorizer`. */
function group({ symbols }: Module, kernels: SymbolId[], mode: Mode): Category[] {
  if (mode === "none") return [{ key: [], entryPoints: kernels }];
  if (mode === "kernel") return lastFirst(kernels, "name", (kernel) => symbols[kernel].name);
  return lastFirst(kernels, "source", (kernel) => sourcePathOf(symbols[kernel]) ?? "");
}

/** Matches `splitDeviceCode`, which calls `splitModuleTransitiveFromEntryPoints`. */
function split(module: Module, settings: Settings): OwnSplit {
  // Even a single input is linked first, which drops what nothing refers to and moves functions to their first mention.
  const ranks = new Map(symbolsAfterLinking(module).map((symbol, rank) => [symbol, rank]));
  const unlinked = new Set(symbolsWhere(module, (_, symbol) => !ranks.has(symbol)));
  const engine = new Engine(module, Draft.whole(preparedModuleOf(module), unlinked));
  // A declaration that stands for an alias comes after all others.
  const rankOf = (symbol: SymbolId): number =>
    (ranks.get(symbol) ?? 0) + (module.symbols[symbol].kind === "alias" ? ranks.size : 0);
  const kernelsOf = (draft: Draft): SymbolId[] =>
    draft.members
      .filter((symbol) => draft.defines(symbol) && isKernel(module.symbols[symbol]))
      .sort((a, b) => rankOf(a) - rankOf(b));
  const { categories, extracts } = atLeastOne(module, group(module, kernelsOf(engine.whole), settings.mode), settings);

  const edges = transitiveEdges(engine);
  const cut = (category: number): PlannedImage[] => {
    const { entryPoints } = categories[category];
    const draft = extracts
      ? engine.extract(engine.whole, entryPoints, edges).copyTo(engine.draft)
      : engine.passThrough(entryPoints);
    return [planImage(draft, kernelsOf(draft))];
  };
  const recipe: Recipe = { engine, cut, edges, rankOf, keepsDeclarations: (symbol) => ranks.has(symbol) };
  return assemble(settings, categories, recipe, (images, notices) => ({
    hazards: () => (extracts ? [...endlessClimbs(engine), ...danglingReferences(module, images, notices)] : []),
  }));
}
