// The sets that each generation of `sycl-post-link` writes, in the order of its `.prop` files.

import { symbolView } from "../../../module/code.ts";
import { symbolFact } from "../../../module/facts.ts";
import { groupBy } from "../../../module/group-by.ts";
import { attachmentOf, isTuple, type Metadata, type MetadataInteger } from "../../../module/metadata.ts";
import { type ModuleSymbol, NONE, type SymbolId } from "../../../module/module.ts";
import { isKernel, symbolNamed } from "../../../module/symbols.ts";
import { eachUse, UseKind } from "../../../module/uses.ts";
import { parameterWith } from "../../../module/view/queries.ts";
import { isImportable } from "../../builtins.ts";
import type { SymbolSet } from "../../engine/draft.ts";
import { type HeldSymbol, heldSymbols } from "../../engine/planned-image.ts";
import type { Switch } from "../../settings.ts";
import type { PropertyValue } from "../../split.ts";
import { isDeviceGlobal, isImageScoped, isVirtual } from "../attributes.ts";
import { isBfloat16Conversion, type Release } from "../device-library.ts";
import { integers } from "../keys.ts";
import { registeredKernelsOf } from "../named-metadata.ts";
import { deviceRequirements, esimdImage, libraryMask, miscellaneous } from "./requirements.ts";
import {
  attachmentProbe,
  decimal,
  type PropertyEntry,
  firstNumber,
  probe,
  type PropertyRule,
  text,
  u32,
  u32s,
} from "./rule.ts";

// The sets that say how to launch each kernel.

const parameterInfo: PropertyRule = {
  name: "kernel param opt",
  needs: "paramInfo",
  isWrittenEmpty: true,
  entries(context) {
    const omitted = attachmentProbe(context, "sycl_kernel_omit_args");
    const bitsOf = (items: MetadataInteger[]): PropertyValue | undefined => {
      const bytes = new Uint8Array(Math.ceil(items.length / 8));
      items.forEach(({ value }, i) => (bytes[i >> 3] |= Number(value !== 0) << (i & 7)));
      return items.length > 0 ? { bits: items.length, bytes } : undefined;
    };
    return (image) => omitted(image).map(({ name, answer }) => [name, bitsOf(integers(answer))]);
  },
};

const array = (items: readonly Metadata[]): PropertyValue => u32s(integers(items).map(u32));

const PROGRAM_METADATA = [
  { label: "reqd_work_group_size", kind: "reqd_work_group_size", read: array },
  { label: "reqd_sub_group_size", kind: "intel_reqd_sub_group_size", read: firstNumber },
  { label: "work_group_num_dim", kind: "work_group_num_dim", read: firstNumber },
  { label: "max_work_group_size", kind: "max_work_group_size", read: array },
  { label: "max_linear_work_group_size", kind: "max_linear_work_group_size", read: firstNumber },
];

/** The 2022 tool knows only the required work-group size. */
function programMetadata(release: Release): PropertyRule {
  const fields = release === 2025 ? PROGRAM_METADATA : PROGRAM_METADATA.slice(0, 1);
  return {
    name: "program metadata",
    needs: "programMetadata",
    isWrittenEmpty: release === 2022,
    entries(context) {
      const described = attachmentProbe(context, ...fields.map(({ kind }) => kind));
      const describe = ({ name, symbol }: HeldSymbol): PropertyEntry[] =>
        fields.map(({ label, kind, read }) => {
          const items = attachmentOf(context, symbol, kind);
          return [`${name}@${label}`, items && read(items)];
        });
      const globals = probe(context.module, (symbol) =>
        release === 2025 && isDeviceGlobal(symbol) ? uniqueId(symbol) : undefined,
      );
      return (image) => [
        ...described(image).flatMap(describe),
        ...globals(image).map(({ name, answer }): PropertyEntry => [`${answer}@global_id_mapping`, text(name)]),
      ];
    },
  };
}

/** Its index, unsigned, for a kernel with static work-group memory. */
export const implicitLocalParameter = symbolFact((module, id) => {
  const { convention, attributes } = module.symbols[id];
  const hasOne =
    convention === "spir_kernel" && attributes.has("sycl-work-group-static") && module.triple.startsWith("spir");
  return hasOne && symbolView(module, id) ? parameterWith(module, id, "sycl-implicit-local-arg") >>> 0 : undefined;
});

const implicitLocalArgument: PropertyRule = {
  name: "implicit local arg",
  entries({ module }) {
    const kernels = probe(module, ({ attributes }, id) =>
      attributes.has("sycl-work-group-static") ? implicitLocalParameter(module, id) : undefined,
    );
    return (image) => kernels(image).map(({ name, answer }) => [name, answer]);
  },
};

// The sets by which the runtime finds kernels and links images with each other.

function entryPointList(name: string, needs: Switch, isListed: (symbol: ModuleSymbol) => boolean): PropertyRule {
  return {
    name,
    needs,
    entries({ module: { symbols } }) {
      return (image) =>
        image.entryPoints
          .filter((id) => isListed(symbols[id]))
          .map((id) => [image.renamedEntryPoints?.get(id) ?? symbols[id].name, 1]);
    },
  };
}

