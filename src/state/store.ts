import { create } from "zustand";
import { NO_WHAT_IF } from "../../core/explain/compare/what-if.ts";
import { defaultSettings } from "../../core/split/tools.ts";
import {
  type FileChoices,
  type PageSettings,
  selectedImage,
  type Selection,
  type SplitRequest,
} from "../../core/views/choices.ts";
import type { Input, Outcome } from "../../core/views/summary.ts";
import type { WorkerClient } from "../worker/client.ts";
import { type Problem, problemOf } from "../worker/problem.ts";
import type { PickedFile } from "../worker/read-files.ts";
import type { Evidence, LessonStep, View } from "./choices.ts";

/** Files to open, and how. */
export interface Source {
  /** Equal for sources whose symbols have the same ids. */
  readonly key: string;
  readonly files: readonly PickedFile[];
  readonly choices: FileChoices;
  /** What a link says to open these files again. Empty for the user's own, unless they are being edited. */
  readonly origin: { readonly example?: string; readonly ir?: string; readonly playground?: boolean };
}

/** The latest answer, with the files and choices that it answers. */
export interface Shown extends Outcome {
  readonly source: Source;
  readonly input: Input;
  readonly worker: WorkerClient;
  readonly request: SplitRequest;
}

/** Work that the user may be waiting for. */
export interface Task {
  readonly phase: string;
  /** From 0 to 1, where it is known. */
  readonly progress?: number;
  readonly cancel?: () => void;
}

export interface State extends SplitRequest {
  /** Until what the address names is shown, refused or cancelled. */
  readonly isStarting: boolean;
  readonly view: View;
  readonly selection?: Selection;
  readonly evidence: readonly Evidence[];
  /** What is typed in the search box. */
  readonly query: string;
  /** It stays until the next is ready, so it may lag behind the choices. */
  readonly shown?: Shown;
  readonly tasks: { readonly [Kind in "open" | "split" | "download"]?: Task };
  readonly problem?: Problem & { readonly isAboutFiles?: boolean };
  readonly dialog?: "keys" | "get-file" | "share" | "lessons";
  readonly lesson?: LessonStep;
}

export const useStore = create<State>()(() => ({
  settings: defaultSettings("post-link"),
  whatIf: NO_WHAT_IF,
  isStarting: true,
  view: "graph",
  evidence: [],
  query: "",
  tasks: {},
}));

export function showView(view: View): void {
  useStore.setState({ view });
}

/** The evidence for the last selection goes out. */
export function select(selection: Selection | undefined): void {
  // For a moment after a change of mode, a view may still offer an image of the split before.
  if ((selectedImage(selection) ?? -1) >= (useStore.getState().shown?.imageCount ?? 0)) return;
  useStore.setState({ selection, evidence: [] });
}

export function lightUp(evidence: readonly Evidence[]): void {
  useStore.setState({ evidence });
}

export function changeSettings(changes: Partial<PageSettings>): void {
  useStore.setState(({ settings }) => ({ settings: { ...settings, ...changes } }));
}

export function setWhatIf(whatIf: SplitRequest["whatIf"]): void {
  useStore.setState({ whatIf });
}

export function showDialog(dialog: State["dialog"]): void {
  useStore.setState({ dialog });
}

export function setTask(kind: keyof State["tasks"], task: Task | undefined): void {
  useStore.setState(({ tasks }) => ({ tasks: { ...tasks, [kind]: task } }));
}

export function report(error: unknown): void {
  useStore.setState({ problem: problemOf(error) });
}
