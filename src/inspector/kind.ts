import type { ModuleSymbol } from "../../core/module/module.ts";
import { isKernel } from "../../core/module/symbols.ts";

const KINDS = { function: "Function", variable: "Variable", alias: "Alias", ifunc: "Indirect function" };

export function kindOf(symbol: ModuleSymbol): string {
  const kind = isKernel(symbol) ? "Kernel" : symbol.isConstant ? "Constant" : KINDS[symbol.kind];
  return symbol.isDefined ? kind : `${kind} declaration`;
}
