import type { Linkage, SymbolId } from "../../module/module.ts";
import { type SymbolEdit, UNCHANGED } from "../../module/plan.ts";
import { isDeclaredAnew, linkageIn, State } from "./draft.ts";
import type { Program } from "./program.ts";

const CHANGES = ~(State.Present | State.Defined);

/** By the edit that the program makes, then by state and whether it declares. Writers cache by identity. */
const made = new WeakMap<SymbolEdit, Map<number, SymbolEdit>>();

/** What a writer must do to a symbol of the input to get it into this state. */
export function editOf(program: Program, symbol: SymbolId, state: number): SymbolEdit {
  const { isDefined, linkage } = program.symbols[symbol];
  const prepared = program.edits.get(symbol) ?? UNCHANGED;
  const declare = isDeclaredAnew(state, isDefined);
  if (!declare && !(state & CHANGES)) return prepared;

  const key = (state << 2) | (declare ? 2 : 0) | (linkage === "linkonce" ? 1 : 0);
  let edits = made.get(prepared);
  if (!edits) made.set(prepared, (edits = new Map()));
  let edit = edits.get(key);
  if (!edit) edits.set(key, (edit = combine(prepared, state, declare, linkage)));
  return edit;
}

function combine(prepared: SymbolEdit, state: number, declare: boolean, original: Linkage): SymbolEdit {
  const attributes = {
    ...prepared.attributes,
    ...(state & State.EntryPoint && { "sycl-entry-point": "" }),
    // The value is the linkage's number in LLVM.
    ...(state & State.Weakened && { __sycl_orig_linkage: original === "linkonce" ? "2" : "3" }),
  };
  const changesLinkage = state & (State.Internalized | State.Exported | State.Weakened);
  const comdat = state & State.ComdatDropped ? "drop" : state & State.NoDeduplicate ? "nodeduplicate" : undefined;
  return {
    ...prepared,
    linkage: changesLinkage ? linkageIn(state, original) : prepared.linkage,
    attributes: Object.keys(attributes).length > 0 ? attributes : undefined,
    ...(declare ? { declare, attachments: undefined, elements: undefined } : { comdat }),
  };
}
