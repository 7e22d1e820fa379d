import { ranked } from "../../module/ranked.ts";
import { codeOf, type Program } from "../inputs/programs.ts";
import { isOlder, pathOf, timeOf, type Unit } from "../inputs/unit.ts";
import { listText } from "../list-text.ts";
import type { FinishedImages, InputFile } from "../opened.ts";
import { finishedImages, imageFilesOf } from "./finished.ts";
import { imagesOf, type Table } from "./table-images.ts";

export interface OpenedImages {
  readonly finished?: FinishedImages;
  readonly notes: readonly string[];
}

/** A program's finished images: those of its latest table, or else those that it ships. */
export function openFinished(program: Omit<Program, "name">): OpenedImages {
  const { tables = [], shipped } = program;
  const inputs = codeOf(program);
  // What a folder has from before its code was last compiled is not expected to agree with that code.
  const isOutdated = ({ isFromFolder, modified = 0 }: InputFile): boolean =>
    isFromFolder === true && inputs.some((unit) => isOlder(modified, timeOf(unit)));
  const current = tables.filter((table) => !isOutdated(table));
  if (current.length > 0) return openTable(current, inputs);
  if (shipped.length > 0 && !isOutdated(shipped[0].piece.file)) return openShipped(shipped, inputs);
  const { finished, notes }: OpenedImages = tables.length > 0 ? openTable(tables, inputs) : { notes: [] };
  const outdated = finished?.path ?? shipped.map(pathOf).at(0);
  return { finished, notes: outdated ? [...notes, `${outdated} is older than this code.`] : notes };
}

const AS_THEY_ARE =
  "These are finished images, shown as they are. To split again, open the object files or the linked module.";

function openTable(tables: readonly Table[], inputs: readonly Unit[]): OpenedImages {
  // The driver names a table as it names the linked module.
  const input = inputs[0]?.piece.path ?? "";
  const likeness = ({ path }: Table): number =>
    `${path}\0`.split("").findIndex((character, index) => character !== input[index]);
  const latest = Math.max(...tables.map(({ modified = 0 }) => modified));
  const [table, ...others] = ranked(
    tables,
    ({ modified = 0 }) => !isOlder(modified, latest),
    likeness,
    ({ modified = 0 }) => modified,
  );
  const notes = [
    others.length > 0 && `Picked the table ${table.path}, and skipped ${listText(others.map(({ path }) => path))}.`,
    inputs.length === 0 && AS_THEY_ARE,
  ].filter((note) => note !== false);
  return { finished: { ...finishedImages("table", table.path, imagesOf(table)), modified: table.modified }, notes };
}

function openShipped(units: readonly Unit[], inputs: readonly Unit[]): OpenedImages {
  const note = "These are finished images, which cannot be split again. For that, open objects that hold LLVM IR.";
  const path = listText([...new Set(units.map(pathOf))], 1);
  return {
    finished: { ...finishedImages("shipped", path, units.map(imageFilesOf)), modified: units[0].piece.file.modified },
    notes: inputs.length === 0 ? [note] : [],
  };
}
