import { cached } from "../../module/cached.ts";
import { InputError } from "../../module/input-error.ts";
import type { Module } from "../../module/module.ts";
import { ranked } from "../../module/ranked.ts";
import { sourcePathOf } from "../../module/symbols.ts";
import { imagesOf, type Table } from "../finished/table-images.ts";
import { listText } from "../list-text.ts";
import type { FinishedImages } from "../opened.ts";
import { baseName, nearness, normalPath, sharedEnding } from "../paths.ts";
import { codeOf, compiledAfter, type Program, seriesOf } from "./programs.ts";
import {
  areCopies,
  configurationOf,
  exportsOf,
  isLink,
  isOlder,
  kernelsIn,
  kernelsOf,
  pathOf,
  PickedUnits,
  timeOf,
  type Unit,
} from "./unit.ts";

/** Its IR, or else its shipped images. */
function unitsOf(program: Program): readonly Unit[] {
  return codeOf(program).length > 0 ? codeOf(program) : program.shipped;
}

const kernelsOfProgram = cached((program: Program) => kernelsOf(unitsOf(program)));

function lastBuilt(program: Program): number {
  const units = [...unitsOf(program), ...program.shipped].filter(({ module }) => kernelsIn(module).size > 0);
  const times = [...units.map(timeOf), ...(program.tables ?? []).map(({ modified }) => modified ?? 0)];
  return times.reduce((a, b) => Math.max(a, b), 0);
}

/** Those with IR go first, then those with a table. Among them it is the program with the most kernels, as last built. */
function usualAmong(programs: readonly Program[]): Program {
  const stage = (program: Program): number => (codeOf(program).length > 0 ? 2 : program.tables?.length ? 1 : 0);
  const [largest] = ranked(programs, stage, (program) => kernelsOfProgram(program).size, lastBuilt);
  const sourcesOf = (program: Program): string => {
    const kernels = unitsOf(program).flatMap(({ module }) => [...kernelsIn(module).values()]);
    return [...new Set(kernels.flatMap((kernel) => sourcePathOf(kernel) ?? []))].sort().join();
  };
  const sources = sourcesOf(largest);
  const taken = new PickedUnits(largest.objects);
  const isConfiguration = (program: Program): boolean =>
    baseName(program.name) === baseName(largest.name) ||
    (sources !== "" && sourcesOf(program) === sources) ||
    (program.shipped.length === 0 && program.objects.some((unit) => !taken.units.has(unit) && taken.rivalOf(unit)));
  const configurations = programs.filter((program) => stage(program) === stage(largest) && isConfiguration(program));
  return ranked(configurations, lastBuilt, (program) => program === largest)[0];
}

/** The programs that share kernels with these finished images, from the one that they most likely belong to. */
function makersOf(programs: readonly Program[], images: readonly Module[], path: string, time = 0): Program[] {
  const kernels = new Map(images.flatMap((image) => [...kernelsIn(image)]));
  const overlap = (program: Program): number => {
    const own = kernelsOfProgram(program);
    const shared = [...own].filter((name) => kernels.has(name)).length;
    return shared && shared / (own.size + kernels.size - shared);
  };
  return ranked(
    programs.filter(overlap),
    ({ shipped }) =>
      shipped.length === images.length && shipped.every(({ module }, row) => areCopies(images[row], module)),
    overlap,
    ({ name }) => normalPath(name) === normalPath(path),
    (program) =>
      unitsOf(program).some(({ module }) =>
        [...kernelsIn(module)].some(
          ([name, it]) => kernels.has(name) && configurationOf(it) === configurationOf(kernels.get(name)!),
        ),
      ),
    ({ name, link }) => nearness(link ? pathOf(link) : name, path),
    ({ link }) => (link && timeOf(link) <= time ? timeOf(link) : 0),
  );
}

/** Gives each table to the program that it was split from. A table of none of them is a choice of its own. */
export function withTables(programs: readonly Program[], tables: readonly Table[]): Program[] {
  // Even a table of quite other kernels is checked against the only input that there is.
  if (programs.length === 1) return [{ ...programs[0], tables }];
  const owners = tables.map((table) => {
    const images = programs.length > 0 ? imagesOf(table).map(({ code }) => code) : [];
    return makersOf(programs, images, table.path, table.modified).at(0);
  });
  return [
    ...programs.map((program) => ({ ...program, tables: tables.filter((_, index) => owners[index] === program) })),
    ...tables
      .filter((_, index) => !owners[index])
      .map((table) => ({ name: table.path, objects: [], shipped: [], tables: [table] })),
  ];
}

