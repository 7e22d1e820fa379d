import { create } from "zustand";
import type { LaunchLog } from "../../core/explain/compare/launch-log.ts";
import type { DuplicateKind } from "../../core/explain/duplicates/duplicate.ts";
import { NO_WHAT_IF } from "../../core/explain/compare/what-if.ts";
import { formatSize } from "../../core/explain/words/format.ts";
import type { Picks } from "../../core/names/picks.ts";
import type { Trail } from "../../core/overview/lighting.ts";
import type { Colouring } from "../../core/overview/picture.ts";
import type { Mode, ToolId } from "../../core/split/settings.ts";
import { defaultSettings } from "../../core/split/tools.ts";
import {
  type FileChoices,
  type PageSettings,
  selectedImage,
  type Selection,
  type SplitId,
  type SplitRequest,
} from "../../core/views/choices.ts";
import type { Crumb } from "../../core/views/graph.ts";
import type { ImageOrder } from "../../core/views/images.ts";
import type { ImageRef } from "../../core/views/session.ts";
import type { SizeQuestion } from "../../core/views/size.ts";
import type { InputSummary, SplitSummary } from "../../core/views/summary.ts";
import type { WorkerClient } from "../worker/client.ts";
import { type Problem, problemOf } from "../worker/problem.ts";
import type { PickedFile } from "../worker/read-files.ts";
import type { View } from "./views.ts";

/** Files to open, and how. */
export interface FileSet {
  /** Equal for sources whose symbols have the same ids. */
  readonly key: string;
  readonly files: readonly PickedFile[];
  readonly choices: FileChoices;
  /** They come with the page: from its server, or as the saved report that it is. */
  readonly isServed?: boolean;
  /** What a link says to open these files again. Empty for the user's own, unless they are being edited. */
  readonly origin: { readonly example?: string; readonly ir?: string; readonly playground?: boolean };
  /** Of files that a server follows: the id of the build that they are. */
  readonly build?: string;
  /** What they go by beside another build, where their names would not tell the two apart. */
  readonly title?: string;
}

/** What the history keeps of a set of files. A browser does not hand the files themselves to a reloaded page. */
export interface FilesNote extends Pick<FileSet, "key" | "choices" | "isServed"> {
  /** Of the files and folders that were picked. A rebuild has the same ones. */
  readonly names: readonly string[];
  readonly isFolder: boolean;
  /** Equal where the files are unchanged. Undefined where that cannot be told. */
  readonly stamp?: string;
}

/** The split on the screen, with the files and choices that it answers. */
export interface Shown extends SplitSummary {
  readonly splitId: SplitId;
  readonly source: FileSet;
  readonly input: InputSummary;
  readonly worker: WorkerClient;
  readonly request: SplitRequest;
}

/** The earlier build that the one on the screen is compared with. See base.ts. */
export interface Base {
  readonly source: FileSet;
  readonly title: string;
  readonly worker: WorkerClient;
}

/** Work that the user may be waiting for. */
export interface Task {
  readonly phase: string;
  /** From 0 to 1, where it is known. */
  readonly progress?: number;
  readonly cancel?: () => void;
}

/** Steps count from 0. */
export interface LessonStep {
  readonly id: string;
  readonly step: number;
}

/** How far the replay of an image's making has come. */
export interface Stepping {
  readonly image: number;
  readonly position: number;
  readonly isPlaying: boolean;
}

/** The user's place in the Size tab. It goes by names, so it holds in any split. */
export interface SizePlace extends SizeQuestion {
  /** The label of the open family; empty for none. Absent until the user has chosen. */
  readonly family?: string;
  readonly picks: Picks;
}

export const TOP_OF_SIZE: SizePlace = { by: "family", ranking: "total", filter: "", limits: {}, picks: [] };

/** The user's choices in the other tabs. They go by names too. See tab-place.ts. */
export interface TabPlace {
  readonly colouring?: Colouring;
  readonly showsBuiltIns?: boolean;
  readonly isUnfolded?: boolean;
  readonly isByCalls?: boolean;
  readonly imageOrder?: ImageOrder;
  readonly imageFilter?: string;
  readonly openBranches?: Readonly<Record<string, boolean>>;
  readonly duplicateKind?: DuplicateKind;
  readonly duplicateFilter?: string;
  readonly showsDifferences?: boolean;
  /** What Compare sets the split against. */
  readonly rival?: { readonly tool?: ToolId; readonly mode?: Mode };
  readonly changesBy?: "family" | "source";
  readonly changesFilter?: string;
}

