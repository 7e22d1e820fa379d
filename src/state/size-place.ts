import type { Picks } from "../../core/names/picks.ts";
import type { Selection } from "../../core/views/choices.ts";
import { type SizePlace, useStore } from "./store.ts";

/** With a family's `selection`, both change in one update, and so make one step of the history. */
export function moveInSize(changes: Partial<SizePlace>, selection?: Selection): void {
  useStore.setState(({ sizePlace }) => ({
    view: "size",
    sizePlace: { ...sizePlace, ...changes },
    ...(selection && { selection, evidence: [], leftAtLine: undefined, needsReveal: true }),
  }));
}

/** Opens a family in the Size tab. */
export function showFamily(family: string, picks: Picks = []): void {
  moveInSize({ by: "family", filter: "", family, picks });
}

const NO_PICKS: Picks = [];

export function usePicks(family: string): Picks {
  return useStore(({ sizePlace }) => (sizePlace.family === family ? sizePlace.picks : NO_PICKS));
}
