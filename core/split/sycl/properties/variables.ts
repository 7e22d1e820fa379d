// The sets that describe variables to the runtime.

import type { ModuleSymbol } from "../../../module/module.ts";
import type { Switch } from "../../settings.ts";
import { isDeviceGlobal, isImageScoped } from "../attributes.ts";
import { type Entry, probe, type PropertyRule } from "./rule.ts";
import { decimal, u32s } from "./values.ts";

export const uniqueId = ({ attributes }: ModuleSymbol): string => attributes.get("sycl-unique-id") ?? "";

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
      return (image) => variables(image).map(({ answer }) => answer);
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
