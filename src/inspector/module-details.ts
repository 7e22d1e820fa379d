import { formatCount } from "../../core/explain/words/format.ts";
import type { ModuleSymbol } from "../../core/module/module.ts";
import { isKernel } from "../../core/module/symbols.ts";
import type { Session } from "../worker/session.ts";
import type { Fact } from "./parts.tsx";

export function moduleDetails({ module }: Session): { figures: [string, string][]; facts: Fact[] } {
  const figure = (noun: string, test: (symbol: ModuleSymbol) => boolean): [string, string] => {
    const count = module.symbols.filter((symbol) => symbol.isDefined && test(symbol)).length;
    return [formatCount(count), count === 1 ? noun : `${noun}s`];
  };
  return {
    figures: [
      figure("kernel", isKernel),
      figure("function", (symbol) => symbol.kind === "function" && !isKernel(symbol)),
      figure("variable", (symbol) => symbol.kind === "variable"),
    ],
    facts: [
      ["Target", module.triple],
      ["Made by", module.producer],
    ],
  };
}
