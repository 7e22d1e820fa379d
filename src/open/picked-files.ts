import { inFolderOrder } from "../../core/files/paths.ts";
import { InputError } from "../../core/module/input-error.ts";
import type { PickedFile } from "../worker/read-files.ts";

export function pickedFiles(files: Iterable<File>): PickedFile[] {
  return inOrder(Array.from(files, (blob) => picked(blob, blob.webkitRelativePath)));
}

/** Opens the browser's picker, for a control that has no input of its own. */
export function openPicker(isFolder: boolean, onPick: (files: PickedFile[]) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.webkitdirectory = isFolder;
  input.addEventListener("change", () => input.files?.length && onPick(pickedFiles(input.files)));
  input.click();
}

function picked(blob: File, pathInFolder: string): PickedFile {
  const folder = pathInFolder.split("/")[0] || undefined;
  return { path: pathInFolder || blob.name, blob, isFromFolder: !!folder, folder, modified: blob.lastModified };
}

/** Files that were picked one by one keep their order, and come first. */
function inOrder(files: PickedFile[]): PickedFile[] {
  const key = ({ path, isFromFolder }: PickedFile): string => (isFromFolder ? path : "");
  return files.sort((a, b) => inFolderOrder(key(a), key(b)));
}

/** Call it while the event lasts: afterwards the browser empties `transfer`. */
export async function droppedFiles(transfer: DataTransfer): Promise<PickedFile[]> {
  const items = Array.from(transfer.items).filter(({ kind }) => kind === "file");
  const isFolder = (item: DataTransferItem): boolean => item.webkitGetAsEntry()?.isDirectory ?? false;
  const files = pickedFiles(items.flatMap((item) => (isFolder(item) ? [] : (item.getAsFile() ?? []))));
  const queue = items.filter(isFolder).map((item) => item.webkitGetAsEntry()!);
  for (const entry of queue) {
    // Chromium has an empty name for one that is not UTF-8.
    const path = entry.fullPath.slice(1).replace(/\/$/, "/(a name that is not UTF-8)");
    try {
      if (entry.isFile) files.push(picked(await fileOf(entry as FileSystemFileEntry), path));
      else if (entry.name !== ".git")
        for await (const child of entriesIn(entry as FileSystemDirectoryEntry)) queue.push(child);
    } catch {
      files.push({ path, isFromFolder: true });
    }
  }
  if (files.length === 0 && queue.length > 0) {
    throw new InputError(`${queue[0].name} holds no files.`, { hint: "Drop the folder that you built in." });
  }
  return inOrder(files);
}

function fileOf(entry: FileSystemFileEntry): Promise<File> {
  return new Promise((...settle) => entry.file(...settle));
}

async function* entriesIn(folder: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = folder.createReader();
  const nextBatch = (): Promise<FileSystemEntry[]> => new Promise((...settle) => reader.readEntries(...settle));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) yield* batch;
}
