import type { Module, SymbolId } from "../../module/module.ts";
import { isDiscardable, symbolNamed, symbolsWhere } from "../../module/symbols.ts";
import type { Step } from "../trace.ts";
import { CleanUp } from "./clean-up.ts";
import { Draft } from "./draft.ts";
import { type Program, programOf, withElements } from "./program.ts";
import { type Recorder, Walk } from "./walk.ts";

/** The steps from which every tool makes its images, and the work space that they share. */
export class Engine implements Recorder {
  steps?: Step[];
  readonly walk: Walk;
  readonly cleanUp: CleanUp;
  /** The image being made. */
  readonly draft: Draft;
  readonly variables: readonly SymbolId[];
  /** The variables that LLVM may not discard. */
  readonly externalVariables: readonly SymbolId[];
  private readonly constructors: SymbolId | undefined;
  private readonly withoutConstructors = new Map<string, Program>();

  constructor(
    readonly module: Module,
    /** The prepared module, from which images are taken. It never changes. */
    readonly whole: Draft = Draft.whole(programOf(module)),
  ) {
    this.walk = new Walk(whole, this);
    this.cleanUp = new CleanUp(module.symbols.length, this);
    this.draft = new Draft(whole.program);
    this.variables = symbolsWhere(module, ({ kind }, symbol) => kind === "variable" && whole.defines(symbol));
    this.externalVariables = this.variables.filter((symbol) => !isDiscardable(whole.linkage(symbol)));
    this.constructors = symbolNamed(module, "llvm.global_ctors");
  }

  /** Starts an image from the entire module. */
  copyWhole(): Draft {
    const { draft, whole } = this;
    draft.reset(whole);
    for (const symbol of whole.members) draft.add(symbol, whole.states[symbol]);
    this.steps?.push({
      kind: "copy",
      definitions: whole.members.filter((symbol) => whole.defines(symbol)),
      whole: true,
    });
    return draft;
  }

  /** An image that is the entire module, with nothing deleted. */
  passThrough(entryPoints: readonly SymbolId[]): Draft {
    const draft = this.copyWhole();
    if (this.steps) {
      this.walk.over(draft).from(entryPoints, "entry-point").follow({ follows: "mentions" });
      this.walk.from(draft.members, "always-copied");
    }
    return draft;
  }

  /** See `CleanUp.sweep`. Like LLVM's, it first strikes out the constructors that do nothing. */
  sweep(draft: Draft, explainFrom?: readonly SymbolId[]): void {
    const list = this.constructors;
    if (list !== undefined && draft.defines(list)) {
      const entries = this.module.listElements(list);
      const before = draft.program.edits.get(list)?.elements ?? [...entries.keys()];
      const isEmpty = (symbol?: SymbolId): boolean =>
        symbol !== undefined && draft.defines(symbol) && this.module.symbols[symbol].returnsAtOnce;
      const after = before.filter((index) => !isEmpty(entries[index][0]));
      if (after.length < before.length) draft.program = this.keepingConstructors(list, after);
    }
    this.cleanUp.sweep(draft, explainFrom);
  }

  private keepingConstructors(list: SymbolId, elements: readonly number[]): Program {
    const key = elements.join();
    const program = this.withoutConstructors.get(key) ?? withElements(this.whole.program, this.module, list, elements);
    this.withoutConstructors.set(key, program);
    return program;
  }
}
