import { create } from "zustand";
import type { Colouring, Focus } from "../../core/overview/picture.ts";
import type { Selection } from "../../core/views/choices.ts";
import type { Crumb } from "../../core/views/graph.ts";
import type { Steps } from "../../core/views/stepper.ts";
import { useStore } from "../state/store.ts";

interface GraphState {
  /** From the whole module to what is drawn. A crumb that only followed the selection goes with it. */
  readonly crumbs: readonly (Crumb & { readonly follows?: boolean })[];
  readonly colouring?: Colouring;
  readonly showsBuiltIns: boolean;
  readonly isUnfolded: boolean;
  readonly isIntroDismissed: boolean;
  readonly steps?: Steps;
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
  useGraph.setState(({ crumbs }) => ({ steps, crumbs: steps ? crumbs : crumbs.filter(({ follows }) => !follows) }));
}

useStore.subscribe(({ shown, selection }, before) => {
  const { crumbs } = useGraph.getState();
  const image = crumbs.findIndex(({ focus }) => focus.kind === "image");
  if (shown?.source.key !== before.shown?.source.key) {
    const isEdit = shown?.source.origin.playground && before.shown?.source.origin.playground;
    useGraph.setState({ crumbs: START, steps: undefined, ...(!isEdit && { colouring: undefined, isUnfolded: false }) });
  } else if (shown?.request !== before.shown?.request && image > 0) {
    // Images are numbered anew in each split, and the selection knows where its own has gone.
    goBackTo(image - 1);
    if (selection?.kind === "image") focusOn(focusOf(selection), { follows: crumbs[image].follows });
  } else if (before.selection && !selection && crumbs[crumbs.length - 1].follows) goBackTo(crumbs.length - 2);
});
