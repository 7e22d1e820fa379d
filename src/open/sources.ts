import { isSourceFile } from "../../core/files/source-files.ts";
import { InputError } from "../../core/module/input-error.ts";
import type { Mode } from "../../core/split/settings.ts";
import { defaultSettings } from "../../core/split/tools.ts";
import type { PageSettings } from "../../core/views/choices.ts";
import { REPORT_PAGE } from "../state/report-page.ts";
import { isSameCode, newKey, noteOf } from "../state/files-note.ts";
import { siteFile } from "../state/site-file.ts";
import { FOR_OTHER_CODE, openAgain, openOnArrival, openSource } from "../state/splitting.ts";
import { type FileSet, showError, useStore } from "../state/store.ts";
import type { PickedFile } from "../worker/read-files.ts";
import index from "../../public/examples/index.json";

export interface Example {
  readonly id: string;
  readonly title: string;
  readonly description: string;
  readonly file: string;
  readonly sources: readonly string[];
  /** The mode that shows its point, if that is not the default. */
  readonly mode?: Mode;
}

export const EXAMPLES = index as readonly Example[];

export function ownSource(files: readonly PickedFile[]): FileSet {
  return { key: newKey(), files, choices: {}, origin: {} };
}

export async function fetchedSource(example: string, path: string, url: string): Promise<FileSet> {
  const blob = await siteFile(url, path);
  return { key: example, files: [{ path, blob }], choices: {}, origin: { example } };
}

export function exampleSource({ id, file }: Example): Promise<FileSet> {
  return fetchedSource(id, file, `examples/${file}`);
}

function exampleSettings({ mode }: Example): PageSettings {
  const settings = defaultSettings();
  return { ...settings, mode: mode ?? settings.mode };
}

/** Undefined unless `splitscope FILE...` serves this page. */
export function serverUrl(path: "inputs" | "build"): string | undefined {
  const token = new URLSearchParams(location.search).get("token");
  return token === null ? undefined : `${path}?${new URLSearchParams({ token }).toString()}`;
}

/** The files that the page comes with, if any: those that its server was given, or the saved report that it is. */
export async function servedSource(): Promise<FileSet | undefined> {
  if (REPORT_PAGE) return { ...ownSource([{ path: "This file", blob: new Blob([REPORT_PAGE]) }]), isServed: true };
  const url = serverUrl("inputs");
  if (!url) return undefined;
  const response = await fetch(url).catch(() => undefined);
  if (response?.ok) {
    const source = ownSource([{ path: "the server's files", blob: await response.blob(), isPack: true }]);
    return { ...source, isServed: true, build: response.headers.get("splitscope-build") ?? undefined };
  }
  if (response?.status === 409) {
    const { message, hint } = (await response.json()) as InputError;
    throw new InputError(message, { hint });
  }
  throw new InputError("The server that this address belongs to has stopped.", {
    hint: "Run splitscope again, and open the address that it prints.",
  });
}

export function openExample(example: Example): void {
  openOnArrival(exampleSource(example), exampleSettings(example)).catch(showError);
}

/**
 * The files that are open, or a rebuild of them, keep all choices. For others the tool and mode stay, but categories
 * and the device do not: they were meant for other code.
 */
export async function openOwn(files: readonly PickedFile[]): Promise<boolean> {
  if (files.length === 0) return false;
  const [source, { shown, awaited, settings, whatIf }] = [ownSource(files), useStore.getState()];
  const earlier = awaited ?? (shown && !shown.source.origin.example && noteOf(shown.source));
  if (earlier && isSameCode(earlier, noteOf(source))) return openAgain(source, earlier.choices, { settings, whatIf });
  return openSource(source, { ...settings, ...FOR_OTHER_CODE, rules: undefined });
}

/** Their lines are then quoted. The symbols keep their ids, so the user's place stays. */
export function addSourceFiles(files: readonly PickedFile[]): void {
  const { shown, settings, whatIf } = useStore.getState();
  const added = new Set(files.map(({ path }) => path));
  const kept = shown!.source.files.filter(({ path }) => !added.has(path));
  if (!files.every(isSourceFile))
    return showError(
      new InputError("That is no source file.", {
        hint: "Pick the file that the line is in, such as a .cpp or .hpp file.",
      }),
    );
  void openSource({ ...shown!.source, files: [...kept, ...files] }, settings, whatIf);
}
