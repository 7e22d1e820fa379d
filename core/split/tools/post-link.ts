import type { Module, ModuleSymbol, SymbolId } from "../../module/module.ts";
import { isKernel, symbolsWhere } from "../../module/symbols.ts";
import { isImportable, isInvokeSimd, isMangledBuiltin } from "../builtins.ts";
import { atLeastOne } from "../categories.ts";
import { type CutNotice, symbolsNoticed } from "../engine/draft.ts";
import type { PlannedImage } from "../engine/planned-image.ts";
import { assemble, type Recipe } from "../engine/recipe.ts";
import { bareUsedKernels, castsSimdHelper, danglingReferences, endlessClimbs } from "../hazards.ts";
import { type Settings, type Switch, SWITCHES } from "../settings.ts";
import type { Category, Hazard, Image, OwnSplit, Refusal } from "../split.ts";
import { isVirtual } from "../sycl/attributes.ts";
import { isDriverDevice } from "../sycl/devices.ts";
import { postLinkCommandLine, postLinkModes, splitOption } from "../sycl/flags.ts";
import { checkImageScope, recursionAboveImageScope } from "../sycl/image-scope.ts";
import { categoriesByKey } from "../sycl/keys.ts";
import { launchedApart } from "../sycl/launched.ts";
import { isConstantRead, loweringOf } from "../sycl/lowering.ts";
import { namedMetadataOf } from "../sycl/named-metadata.ts";
import { PostLinkRecipe } from "../sycl/post-link-recipe.ts";
import { invokeSimdSites, prepare } from "../sycl/prepare.ts";
import { deviceRequirements, unmetRequirements } from "../sycl/properties/requirements.ts";
import { propertiesBy } from "../sycl/properties/rule.ts";
import { SETS_OF_2025 } from "../sycl/properties/sets.ts";
import type { Driver, Tool } from "./tool.ts";
import type { Diagnosis } from "./traits.ts";

const switches = Object.keys(SWITCHES) as Switch[];

/** Follows `getTripleBasedSYCLPostLinkOpts`. */
const icpx: Driver = {
  name: "icpx",
  optionsFor({ mode, switches: wanted, device = "", separately }) {
    const isAheadOfTime = isDriverDevice(device);
    const splitEsimd = wanted.includes("splitEsimd");
    const imageDependencies = wanted.includes("imageDependencies");
    const onlyKernels = !imageDependencies && wanted.includes("onlyKernels");
    const defaultConstants = isAheadOfTime && wanted.includes("defaultConstants");
    const chosen: Partial<Record<Switch, boolean>> = { splitEsimd, imageDependencies, onlyKernels, defaultConstants };
    const link = [splitOption(mode)];
    if (!splitEsimd) link.push("-fno-sycl-device-code-split-esimd");
    if (imageDependencies) link.push("-fsycl-allow-device-image-dependencies");
    else if (!onlyKernels) link.push("-fno-sycl-remove-unused-external-funcs");
    if (defaultConstants) link.push("-fsycl-add-default-spec-consts-image");
    const passed = switches.filter((name) => chosen[name] ?? postLink.defaults.switches.includes(name));
    return {
      link,
      compile: [...(isAheadOfTime ? [`-fsycl-targets=${device}`] : []), ...(separately ? ["-fno-sycl-rdc"] : [])],
      passes: { switches: passed, device: isAheadOfTime ? device : "" },
    };
  },
};

export const postLink: Tool = {
  label: "sycl-post-link",
  description: "Intel's splitter as of oneAPI 2025, which icpx runs when it links SYCL code.",
  ...postLinkCommandLine(2025, switches),
  modes: postLinkModes(
    "An image for each source file and set of device requirements. Under these rules, the same split as Per source.",
    "An image for each source file and set of device requirements. Under these rules, the same split as Auto.",
  ),
  addsLibraries: true,
  reads: ["device", "launched"],
  driver: icpx,
  defaults: {
    mode: "auto",
    switches: [
      "splitEsimd",
      "onlyKernels",
      "symbols",
      "properties",
      "deviceGlobals",
      "paramInfo",
      "exportedSymbols",
      "importedSymbols",
    ],
  },
  traits: {
    matchesSignatures: true,
    remedies: {
      "missing-callee":
        "This tool also keeps them if they are defined out of line with `[[intel::device_indirectly_callable]]`.",
      "copied-mutable-variable": "In SYCL, a `device_global` without `device_image_scope` is shared by all images.",
    },
    imports: ({ module, settings }: OwnSplit, symbol) =>
      isVirtual(module.symbols[symbol]) || isImported(module.symbols[symbol], settings),
    whyUndefined,
    lowering: (split) => loweringOf(split, 2025, switches),
  },
  split,
};

