// The passes that real tools run over a copied image.

import { cached } from "../../module/cached.ts";
import { NONE, type SymbolId } from "../../module/module.ts";
import { isDiscardable, isLocal } from "../../module/symbols.ts";
import type { Reason } from "../trace.ts";
import { type Draft, State } from "./draft.ts";
import { VisitedSet } from "./visited-set.ts";

/** Like its draft, it serves image after image. */
const visitedIn = cached((draft: Draft) => new VisitedSet(draft.states.length));

/** `InternalizePass`: what need not be visible becomes internal. Comdats stay or go as a whole. */
export function internalize(draft: Draft, staysVisible: (symbol: SymbolId) => boolean): void {
  const { symbols, nextInComdat } = draft.module;
  const isProtected = (symbol: SymbolId): boolean => {
    const linkage = draft.linkage(symbol);
    if (isLocal(linkage)) return false;
    const { kind, qualifiers } = symbols[symbol];
    const isDllExport = qualifiers.dllStorage === "dllexport";
    return kind !== "function" || linkage === "available_externally" || isDllExport || staysVisible(symbol);
  };
  const hide = (symbol: SymbolId, comdatState: number): void => {
    draft.states[symbol] |= comdatState;
    if (isLocal(draft.linkage(symbol))) return;
    draft.states[symbol] |= State.Internalized;
    draft.steps?.push({ kind: "internalize", symbol });
  };

  const visited = visitedIn(draft);
  visited.clear();
  for (const symbol of draft.members) {
    if (!draft.defines(symbol) || visited.has(symbol) || isProtected(symbol)) continue;
    if (draft.comdat(symbol) === NONE) hide(symbol, 0);
    else if (nextInComdat[symbol] === symbol) hide(symbol, State.ComdatDropped);
    else {
      const members = comdatMembers(draft, symbol);
      for (const member of members) visited.add(member);
      if (members.some(isProtected)) continue;
      for (const member of members) hide(member, members.length > 1 ? State.NoDeduplicate : State.ComdatDropped);
    }
  }
}

/**
 * `GlobalDCEPass`: deletes all that no undiscardable definition needs. Where nothing was extracted, this walk is
 * what decides the image, so given the entry points it records its reasons.
 */
export function sweep(draft: Draft, explainFrom?: readonly SymbolId[]): void {
  const { symbols, uses, nextInComdat } = draft.module;
  const { offsets, targets, kinds, places } = uses;
  const live = visitedIn(draft);
  const queue: SymbolId[] = [];
  const steps = explainFrom && draft.steps;
  const keep = (symbol: SymbolId, reason: Reason): void => {
    live.add(symbol);
    if (!draft.defines(symbol)) return;
    queue.push(symbol);
    steps?.push({ kind: "reach", symbol, reason });
  };
  const isNewRoot = (symbol: SymbolId): boolean =>
    !live.has(symbol) && draft.defines(symbol) && !isDiscardable(draft.linkage(symbol));

  live.clear();
  for (const symbol of explainFrom ?? []) if (isNewRoot(symbol)) keep(symbol, { kind: "entry-point" });
  for (const symbol of draft.members) {
    if (!isNewRoot(symbol)) continue;
    keep(symbol, { kind: symbols[symbol].kind === "variable" ? "external-variable" : "kept-by-linkage" });
  }
  for (const from of queue) {
    for (let use = offsets[from]; use < offsets[from + 1]; use++) {
      if (!live.has(targets[use])) keep(targets[use], { kind: "use", from, use: kinds[use], place: places[use] });
    }
    if (nextInComdat[from] === from || draft.comdat(from) === NONE) continue;
    for (const member of comdatMembers(draft, from)) if (!live.has(member)) keep(member, { kind: "comdat", from });
  }

  for (const symbol of draft.members) {
    if (!live.has(symbol) && draft.defines(symbol)) draft.steps?.push({ kind: "lose", symbol, loss: "unused" });
  }
  draft.keep((symbol) => live.has(symbol));
}

function comdatMembers(draft: Draft, first: SymbolId): SymbolId[] {
  const { nextInComdat } = draft.module;
  const members = [first];
  for (let member = nextInComdat[first]; member !== first; member = nextInComdat[member]) {
    if (draft.comdat(member) !== NONE) members.push(member);
  }
  return members;
}
