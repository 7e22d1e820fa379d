import { InputError } from "../../core/module/input-error.ts";
import type { PickedFile } from "../worker/read-files.ts";

export function pickedFiles(files: Iterable<File>): PickedFile[] {
  return Array.from(files, (blob) => ({
    path: blob.webkitRelativePath || blob.name,
    blob,
    isFromFolder: !!blob.webkitRelativePath,
  }));
}

/** Call it while the event lasts: afterwards the browser empties `transfer`. */
export async function droppedFiles(transfer: DataTransfer): Promise<PickedFile[]> {
  const items = Array.from(transfer.items).filter(({ kind }) => kind === "file");
  const isFolder = (item: DataTransferItem): boolean => item.webkitGetAsEntry()?.isDirectory ?? false;
  const files = pickedFiles(items.flatMap((item) => (isFolder(item) ? [] : (item.getAsFile() ?? []))));
  const queue = items.filter(isFolder).map((item) => item.webkitGetAsEntry()!);
  for (const entry of queue) {
    if (entry.isDirectory) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const nextBatch = (): Promise<FileSystemEntry[]> => new Promise((...settle) => reader.readEntries(...settle));
      for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
        for (const child of batch) queue.push(child);
      }
    } else {
      const blob = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
      files.push({ path: entry.fullPath.slice(1), blob, isFromFolder: true });
    }
  }
  if (files.length === 0 && queue.length > 0) {
    throw new InputError(`${queue[0].name} holds no files.`, { hint: "Drop the folder that you built in." });
  }
  return files;
}
