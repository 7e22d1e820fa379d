import { formatCount } from "../../core/explain/format.ts";
import { isKernel, symbolsWhere } from "../../core/module/symbols.ts";
import type { Session } from "../worker/session.ts";
import type { Fact } from "./parts.tsx";

export function moduleDetails({ module }: Session): { figures: [string, string][]; facts: Fact[] } {
  const count = (test: Parameters<typeof symbolsWhere>[1]): string => formatCount(symbolsWhere(module, test).length);
  return {
    figures: [
      [count((symbol) => symbol.isDefined && isKernel(symbol)), "kernels"],
      [count((symbol) => symbol.isDefined && symbol.kind === "function" && !isKernel(symbol)), "functions"],
      [count((symbol) => symbol.isDefined && symbol.kind === "variable"), "variables"],
    ],
    facts: [
      ["Target", module.triple],
      ["Made by", module.producer],
    ],
  };
}
