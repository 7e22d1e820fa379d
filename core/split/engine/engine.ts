import type { Module, SymbolId } from "../../module/module.ts";
import { isDiscardable, isKernel, symbolNamed, symbolsWhere } from "../../module/symbols.ts";
import type { Step } from "../trace.ts";
import { sweep } from "./clean-up.ts";
import { Draft } from "./draft.ts";
import { type PreparedModule, preparedModuleOf, withElements } from "./prepared-module.ts";
import { bySignature, type Edges, Walk } from "./walk.ts";

/** The steps from which every tool makes its images, and the work space that they share. */
export class Engine {
  readonly walk: Walk;
  /** The image being made. */
  readonly draft: Draft;
  readonly variables: readonly SymbolId[];
  /** The variables that LLVM may not discard. */
  readonly externalVariables: readonly SymbolId[];
  private readonly constructors: SymbolId | undefined;
  private readonly withoutConstructors = new Map<string, PreparedModule>();

  constructor(
    readonly module: Module,
    /** The prepared module, from which images are taken. Its symbols never change. */
    readonly whole: Draft = Draft.whole(preparedModuleOf(module)),
  ) {
    this.walk = new Walk(whole);
    this.draft = new Draft(whole.module);
    this.variables = symbolsWhere(module, ({ kind }, symbol) => kind === "variable" && whole.defines(symbol));
    this.externalVariables = this.variables.filter((symbol) => !isDiscardable(whole.linkage(symbol)));
    this.constructors = symbolNamed(module, "llvm.global_ctors");
  }

  /** The decisions that are taken while `make` runs. */
  trace(make: () => void): Step[] {
    const steps: Step[] = (this.whole.steps = []);
    try {
      make();
    } finally {
      this.whole.steps = undefined;
    }
    return steps;
  }

  /** Starts an image from the entire module. */
  copyWhole(): Draft {
    const { draft, whole } = this;
    draft.reset(whole);
    for (const symbol of whole.members) draft.add(symbol, whole.states[symbol]);
    draft.steps?.push({
      kind: "copy",
      definitions: whole.members.filter((symbol) => whole.defines(symbol)),
      whole: true,
    });
    return draft;
  }

  /** An image that is the entire module, with nothing deleted. */
  passThrough(entryPoints: readonly SymbolId[]): Draft {
    const draft = this.copyWhole();
    if (draft.steps) {
      this.walk.over(draft).from(entryPoints, "entry-point").follow({ follows: "mentions" });
      this.walk.from(draft.members, "always-copied");
    }
    return draft;
  }

  /** Before the sweep, `optimizeGlobalCtorsList` removes the constructors that do nothing. */
  sweep(draft: Draft, explainFrom?: readonly SymbolId[]): void {
    const list = this.constructors;
    if (list !== undefined && draft.defines(list)) {
      const entries = this.module.lists.get(list) ?? [];
      const before = draft.module.edits.get(list)?.elements ?? [...entries.keys()];
      const isEmpty = (symbol?: SymbolId): boolean =>
        symbol !== undefined && draft.defines(symbol) && this.module.symbols[symbol].returnsAtOnce;
      const after = before.filter((index) => !isEmpty(entries[index][0]));
      if (after.length < before.length) draft.module = this.keepingConstructors(list, after);
    }
    sweep(draft, explainFrom);
  }

  private keepingConstructors(list: SymbolId, elements: readonly number[]): PreparedModule {
    const key = elements.join();
    const prepared = this.withoutConstructors.get(key) ?? withElements(this.whole.module, this.module, list, elements);
    this.withoutConstructors.set(key, prepared);
    return prepared;
  }
}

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
  const candidates = bySignature(whole.module, functions);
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
