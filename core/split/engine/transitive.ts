import type { SymbolId } from "../../module/module.ts";
import { isKernel, symbolsWhere } from "../../module/symbols.ts";
import type { Draft } from "./draft.ts";
import type { Engine } from "./engine.ts";
import { bySignature, type Edges } from "./walk.ts";

interface Copier {
  readonly copy: (entryPoints: readonly SymbolId[]) => Draft;
  readonly candidates: Edges["candidates"];
}

/** LLVM's `splitModuleTransitiveFromEntryPoints`: the copy that it makes for some entry points, before any sweep. */
export function transitiveCopier(engine: Engine): Copier {
  const { module, whole, walk, externalVariables } = engine;
  const functions = symbolsWhere(
    module,
    (symbol, id) => symbol.kind === "function" && whole.defines(id) && !isKernel(symbol),
  );
  const candidates = bySignature(whole.program, functions);
  const edges: Edges = { follows: "mentions", candidates: (signature) => candidates[signature] };
  const copy: Copier["copy"] = (entryPoints) =>
    walk
      .over(whole)
      .from(entryPoints, "entry-point")
      .from(externalVariables, "external-variable")
      .follow(edges)
      .copyTo(engine.draft);
  return { copy, candidates: edges.candidates };
}
