import { useEffect, useEffectEvent } from "react";
import type { SymbolId } from "../../core/module/module.ts";
import { cardsBySymbol } from "../../core/overview/lighting.ts";
import type { Drawing } from "../../core/views/graph.ts";
import { useStore } from "../state/store.ts";
import { focusOf, focusOn, useGraph } from "./graph-state.ts";

/** Goes to a new selection, new evidence or the next step of a replay, if the picture does not show it. */
export function useFollowing(drawing: Drawing | undefined): void {
  const selection = useStore((state) => state.selection);
  const evidence = useStore((state) => state.evidence);
  const needsReveal = useStore((state) => state.needsReveal && state.shown!.splitId === drawing?.splitId);

  const follow = useEffectEvent(() => {
    if (!drawing || !needsReveal) return;
    const { steps } = useGraph.getState();
    const { picture, focus } = drawing;
    const cardOf = cardsBySymbol(picture);
    const isShown = (symbol: SymbolId): boolean => {
      const card = picture.cards[cardOf.get(symbol) ?? -1];
      return card !== undefined && (picture.isComplete || (!card.isFamily && card.leads.includes(symbol)));
    };
    const symbols = evidence.flatMap((chain) => chain.symbols);
    if (steps) {
      const showsAll = steps.isComplete && focus.kind === "module" && picture.isComplete;
      if (!showsAll)
        focusOn({ kind: "symbols", symbols: steps.stage, page: 0 }, { label: "Symbols of these steps", follows: true });
    } else if (symbols.length > 0) {
      if (!symbols.every(isShown)) focusOn({ kind: "symbols", symbols, page: 0 }, { label: "Evidence", follows: true });
    } else if (selection?.kind === "image") {
      const isOpen = focus.kind === "image" && focus.image === selection.image;
      if (!isOpen && (focus.kind !== "module" || !picture.isComplete)) focusOn(focusOf(selection), { follows: true });
    } else if (selection?.kind === "group") {
      if (!cardOf.has(selection.symbols[0])) focusOn(focusOf(selection), { follows: true });
    } else if (selection) {
      const isUse = selection.place !== undefined && cardOf.has(selection.symbol);
      if (!isUse && !isShown(selection.symbol)) focusOn(focusOf(selection), { follows: true });
    }
    useStore.setState({ needsReveal: false });
  });
  useEffect(() => follow(), [needsReveal, selection, evidence]);
}
