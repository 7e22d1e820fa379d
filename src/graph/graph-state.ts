import { create } from "zustand";
import type { SymbolId } from "../../core/module/module.ts";
import type { Colouring, Focus } from "../../core/overview/picture.ts";
import type { Selection } from "../state/choices.ts";
import { useStore } from "../state/store.ts";
import type { Crumb } from "./queries.ts";

export type StepState = "waiting" | "reached" | "current" | "deleted";

interface GraphState {
  /** From the whole module to what is drawn. A crumb that only followed the selection goes with it. */
  readonly crumbs: readonly (Crumb & { readonly follows?: boolean })[];
  readonly colouring?: Colouring;
  readonly showsBuiltIns: boolean;
  readonly isUnfolded: boolean;
  readonly isIntroDismissed: boolean;
  /** How far a replay of the split has come with each symbol. One that is absent is still waiting. */
  readonly steps?: ReadonlyMap<SymbolId, StepState>;
}

const START: readonly Crumb[] = [{ focus: { kind: "module" } }];

export const useGraph = create<GraphState>()(() => ({
  crumbs: START,
  showsBuiltIns: false,
  isUnfolded: false,
  isIntroDismissed: false,
}));

export function focusOn(focus: Focus, extra: { label?: string; follows?: boolean } = {}): void {
  useGraph.setState(({ crumbs }) => {
    const last = crumbs[crumbs.length - 1];
    const replaces = (last.follows && extra.follows) || JSON.stringify(last.focus) === JSON.stringify(focus);
    return { crumbs: [...(replaces ? crumbs.slice(0, -1) : crumbs), { focus, ...extra }] };
  });
}

export function focusOf(selection: Selection): Focus {
  switch (selection.kind) {
    case "symbol":
      return { kind: "symbol", symbol: selection.symbol, page: 0 };
    case "image":
      return { kind: "image", image: selection.image };
    case "group":
      return { kind: "fold", group: { leads: selection.symbols, folded: selection.folded }, page: 0 };
  }
}

export function goBackTo(index: number): void {
  useGraph.setState(({ crumbs }) => ({ crumbs: crumbs.slice(0, Math.max(0, index) + 1) }));
}

export function turnToPage(page: number): void {
  useGraph.setState(({ crumbs }) => {
    const last = crumbs[crumbs.length - 1];
    return "page" in last.focus ? { crumbs: crumbs.with(-1, { ...last, focus: { ...last.focus, page } }) } : {};
  });
}

/** Draws the symbols as a replay has left them, or as usual again. */
export function showSteps(steps: GraphState["steps"]): void {
  useGraph.setState({ steps });
}

useStore.subscribe(({ shown, selection }, before) => {
  const { crumbs } = useGraph.getState();
  const image = crumbs.findIndex(({ focus }) => focus.kind === "image");
  if (shown?.source.key !== before.shown?.source.key) {
    useGraph.setState({ crumbs: START, colouring: undefined, isUnfolded: false, steps: undefined });
  } else if (shown?.scene !== before.shown?.scene && image > 0) {
    // Images are numbered anew in each split, and the selection knows where its own has gone.
    goBackTo(image - 1);
    if (selection?.kind === "image") focusOn(focusOf(selection), { follows: crumbs[image].follows });
  } else if (before.selection && !selection && crumbs[crumbs.length - 1].follows) goBackTo(crumbs.length - 2);
});
