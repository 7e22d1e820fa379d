// What the splitters' rules ask of bodies and initializers.

import { cached } from "../cached.ts";
import { symbolView } from "../code.ts";
import { type CallSite, type Index, type Module, NONE, type SymbolId } from "../module.ts";
import { isIntrinsic, symbolsWhere } from "../symbols.ts";
import { isCall as isCallUse, usesBy } from "../uses.ts";
import { partsOf } from "./constants.ts";
import { CAST_OPCODES, isCall } from "./operations.ts";
import type { Constant, SymbolView, Value } from "./view.ts";

/** The elements of a variable's array initializer, such as that of `llvm.used`. */
export function elementsOf(view: SymbolView | undefined): readonly Constant[] {
  const list = view?.initializer();
  return list?.kind === "aggregate" ? list.operands : [];
}

/** See `Index.lists`. */
export const listsIn = cached((module: Module): Index["lists"] => {
  const lists = symbolsWhere(module, ({ kind, name }) => kind === "variable" && isIntrinsic(name));
  return new Map(lists.map((list) => [list, mentionsByElement(symbolView(module, list))]));
});

function mentionsByElement(view: SymbolView | undefined): SymbolId[][] {
  return elementsOf(view).map((element) => {
    const symbols: SymbolId[] = [];
    const seen = new Set<Constant>();
    const pending = [element];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      if (next.kind === "symbol") symbols.push(view!.idOf(next));
      else if (!seen.has(next)) for (const part of partsOf(next).toReversed()) pending.push(part);
      seen.add(next);
    }
    return symbols;
  });
}

/** See `Index.calls`. Only bodies that mention a function or alias other than to call it are decoded. */
export const callsWithFunctions = cached((module: Module): CallSite[] => {
  const { symbols, uses } = module;
  const isCode = (symbol: SymbolId): boolean => symbol !== NONE && symbols[symbol].kind !== "variable";
  const callers = symbolsWhere(
    module,
    ({ kind }, user) =>
      kind === "function" && usesBy(uses, user).some((use) => isCode(use.target) && !isCallUse(use.kind)),
  );
  return callers
    .flatMap((caller) => directCalls(module, caller))
    .filter(({ callee, passed }) => symbols[callee].kind !== "function" || passed.some(isCode));
});

export function directCalls(module: Module, caller: SymbolId): CallSite[] {
  const view = symbolView(module, caller);
  const symbolOf = (passed: Value): SymbolId => {
    // Unreachable code may cast its own result.
    for (const seen = new Set<Value>(); "opcode" in passed && CAST_OPCODES.has(passed.opcode) && !seen.has(passed);) {
      seen.add(passed);
      passed = passed.operands[0] ?? passed;
    }
    return passed.kind === "symbol" ? view!.idOf(passed) : NONE;
  };
  return (view?.body()?.instructions ?? [])
    .filter((call) => isCall(call) && call.operands[0]?.kind === "symbol")
    .map(({ operands }) => {
      const [callee, ...passed] = operands.filter(({ kind }) => kind !== "block").map(symbolOf);
      return { caller, callee, passed };
    });
}

/** The index of a function's first parameter that has this string attribute, or NONE. */
export function parameterWith(module: Module, symbol: SymbolId, attribute: string): number {
  const parameters = symbolView(module, symbol)?.attributes.parameters ?? [];
  return parameters.findIndex((attributes) => attributes.some(({ name, isString }) => isString && name === attribute));
}