/** What Compare tries each split with. */
export interface Trial {
  readonly log?: LaunchLog;
  /** The log is a file whose kernels have not been edited, so a build can read the same file. */
  readonly isFile?: boolean;
  /** Labels of the requirements that the device does not meet. */
  readonly missing: readonly string[];
  /** The device whose name gave `missing`. */
  readonly device: string;
}

export const TOP_OF_TABS = { sizePlace: TOP_OF_SIZE, tabPlace: {}, trial: { missing: [], device: "" } };

/** `selection`, `evidence`, `crumbs` and `stepping` refer to `shown`, and change in the same update as it does. */
export interface State extends SplitRequest {
  /** Until what the address names is shown, refused or cancelled. */
  readonly isStarting: boolean;
  readonly view: View;
  readonly selection?: Selection;
  /** Chains that the graph lights up, each in the hue of its category. */
  readonly evidence: readonly Trail[];
  /** From the whole module to what the graph draws. */
  readonly crumbs: readonly Crumb[];
  /** The graph has yet to bring the selection or the evidence into sight. */
  readonly needsReveal: boolean;
  readonly stepping?: Stepping;
  /** The line of the selection's code from which a name was followed, for Back. */
  readonly leftAtLine?: number;
  readonly sizePlace: SizePlace;
  readonly tabPlace: TabPlace;
  readonly trial: Trial;
  /** In place of `shown`: files that the user is asked to open again. */
  readonly awaited?: FilesNote;
  /** It stays until the next is ready, so it may lag behind the choices. */
  readonly shown?: Shown;
  readonly base?: Base;
  readonly tasks: { readonly [Kind in "open" | "base" | "split" | "download"]?: Task };
  readonly problem?: Problem & { readonly isAboutFiles?: boolean };
  readonly dialog?: "keys" | "get-file" | "share" | "lessons";
  readonly lesson?: LessonStep;
}

export const WHOLE_MODULE: readonly Crumb[] = [{ focus: { kind: "module" } }];

export const useStore = create<State>()(() => ({
  settings: defaultSettings(),
  whatIf: NO_WHAT_IF,
  isStarting: true,
  view: "graph",
  evidence: [],
  crumbs: WHOLE_MODULE,
  needsReveal: false,
  ...TOP_OF_TABS,
  tasks: {},
}));

/** Bytes of the split on the screen, with a tilde unless its sizes are exact. */
export function formatShipped(total: number): string {
  return formatSize({ total, exact: useStore.getState().shown?.size.exact ?? false });
}

export function showView(view: View): void {
  useStore.setState({ view });
}

export function firstStepOf(image: number): Stepping {
  return { image, position: 0, isPlaying: false };
}

/**
 * Panes keep an old answer until the new one is ready, so what comes from an answer gives its `splitId`. If that split
 * has left the screen, nothing is selected: its image would be another one now.
 */
export function select(selection: Selection | undefined, splitId?: SplitId): void {
  const { shown, crumbs, stepping } = useStore.getState();
  if (selectedImage(selection) !== undefined && splitId !== undefined && splitId !== shown?.splitId) return;
  const stepsOn = stepping && selection?.kind === "image" && selection.image !== stepping.image;
  useStore.setState({
    selection,
    evidence: [],
    leftAtLine: undefined,
    needsReveal: true,
    crumbs: !selection && crumbs.at(-1)!.follows ? crumbs.slice(0, -1) : crumbs,
    stepping: stepsOn ? firstStepOf(selection.image) : stepping,
  });
}

export function selectImage({ index, splitId }: ImageRef): void {
  select({ kind: "image", image: index }, splitId);
}

export function lightUp(evidence: State["evidence"]): void {
  useStore.setState({ evidence, needsReveal: true });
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

export function showError(error: unknown): void {
  useStore.setState({ problem: problemOf(error) });
}