const MIXED_IMAGE = "A per-kernel image holds both ordinary and ESIMD code; -split-esimd would part them.";
const KEEP_ESIMD = "Turn off Split ESIMD: link with `-fno-sycl-device-code-split-esimd`.";

function isImported(symbol: ModuleSymbol, { switches }: Settings): boolean {
  return switches.includes("imageDependencies") && isImportable(symbol, symbol.isDefined);
}

function whyUndefined({ module, settings, images }: OwnSplit, symbol: SymbolId, image: Image): Diagnosis | undefined {
  const half = images.find(({ category, esimd }) => category === image.category && esimd === "only");
  if (half?.definitions.includes(symbol))
    return { cause: "it is ESIMD code, which was split off from the code that uses it", remedy: KEEP_ESIMD };
  if (isVirtual(module.symbols[symbol])) {
    const remedy = "Keep virtual functions out of images that mix ESIMD and other code.";
    return { cause: "it is virtual, and no image kept its body", remedy };
  }
  if (!isImported(module.symbols[symbol], settings) || !settings.switches.includes("onlyKernels")) return undefined;
  const remedy = "Turn off `-emit-only-kernels-as-entry-points`, so that exported functions get images.";
  return { cause: "it is imported, but no image exports it", remedy };
}

/** Matches `isEntryPoint` in ModuleSplitter.cpp. */
function isEntryPoint(symbol: ModuleSymbol, onlyKernels: boolean): boolean {
  const { kind, isDefined, name, attributes } = symbol;
  if (kind !== "function" || !isDefined) return false;
  if (isKernel(symbol)) return true;
  if (onlyKernels) return isVirtual(symbol);
  return attributes.has("sycl-module-id") && !isMangledBuiltin(name) && !name.startsWith("__builtin_");
}

/** Matches `processInputModule`, with the categories of `getDeviceCodeSplitter`. */
function split(module: Module, settings: Settings): OwnSplit {
  const isOn = (name: Switch): boolean => settings.switches.includes(name);
  const prepared = prepare(module);
  const { attachments } = prepared;
  const entryPoints = symbolsWhere(module, (symbol) => isEntryPoint(symbol, isOn("onlyKernels")));
  const usual = categoriesByKey({ symbols: module.symbols, attachments }, entryPoints, settings.mode);
  const apart = launchedApart(module, prepared, usual, settings);
  const { categories: groups, extracts } = atLeastOne(module, apart, settings);
  const checksScope = isOn("deviceGlobals") && groups.length > 1;

  const maker = new PostLinkRecipe(module, settings, prepared);
  const imagesOf = ({ entryPoints, hasDefaultConstants }: Category): PlannedImage[] =>
    maker.cut(entryPoints, extracts).filter((image) => !hasDefaultConstants || readsConstants(module, image));
  // The copies of a category's images share the next number.
  const categories = isOn("defaultConstants")
    ? groups.flatMap((group) => {
        const copy = { ...group, hasDefaultConstants: true };
        return imagesOf(copy).length > 0 ? [group, copy] : [group];
      })
    : groups;

  const context = { module, settings, attachments };
  const unmetBy = unmetRequirements(context);
  const recipe: Recipe = {
    engine: maker.engine,
    cut(category) {
      const { hasDefaultConstants } = categories[category];
      return imagesOf(categories[category]).map((image) => {
        const unmet = unmetBy(image);
        return hasDefaultConstants || unmet.length > 0 ? { ...image, hasDefaultConstants, unmet } : image;
      });
    },
    edges: maker.edges,
    prunesDebugInfo: () => true,
    namedMetadata: namedMetadataOf(module, extracts, settings.listsConstants),
    properties: propertiesBy(SETS_OF_2025, context),
    deviceRequirements: propertiesBy([deviceRequirements], context),
  };
  return assemble(settings, categories, recipe, (images, notices) => ({
    refusal:
      (isOn("splitEsimd") ? definedInvokeSimd(module) : undefined) ??
      (checksScope ? checkImageScope(prepared.whole, groups) : undefined) ??
      clashingComdat(module, notices),
    isEsimd: (symbol) => prepared.esimd.has(symbol),
    warnings() {
      const missing = settings.isQuiet ? [] : symbolsNoticed(notices, "undefined-function");
      const warnings = missing.map((symbol) => ({ message: undefinedFunction(module, symbol), symbols: [symbol] }));
      const isMixed = settings.mode === "kernel" && groups.length > 1 && images.some(({ esimd }) => esimd === "joined");
      return isMixed ? [...warnings, { message: MIXED_IMAGE, symbols: [] }] : warnings;
    },
    hazards: () => [
      ...(extracts || images.length > 1 || images.at(0)?.esimd === "joined" ? endlessClimbs(maker.engine) : []),
      ...(checksScope ? [recursionAboveImageScope(prepared.whole)] : []),
      ...danglingReferences(module, images, notices),
      ...crashes(module, notices),
    ],
  }));
}

