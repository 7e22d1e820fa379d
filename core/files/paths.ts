// A table may come from another system than the one that reads it, so both kinds of slash count everywhere.

export function baseName(path: string): string {
  return path.slice(folderOf(path).length);
}

/** With its last slash, or empty. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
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
