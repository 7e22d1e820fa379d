import type { SymbolId } from "../../module/module.ts";
import { isKernel, symbolsWhere } from "../../module/symbols.ts";
import type { Draft } from "./draft.ts";
import type { Engine } from "./engine.ts";
import { bySignature, type Edges } from "./walk.ts";

/** LLVM's `splitModuleTransitiveFromEntryPoints`: the copy that it makes for some entry points, before any sweep. */
export function transitiveCopier(engine: Engine): (entryPoints: readonly SymbolId[]) => Draft {
  const { module, whole, walk, externalVariables } = engine;
  const functions = symbolsWhere(
    module,
    (symbol) => symbol.kind === "function" && symbol.isDefined && !isKernel(symbol),
  );
  const candidates = bySignature(whole.program, functions);
  const edges: Edges = { follows: "mentions", candidates: (signature) => candidates[signature] };
  return (entryPoints) =>
    walk
      .over(whole)
      .from(entryPoints, "entry-point")
      .from(externalVariables, "external-variable")
      .follow(edges)
      .copyTo(engine.draft);
}
