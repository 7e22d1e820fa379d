import { cached } from "./cached.ts";
import type { Module, SignatureId, SymbolId } from "./module.ts";
import { isIntrinsic, isKernel } from "./symbols.ts";
import { isCall, usersOf } from "./uses.ts";

/** The functions that call through a pointer of one signature, and those that such a pointer can lead to. */
export interface PointerCalls {
  readonly callers: SymbolId[];
  /** Non-kernel definitions whose address the module takes, or that are marked as called through pointers. */
  readonly callees: SymbolId[];
  /** The other non-kernel definitions of that signature. */
  readonly lookalikes: SymbolId[];
}

export const pointerCallsOf: (module: Module) => ReadonlyMap<SignatureId, PointerCalls> = cached((module) => {
  const calls = new Map<SignatureId, PointerCalls>();
  module.symbols.forEach(({ indirectCalls }, caller) => {
    for (const { signature } of indirectCalls) {
      if (!calls.has(signature)) calls.set(signature, { callers: [], callees: [], lookalikes: [] });
      const { callers } = calls.get(signature)!;
      if (callers.at(-1) !== caller) callers.push(caller);
    }
  });
  module.symbols.forEach((symbol, id) => {
    const pointers = calls.get(symbol.signature);
    if (!pointers || symbol.kind !== "function" || !symbol.isDefined || isKernel(symbol)) return;
    const isCallee = symbol.attributes.has("referenced-indirectly") || isAddressTaken(module, id);
    (isCallee ? pointers.callees : pointers.lookalikes).push(id);
  });
  return calls;
});

function isAddressTaken({ symbols, uses }: Module, symbol: SymbolId): boolean {
  const { offsets, targets, kinds } = usersOf(uses);
  for (let use = offsets[symbol]; use < offsets[symbol + 1]; use++)
    if (!isCall(kinds[use]) && !isIntrinsic(symbols[targets[use]].name)) return true;
  return false;
}
