import { create } from "zustand";
import { ownSource } from "../open/sources.ts";
import { openSource, reviseSource, whenSplit } from "../state/splitting.ts";
import { type FileSet, showError, useStore } from "../state/store.ts";
import { ask } from "../state/use-query.ts";
import { type Problem, problemOf } from "../worker/problem.ts";
import {
  MOST_BYTES,
  tooLong,
  type PlaygroundDraft,
  forget,
  keepForReload,
  lastDraft,
  newDraft,
  save,
} from "./drafts.ts";
import starter from "./starter.ll?raw";

interface PlaygroundState {
  readonly draft: PlaygroundDraft;
  /** Counts the drafts that were opened, each of which gets a new editor. */
  readonly opening: number;
  /** The text that was checked last, and what is wrong with it. */
  readonly verdict?: { readonly text: string; readonly mistake?: Problem };
  readonly isUnsaved: boolean;
}

export const starterDraft = (): PlaygroundDraft => newDraft("starter.ll", starter);

export const usePlayground = create<PlaygroundState>()(() => ({ draft: starterDraft(), opening: 0, isUnsaved: false }));

const { getState, setState } = usePlayground;

/** A pause in typing, after which the text is read. */
const PAUSE_MILLISECONDS = 250;

const texts = new WeakMap<FileSet, string>();

function sourceOf(name: string, text: string): FileSet {
  const source = { ...ownSource([{ path: name, blob: new Blob([text]) }]), origin: { playground: true } };
  texts.set(source, text);
  return source;
}

/** Puts a draft in the editor, and gives the source that shows both. */
function adopt(draft: PlaygroundDraft): FileSet {
  keepForReload(draft);
  setState(({ opening }) => ({ draft, opening: opening + 1, verdict: undefined, isUnsaved: false }));
  return sourceOf(draft.name, draft.lastGood ?? draft.text);
}

/** What a link to the playground opens: the code in it, or else what was typed here last. */
export async function playgroundSource(shared?: Blob): Promise<FileSet> {
  if (!shared) return adopt(lastDraft() ?? starterDraft());
  if (shared.size > MOST_BYTES) throw tooLong("The code in this link");
  return adopt(newDraft("shared.ll", await shared.text()));
}

export function openDraft(draft: PlaygroundDraft): void {
  void openSource(adopt(draft), { ...useStore.getState().settings, rules: undefined, launched: undefined });
}

export function editShownModule(): void {
  const { title } = useStore.getState().shown!.input;
  ask("editableText", MOST_BYTES)
    .then((text) => {
      if (text === undefined) throw tooLong(title);
      return openSource(adopt(newDraft(`${title.replace(/\.\w+$/, "")}.ll`, text)));
    })
    .catch(showError);
}

/** An edit is on its way to the screen. */
let isRevising = false;

function revise(source: FileSet): Promise<boolean> {
  isRevising = true;
  return reviseSource(source).finally(() => (isRevising = false));
}

/** The module stays on the screen, like any file of the user's. */
export function closePlayground(): void {
  // Its arrival would open the editor again, and save a draft that was deleted.
  if (isRevising) useStore.getState().tasks.open?.cancel?.();
  useStore.setState(({ shown }) => ({ shown: { ...shown!, source: { ...shown!.source, origin: {} } } }));
}

export function deleteDraft(): void {
  forget(getState().draft);
  closePlayground();
}

function change(changes: Partial<PlaygroundDraft>): void {
  const changed = { ...getState().draft, ...changes };
  const saved = save(changed);
  keepForReload(saved ?? changed);
  setState({ draft: saved ?? changed, isUnsaved: !saved });
}

let pause: ReturnType<typeof setTimeout> | undefined;

export function edit(text: string): void {
  const { draft } = getState();
  change({ text, lastGood: draft.lastGood ?? draft.text });
  clearTimeout(pause);
  pause = setTimeout(checkDraft, PAUSE_MILLISECONDS);
}

let checks = Promise.resolve();

/** One check at a time, so that a slow one is followed by the latest text rather than by every text in between. */
export function checkDraft(): void {
  checks = checks.then(check).catch(showError);
}

async function check(): Promise<void> {
  await whenSplit();
  const { draft, opening } = getState();
  const { source, worker } = useStore.getState().shown!;
  const { name, text } = draft;
  const isCurrent = (): boolean =>
    getState().opening === opening && !!useStore.getState().shown!.source.origin.playground;
  if (!source.origin.playground) return;
  try {
    if (new Blob([text]).size > MOST_BYTES) throw tooLong(name);
    await Promise.race([ask("checkText", name, text), worker.ended]);
    // Files that the user has asked for meanwhile come first.
    const { shown, tasks } = useStore.getState();
    if (!isCurrent() || tasks.open || shown!.worker !== worker) return checkDraft();
    if (text !== texts.get(source) && !(await revise(sourceOf(name, text)))) return;
    if (!isCurrent()) return;
    if (draft.lastGood !== undefined) change({ lastGood: getState().draft.text === text ? undefined : text });
    setState({ verdict: { text } });
  } catch (error) {
    if (isCurrent()) setState({ verdict: { text, mistake: problemOf(error) } });
  }
}
