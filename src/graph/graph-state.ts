import { create } from "zustand";
import { NONE, type SymbolId } from "../../core/module/module.ts";
import type { Edge, Card, Focus, Picture } from "../../core/overview/picture.ts";
import type { Selection } from "../../core/views/choices.ts";
import type { Crumb } from "../../core/views/graph.ts";
import type { Steps } from "../../core/views/stepper.ts";
import { select, useStore } from "../state/store.ts";
import { nameOf } from "./wording.ts";

interface GraphState {
  readonly isIntroDismissed: boolean;
  /** The symbols as a replay has left them. */
  readonly steps?: Steps;
}

/** What the history need not keep. The rest is `crumbs` and `tabPlace`, in the main store. */
export const useGraph = create<GraphState>()(() => ({ isIntroDismissed: false }));

/** Where the user goes, the graph stays, even if the selection is out of sight. */
function goTo(crumbs: readonly Crumb[]): void {
  useStore.setState({ crumbs, needsReveal: false });
}

export function focusOn(focus: Focus, label?: string): void {
  const { crumbs } = useStore.getState();
  const isThere = JSON.stringify(crumbs.at(-1)!.focus) === JSON.stringify(focus);
  goTo([...(isThere ? crumbs.slice(0, -1) : crumbs), { focus, label }]);
}

export function goBackTo(index: number): void {
  goTo(useStore.getState().crumbs.slice(0, Math.max(0, index) + 1));
}

/** A filter belongs to the list that it was typed for. */
export function filterList(filter: string): void {
  const { crumbs } = useStore.getState();
  const { focus, ...last } = crumbs.at(-1)!;
  goTo(crumbs.with(-1, { ...last, filter, focus: "page" in focus ? { ...focus, page: 0 } : focus }));
}

/** Selects nothing, and stays even where the graph went for the selection. */
export function deselectInPlace(): void {
  const { crumbs, selection, evidence } = useStore.getState();
  if (!selection && evidence.length === 0) return;
  const kept = crumbs.map((crumb) => ({ ...crumb, follows: undefined }));
  useStore.setState({ selection: undefined, evidence: [], leftAtLine: undefined, crumbs: kept, needsReveal: false });
}

export function turnToPage(page: number): void {
  const { crumbs } = useStore.getState();
  const last = crumbs.at(-1)!;
  if ("page" in last.focus) goTo(crumbs.with(-1, { ...last, focus: { ...last.focus, page } }));
}

/** Ends the wait for a reveal. With a crumb, the graph goes there, in place of where it last followed to. */
export function follow(crumb: Crumb | undefined): void {
  const { crumbs } = useStore.getState();
  const last = crumbs.at(-1)!;
  if (crumb && JSON.stringify(last.focus) !== JSON.stringify(crumb.focus))
    useStore.setState({ crumbs: [...(last.follows ? crumbs.slice(0, -1) : crumbs), { ...crumb, follows: true }] });
  useStore.setState({ needsReveal: false });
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

/** A card that names one symbol stands for it, unless what it drags in is the point, as in an overview. */
export function selectionOf(card: Card, isOverview: boolean): Selection {
  const { leads, folded, isFamily, cost } = card;
  if (cost?.inlined)
    return { kind: "group", label: nameOf(card), symbols: cost.inlined.callers, folded, duplicate: cost.inlined.id };
  if (isFamily || (isOverview && folded.length > 0))
    return { kind: "group", label: nameOf(card), symbols: leads, folded };
  return { kind: "symbol", symbol: leads[0] };
}

export function selectCard({ cards, coverage, headline }: Picture, card: number): void {
  select(cards[card].kind === "overhead" ? undefined : selectionOf(cards[card], !!(coverage ?? headline)));
}

/** Opens a fold, or goes to a lone symbol's users and uses. */
export function openCard(card: Card): void {
  const { leads, folded, cost } = card;
  if (cost?.inlined) openList(`Callers of ${nameOf(card)}`, cost.inlined.callers);
  else if (leads.length + folded.length > 1)
    focusOn({ kind: "fold", group: { leads, folded }, page: 0 }, cost && nameOf(card));
  else if (leads.length > 0) focusOn({ kind: "symbol", symbol: leads[0], page: 0 });
}

/** Opens symbols that share no card. */
export function openList(label: string, symbols: readonly SymbolId[]): void {
  focusOn({ kind: "fold", group: { leads: symbols, folded: [] }, page: 0 }, label);
}

export function selectEdge({ user, place }: Edge): void {
  select({ kind: "symbol", symbol: user, place: place === NONE ? undefined : place });
}