export function undefinedFunction({ symbols, name }: Module, symbol: SymbolId): string {
  return `Undefined function ${symbols[symbol].name} found in ${name}. This may result in runtime errors.`;
}

/** `processSpecConstantsWithDefaultValues` copies such an image. */
function readsConstants({ symbols }: Module, { parts }: PlannedImage): boolean {
  return parts.some((part) => part.symbols.some((symbol) => isConstantRead(symbols[symbol])));
}

function definedInvokeSimd(module: Module): Refusal | undefined {
  const symbols = symbolsWhere(module, ({ name, isDefined }) => isDefined && isInvokeSimd(name));
  if (symbols.length === 0) return undefined;
  return {
    kind: "invoke-simd",
    remedy: KEEP_ESIMD,
    message: "'invoke_simd' calls detected, '-split-esimd' must not be specified",
    symbols,
  };
}

function clashingComdat(module: Module, notices: readonly CutNotice[]): Refusal | undefined {
  const [member] = symbolsNoticed(notices, "comdat-clash");
  if (member === undefined) return undefined;
  const clashing = module.symbols[member].comdat;
  return {
    kind: "comdat-join",
    remedy: "Turn on Split ESIMD, or keep ESIMD and other code from sharing the comdat.",
    message: `The ESIMD halves cannot be joined: they disagree on the selection kind of comdat '${module.comdats[clashing].name}'.`,
    symbols: symbolsWhere(module, ({ comdat }) => comdat === clashing),
  };
}

function crashes(module: Module, notices: readonly CutNotice[]): Hazard[] {
  const listed = bareUsedKernels(module).filter(({ otherUses }) => otherUses > 0);
  const invokers = new Set(invokeSimdSites(module).map(({ caller }) => caller));
  return [
    {
      effect: "crashes",
      message:
        'A kernel that llvm.used lists has another use, at which the real tool aborts with "Unexpected usage of SYCL kernel".',
      remedy: "Do not call the kernel or take its address; move the shared code into a function.",
      symbols: listed.map(({ kernel }) => kernel),
    },
    {
      effect: "crashes",
      message:
        "A discardable entry point is deleted when ESIMD code is parted from the rest, and the real tool may then crash.",
      remedy: "Give the function external or weak_odr linkage, or make only kernels entry points.",
      symbols: symbolsNoticed(notices, "lost-entry-point"),
    },
    {
      effect: "crashes",
      message: "A call of invoke_simd is given its helper through a cast, at which the real tool crashes.",
      remedy: "Pass the helper function itself.",
      symbols: [...invokers].filter((caller) => castsSimdHelper(module, caller)),
    },
  ];
}
