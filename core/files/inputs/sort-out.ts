import { InputError } from "../../module/input-error.ts";
import { ranked } from "../../module/ranked.ts";
import { symbolNamed } from "../../module/symbols.ts";
import { aheadOfTimeNote, nativeModule } from "../finished/native-image.ts";
import { filesNamedBy, type Table } from "../finished/table-images.ts";
import { listText } from "../list-text.ts";
import type { InputFile } from "../opened.ts";
import { baseName, folderOf, normalPath } from "../paths.ts";
import { isSourceFile } from "../source-files.ts";
import { readModule } from "./content.ts";
import { libraryName } from "./device-libraries.ts";
import { choicesAmong, findTarget, isHost, suits, targetOfModule } from "./targets.ts";
import type { Unit } from "./unit.ts";
import { isImage, type Piece, type Reject, tablesIn, unpack } from "./unpack.ts";

/** The device code for one target among the user's files. */
export interface Sorted {
  /** The files come from a folder, or are all those of one, so that some may be unrelated or repeat others. */
  readonly isFolder: boolean;
  readonly targets: readonly string[];
  readonly target: string;
  /** LLVM IR and SPIR-V, less the images that a table names. */
  readonly units: readonly Unit[];
  /** Those that can be opened. */
  readonly tables: readonly Table[];
  /** With the members of zip files. */
  readonly files: readonly InputFile[];
  readonly notes: readonly string[];
}

