import { type TabPlace, useStore } from "./store.ts";

export function moveInTab(changes: TabPlace): void {
  useStore.setState(({ tabPlace }) => ({ tabPlace: { ...tabPlace, ...changes } }));
}

/** As `useState`, for a choice that must outlast Back, a reload and a visit to another tab. */
export function useTabPlace<Key extends keyof TabPlace>(key: Key): [TabPlace[Key], (value: TabPlace[Key]) => void] {
  return [useStore(({ tabPlace }) => tabPlace[key]), (value) => moveInTab({ [key]: value })];
}
