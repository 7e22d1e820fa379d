// What was typed stays in this browser: every edited text for later visits, and this tab's own for a reload.

import { formatBytes } from "../../core/explain/words/format.ts";
import { InputError } from "../../core/module/input-error.ts";

export interface PlaygroundDraft {
  readonly id: string;
  /** The name of its file. */
  readonly name: string;
  readonly text: string;
  /** The last text without a mistake, while that is not `text` itself. The picture is of this one. */
  readonly lastGood?: string;
  /** Absent until it is edited. */
  readonly savedAt?: number;
}

/** Each key press saves the text, and each pause reads and splits all of it. */
export const MOST_BYTES = 500_000;

const PREFIX = "splitscope-draft-";
const THIS_TAB = "splitscope-playground";

export function tooLong(name: string): InputError {
  return new InputError(`${name} is too long for the playground, which takes ${formatBytes(MOST_BYTES)} of IR text.`, {
    hint: "Cut it down, for example to one image, or edit it elsewhere and open the file.",
  });
}

const newId = (): string => PREFIX + Math.random().toString(36).slice(2);

export function newDraft(name: string, text: string): PlaygroundDraft {
  return { id: newId(), name, text };
}

/** A browser may refuse storage altogether, or be out of room. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function read(storage: Storage, key: string): PlaygroundDraft | undefined {
  return (JSON.parse(storage.getItem(key) ?? "null") as PlaygroundDraft | null) ?? undefined;
}

/** The latest first. */
export function savedDrafts(): PlaygroundDraft[] {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) ?? [];
  return keys.flatMap((key) => attempt(() => read(localStorage, key)) ?? []).sort((a, b) => b.savedAt! - a.savedAt!);
}

/** This tab's own, or else the latest. */
export function lastDraft(): PlaygroundDraft | undefined {
  return attempt(() => read(sessionStorage, THIS_TAB)) ?? savedDrafts()[0];
}

export function keepForReload(draft: PlaygroundDraft): void {
  // An older text must not come back in its place.
  attempt(() => sessionStorage.removeItem(THIS_TAB));
  attempt(() => sessionStorage.setItem(THIS_TAB, JSON.stringify(draft)));
}

/** Another tab may have stored a later version under the same id. */
function isAsStored({ id, savedAt }: PlaygroundDraft): boolean {
  return read(localStorage, id)?.savedAt === savedAt;
}

/** Gives the draft as it was saved, if it could be. Where another tab has changed it meanwhile, both versions stay. */
export function save(draft: PlaygroundDraft): PlaygroundDraft | undefined {
  return attempt(() => {
    const saved = { ...draft, id: isAsStored(draft) ? draft.id : newId(), savedAt: Date.now() };
    localStorage.setItem(saved.id, JSON.stringify(saved));
    return saved;
  });
}

/** Only this version goes. */
export function forget(draft: PlaygroundDraft): void {
  attempt(() => isAsStored(draft) && localStorage.removeItem(draft.id));
  attempt(() => sessionStorage.removeItem(THIS_TAB));
}
