import type { SymbolId } from "../../module/module.ts";
import { isKernel } from "../../module/symbols.ts";
import { isImportable } from "../builtins.ts";
import type { CleanUp } from "../engine/clean-up.ts";
import { type Draft, State } from "../engine/draft.ts";
import { SIMD_HELPER, SIMD_TARGET } from "./prepare.ts";
import { isVirtual } from "./attributes.ts";

export interface Visibility {
  readonly entryPoints: readonly SymbolId[];
  /** The image is that of a set of virtual functions. */
  readonly holdsVirtuals: boolean;
  readonly allowsImports: boolean;
}

/** What `ModuleDesc::cleanup` does before the sweep. The test of what stays visible is `mustPreserveGV`. */
export function hideInternals(
  draft: Draft,
  { entryPoints, holdsVirtuals, allowsImports }: Visibility,
  cleanUp: CleanUp,
): void {
  const { symbols } = draft.module;
  for (const symbol of draft.members) {
    if (!isVirtual(symbols[symbol])) continue;
    if (holdsVirtuals) draft.states[symbol] |= State.Exported;
    else cleanUp.declare(draft, symbol, "virtual");
  }
  if (!allowsImports) for (const symbol of entryPoints) if (draft.has(symbol)) draft.states[symbol] |= State.EntryPoint;

  const holdsHelper = (): boolean => draft.members.some((symbol) => symbols[symbol].attributes.has(SIMD_HELPER));
  cleanUp.internalize(draft, (symbol) => {
    const facts = symbols[symbol];
    const { attributes } = facts;
    // The real tool gives the helper a direct call of its target. Without that call, the target must stay by itself.
    if (attributes.has(SIMD_TARGET) && holdsHelper()) return true;
    if (allowsImports) return isKernel(facts) || isImportable(facts, true);
    return (
      draft.has(symbol, State.EntryPoint) ||
      attributes.has("sycl-entry-point") ||
      attributes.has("referenced-indirectly") ||
      isVirtual(facts)
    );
  });
}
