import { groupBy } from "../../../module/group-by.ts";
import { NONE, type SymbolId } from "../../../module/module.ts";
import { symbolNamed } from "../../../module/symbols.ts";
import { eachUse, UseKind } from "../../../module/uses.ts";
import { type HeldSymbol, heldSymbols } from "../../engine/planned-image.ts";
import type { SymbolSet } from "../../engine/draft.ts";
import type { PropertyRule } from "./rule.ts";

const ASSERT = "__devicelib_assert_fail";

/** The kernels that can reach a failing `assert`. */
export const assertUsed: PropertyRule = {
  name: "assert used",
  entries({ module }) {
    const { symbols } = module;
    const failure = symbolNamed(module, ASSERT) ?? NONE;
    // The halves of a joined image refer to each other's symbols by name.
    const keyOf = (set: SymbolSet, symbol: SymbolId) => set.names?.get(symbol) ?? (symbols[symbol].name || symbol);
    return (image) => {
      if (failure === NONE || !image.parts.some((set) => set.symbols.includes(failure))) return [];
      const held = heldSymbols(image);
      const calls: { caller: HeldSymbol; callee: string | SymbolId }[] = [];
      for (const caller of held.filter(({ isDefined }) => isDefined).reverse()) {
        eachUse(caller.set.module.uses, caller.symbol, (symbol, kind) => {
          if (kind === UseKind.Call || kind === UseKind.Argument)
            calls.push({ caller, callee: keyOf(caller.set, symbol) });
        });
      }
      const callsOf = groupBy(calls, ({ callee }) => callee);
      const asserting = new Set(callsOf.get(ASSERT)?.map(({ caller }) => caller));
      for (const { set, symbol } of asserting)
        callsOf.get(keyOf(set, symbol))?.forEach(({ caller }) => asserting.add(caller));
      const mayBeAny = [...asserting].some(({ symbol }) => symbols[symbol].attributes.has("referenced-indirectly"));
      return (mayBeAny ? held : [...asserting])
        .filter(({ symbol }) => symbols[symbol].convention === "spir_kernel")
        .map(({ name }) => [name, 1]);
    };
  },
};
