// What the server hands to the page: the pieces of the user's files, and no byte of anything else. A pack is the length
// of its index, the index as JSON, and the bytes that the index refers to.

import { groupBy } from "../module/group-by.ts";
import { InputError, unlessRefused } from "../module/input-error.ts";
import { encodeName } from "../module/name-bytes.ts";
import { type ByteSource, unreadable, wholeOf } from "./containers/byte-source.ts";
import { filesNamedBy, imagesOf, type Table } from "./finished/table-images.ts";
import { isReport, readModule } from "./inputs/content.ts";
import { asNinja, recipesAmong } from "./inputs/link-recipes.ts";
import { isHost, targetOfModule } from "./inputs/targets.ts";
import { type Piece, type Reject, tablesIn, unpack, type UnpackedFile } from "./inputs/unpack.ts";
import type { ImageFiles, InputFile } from "./opened.ts";
import { isSourceFile } from "./source-files.ts";

type ByteRange = readonly [start: number, end: number];

interface PackedFile extends Omit<InputFile, "bytes"> {
  readonly length: number;
  /** Only for a file that is all device code, a table, a table's side file, a saved report, or a source file that the user named. */
  readonly whole?: ByteRange;
  readonly pieces: readonly (Omit<Piece, "bytes" | "file"> & { readonly range: ByteRange })[];
  readonly rejects: readonly (Omit<Reject, "error" | "file"> & Pick<InputError, "message" | "hint" | "position">)[];
}

const LENGTH_BYTES = 4;

/** The parts of the pack, to be sent one after another. */
export function packDeviceCode(given: readonly InputFile[]): Uint8Array[] {
  const unpacked = unpack(given);
  const tables = tablesIn(unpacked);
  const { pieces, rejects } = withoutHostCode(unpacked.pieces);
  const quoted = pieces.length > 0 ? given.filter((file) => isSourceFile(file) && !file.isFromFolder) : [];
  const reports = pieces.length > 0 ? [] : unpacked.files.filter(isReport);
  const sideFiles = new Set([...tables.flatMap(servedSideFiles), ...quoted, ...reports]);
  const piecesOf = groupBy(pieces, ({ file }) => file);
  const rejectsOf = groupBy([...unpacked.rejects, ...rejects], ({ file }) => file);
  const named = new Set(tables.flatMap(filesNamedBy));

  const parts: Uint8Array[] = [];
  let size = 0;
  function place(bytes: Uint8Array): ByteRange {
    parts.push(bytes);
    return [size, (size += bytes.length)];
  }

  const isUnrelated = (file: InputFile): boolean =>
    rejectsOf.get(file)?.[0].kind === "unrelated" && !named.has(file) && !sideFiles.has(file);
  const files = unpacked.files.filter((file) => !file.isFromFolder || !isUnrelated(file));
  const index = files.map((file): PackedFile => {
    const { bytes, ...facts } = file;
    const own = (piecesOf.get(file) ?? []).map(({ bytes, ...piece }) => ({
      ...piece,
      file: undefined,
      range: place(bytes),
    }));
    return {
      ...facts,
      length: bytes.length,
      whole: sideFiles.has(file) ? place(wholeOf(bytes)) : own.find(({ container }) => !container)?.range,
      pieces: own,
      rejects: (rejectsOf.get(file) ?? []).map(({ kind, target, error: { message, hint, position } }) => {
        return { kind, target, message, hint, position };
      }),
    };
  });
  // A build system's commands may hold anything. Only which of these files goes into which is passed on.
  const links = encodeName(asNinja(recipesAmong(unpacked.files), files));
  if (links.length > 0) {
    const facts = { path: "links.ninja", isFromFolder: true, length: links.length };
    index.push({ ...facts, whole: place(links), pieces: [], rejects: [] });
  }
  const json = new TextEncoder().encode(JSON.stringify(index));
  return [new Uint8Array(Uint32Array.of(json.length).buffer), json, ...parts];
}

/** Files that open as those do that the pack was made from. */
export function filesInPack(pack: ByteSource): UnpackedFile[] {
  const start = LENGTH_BYTES + new Uint32Array(Uint8Array.from(pack.subarray(0, LENGTH_BYTES)).buffer)[0];
  const index = JSON.parse(new TextDecoder().decode(pack.subarray(LENGTH_BYTES, start))) as PackedFile[];
  const data = pack.subarray(start, pack.length);
  return index.map(({ length, whole, pieces, rejects, ...facts }) => ({
    ...facts,
    bytes: whole ? data.subarray(...whole) : unreadable(withheld(facts.path), length),
    pieces: pieces.map(({ range, ...piece }) => ({ ...piece, bytes: data.subarray(...range) })),
    rejects: rejects.map(({ kind, target, message, ...details }) => ({
      kind,
      target,
      error: new InputError(message, details),
    })),
  }));
}

function withheld(path: string): InputError {
  return new InputError(`${path} is not served, since it is neither device code nor the side file of an image.`, {
    hint: "Check the paths in the table, or drop the files on the page.",
  });
}

/** Host IR is passed on only where the user named it and there is nothing else, so that it is what will be split. */
function withoutHostCode(all: readonly Piece[]): { pieces: Piece[]; rejects: Reject[] } {
  const rejects: Reject[] = [];
  const onHost = new Set<Piece>();
  const readable = all.filter((piece) => {
    const { path, bytes, content, file } = piece;
    if (content === "table" || content === "native") return true;
    try {
      if (isHost(piece.target || targetOfModule(readModule(path, bytes, content)))) onHost.add(piece);
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      rejects.push({ file, kind: "damaged", error });
      return false;
    }
  });
  const isWanted = ({ file }: Piece): boolean => onHost.size === readable.length && !file.isFromFolder;
  const pieces = readable.filter((piece) => {
    if (!onHost.has(piece) || isWanted(piece)) return true;
    const error = new InputError(`${piece.path} is host code.`, { hint: "Open the objects that have the kernels." });
    rejects.push({ file: piece.file, kind: "no-device-code", error });
    return false;
  });
  return { pieces, rejects };
}

/** A table may name any path, so a file counts only if it reads as properties, or lists symbols of its image. */
function servedSideFiles(table: Table): InputFile[] {
  return table.rows.flatMap((row) => {
    const imageWith = (cells: Partial<typeof row>): ImageFiles | undefined =>
      unlessRefused(() => imagesOf({ ...table, rows: [{ code: row.code, ...cells }] })[0]);
    const image = imageWith({ properties: row.properties });
    const names = new Set(image?.code.symbols.map(({ name }) => name));
    const listsNames = imageWith({ symbols: row.symbols })?.symbols?.every((name) => names.has(name));
    return [image && row.properties, listsNames && row.symbols].flatMap((cell) => (cell && table.find(cell)) || []);
  });
}
