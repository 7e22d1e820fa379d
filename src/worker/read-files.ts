import { HEAD_BYTES } from "../../core/files/containers/byte-source.ts";
import { Budget } from "../../core/files/inputs/limits.ts";
import { isLinkRecipe } from "../../core/files/inputs/link-recipes.ts";
import { isWorthReading } from "../../core/files/inputs/unpack.ts";
import type { InputFile } from "../../core/files/open.ts";
import { InputError } from "../../core/module/input-error.ts";

/** A file that has not been read yet. Passing it to a worker copies nothing. */
export interface PickedFile extends Omit<InputFile, "bytes"> {
  readonly blob: Blob;
}

/** Each read is a trip to the browser's own process, so several go at once. */
const AT_ONCE = 32;

/** Of a folder, it reads only what can hold device code or belong to a table. */
export async function readFiles(picked: readonly PickedFile[]): Promise<InputFile[]> {
  const budget = new Budget();

  async function read({ blob, ...file }: PickedFile): Promise<InputFile> {
    const { path, isFromFolder } = file;
    const bytesOf = async (part: Blob): Promise<Uint8Array> =>
      new Uint8Array(
        await part.arrayBuffer().catch(() => {
          throw new InputError(`${path} could not be read.`, { hint: "If it was changed or moved, open it again." });
        }),
      );
    budget.spend(path, "files", 1);
    if (isFromFolder && !/\.(sym|prop)$/.test(path) && !isLinkRecipe(path)) {
      const head = await bytesOf(blob.slice(0, HEAD_BYTES + 1));
      if (head.length === blob.size || !isWorthReading(head)) return { ...file, bytes: head };
    }
    budget.spend(path, "inputBytes", blob.size);
    return { ...file, bytes: await bytesOf(blob) };
  }

  const files: InputFile[] = [];
  while (files.length < picked.length) {
    files.push(...(await Promise.all(picked.slice(files.length, files.length + AT_ONCE).map(read))));
  }
  return files;
}
