import { InputError } from "../../module/input-error.ts";
import { symbolNamed } from "../../module/symbols.ts";
import { aheadOfTimeNote, nativeModule } from "../finished/native-image.ts";
import { cellsOf, type Table, tablesAmong } from "../finished/table-images.ts";
import { listOf } from "../list-of.ts";
import type { InputFile } from "../opened.ts";
import { readModule } from "./content.ts";
import { libraryName } from "./device-libraries.ts";
import type { Unit } from "./pick.ts";
import { choicesAmong, findTarget, isHost, suits, targetOfModule } from "./targets.ts";
import { isImage, type Piece, type Reject, unpack } from "./unpack.ts";

/** The device code for one target among the user's files. */
export interface Sorted {
  /** The files come from a folder, or are all those of one, so that some may be unrelated or repeat others. */
  readonly isFolder: boolean;
  readonly targets: readonly string[];
  readonly target: string;
  /** LLVM IR and SPIR-V, less the images that a table names. */
  readonly units: readonly Unit[];
  readonly tables: readonly Table[];
  readonly notes: readonly string[];
}

export function sortOut(given: readonly InputFile[], wantedTarget?: string): Sorted {
  const unpacked = unpack(given);
  const tablePieces = unpacked.pieces.filter(({ content, container }) => content === "table" && !container);
  const tables = tablesAmong(
    tablePieces.map(({ file }) => file),
    unpacked.files,
  );
  const named = new Set(tables.flatMap((table) => cellsOf(table.rows).map((cell) => table.find(cell))));
  const pieces = unpacked.pieces.filter(({ content, file }) => content !== "table" && !named.has(file));
  const rejects = unpacked.rejects.filter(({ file }) => !named.has(file));

  // A table with files that it does not name is what `-save-temps` leaves: the user has selected the whole folder.
  const isWholeFolder = tables.length > 1 || (tables.length > 0 && rejects.some(({ kind }) => kind === "unrelated"));
  const isOptional = (file: InputFile): boolean => isWholeFolder || file.isFromFolder === true;
  const fatal = rejects.find(({ file, kind }) => kind !== "no-device-code" && !isOptional(file));
  if (fatal) throw fatal.error;

  function read(piece: Piece): Unit[] {
    try {
      const { path, bytes, content } = piece;
      return [{ piece, module: content === "native" ? nativeModule(piece) : readModule(path, bytes, content) }];
    } catch (error) {
      if (!(error instanceof InputError) || !isOptional(piece.file)) throw error;
      rejects.push({ file: piece.file, kind: "damaged", error });
      return [];
    }
  }

  // Where a container names the target, only the code for the chosen one has to be read.
  const labelled = pieces.flatMap((piece): { piece: Piece; target: string; unit?: Unit }[] =>
    piece.target
      ? [{ piece, target: piece.target }]
      : read(piece).map((unit) => ({ piece, target: targetOfModule(unit.module), unit })),
  );
  const forDevices = labelled.filter(({ target }) => !isHost(target));
  const candidates = forDevices.length > 0 || tables.length > 0 ? forDevices : labelled;
  // oneAPI's folder of libraries has some for targets that the user has no code for.
  const own = candidates.filter(({ piece }) => libraryName(piece.path) === undefined);
  const nativeLast = (own.length > 0 ? own : candidates).toSorted(
    (a, b) => Number(a.piece.content === "native") - Number(b.piece.content === "native"),
  );
  const targets = choicesAmong(nativeLast.map(({ target }) => target));
  const target = chosenTarget(targets, wantedTarget);
  const units = candidates.filter((it) => suits(it.target, target)).flatMap(({ piece, unit }) => unit ?? read(piece));
  if (units.length === 0 && tables.length === 0) throw nothingFound(given, rejects);
  units.forEach(refuseHostWrapper);

  const hostOnly = [
    ...rejects.filter(({ kind }) => kind === "no-device-code"),
    ...(candidates === labelled ? [] : labelled.filter((it) => isHost(it.target)).map(({ piece }) => piece)),
  ].flatMap(({ file }) => (isOptional(file) ? [] : file.path));
  const damaged = rejects.filter(({ kind }) => kind === "damaged");
  const notes = [
    targets.length > 1 && `There is code for ${listOf(targets, 8)}. Targets are never mixed: this is ${target}.`,
    aheadOfTimeNote(pieces.filter(({ file }) => !isOptional(file) || units.every(({ piece }) => isImage(piece)))),
    hostOnly.length > 0 && `Skipped for lack of device code: ${listOf(hostOnly)}.`,
    damaged.length > 0 &&
      `Skipped as unreadable: ${listOf(damaged.map(({ file }) => file.path))}. ${damaged[0].error.message}`,
  ].filter((note) => note !== false);
  return { isFolder: unpacked.files.some(isOptional), targets, target, units, tables, notes };
}

function chosenTarget(targets: readonly string[], wanted?: string): string {
  const target = wanted && targets.some(Boolean) ? findTarget(targets, wanted) : (targets[0] ?? "");
  if (target !== undefined) return target;
  throw new InputError(`There is no code for the target ${wanted}.`, { hint: `Choose one of: ${targets.join(", ")}.` });
}

/** With `-flto`, the new driver hides the device code in a constant of the host's bitcode. */
function refuseHostWrapper({ module }: Unit): void {
  if (!isHost(module.triple) || symbolNamed(module, "llvm.embedded.object") === undefined) return;
  throw new InputError(`${module.name} is host bitcode, with the device code packed into a constant.`, {
    hint: "Compile it without -flto, or link with -save-temps and open that folder.",
  });
}

function nothingFound(given: readonly InputFile[], rejects: readonly Reject[]): InputError {
  const telling = rejects.find(({ kind, file }) => kind === "damaged" || !file.isFromFolder);
  if (telling) return telling.error;
  const what = given.length === 0 ? "the folder" : listOf([...new Set(given.map(({ path }) => path))]);
  return new InputError(`There is no device code in ${what}.`, {
    hint: "Build with -fsycl first, then open the object files, or the folder of a link with -save-temps.",
  });
}
