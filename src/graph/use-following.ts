import { useEffect } from "react";
import type { SymbolId } from "../../core/module/module.ts";
import { cardsBySymbol } from "../../core/overview/lighting.ts";
import type { Crumb, Drawing } from "../../core/views/graph.ts";
import type { Steps } from "../../core/views/stepper.ts";
import { type State, useStore } from "../state/store.ts";
import { focusOf, follow, useGraph } from "./graph-state.ts";

/** Where to go for a step of a replay, the evidence or the selection, unless the drawing shows it already. */
function wayTo(
  { picture, focus }: Drawing,
  { selection, evidence }: Pick<State, "selection" | "evidence">,
  steps?: Steps,
): Crumb | undefined {
  const cardOf = cardsBySymbol(picture);
  const isShown = (symbol: SymbolId): boolean => {
    const card = picture.cards[cardOf.get(symbol) ?? -1];
    return card !== undefined && (picture.isComplete || (!card.isFamily && card.leads.includes(symbol)));
  };
  const showsAll = focus.kind === "module" && picture.isComplete;
  const list = (label: string, symbols: readonly SymbolId[]): Crumb => ({
    focus: { kind: "symbols", symbols, page: 0 },
    label,
  });
  if (steps) return showsAll && steps.isComplete ? undefined : list("Symbols of these steps", steps.stage);
  const symbols = evidence.flatMap((chain) => chain.symbols);
  if (symbols.length > 0) return symbols.every(isShown) ? undefined : list("Evidence", symbols);
  if (!selection) return undefined;
  const isInSight =
    selection.kind === "image"
      ? showsAll
      : selection.kind === "group"
        ? cardOf.has(selection.symbols[0])
        : isShown(selection.symbol) || (selection.place !== undefined && cardOf.has(selection.symbol));
  return isInSight ? undefined : { focus: focusOf(selection) };
}

/** Brings what is newly selected or lit into sight, once the graph has drawn the split that it is of. */
export function useFollowing(drawing: Drawing | undefined): void {
  const selection = useStore((state) => state.selection);
  const evidence = useStore((state) => state.evidence);
  const needsReveal = useStore((state) => state.needsReveal && state.shown!.splitId === drawing?.splitId);
  useEffect(() => {
    if (needsReveal) follow(wayTo(drawing!, { selection, evidence }, useGraph.getState().steps));
  }, [needsReveal, drawing, selection, evidence]);
}
