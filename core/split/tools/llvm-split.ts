import { InputError } from "../../module/input-error.ts";
import { attachmentOf, isSymbol } from "../../module/metadata.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import { definedKernels } from "../../module/symbols.ts";
import { lastFirst, recategorized } from "../categories.ts";
import type { CutNotice } from "../engine/draft.ts";
import { Engine, transitiveEdges } from "../engine/engine.ts";
import { planImage, type PlannedImage } from "../engine/planned-image.ts";
import { assemble } from "../engine/recipe.ts";
import { danglingReferences, endlessClimbs } from "../hazards.ts";
import type { Settings } from "../settings.ts";
import type { Hazard, Image, OwnSplit, Refusal } from "../split.ts";
import { flagsOtherThan, type Tool } from "./tool.ts";

/** The only attribute that LLVM 22 can group by. */
export const MODULE_ID = "module-id";

export const llvmSplit: Tool = {
  label: "llvm-split",
  description:
    "LLVM's own splitting by category: kernels, with all that they mention and every function that an indirect call could reach.",
  program: "llvm-split",
  modes: [
    {
      mode: "source",
      flag: "--split-by-category=module-id",
      explanation:
        'An image for each "module-id" attribute. SYCL compilers write "sycl-module-id", so their code gives one image.',
    },
    { mode: "kernel", flag: "--split-by-category=kernel", explanation: "An image for each kernel, last kernel first." },
  ],
  switches: ["symbols"],
  reads: ["attribute"],
  claims: (words) => words.some((word) => /^--?split-by-category/.test(word)),
  defaults: { mode: "kernel", switches: ["symbols"] },
  flagsWithValue: ["o", "j", "split-by-category", "category-attribute", "mtriple", "mcpu"],
  readFlags(flags) {
    const valueOf = (name: string): string | undefined => flags.findLast((flag) => flag.name === name)?.value;
    const category = valueOf("split-by-category");
    const attribute =
      category === "attribute" ? valueOf("category-attribute") : category === MODULE_ID ? MODULE_ID : undefined;
    const read =
      category === "attribute" ? /^(?:o|S|split-by-category|category-attribute)$/ : /^(?:o|S|split-by-category)$/;
    const rest = {
      switches: [],
      notApplied: flagsOtherThan(read, flags),
      printsText: flags.some(({ name }) => name === "S"),
    };
    if (category === "kernel") return { ...rest, mode: "kernel" };
    if (attribute) return { ...rest, mode: "source", attribute };
    throw new InputError("This llvm-split command names no category that Splitscope knows.", {
      hint: "Give --split-by-category=kernel, =module-id or =attribute with --category-attribute=NAME, or -mtriple=amdgcn-amd-amdhsa with -j N.",
    });
  },
  writeFlags: ({ mode, attribute }, modeFlag) =>
    mode === "source" && attribute !== MODULE_ID
      ? ["--split-by-category=attribute", `--category-attribute=${attribute}`]
      : [modeFlag],
  traits: {
    matchesSignatures: true,
    remedies: { "missing-callee": "This tool also keeps them if they have external linkage." },
  },
  split,
};

/** Matches `runSplitModuleByCategory`: the keys of `EntryPointCategorizer`, and `splitModuleTransitiveFromEntryPoints`. */
function split(module: Module, settings: Settings): OwnSplit {
  const { symbols } = module;
  const engine = new Engine(module);
  const kernels = definedKernels(module);
  const isPerKernel = settings.mode === "kernel";
  const keyOf = (kernel: SymbolId): string =>
    isPerKernel ? symbols[kernel].name : (symbols[kernel].attributes.get(settings.attribute) ?? "");
  // LLVM 22 reads the category of an empty key from uninitialized memory, which in practice holds the first one's.
  const firstKey = (isPerKernel || settings.attribute === MODULE_ID) && kernels.length > 0 ? keyOf(kernels[0]) : "";
  const usual = lastFirst(kernels, isPerKernel ? "name" : "source", (kernel) => keyOf(kernel) || firstKey);
  const categories = recategorized(module, usual, settings.categorize);

  const edges = transitiveEdges(engine);
  const cut = (category: number): PlannedImage[] => {
    const { entryPoints } = categories[category];
    const draft = engine.extract(engine.whole, entryPoints, edges).copyTo(engine.draft);
    engine.sweep(draft);
    return [planImage(draft, entryPoints)];
  };
  return assemble(settings, categories, { engine, cut, edges, isSwept: true }, (images, notices) => ({
    refusal: brokenImage(module, notices),
    hazards: () => [
      ...(images.length > 0 ? endlessClimbs(engine) : []),
      ...danglingReferences(module, images, notices),
      emptyKeys(firstKey && !settings.categorize ? kernels.filter((kernel) => keyOf(kernel) === "") : []),
      ...brokenAssociations(engine, images),
    ],
  }));
}

function brokenImage(module: Module, notices: readonly CutNotice[]): Refusal | undefined {
  const { symbol: resolver, user: ifunc } =
    notices.find(({ user }) => user !== undefined && module.symbols[user].kind === "ifunc") ?? {};
  if (resolver === undefined || ifunc === undefined) return undefined;
  const message = `Broken Module! An image would hold the ifunc '${module.symbols[ifunc].name}' without its resolver.`;
  return { kind: "broken-image", message, remedy: "Keep ifuncs out of device code.", symbols: [ifunc, resolver] };
}

function emptyKeys(symbols: SymbolId[]): Hazard {
  const message =
    "These kernels have an empty key, so the real tool takes their image from uninitialized memory: usually the first kernel's.";
  return { effect: "misbehaves", message, remedy: 'Give every kernel a name and a "module-id".', symbols };
}

function brokenAssociations({ module, variables }: Engine, images: readonly Image[]): Hazard[] {
  return variables.flatMap((variable) => {
    const [other] = attachmentOf(module, variable, "associated") ?? [];
    if (!isSymbol(other)) return [];
    const isBroken = ({ definitions, declarations }: Image): boolean =>
      definitions.includes(variable) && !definitions.includes(other.symbol) && !declarations.includes(other.symbol);
    if (!images.some(isBroken)) return [];
    return {
      effect: "misbehaves",
      message: "A variable's !associated metadata names a symbol that its image lacks, so LLVM rejects that image.",
      remedy: "Give the associated symbol external linkage.",
      symbols: [variable, other.symbol],
    };
  });
}
