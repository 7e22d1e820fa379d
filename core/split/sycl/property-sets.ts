import { groupBy } from "../../module/group-by.ts";
import { isTuple, type Metadata, type MetadataInteger } from "../../module/metadata.ts";
import { type ModuleSymbol, NONE, type SymbolId } from "../../module/module.ts";
import { isKernel, symbolNamed } from "../../module/symbols.ts";
import { eachUse, UseKind } from "../../module/uses.ts";
import { isImportable } from "../builtins.ts";
import type { Piece } from "../engine/draft.ts";
import { type Cut, type HeldSymbol, heldSymbols } from "../engine/image.ts";
import type { Switch } from "../settings.ts";
import type { PropertyValue } from "../split.ts";
import { isVirtual } from "./clean.ts";
import { isBfloat16Conversion, libraryBits, type Release } from "./device-library.ts";
import { aspects, integers } from "./keys.ts";
import { NamedMetadata } from "./named-metadata.ts";
import { isDeviceGlobal, isImageScoped } from "./prepare.ts";
import {
  attachmentProbe,
  type Entry,
  firstOf,
  type Probe,
  probe,
  type PropertyRule,
  text,
  u32,
  u32s,
  u64s,
} from "./property-rule.ts";

const firstNumber = (items?: readonly Metadata[]): number | undefined => items && integers(items).map(u32)[0];
const sortedSet = (values: number[]): number[] =>
  values.length > 1 ? [...new Set(values)].sort((a, b) => a - b) : values;
const decimal = (value?: string): number | undefined =>
  value && /^\d+$/.test(value) ? Number(value) >>> 0 : undefined;
const uniqueId = ({ attributes }: ModuleSymbol): string => attributes.get("sycl-unique-id") ?? "";

export function libraryMask(release: Release): PropertyRule {
  return {
    name: "devicelib req mask",
    entries({ module }) {
      const isSpir = module.triple.startsWith("spir");
      const bitOf = libraryBits(release);
      const needed = probe(module, ({ name, kind }) => (isSpir && kind === "function" ? bitOf(name) : undefined));
      return (cut) => [
        [
          "DeviceLibReqMask",
          needed(cut).reduce((mask, { isDefined, answer }) => (isDefined ? mask : mask | answer), 0),
        ],
      ];
    },
  };
}

export const deviceRequirements: PropertyRule = {
  name: "device requirements",
  entries(context) {
    const { settings, attachment } = context;
    const kinds = ["sycl_used_aspects", "sycl_fixed_targets", "sycl_joint_matrix", "sycl_joint_matrix_mad"];
    const [used, targets, matrix, mad] = kinds.map((kind) => attachmentProbe(context, kind));
    const shaped = attachmentProbe(context, "reqd_work_group_size", "work_group_num_dim");
    const sizeOf = (held?: HeldSymbol) => held && attachment(held.symbol, "reqd_work_group_size");
    const dimensionsOf = (held?: HeldSymbol) => held && attachment(held.symbol, "work_group_num_dim");
    const subGroupSize = (symbol: SymbolId) => firstNumber(attachment(symbol, "intel_reqd_sub_group_size"));
    const lastString = (find: Probe<readonly Metadata[]>, cut: Cut): PropertyValue | undefined => {
      const last = find(cut).findLast(({ answer: [item] }) => typeof item === "string" && item !== "")?.answer[0];
      return typeof last === "string" ? text(last) : undefined;
    };
    return (cut) => {
      const usedAspects = used(cut).flatMap(({ answer }) => aspects(answer).map(({ value }) => value));
      const fixed = sortedSet(targets(cut).flatMap(({ answer }) => integers(answer).map(u32)));
      const shapes = shaped(cut);
      const size = settings.mode === "none" ? undefined : sizeOf(shapes.find(sizeOf));
      // The real tool stops looking at the first function that has a size.
      const looked = shapes.slice(0, shapes.findIndex(sizeOf) + 1 || undefined);
      return [
        ["aspects", u32s(sortedSet(usedAspects.filter((aspect) => aspect >= 0)))],
        ["fixed_target", fixed.length > 0 ? u32s(fixed) : undefined],
        ["joint_matrix", lastString(matrix, cut)],
        ["joint_matrix_mad", lastString(mad, cut)],
        ["reqd_sub_group_size", firstOf(cut.entryPoints, subGroupSize)],
        ["reqd_work_group_size_uint64_t", size && u64s(integers(size))],
        ["work_group_num_dim", firstNumber(dimensionsOf(looked.findLast(dimensionsOf)))],
      ];
    };
  },
};

