import type { Module, SymbolId } from "../../module/module.ts";
import { isDiscardable, isKernel, symbolNamed, symbolsWhere } from "../../module/symbols.ts";
import type { Half, Step } from "../trace.ts";
import { sweep } from "./clean-up.ts";
import { Draft, type PreparedModule, preparedModuleOf, withElements } from "./draft.ts";
import { bySignature, type Edges, Walk } from "./walk.ts";

/** The steps from which every tool makes its images, and the work space that they share. */
export class Engine {
  readonly walk: Walk;
  /** The image being made. */
  readonly draft: Draft;
  readonly variables: readonly SymbolId[];
  /** The variables that LLVM may not discard. */
  readonly externalVariables: readonly SymbolId[];
  private readonly halves: Partial<Record<Half, Draft>> = {};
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

  /** `extractCallGraph`: the walk from some entry points, and from the variables that every image gets. */
  extract(source: Draft, entryPoints: readonly SymbolId[], edges: Edges): Walk {
    const walk = this.walk.over(source).from(entryPoints, "entry-point");
    return walk.from(this.externalVariables, "external-variable").follow(edges);
  }

  /** The older way: direct calls from the entry points and from the functions `offered`, and then all variables. */
  extractCalls(source: Draft, entryPoints: readonly SymbolId[], offered: readonly SymbolId[] = []): Walk {
    return this.walk
      .over(source)
      .from(entryPoints, "entry-point")
      .follow({ follows: "calls" })
      .from(offered, "address-taken")
      .follow({ follows: "calls" })
      .fromVariables(this.variables, this.externalVariables);
  }

  /** Begins one half of the image being made, and gives the draft to fill. */
  startHalf(half: Half): Draft {
    this.draft.steps?.push({ kind: "half", half });
    return (this.halves[half] ??= new Draft(this.whole.module));
  }

  /** Starts an image from the entire module. */
  copyWhole(): Draft {
    const { draft, whole } = this;
    draft.reset(whole);
    for (const symbol of whole.members) draft.add(symbol, whole.states[symbol]);
    draft.steps?.push({ kind: "copy", definitions: whole.where((symbol) => whole.defines(symbol)), whole: true });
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

/** The edges that LLVM's `splitModuleTransitiveFromEntryPoints` follows. */
export function transitiveEdges({ module, whole }: Engine): Edges {
  const candidates = bySignature(
    module,
    (symbol, id) => symbol.kind === "function" && whole.defines(id) && !isKernel(symbol),
  );
  return { follows: "mentions", candidates: (signature) => candidates[signature] };
}
