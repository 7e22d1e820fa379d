import { symbolView } from "../../module/code.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import { isCall } from "../../module/view/operations.ts";
import { isInvokeSimd } from "../builtins.ts";

/** The callers of `invoke_simd` that cast its helper, which `processInvokeSimdCall` takes for a function unchecked. */
export function helperCasters(module: Module): SymbolId[] {
  const isBuiltin = (symbol: SymbolId): boolean => isInvokeSimd(module.symbols[symbol]?.name ?? "");
  const callers = new Set(module.calls.flatMap(({ caller, callee }) => (isBuiltin(callee) ? caller : [])));
  return [...callers].filter((caller) => {
    const view = symbolView(module, caller);
    return view?.body()?.instructions.some((call) => {
      const [callee, helper] = call.operands;
      if (!isCall(call) || callee?.kind !== "symbol" || !isBuiltin(view.idOf(callee))) return false;
      return helper && "opcode" in helper && helper.opcode === "addrspacecast";
    });
  });
}
