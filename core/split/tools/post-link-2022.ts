import { attachmentOf } from "../../module/metadata.ts";
import type { Module, ModuleSymbol, SymbolId } from "../../module/module.ts";
import { sourcePathOf, symbolsWhere } from "../../module/symbols.ts";
import { eachUse, isCall, UseKind } from "../../module/uses.ts";
import { atLeastOne, eachAlone, lastFirst } from "../categories.ts";
import { type Draft, symbolsNoticed } from "../engine/draft.ts";
import { Engine } from "../engine/engine.ts";
import { cleanHalf, join, planHalf } from "../engine/join.ts";
import { planImage, type PlannedImage } from "../engine/planned-image.ts";
import { assemble } from "../engine/recipe.ts";
import { bareUsedKernels, danglingReferences, strandedPrefixes } from "../hazards.ts";
import type { Settings, Switch } from "../settings.ts";
import type { Category, Hazard, OwnSplit, Refusal } from "../split.ts";
import { esimdFunctions } from "../sycl/attributes.ts";
import { postLinkCommandLine, postLinkModes, splitOption } from "../sycl/flags.ts";
import { checkImageScope } from "../sycl/image-scope.ts";
import { loweringOf } from "../sycl/lowering.ts";
import { prepare2022 } from "../sycl/prepare.ts";
import { propertiesBy } from "../sycl/properties/rule.ts";
import { SETS_OF_2022 } from "../sycl/properties/sets.ts";
import type { Half } from "../trace.ts";
import type { Tool } from "./tool.ts";

const switches: Switch[] = [
  "splitEsimd",
  "onlyKernels",
  "symbols",
  "deviceGlobals",
  "paramInfo",
  "exportedSymbols",
  "programMetadata",
];

export const postLink2022: Tool = {
  label: "sycl-post-link 2022",
  description:
    "Intel's splitter before it had a dependency graph: it follows direct calls, and offers every address-taken function to every image.",
  ...postLinkCommandLine(2022, switches),
  modes: postLinkModes(
    "An image for each source file, unless the module has an indirect call or takes a function's address: then one image.",
    "An image for each source file, whatever its kernels require of the device.",
  ),
  defaults: { mode: "auto", switches: ["splitEsimd", "symbols", "paramInfo", "exportedSymbols"] },
  driver: {
    name: "icpx 2022",
    optionsFor({ mode, switches: wanted }) {
      const splitsEsimd = wanted.includes("splitEsimd");
      return {
        link: [splitOption(mode), ...(splitsEsimd ? [] : ["-fno-sycl-device-code-split-esimd"])],
        passes: { switches: postLink2022.defaults.switches.filter((name) => splitsEsimd || name !== "splitEsimd") },
      };
    },
  },
  claims: (_, text) => /oneAPI.*Compiler 2022\./.test(text),
  alwaysWrites: ["properties"],
  traits: { lowering: (split) => loweringOf(split, 2022, switches) },
  split,
};

const HALVES: readonly Half[] = ["ordinary", "esimd"];

/** Matches `isEntryPoint` in ModuleSplitter.cpp of 2022. */
function isEntryPoint({ kind, isDefined, convention, attributes, name }: ModuleSymbol, onlyKernels: boolean): boolean {
  if (kind !== "function" || !isDefined) return false;
  return (
    convention === "spir_kernel" ||
    (!onlyKernels && attributes.has("sycl-module-id") && !/^_Z\d*__(?:spirv|sycl)_/.test(name))
  );
}

/** The defined functions that something in the draft uses in a way that `counts`. */
function usedFunctions(draft: Draft, counts: (kind: UseKind) => boolean): SymbolId[] {
  const { symbols, uses } = draft.module;
  const used = new Set<SymbolId>();
  for (const user of draft.members)
    if (draft.defines(user)) eachUse(uses, user, (target, kind) => counts(kind) && used.add(target));
  return draft.where((symbol) => used.has(symbol) && symbols[symbol].kind === "function" && draft.defines(symbol));
}

/** Matches `hasIndirectFunctionsOrCalls`. */
function mayCallIndirectly(whole: Draft): boolean {
  return (
    whole.module.symbols.some(
      ({ attributes, hasIrregularCall }) => hasIrregularCall || attributes.has("referenced-indirectly"),
    ) || usedFunctions(whole, (kind) => kind !== UseKind.Call && kind !== UseKind.Argument).length > 0
  );
}

/** Matches `selectDeviceCodeGroupScope` and `groupEntryPointsByScope`. */
function group({ module, whole }: Engine, { mode, switches }: Settings): { usual: Category[]; unsourced?: SymbolId } {
  const entryPoints = symbolsWhere(module, (symbol) => isEntryPoint(symbol, switches.includes("onlyKernels")));
  if (mode === "kernel") return { usual: eachAlone(module, entryPoints) };
  if (mode === "none") return { usual: [{ key: [], entryPoints }] };
  if (mode === "auto" && mayCallIndirectly(whole)) {
    const reason =
      "In 2022, Auto gave up on splitting when the module had an indirect call or took a function's address.";
    return { usual: [{ key: [], entryPoints, reason }] };
  }
  const sourceOf = (symbol: SymbolId): string | undefined => sourcePathOf(module.symbols[symbol]);
  return {
    usual: lastFirst(entryPoints, "source", sourceOf),
    unsourced: entryPoints.find((symbol) => sourceOf(symbol) === undefined),
  };
}

