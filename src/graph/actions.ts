import { NONE, type SymbolId } from "../../core/module/module.ts";
import type { Card, Link, Picture } from "../../core/overview/picture.ts";
import type { Selection } from "../../core/views/choices.ts";
import { select } from "../state/store.ts";
import { focusOn } from "./graph-state.ts";
import { nameOf } from "./wording.ts";

/** A card that names one symbol stands for it, unless what it drags in is the point, as in an overview. */
export function selectionOf(card: Card, isOverview: boolean): Selection {
  const { leads, folded, isFamily } = card;
  if (isFamily || (isOverview && folded.length > 0))
    return { kind: "group", label: nameOf(card), symbols: leads, folded };
  return { kind: "symbol", symbol: leads[0] };
}

export function selectCard({ cards, coverage }: Picture, card: number): void {
  select(selectionOf(cards[card], coverage !== undefined));
}

/** Opens a fold, or goes to a lone symbol's users and uses. */
export function openCard({ leads, folded }: Card): void {
  if (leads.length + folded.length > 1) focusOn({ kind: "fold", group: { leads, folded }, page: 0 });
  else focusOn({ kind: "symbol", symbol: leads[0], page: 0 });
}

/** Opens symbols that share no card. */
export function openList(label: string, symbols: readonly SymbolId[]): void {
  focusOn({ kind: "fold", group: { leads: symbols, folded: [] }, page: 0 }, { label });
}

export function selectLink({ user, place }: Link): void {
  select({ kind: "symbol", symbol: user, place: place === NONE ? undefined : place });
}
