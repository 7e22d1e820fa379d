// A table may come from another system than the one that reads it, so both kinds of slash count everywhere.

export function baseName(path: string): string {
  return path.slice(folderOf(path).length);
}

/** With its last slash, or empty. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}

export function withoutExtension(path: string): string {
  return path.replace(/(?<=[^\\/])\.[^.\\/]*$/, "");
}

/** One spelling of a path: forward slashes, and no `.` or needless `..`. */
export function normalPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[\\/]+/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** The order of a folder's files, and so of their link. It must not depend on who lists the folder. */
export function inFolderOrder(a: string, b: string): number {
  const [first, second] = [a, b].map((path) => path.replace(/[\\/]/g, "\0"));
  return Number(first > second) - Number(first < second);
}

/** How many folders two paths share from their start, and then elsewhere, as `Debug` in `bin/Debug/a` and `obj/Debug/a.o`. */
export function nearness(a: string, b: string): number {
  const [first, second] = [a, b].map((path) => normalPath(path).split("/").slice(0, -1));
  const parting = [...first, undefined].findIndex((part, index) => part === undefined || part !== second[index]);
  const shared = first.slice(parting).filter((part) => second.includes(part, parting)).length;
  return parting + shared / (shared + 1);
}

/** How many parts two paths share from their ends: 2 for `a/lib/x.hpp` and `b/lib/x.hpp`. */
export function sharedEnding(a: string, b: string): number {
  const [first, second] = [a, b].map((path) => normalPath(path).split("/").reverse());
  return [...first, ""].findIndex((part, index) => part === "" || part !== second[index]);
}

/** The outermost folder of `path` that `other` is not in, with its last slash. Empty if there is none. */
export function folderApart(path: string, other: string): string {
  const folders = Array.from(path.matchAll(/[\\/]/g), ({ index }) => path.slice(0, index + 1));
  return folders.find((folder) => !other.startsWith(folder)) ?? "";
}
