// The sets by which the runtime finds kernels and links images with each other.

import { isTuple } from "../../../module/metadata.ts";
import type { ModuleSymbol } from "../../../module/module.ts";
import { isKernel } from "../../../module/symbols.ts";
import { isImportable } from "../../builtins.ts";
import type { Switch } from "../../settings.ts";
import { isBfloat16Conversion, type Release } from "../device-library.ts";
import { NamedMetadata } from "../named-metadata.ts";
import { isVirtual } from "../attributes.ts";
import { probe, type PropertyRule } from "./rule.ts";
import { text } from "./values.ts";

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
    return (image) => importable(image).flatMap(({ name, isDefined }) => (isDefined ? [] : [[name, 1]]));
  },
};

export const virtualFunctions: PropertyRule = {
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

export const registeredKernels: PropertyRule = {
  name: "registered kernels",
  entries({ module }) {
    const lists = new NamedMetadata(module);
    return (image) =>
      lists
        .registeredKernels(image)
        .filter(isTuple)
        .flatMap(([name, kernel]) =>
          typeof name === "string" && typeof kernel === "string" ? [[name, text(kernel)]] : [],
        );
  },
};