export function sortOut(given: readonly InputFile[], wantedTarget?: string, likedTarget?: string): Sorted {
  const unpacked = unpack(given);
  const tables = tablesIn(unpacked);
  const named = new Set(tables.flatMap(filesNamedBy));
  const isWanted = (file: InputFile): boolean =>
    !named.has(file) && !(file.isFromFolder && CMAKE_PROBE.test(file.path));
  const found = unpacked.pieces.filter(({ content, file }) => content !== "table" && isWanted(file));
  const stale = staleImages(found, tables, unpacked.files);
  const pieces = found.filter((piece) => !stale.has(piece));
  // Beside device code, a source file is there to be quoted.
  const isQuoted = (file: InputFile): boolean => unpacked.pieces.length > 0 && isSourceFile(file) && !file.isFromFolder;
  const rejects = unpacked.rejects.filter(({ file }) => isWanted(file) && !isQuoted(file));

  // A table with files that it does not name is what `-save-temps` leaves: the user has selected the whole folder.
  const isWholeFolder = tables.length > 1 || (tables.length > 0 && rejects.some(({ kind }) => kind === "unrelated"));
  const isOptional = (file: InputFile): boolean => isWholeFolder || file.isFromFolder === true;
  const fatal = rejects.find(({ file, kind, target }) => kind !== "no-device-code" && !isOptional(file) && !target);
  if (fatal) throw fatal.error;

  function read(piece: Piece): Unit[] {
    try {
      const { path, bytes, content } = piece;
      return [{ piece, module: content === "native" ? nativeModule(piece) : readModule(path, bytes, content) }];
    } catch (error) {
      if (!(error instanceof InputError) || !(isOptional(piece.file) || piece.target)) throw error;
      rejects.push({ file: piece.file, kind: "damaged", error, target: piece.target });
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
  const nativeLast = ranked(own.length > 0 ? own : candidates, ({ piece }) => piece.content !== "native");
  const targets = choicesAmong([...nativeLast, ...rejects].flatMap(({ target }) => target ?? []));

  /** One target that cannot be read does not block another. */
  function firstReadable(choices: readonly string[]): Pick<Sorted, "target" | "units"> {
    let first: InputError | undefined;
    for (const target of choices) {
      const units = candidates
        .filter((it) => suits(it.target, target))
        .flatMap(({ piece, unit }) => unit ?? read(piece));
      const fault = rejects.find((it) => it.target && suits(it.target, target) && !isOptional(it.file));
      if (!fault && (units.length > 0 || tables.length > 0)) return { target, units };
      first ??= fault?.error;
    }
    throw first ?? nothingFound(given, rejects);
  }

  const { target, units } = firstReadable(ranked(targetsMeant(targets, wantedTarget), (it) => it === likedTarget));
  units.forEach(refuseHostWrapper);

  // In a folder, a table whose files are gone is an error only if there is nothing else to open.
  const complete = tables.filter((table) => filesNamedBy(table).every(Boolean));
  const usable = complete.length > 0 ? complete : tables.filter((it) => !it.isFromFolder || units.length === 0);
  // The driver's second table lists the same images as SPIR-V.
  const listsIr = ({ rows }: Table): boolean => !rows[0]?.code.endsWith(".spv");
  const counts = (table: Table): boolean => listsIr(table) || !usable.some(listsIr);
  const incomplete = tables.filter((table) => counts(table) && !usable.includes(table)).map(({ path }) => path);

  const hostOnly = [
    ...rejects.filter(({ kind }) => kind === "no-device-code"),
    ...(candidates === labelled ? [] : labelled.filter((it) => isHost(it.target)).map(({ piece }) => piece)),
  ].flatMap(({ file }) => (isOptional(file) ? [] : file.path));
  const damaged = rejects.filter(({ kind }) => kind === "damaged");
  const damagedPart = (it: Reject): string =>
    it.target && targets.length > 1 ? `the ${it.target} code of ${it.file.path}` : it.file.path;
  const stalePaths = Array.from(stale, ({ path }) => path);
  const notes = [
    targets.length > 1 && `There is code for ${listText(targets, 8)}. Targets are never mixed: this is ${target}.`,
    aheadOfTimeNote(pieces.filter(({ file }) => !isOptional(file) || units.every(({ piece }) => isImage(piece)))),
    hostOnly.length > 0 && `Skipped for lack of device code: ${listText(hostOnly)}.`,
    damaged.length > 0 &&
      `Skipped as unreadable: ${listText([...new Set(damaged.map(damagedPart))])}. ${damaged[0].error.message}`,
    incomplete.length > 0 && `Skipped for naming files that are not there: ${listText(incomplete)}.`,
    stale.size > 0 && `Skipped images that their table no longer lists: ${listText(stalePaths, 2)}.`,
  ].filter((note) => note !== false);
  const { files } = unpacked;
  return { isFolder: files.some(isOptional), targets, target, units, tables: usable.filter(counts), files, notes };
}

/** What CMake builds to try the compiler. */
const CMAKE_PROBE = /CMakeFiles[\\/](?:\d+\.\d+[^\\/]*|CMakeTmp|CMakeScratch|_CMakeLTOTest-\w+)(?<!\.dir)[\\/]/;

/**
 * A split writes over the table of an earlier one, and leaves that one's further images. Only `sycl-post-link` marks
 * its images, so they are known by their names.
 */
function staleImages(pieces: readonly Piece[], tables: readonly Table[], files: readonly InputFile[]): Set<Piece> {
  if (tables.length === 0) return new Set();
  const partsOf = (path: string): string[] =>
    /^(.*?)(?:_esimd)?(_?)(\d+)(?:\.esimd)?(?:\.(?:bc|ll|spv))?$/.exec(normalPath(path))?.slice(1) ?? [];
  const stems = new Set(
    tables.flatMap(({ path, rows }) => [
      normalPath(path).replace(/\.\w+$/, ""),
      ...rows.map(({ code }) => partsOf(folderOf(path) + baseName(code))[0]),
    ]),
  );
  // Images count from 0, which tells them from an input such as app2.bc beside app.table.
  const firsts = files.map(({ path }) => partsOf(path)).filter(([stem, , number]) => stems.has(stem) && number === "0");
  const series = new Set(firsts.map(([stem, joint]) => stem + joint));
  return new Set(pieces.filter(({ path }) => series.has(partsOf(path).slice(0, 2).join(""))));
}

function targetsMeant(targets: readonly string[], wanted?: string): readonly string[] {
  if (!targets.some(Boolean)) return [""];
  if (!wanted) return targets;
  const target = findTarget(targets, wanted);
  if (target !== undefined) return [target];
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
  const what = given.length === 0 ? "the folder" : listText([...new Set(given.map(({ path }) => path))]);
  return new InputError(`There is no device code in ${what}.`, {
    hint: "Build with -fsycl first, then open the object files, or the folder of a link with -save-temps.",
  });
}
