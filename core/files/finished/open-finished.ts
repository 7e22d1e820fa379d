import type { Union } from "../../link/union.ts";
import type { Unit } from "../inputs/pick.ts";
import type { Sorted } from "../inputs/sort-out.ts";
import { isImage } from "../inputs/unpack.ts";
import { listOf } from "../list-of.ts";
import type { FinishedImages } from "../opened.ts";
import { baseName } from "../paths.ts";
import { finishedImages, imageFilesOf } from "./finished.ts";
import { cellsOf, imagesOf, type Table } from "./table-images.ts";

export interface OpenedImages {
  readonly finished?: FinishedImages & Pick<Union, "origins">;
  readonly notes: readonly string[];
}

/** The finished images among the files: those of one table, or else the SPIR-V. `inputs` is the IR beside them. */
export function openFinished({ isFolder, tables, units }: Sorted, inputs: readonly Unit[]): OpenedImages {
  const spirv = units.filter(({ piece }) => isImage(piece));
  const complete = tables.filter((table) => cellsOf(table.rows).every((cell) => table.find(cell)));
  // In a folder, a table whose files are gone is an error only if there is nothing else to open.
  const usable =
    complete.length > 0 ? complete : tables.filter(({ isFromFolder }) => !isFromFolder || units.length === 0);
  if (usable.length > 0) return openTable(usable, inputs);
  // A folder's programs need not have been made from the IR that was picked, so they are not compared with it.
  const wanted = inputs.length > 0 ? spirv.filter(({ piece }) => !piece.file.isFromFolder) : spirv;
  const { finished, notes }: OpenedImages = wanted.length === 0 ? { notes: [] } : openSpirv(wanted, isFolder, inputs);
  const incomplete = listOf(tables.map(({ path }) => path));
  return {
    finished,
    notes: incomplete ? [`Skipped for naming files that are not there: ${incomplete}.`, ...notes] : notes,
  };
}

const AS_THEY_ARE =
  "These are finished images, shown as they are. To split again, open the object files or the linked module.";

function openTable(tables: readonly Table[], inputs: readonly Unit[]): OpenedImages {
  // The driver names a table as it names the linked module. Its second table lists the same images as SPIR-V.
  const input = inputs[0]?.piece.path ?? "";
  const listsSpirv = ({ rows }: Table): boolean => rows[0]?.code.endsWith(".spv");
  const likeness = (table: Table): number =>
    listsSpirv(table) ? -1 : `${table.path}\0`.split("").findIndex((character, index) => character !== input[index]);
  const table = tables.reduce((a, b) => (likeness(b) > likeness(a) ? b : a));
  const others = tables
    .filter((other) => other !== table && listsSpirv(other) === listsSpirv(table))
    .map(({ path }) => baseName(path));
  const notes = [
    others.length > 0 && `Picked the table ${table.path}, and skipped ${listOf(others)}.`,
    inputs.length === 0 && AS_THEY_ARE,
  ].filter((note) => note !== false);
  return { finished: finishedImages("table", table.path, imagesOf(table)), notes };
}

function openSpirv(all: readonly Unit[], isFolder: boolean, inputs: readonly Unit[]): OpenedImages {
  // A folder may hold the same images loose, in a wrapper object and in the program. The largest file is the program.
  const programs = [...new Set(all.filter(({ piece }) => piece.container).map(({ piece }) => piece.file))];
  const program = isFolder ? programs.sort((a, b) => b.bytes.length - a.bytes.length).at(0) : undefined;
  const units = program ? all.filter(({ piece }) => piece.file === program) : all;
  const pathsOf = (some: readonly Unit[]): string[] => [...new Set(some.map(({ piece }) => piece.file.path))];
  const skipped = pathsOf(all.filter(({ piece }) => program && piece.file !== program));
  const notes = [
    skipped.length > 0 && `Picked ${program?.path}, and skipped the images of ${listOf(skipped)}.`,
    inputs.length === 0 &&
      "These are finished images, which cannot be split again. For that, open objects that hold LLVM IR.",
  ].filter((note) => note !== false);
  const files = units.map(imageFilesOf);
  return {
    finished: finishedImages(programs.length > 0 ? "program" : "spirv", listOf(pathsOf(units), 1), files),
    notes,
  };
}