/** The programs whose path is `wanted`, or else ends in it, or else has it as folders: `app`, `Debug/app` or `Debug`. */
export function programsCalled(programs: readonly Program[], wanted: string): Program[] {
  const part = `/${normalPath(wanted).replace(/^\/|\/$/g, "")}/`;
  const tests = [
    (path: string): boolean => path === part,
    (path: string): boolean => path.endsWith(part),
    (path: string): boolean => path.includes(part),
  ];
  const spelled = ({ name }: Program): string => `/${normalPath(name).replace(/^\//, "")}/`;
  const found = tests.map((test) => programs.filter((it) => test(spelled(it)))).find(({ length }) => length > 0);
  if (found) return found;
  throw new InputError(`There is no program or configuration called ${wanted}.`, {
    hint: `Choose one of: ${programs.map(({ name }) => name).join(", ")}.`,
  });
}

/** The programs whose paths end most like `path`: all of them if none has its name. */
export function programsLike(programs: readonly Program[], path = ""): Program[] {
  const shared = programs.map(({ name }) => sharedEnding(name, path));
  const most = Math.max(...shared);
  return programs.filter((_, index) => shared[index] === most);
}

/** `given` are the images that the user wants compared, if any. */
export function pickProgram(programs: readonly Program[], given?: FinishedImages): Program {
  if (programs.length === 1) return programs[0];
  const withCode = programs.filter((program) => codeOf(program).length > 0);
  const images = given?.files.map(({ code }) => code) ?? [];
  return makersOf(withCode, images, given?.path ?? "").at(0) ?? usualAmong(programs);
}

/** Says what became of each of a folder's modules, but for those of its other programs. */
export function pickNotes(program: Program, programs: readonly Program[], ir: readonly Unit[]): string[] {
  const pathsOf = (some: readonly Unit[]): string =>
    // The shortest names are the user's own, and the longest the driver's.
    listText(
      ranked([...new Set(some.map(({ piece }) => piece.path))], ({ length }) => -length),
      2,
    );
  const { link, objects } = program;
  const picked = new Set(codeOf(program));
  const pickedLink = link && ir.length > 1 ? [`Picked the linked module ${link.piece.path}.`] : [];
  if (ir.every((unit) => picked.has(unit))) return pickedLink;
  const used = programs.flatMap((it) => [...it.objects, ...codeOf(it)]);
  const others = new Set(programs.flatMap((it) => (it === program ? [] : [...it.objects, ...codeOf(it)])));
  const [own, anywhere] = [new PickedUnits([...picked, ...objects]), new PickedUnits(used)];
  const skipped = ir.filter(
    (unit) => !picked.has(unit) && (own.units.has(unit) || !others.has(unit)) && exportsOf(unit.module).length > 0,
  );
  const isEarlier = (unit: Unit): boolean =>
    isLink(unit) &&
    (link
      ? seriesOf(unit) === seriesOf(link) && isOlder(timeOf(unit), timeOf(link))
      : own.rivalOf(unit) !== undefined && compiledAfter(unit, objects) !== undefined);
  const earlier = skipped.filter(isEarlier);
  const rest = skipped.filter((unit) => !isEarlier(unit));
  const isIn = (selection: PickedUnits, unit: Unit): boolean =>
    exportsOf(unit.module).every(({ name }) => selection.defined.has(name));
  const isCopyIn = (units: ReadonlySet<Unit>, { module }: Unit): boolean =>
    [...units].some((unit) => areCopies(unit.module, module));
  const repeats = rest.filter((unit) => isIn(own, unit) && (isCopyIn(own.units, unit) || !isCopyIn(others, unit)));
  const unused = rest.filter((unit) => !isIn(anywhere, unit));
  const rebuilt = !link && earlier.length > 0 && compiledAfter(earlier[0], objects);
  return [
    ...pickedLink,
    !link && picked.size > 0 && picked.size < ir.length && `Picked ${pathsOf([...picked])}.`,
    repeats.length > 0 && `Skipped other stages and copies of the same code: ${pathsOf(repeats)}.`,
    unused.length > 0 && `Skipped code that is in no program: ${pathsOf(unused)}.`,
    rebuilt && `Skipped what -save-temps left, since ${rebuilt.piece.path} was compiled after that link.`,
    link && earlier.length > 0 && `Skipped what earlier links left: ${pathsOf(earlier)}.`,
  ].filter((note) => typeof note === "string");
}
