import { NONE, type SymbolId } from "../../module/module.ts";
import { isDiscardable, isLocal } from "../../module/symbols.ts";
import type { Loss, Reason } from "../trace.ts";
import { type Draft, State } from "./draft.ts";
import { Marks } from "./marks.ts";
import type { Recorder } from "./walk.ts";

/** The passes that real tools run over a copied image. */
export class CleanUp {
  private readonly marks: Marks;

  constructor(
    symbolCount: number,
    private readonly recorder: Recorder,
  ) {
    this.marks = new Marks(symbolCount);
  }

  declare(draft: Draft, symbol: SymbolId, loss: Loss): void {
    if (draft.defines(symbol)) this.recorder.steps?.push({ kind: "lose", symbol, loss });
    draft.states[symbol] &= ~State.Defined;
    if (!draft.program.symbols[symbol].isDefined) draft.states[symbol] |= State.Stripped;
  }

  /** LLVM's `internalize`: what need not be visible becomes internal. Comdats stay or go as a whole. */
  internalize(draft: Draft, staysVisible: (symbol: SymbolId) => boolean): void {
    const { symbols, nextInComdat } = draft.program;
    const isProtected = (symbol: SymbolId): boolean => {
      const linkage = draft.linkage(symbol);
      if (isLocal(linkage)) return false;
      const { kind, isDllExport } = symbols[symbol];
      return kind !== "function" || linkage === "available_externally" || isDllExport || staysVisible(symbol);
    };
    const hide = (symbol: SymbolId, comdatState: number): void => {
      draft.states[symbol] |= comdatState;
      if (isLocal(draft.linkage(symbol))) return;
      draft.states[symbol] |= State.Internalized;
      this.recorder.steps?.push({ kind: "internalize", symbol });
    };

    this.marks.clear();
    for (const symbol of draft.members) {
      if (!draft.defines(symbol) || this.marks.has(symbol) || isProtected(symbol)) continue;
      if (draft.comdat(symbol) === NONE) hide(symbol, 0);
      else if (nextInComdat[symbol] === symbol) hide(symbol, State.ComdatDropped);
      else {
        const members = comdatMembers(draft, symbol);
        for (const member of members) this.marks.add(member);
        if (members.some(isProtected)) continue;
        for (const member of members) hide(member, members.length > 1 ? State.NoDeduplicate : State.ComdatDropped);
      }
    }
  }

  /**
   * LLVM's `globaldce`: deletes all that no undiscardable definition needs. Where nothing was extracted, this walk is
   * what decides the image, so given the entry points it records its reasons.
   */
  sweep(draft: Draft, explainFrom?: readonly SymbolId[]): void {
    const { symbols, uses, nextInComdat } = draft.program;
    const { offsets, targets, kinds, places } = uses;
    const live = this.marks;
    const queue: SymbolId[] = [];
    const steps = explainFrom && this.recorder.steps;
    const keep = (symbol: SymbolId): boolean => live.add(symbol) && draft.defines(symbol) && queue.push(symbol) > 0;
    const record = (symbol: SymbolId, reason: Reason): unknown => steps?.push({ kind: "reach", symbol, reason });
    const isRoot = (symbol: SymbolId): boolean => draft.defines(symbol) && !isDiscardable(draft.linkage(symbol));

    live.clear();
    for (const symbol of explainFrom ?? []) if (isRoot(symbol) && keep(symbol)) record(symbol, { kind: "entry-point" });
    for (const symbol of draft.members) {
      if (!isRoot(symbol) || !keep(symbol) || !steps) continue;
      record(symbol, { kind: symbols[symbol].kind === "variable" ? "external-variable" : "kept-by-linkage" });
    }
    for (const from of queue) {
      for (let use = offsets[from]; use < offsets[from + 1]; use++) {
        if (keep(targets[use]) && steps)
          record(targets[use], { kind: "use", from, use: kinds[use], place: places[use] });
      }
      if (nextInComdat[from] === from || draft.comdat(from) === NONE) continue;
      for (const member of comdatMembers(draft, from)) if (keep(member)) record(member, { kind: "comdat", from });
    }

    draft.keep((symbol) => {
      if (live.has(symbol)) return true;
      if (draft.defines(symbol)) this.recorder.steps?.push({ kind: "lose", symbol, loss: "unused" });
      return false;
    });
  }
}

function comdatMembers(draft: Draft, first: SymbolId): SymbolId[] {
  const { nextInComdat } = draft.program;
  const members = [first];
  for (let member = nextInComdat[first]; member !== first; member = nextInComdat[member]) {
    if (draft.comdat(member) !== NONE) members.push(member);
  }
  return members;
}
