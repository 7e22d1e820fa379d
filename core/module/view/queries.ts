// What the splitters' rules ask of bodies and initializers.

import { type Module, NONE, type SymbolId } from "../module.ts";
import { partsOf } from "./constants.ts";
import { CAST_OPCODES, isCall } from "./operations.ts";
import type { Constant, SymbolView, Value } from "./view.ts";

/** The elements of a variable's array initializer, such as that of `llvm.used`. */
export function elementsOf(view: SymbolView | undefined): readonly Constant[] {
  const list = view?.initializer();
  return list?.kind === "aggregate" ? list.operands : [];
}

/** For each element of a variable's array initializer, the symbols it mentions in order. */
export function listElements(module: Module, variable: SymbolId): SymbolId[][] {
  const view = module.view(variable);
  return elementsOf(view).map((element) => {
    const symbols: SymbolId[] = [];
    const seen = new Set<Constant>();
    const pending = [element];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      if (next.kind === "symbol") symbols.push(view!.idOf(next));
      else if (!seen.has(next)) for (const part of partsOf(next).toReversed()) pending.push(part);
      seen.add(next);
    }
    return symbols.filter((symbol) => symbol !== NONE);
  });
}

/** For each direct call from `caller` to `callee`, its arguments: a symbol where one is passed, casts aside, else NONE. */
export function callArguments(module: Module, caller: SymbolId, callee: SymbolId): SymbolId[][] {
  const view = module.view(caller);
  const symbolOf = (passed: Value): SymbolId => {
    // Unreachable code may cast its own result.
    for (const seen = new Set<Value>(); "opcode" in passed && CAST_OPCODES.has(passed.opcode) && !seen.has(passed);) {
      seen.add(passed);
      passed = passed.operands[0] ?? passed;
    }
    return passed.kind === "symbol" ? view!.idOf(passed) : NONE;
  };
  return (view?.body()?.instructions ?? [])
    .filter((call) => isCall(call) && call.operands[0]?.kind === "symbol" && symbolOf(call.operands[0]) === callee)
    .map(({ operands }) =>
      operands
        .slice(1)
        .filter(({ kind }) => kind !== "block")
        .map(symbolOf),
    );
}

/** The index of a function's first parameter that has this string attribute, or NONE. */
export function parameterWith(module: Module, symbol: SymbolId, attribute: string): number {
  const parameters = module.view(symbol)?.attributes.parameters ?? [];
  return parameters.findIndex((attributes) => attributes.some(({ name, isString }) => isString && name === attribute));
}
