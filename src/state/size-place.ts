import type { Picks } from "../../core/names/picks.ts";
import { type SizePlace, useStore } from "./store.ts";

export function moveInSize(changes: Partial<SizePlace>): void {
  useStore.setState(({ sizePlace }) => ({ sizePlace: { ...sizePlace, ...changes } }));
}

/** Opens a family in the Size tab. */
export function showFamily(family: string, picks: Picks = []): void {
  moveInSize({ by: "family", filter: "", family, picks });
  useStore.setState({ view: "size" });
}

const NO_PICKS: Picks = [];

export function usePicks(family: string): Picks {
  return useStore(({ sizePlace }) => (sizePlace.family === family ? sizePlace.picks : NO_PICKS));
}
