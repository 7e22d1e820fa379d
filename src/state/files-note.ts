import { isSourceFile } from "../../core/files/source-files.ts";
import { cached } from "../../core/module/cached.ts";
import type { FileSet, FilesNote } from "./store.ts";

/** A `FileSet.key` for files whose symbols have ids of their own. */
export const newKey = (): string => String(Math.random());

function stampOf({ files, build }: FileSet): string | undefined {
  if (build || files.some(({ blob, modified }) => blob && modified === undefined)) return build;
  let hash = 0;
  for (const { path, blob, modified } of files)
    for (const character of `${path} ${blob?.size} ${modified}\n`)
      hash = (Math.imul(hash, 31) + character.charCodeAt(0)) | 0;
  return String(hash);
}

export const noteOf = cached((source: FileSet): FilesNote => {
  const { key, files, choices, isServed } = source;
  const names = [...new Set(files.map(({ path }) => path.split("/")[0]))].sort();
  return { key, names, isFolder: !!files[0]?.isFromFolder, choices, isServed, stamp: stampOf(source) };
});

/** The same files, or a rebuild of them. Sources that were added to quote their lines do not count. */
export function isSameCode(a: FilesNote, b: FilesNote): boolean {
  const [first, second] = [a, b].map(({ names }) => names.filter((path) => !isSourceFile({ path })).join("/"));
  return first === second;
}

/** Whether a symbol's id means the same in both. */
export function hasSameSymbols(a: FilesNote, b: FilesNote): boolean {
  if (a.key === b.key) return true;
  return a.stamp !== undefined && a.stamp === b.stamp && JSON.stringify(a.choices) === JSON.stringify(b.choices);
}