/** The 2022 tool knows nothing of virtual functions. */
function exportedSymbols(release: Release): PropertyRule {
  const isExported = (symbol: ModuleSymbol): boolean =>
    symbol.convention === "spir_func" && (release === 2022 || !isVirtual(symbol));
  return entryPointList("exported symbols", "exportedSymbols", isExported);
}

const kernelNames = entryPointList("kernel names", "kernelNames", isKernel);

const importedSymbols: PropertyRule = {
  name: "imported symbols",
  needs: "importedSymbols",
  entries({ module, settings }) {
    const allowsImports = settings.switches.includes("imageDependencies");
    const isImported = (symbol: ModuleSymbol): boolean =>
      isBfloat16Conversion(symbol.name) || (allowsImports && isImportable(symbol, false));
    const importable = probe(module, (symbol) => (isImported(symbol) && !isVirtual(symbol)) || undefined);
    return (image) => importable(image).flatMap(({ name, isDefined }) => (isDefined ? [] : [[name, 1]]));
  },
};

const virtualFunctions: PropertyRule = {
  name: "virtual functions",
  entries({ module }) {
    const involved = probe(module, ({ kind, attributes }) =>
      kind === "function" && (attributes.has("indirectly-callable") || attributes.has("calls-indirectly"))
        ? attributes
        : undefined,
    );
    return (image) => {
      const used: string[] = [];
      let own: string | undefined;
      for (const { isDefined, answer } of involved(image)) {
        if (!isDefined) continue;
        own = answer.get("indirectly-callable");
        if (own !== undefined) break;
        for (const set of answer.get("calls-indirectly")?.split(",") ?? []) if (set) used.push(set);
      }
      return [
        ["virtual-functions-set", own === undefined ? undefined : text(own)],
        ["uses-virtual-functions-set", used.length > 0 ? text([...new Set(used)].join()) : undefined],
      ];
    };
  },
};

const registeredKernels: PropertyRule = {
  name: "registered kernels",
  entries({ module }) {
    const pairsOf = registeredKernelsOf(module) ?? (() => []);
    return (image) =>
      pairsOf(image)
        .filter(isTuple)
        .flatMap(([name, kernel]) =>
          typeof name === "string" && typeof kernel === "string" ? [[name, text(kernel)]] : [],
        );
  },
};

// The sets that describe variables to the runtime.

const uniqueId = ({ attributes }: ModuleSymbol): string => attributes.get("sycl-unique-id") ?? "";

function variableList(
  name: string,
  needs: Switch | undefined,
  numbersOf: (symbol: ModuleSymbol) => number[] | undefined,
): PropertyRule {
  return {
    name,
    needs,
    entries({ module }) {
      const variables = probe(module, (symbol): PropertyEntry | undefined => {
        const numbers = symbol.kind === "variable" ? numbersOf(symbol) : undefined;
        return numbers && [uniqueId(symbol), u32s(numbers)];
      });
      return (image) => variables(image).map(({ answer }) => answer);
    },
  };
}

const deviceGlobals = variableList("device globals", "deviceGlobals", (symbol) =>
  isDeviceGlobal(symbol)
    ? [decimal(symbol.attributes.get("sycl-device-global-size")) ?? 0, Number(isImageScoped(symbol))]
    : undefined,
);

const hostPipes = variableList("host pipes", undefined, ({ attributes }) =>
  attributes.has("sycl-host-pipe") ? [decimal(attributes.get("sycl-host-pipe-size")) ?? 0] : undefined,
);

const ASSERT = "__devicelib_assert_fail";

/** The kernels that can reach a failing `assert`. */
const assertUsed: PropertyRule = {
  name: "assert used",
  entries({ module }) {
    const { symbols } = module;
    const failure = symbolNamed(module, ASSERT) ?? NONE;
    // The halves of a joined image refer to each other's symbols by name.
    const keyOf = (set: SymbolSet, symbol: SymbolId) => set.names?.get(symbol) ?? (symbols[symbol].name || symbol);
    return (image) => {
      if (failure === NONE || !image.parts.some((set) => set.symbols.includes(failure))) return [];
      const held = heldSymbols(image);
      const calls: { caller: HeldSymbol; callee: string | SymbolId }[] = [];
      for (const caller of held.filter(({ isDefined }) => isDefined).reverse()) {
        eachUse(caller.set.module.uses, caller.symbol, (symbol, kind) => {
          if (kind === UseKind.Call || kind === UseKind.Argument)
            calls.push({ caller, callee: keyOf(caller.set, symbol) });
        });
      }
      const callsOf = groupBy(calls, ({ callee }) => callee);
      const asserting = new Set(callsOf.get(ASSERT)?.map(({ caller }) => caller));
      for (const { set, symbol } of asserting)
        callsOf.get(keyOf(set, symbol))?.forEach(({ caller }) => asserting.add(caller));
      const mayBeAny = [...asserting].some(({ symbol }) => symbols[symbol].attributes.has("referenced-indirectly"));
      return (mayBeAny ? held : [...asserting])
        .filter(({ symbol }) => symbols[symbol].convention === "spir_kernel")
        .map(({ name }) => [name, 1]);
    };
  },
};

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