/** Matches `processInputModule`. An image holds what `collectFunctionsToExtract` finds. */
function split(module: Module, settings: Settings): OwnSplit {
  const engine = new Engine(module, prepare2022(module, settings));
  const { usual, unsourced } = group(engine, settings);
  const { categories, extracts } = atLeastOne(module, usual, settings);

  const esimd = new Set(esimdFunctions(module));
  const halfOf = (symbol: SymbolId): Half => (esimd.has(symbol) ? "esimd" : "ordinary");
  const addressTaken = (source: Draft, half: Half): SymbolId[] =>
    usedFunctions(source, (kind) => !isCall(kind) && kind !== UseKind.BlockAddress).filter(
      (symbol) => halfOf(symbol) === half,
    );
  const offeredToAll = addressTaken(engine.whole, "ordinary");

  const cut = (category: number): PlannedImage[] => {
    const members = categories[category].entryPoints;
    const image = extracts
      ? engine.extractCalls(engine.whole, members, offeredToAll).copyTo(engine.draft)
      : engine.passThrough(members);
    if (extracts) engine.sweep(image);
    const entries = HALVES.map((half) => members.filter((symbol) => image.defines(symbol) && halfOf(symbol) === half));
    if (entries.some(({ length }) => length === 0))
      return [planImage(image, members, entries[1].length > 0 ? "only" : "none")];

    const halves = HALVES.map((half, i) => {
      const draft = engine.startHalf(half);
      engine.extractCalls(image, entries[i], addressTaken(image, half)).copyTo(draft);
      return cleanHalf(module, half, draft, entries[i], () => engine.sweep(draft));
    });
    if (settings.switches.includes("splitEsimd")) return halves.map(planHalf);
    const joined = join(module, halves, { keepsPrivateMembers: true });
    const lost = halves[1].entryPoints.filter((symbol) => !halves[1].draft.has(symbol));
    return [
      { ...joined, notices: joined.notices.concat(lost.map((symbol) => ({ kind: "lost-entry-point", symbol }))) },
    ];
  };

  const properties = propertiesBy(SETS_OF_2022, { module, settings, attachments: module.attachments });
  const prunesDebugInfo = ({ half, esimd }: PlannedImage): boolean =>
    extracts || half !== undefined || esimd === "joined";
  return assemble(settings, categories, { engine, cut, properties, prunesDebugInfo }, (images, notices) => ({
    refusal:
      missingModuleId(module, settings.categorize ? undefined : unsourced) ??
      (settings.switches.includes("deviceGlobals") ? checkImageScope(engine.whole, categories) : undefined),
    hazards: () => [
      ...danglingReferences(module, images, notices),
      ...(extracts ? [strandedPrefixes(module, images, "definitions")] : []),
      bareKernels(module),
      shortSizes(module, settings),
      lostEntryPoints(symbolsNoticed(notices, "lost-entry-point")),
    ],
  }));
}

function missingModuleId(module: Module, symbol: SymbolId | undefined): Refusal | undefined {
  if (symbol === undefined) return undefined;
  const message = `no 'sycl-module-id' attribute for entry point '${module.symbols[symbol].name}', per-module split is not possible`;
  return { kind: "no-module-id", message, remedy: 'Give every entry point a `"sycl-module-id"`.', symbols: [symbol] };
}

function lostEntryPoints(symbols: SymbolId[]): Hazard {
  const message =
    "An entry point shares a comdat with the other ESIMD half and is lost when they are joined, at which the 2022 tool crashes.";
  return { effect: "crashes", message, remedy: "Split ESIMD, or give the entry point a comdat of its own.", symbols };
}

function shortSizes(module: Module, { switches }: Settings): Hazard {
  const isShort = (symbol: SymbolId): boolean =>
    (attachmentOf(module, symbol, "reqd_work_group_size")?.length ?? 3) < 3;
  const symbols = switches.includes("programMetadata") ? symbolsWhere(module, (_, symbol) => isShort(symbol)) : [];
  const message = "A required work-group size has fewer than three numbers, at which the 2022 tool may crash.";
  return { effect: "crashes", message, remedy: "Leave the program metadata out, or use a newer oneAPI.", symbols };
}

function bareKernels(module: Module): Hazard {
  const symbols = bareUsedKernels(module).map(({ kernel }) => kernel);
  const message = "llvm.used lists a kernel without a cast, at which the 2022 tool crashes.";
  return { effect: "crashes", message, remedy: "Take the kernel off the list, or use a newer oneAPI.", symbols };
}
