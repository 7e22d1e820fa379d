import { groupBy } from "../module/group-by.ts";
import { isLibrarySource } from "./library.ts";
import { isAbsolute } from "./toolchain.ts";

const stepsOf = (path: string): string[] => path.split(/[/\\]+/).filter((step) => step !== ".");

/** Shortens paths by the folders that the user's sources share. Relative and absolute paths have a prefix each. */
export function sourceLabeller(paths: Iterable<string>): (path: string) => string {
  const prefixes = new Map<boolean, string[]>();
  const sources = [...new Set(paths)];
  for (const path of sources) {
    if (isLibrarySource(path)) continue;
    const folders = stepsOf(path).slice(0, -1);
    prefixes.set(isAbsolute(path), sharedStart(prefixes.get(isAbsolute(path)) ?? folders, folders));
  }

  const shorten = (path: string): string => {
    const steps = stepsOf(path);
    const start = isLibrarySource(path)
      ? steps.lastIndexOf("libdevice")
      : sharedStart(prefixes.get(isAbsolute(path)) ?? [], steps.slice(0, -1)).length;
    return steps.slice(start).join(path.includes("/") ? "/" : "\\") || path;
  };
  // Splitters tell sources apart by their exact paths, so two paths never get one label.
  const sharing = groupBy(sources, shorten);
  return (path) => ((sharing.get(shorten(path))?.length ?? 0) > 1 ? path : shorten(path));
}

function sharedStart(a: readonly string[], b: readonly string[]): string[] {
  const length = a.findIndex((step, index) => step !== b[index]);
  return a.slice(0, length < 0 ? a.length : length);
}