export const parameterInfo: PropertyRule = {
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
    return (cut) => omitted(cut).map(({ name, answer }) => [name, bitsOf(integers(answer))]);
  },
};

function entryPointList(name: string, needs: Switch, isListed: (symbol: ModuleSymbol) => boolean): PropertyRule {
  return {
    name,
    needs,
    entries({ module: { symbols } }) {
      return (cut) =>
        cut.entryPoints
          .filter((id) => isListed(symbols[id]))
          .map((id) => [cut.renamedEntryPoints?.get(id) ?? symbols[id].name, 1]);
    },
  };
}

/** The 2022 tool knows nothing of virtual functions. */
export function exportedSymbols(release: Release): PropertyRule {
  const isExported = (symbol: ModuleSymbol): boolean =>
    symbol.convention === "spir_func" && (release === 2022 || !isVirtual(symbol));
  return entryPointList("exported symbols", "exportedSymbols", isExported);
}

export const kernelNames = entryPointList("kernel names", "kernelNames", isKernel);

export const importedSymbols: PropertyRule = {
  name: "imported symbols",
  needs: "importedSymbols",
  entries({ module, settings }) {
    const allowsImports = settings.switches.includes("imageDependencies");
    const isImported = (symbol: ModuleSymbol): boolean =>
      isBfloat16Conversion(symbol.name) || (allowsImports && isImportable(symbol, false));
    const importable = probe(module, (symbol) => (isImported(symbol) && !isVirtual(symbol)) || undefined);
    return (cut) => importable(cut).flatMap(({ name, isDefined }) => (isDefined ? [] : [[name, 1]]));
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
export function programMetadata(release: Release): PropertyRule {
  const fields = release === 2025 ? PROGRAM_METADATA : PROGRAM_METADATA.slice(0, 1);
  return {
    name: "program metadata",
    needs: "programMetadata",
    isWrittenEmpty: release === 2022,
    entries(context) {
      const described = attachmentProbe(context, ...fields.map(({ kind }) => kind));
      const describe = ({ name, symbol }: HeldSymbol): Entry[] =>
        fields.map(({ label, kind, read }) => {
          const items = context.attachment(symbol, kind);
          return [`${name}@${label}`, items && read(items)];
        });
      const globals = probe(context.module, (symbol) =>
        release === 2025 && isDeviceGlobal(symbol) ? uniqueId(symbol) : undefined,
      );
      return (cut) => [
        ...described(cut).flatMap(describe),
        ...globals(cut).map(({ name, answer }): Entry => [`${answer}@global_id_mapping`, text(name)]),
      ];
    },
  };
}

const esimdEntry = (cut: Cut): Entry => ["isEsimdImage", cut.esimd === "only" ? 1 : undefined];

/** All that the 2022 tool puts into this set. */
export const esimdMark: PropertyRule = { name: "misc properties", entries: () => (cut) => [esimdEntry(cut)] };

export const miscellaneous: PropertyRule = {
  name: "misc properties",
  entries({ module }) {
    const numberIn = (cut: Cut, attribute: string): number | undefined =>
      firstOf(cut.entryPoints, (symbol) => decimal(module.symbols[symbol].attributes.get(attribute)));
    return (cut) => [
      esimdEntry(cut),
      ["sycl-register-alloc-mode", numberIn(cut, "sycl-register-alloc-mode")],
      ["sycl-grf-size", numberIn(cut, "sycl-grf-size")],
      ["optLevel", cut.esimd === "joined" ? undefined : numberIn(cut, "sycl-optlevel")],
    ];
  },
};

const ASSERT = "__devicelib_assert_fail";

export const assertUsed: PropertyRule = {
  name: "assert used",
  entries({ module }) {
    const { symbols } = module;
    const failure = symbolNamed(module, ASSERT) ?? NONE;
    // Names are what ties the halves of a joined image together.
    const keyOf = (piece: Piece, symbol: SymbolId) => piece.names?.get(symbol) ?? (symbols[symbol].name || symbol);
    return (cut) => {
      if (failure === NONE || !cut.pieces.some((piece) => piece.symbols.includes(failure))) return [];
      const held = heldSymbols(cut, () => true);
      const calls: { caller: HeldSymbol; callee: string | SymbolId }[] = [];
      for (const caller of held.filter(({ isDefined }) => isDefined).reverse()) {
        eachUse(caller.piece.program.uses, caller.symbol, (symbol, kind) => {
          if (kind === UseKind.Call || kind === UseKind.Argument)
            calls.push({ caller, callee: keyOf(caller.piece, symbol) });
        });
      }
      const callsOf = groupBy(calls, ({ callee }) => callee);
      const asserting = new Set(callsOf.get(ASSERT)?.map(({ caller }) => caller));
      for (const { piece, symbol } of asserting)
        callsOf.get(keyOf(piece, symbol))?.forEach(({ caller }) => asserting.add(caller));
      const mayBeAny = [...asserting].some(({ symbol }) => symbols[symbol].attributes.has("referenced-indirectly"));
      return (mayBeAny ? held : [...asserting])
        .filter(({ symbol }) => symbols[symbol].convention === "spir_kernel")
        .map(({ name }) => [name, 1]);
    };
  },
};

export const implicitLocalArgument: PropertyRule = {
  name: "implicit local arg",
  entries({ module }) {
    const kernels = probe(module, ({ convention, attributes }, id) => {
      const hasOne =
        convention === "spir_kernel" && attributes.has("sycl-work-group-static") && module.triple.startsWith("spir");
      return hasOne ? module.parameterWith(id, "sycl-implicit-local-arg") >>> 0 : undefined;
    });
    return (cut) => kernels(cut).map(({ name, answer }) => [name, answer]);
  },
};

function variableList(
  name: string,
  needs: Switch | undefined,
  numbersOf: (symbol: ModuleSymbol) => number[] | undefined,
): PropertyRule {
  return {
    name,
    needs,
    entries({ module }) {
      const variables = probe(module, (symbol): Entry | undefined => {
        const numbers = symbol.kind === "variable" ? numbersOf(symbol) : undefined;
        return numbers && [uniqueId(symbol), u32s(numbers)];
      });
      return (cut) => variables(cut).map(({ answer }) => answer);
    },
  };
}

export const deviceGlobals = variableList("device globals", "deviceGlobals", (symbol) =>
  isDeviceGlobal(symbol)
    ? [decimal(symbol.attributes.get("sycl-device-global-size")) ?? 0, Number(isImageScoped(symbol))]
    : undefined,
);

export const hostPipes = variableList("host pipes", undefined, ({ attributes }) =>
  attributes.has("sycl-host-pipe") ? [decimal(attributes.get("sycl-host-pipe-size")) ?? 0] : undefined,
);

export const virtualFunctions: PropertyRule = {
  name: "virtual functions",
  entries({ module }) {
    const involved = probe(module, ({ kind, attributes }) =>
      kind === "function" && (attributes.has("indirectly-callable") || attributes.has("calls-indirectly"))
        ? attributes
        : undefined,
    );
    return (cut) => {
      const used: string[] = [];
      let own: string | undefined;
      for (const { isDefined, answer } of involved(cut)) {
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

export const registeredKernels: PropertyRule = {
  name: "registered kernels",
  entries({ module }) {
    const lists = new NamedMetadata(module);
    return (cut) =>
      lists
        .registeredKernels(cut)
        .filter(isTuple)
        .flatMap(([name, kernel]) =>
          typeof name === "string" && typeof kernel === "string" ? [[name, text(kernel)]] : [],
        );
  },
};
