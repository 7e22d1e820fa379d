import { create } from "zustand";
import type { Outcome, Problem } from "../worker/outcome.ts";
import { type Evidence, NO_WHAT_IF, type PageSettings, type Scene, type Selection, type View } from "./choices.ts";

/** The latest answer, with the choices that it answers. */
export interface Shown extends Outcome {
  readonly scene: Scene;
}

interface State extends Scene {
  readonly view: View;
  readonly selection?: Selection;
  readonly evidence: readonly Evidence[];
  /** What is typed in the search box. */
  readonly query: string;
  /** It stays until the next is ready, so it may lag behind `settings` and `whatIf`. */
  readonly shown?: Shown;
  readonly problem?: Problem;
}

export const useStore = create<State>()(() => ({
  settings: { tool: "post-link", mode: "auto", switches: [], parts: 2, attribute: "", notApplied: [] },
  whatIf: NO_WHAT_IF,
  view: "graph",
  evidence: [],
  query: "",
}));

export function showView(view: View): void {
  useStore.setState({ view });
}

/** The evidence for the last selection goes out. */
export function select(selection: Selection | undefined): void {
  useStore.setState({ selection, evidence: [] });
}

export function lightUp(evidence: readonly Evidence[]): void {
  useStore.setState({ evidence });
}

export function changeSettings(changes: Partial<PageSettings>): void {
  useStore.setState(({ settings }) => ({ settings: { ...settings, ...changes } }));
}

export function setWhatIf(whatIf: Scene["whatIf"]): void {
  useStore.setState({ whatIf });
}
