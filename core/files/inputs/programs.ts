import { groupBy } from "../../module/group-by.ts";
import type { ModuleSymbol } from "../../module/module.ts";
import { ranked } from "../../module/ranked.ts";
import { archive } from "../containers/archive.ts";
import type { Table } from "../finished/table-images.ts";
import { listText } from "../list-text.ts";
import type { InputFile } from "../opened.ts";
import { folderApart, folderOf, nearness, normalPath } from "../paths.ts";
import { type LinkRecipe, recipesAmong } from "./link-recipes.ts";
import {
  areCopies,
  configurationOf,
  exportsOf,
  inputsIn,
  isLink,
  isOlder,
  kernelsIn,
  kernelsOf,
  pathOf,
  PickedUnits,
  timeOf,
  type Unit,
} from "./unit.ts";

/** One program or library in one configuration, and what a folder holds of each stage of its build. */
export interface Program {
  /** The path of the program, or else of what stands for it. */
  readonly name: string;
  /** The name is that of the program's own file. */
  readonly isBuilt?: boolean;
  /** Of static libraries, `objects` has only the members that the linker took. */
  readonly knowsMembers?: boolean;
  /** What was compiled for it, in the order of the link. */
  readonly objects: readonly Unit[];
  /** The driver's own linked module, which lacks nothing. */
  readonly link?: Unit;
  /** The images in the program's own file. */
  readonly shipped: readonly Unit[];
  readonly tables?: readonly Table[];
}

/** The IR that is split. */
export function codeOf({ link, objects }: Pick<Program, "link" | "objects">): readonly Unit[] {
  return link ? [link] : objects;
}

export function isMember({ piece }: Unit): boolean {
  return piece.container === archive.noun;
}

/** An object that was compiled after `made` was, which is therefore out of date. */
export function compiledAfter(made: Unit, objects: readonly Unit[]): Unit | undefined {
  return objects.find((unit) => isOlder(timeOf(made), timeOf(unit)));
}

/**
 * Sorts a folder's IR and shipped images into programs, by the best evidence first: the build system's own commands,
 * the kernels in the programs, those in the linked modules, and at last the folders that the objects lie in.
 */
export function programsAmong(ir: readonly Unit[], images: readonly Unit[], files: readonly InputFile[]): Program[] {
  const links = ir.filter(isLink);
  const compiled = withoutStages(ir, links);
  const shipped = groupBy(images.filter(isInProgram), (unit) => normalPath(pathOf(unit)));
  const recipes = recipesAmong(files);
  const built = fromRecipes(recipes, compiled, shipped, files);

  // libx.so and libx.so.1 are one library.
  const unversioned = (path: string): string => path.replace(/(?<=\.so)[.\d]+$/, "");
  const known = new Set(built.map(({ name }) => unversioned(name)));
  const others = [...groupBy([...shipped], ([path]) => unversioned(path))]
    .filter(([path]) => !known.has(path))
    .map(([, [[name, units]]]) => ({ name, objects: objectsOf(units, compiled), shipped: units, knowsMembers: true }));
  const programs: Program[] = [...built, ...others].map((program) => ({
    ...program,
    isBuilt: true,
    link: linkOf(program, links),
  }));
  for (const program of fromLinks(links, compiled, programs)) programs.push(program);

  const used = new Set(programs.flatMap(({ objects }) => objects));
  const listed = new Set([...recipes.flatMap(({ inputs }) => inputs), ...built.map(({ name }) => name)]);
  // The build system has the last word on its own files. CMake leaves the objects of sources that have left the project.
  const isRuled = (unit: Unit): boolean =>
    built.length > 0 && (listed.has(normalPath(pathOf(unit))) || /CMakeFiles[\\/]/.test(pathOf(unit)));
  const left = compiled.filter((unit) => !used.has(unit) && !isRuled(unit));
  const all = [...programs, ...fromFolders(left, programs)];
  const withKernels = all.filter((program) => kernelsOf([...codeOf(program), ...program.shipped]).size > 0);
  return withKernels.length > 0 ? withKernels : all;
}

/** The objects that `-save-temps` wraps around the images are on their way into a program. */
function isInProgram(unit: Unit): boolean {
  return unit.piece.container !== undefined && !/\.(?:o|obj|a|lib)$/.test(pathOf(unit));
}

/** `-save-temps` leaves each source's module loose, several times over, beside its object or its link. */
function withoutStages(ir: readonly Unit[], links: readonly Unit[]): Unit[] {
  const later = new PickedUnits([...links, ...ir.filter(({ piece }) => piece.container)]);
  const isStage = (unit: Unit): boolean =>
    later.units.has(unit) ||
    later.rivalOf(unit) !== undefined ||
    (later.units.size > 0 && exportsOf(unit.module).every(({ name }) => later.defined.has(name)));
  return ir.filter((unit) => unit.piece.container || !isStage(unit));
}

function fromRecipes(
  recipes: readonly LinkRecipe[],
  compiled: readonly Unit[],
  shippedIn: ReadonlyMap<string, readonly Unit[]>,
  files: readonly InputFile[],
): Program[] {
  const unitsIn = groupBy(compiled, (unit) => normalPath(pathOf(unit)));
  const archives = new Map(recipes.filter(({ isArchive }) => isArchive).map(({ output, inputs }) => [output, inputs]));
  const objectsIn = (paths: readonly string[] = []): Unit[] => paths.flatMap((path) => unitsIn.get(path) ?? []);
  const present = new Set(files.map(({ path }) => normalPath(path)));
  const used = new Set<Unit>();

  // What is not linked yet, and a static library, is a choice only for the sake of objects that nothing else has.
  const isLinked = ({ output, isArchive }: LinkRecipe): boolean => !isArchive && present.has(output);
  return ranked(recipes, isLinked, ({ isArchive }) => !isArchive).flatMap((recipe): Program[] => {
    const { output: name, inputs } = recipe;
    const own = objectsIn(inputs).filter((unit) => !isMember(unit));
    // A thin archive holds nothing itself.
    const members = inputs.flatMap((path) => unitsIn.get(path)?.filter(isMember) ?? objectsIn(archives.get(path)));
    if (own.length + members.length === 0 || (!isLinked(recipe) && own.every((unit) => used.has(unit)))) return [];
    for (const unit of [...own, ...inputs.flatMap((path) => objectsIn(archives.get(path)))]) used.add(unit);

    const shipped = shippedIn.get(name) ?? [];
    if (kernelsOf(shipped).size === 0 || compiledAfter(shipped[0], [...own, ...members]))
      return [{ name, objects: [...own, ...members], shipped }];
    // The program tells which members the linker took, and whether `-l` or an absolute path brought in more.
    const taken = objectsOf(shipped, members, own);
    return [{ name, objects: objectsOf(shipped, compiled, taken), shipped, knowsMembers: true }];
  });
}

/** The same code, as far as an index can tell. */
function isSameKernel(a: ModuleSymbol, b?: ModuleSymbol): boolean {
  return b !== undefined && a.instructionCount === b.instructionCount && configurationOf(a) === configurationOf(b);
}

/** Adds to `given` those of `pool` that a program or a link was made from: for its kernels, and for what they call. */
function objectsOf(made: readonly Unit[], pool: readonly Unit[], given: readonly Unit[] = []): Unit[] {
  const [first] = made;
  const kernels = kernelsOf(made);
  const wanted = new PickedUnits(made).defined;
  const taken = new PickedUnits(given);
  const namesIn = ({ module }: Unit): string[] => [...kernelsIn(module).keys()];
  const fits = (unit: Unit): boolean => namesIn(unit).every((name) => kernels.has(name));
  const isNeeded = (unit: Unit): boolean =>
    exportsOf(unit.module).some(
      ({ name }) => !taken.defined.has(name) && (wanted.has(name) || taken.declared.has(name)),
    );
  const candidates = ranked(
    pool.filter((unit) => fits(unit) || isNeeded(unit)),
    fits,
    ({ module }) => [...kernelsIn(module)].every(([name, it]) => isSameKernel(it, kernelsIn(first.module).get(name))),
    (unit) => nearness(pathOf(unit), pathOf(first)),
    (unit) => namesIn(unit).length,
    (unit) => !isMember(unit),
    timeOf,
  );
  const takeWhere = (test: (unit: Unit) => boolean): void => {
    for (const unit of candidates) if (!taken.units.has(unit) && !taken.rivalOf(unit) && test(unit)) taken.add(unit);
  };
  for (let size = -1; size < taken.units.size;) {
    size = taken.units.size;
    takeWhere(isNeeded);
  }
  // A source may have only the kernels of a header, which others have too.
  const folders = new Set([...taken.units].map((unit) => folderOf(pathOf(unit))));
  if (given.length === 0)
    takeWhere((unit) => namesIn(unit).length > 0 && fits(unit) && folders.has(folderOf(pathOf(unit))));
  return [...new Set([...given, ...pool.filter((unit) => taken.units.has(unit))])];
}

/** The driver links in steps, and nothing removes what earlier links left: the latest link, at its last step. */
function latestOf(links: readonly Unit[]): Unit | undefined {
  const latest = links.reduce((time, link) => Math.max(time, timeOf(link)), 0);
  return ranked(
    links,
    (link) => !isOlder(timeOf(link), latest),
    ({ module }) => kernelsIn(module).size,
    ({ module }) => inputsIn(module),
    timeOf,
  ).at(0);
}

/** A linked module is named after the link's first input, which many programs may share, so its content has to tell. */
function linkOf({ name, objects, shipped }: Program, links: readonly Unit[]): Unit | undefined {
  const required = kernelsOf(objects.length > 0 ? objects.filter((unit) => !isMember(unit)) : shipped);
  const isCurrent = shipped.length > 0 && !compiledAfter(shipped[0], objects);
  const inProgram = kernelsOf(isCurrent ? shipped : []);
  const builds = groupBy(
    objects.flatMap(({ module }) => [...kernelsIn(module).values()]),
    (kernel) => kernel.name,
  );
  const fitting = links.filter((link) => {
    const kernels = kernelsIn(link.module);
    const isFromObjects = ([key, kernel]: [string, ModuleSymbol]): boolean =>
      builds.get(key)?.some((built) => isSameKernel(kernel, built)) ?? inProgram.has(key);
    return (
      [...required, ...inProgram].every((key) => kernels.has(key)) &&
      [...kernels].every(isFromObjects) &&
      !compiledAfter(link, objects)
    );
  });
  const nearest = Math.max(...fitting.map((link) => nearness(pathOf(link), name)));
  const near = fitting.filter((link) => nearness(pathOf(link), name) === nearest);
  // A link that came after the program was for another one.
  const before = near.filter((link) => isCurrent && timeOf(link) <= timeOf(shipped[0]));
  return latestOf(before.length > 0 ? before : near);
}

/** Each link with `-save-temps` adds modules with a random part in their names. */
export function seriesOf(link: Unit): string {
  return pathOf(link).replace(/-[\da-f]{6}(?=\.\w+$)/, "");
}

/** The programs of which only a linked module tells. */
function fromLinks(links: readonly Unit[], compiled: readonly Unit[], known: readonly Program[]): Program[] {
  const claimed = new Set(known.flatMap(({ link }) => (link ? seriesOf(link) : [])));
  const used = new Set(known.flatMap(({ objects }) => objects));
  const latest = [...groupBy(links, seriesOf)].flatMap(([series, some]) =>
    claimed.has(series) ? [] : latestOf(some)!,
  );
  return latest.flatMap((link): Program[] => {
    const objects = objectsOf([link], compiled);
    const program = { name: pathOf(link), objects, shipped: [] };
    if (!compiledAfter(link, objects)) return [{ ...program, link }];
    return objects.every((unit) => used.has(unit)) ? [] : [{ ...program, name: nameOf(objects) }];
  });
}

function nameOf(objects: readonly Unit[]): string {
  return listText([...new Set(ranked(objects, ({ module }) => kernelsIn(module).size).map(pathOf))], 1);
}

/** Objects that nothing vouches for are one program, or several if some are other builds of the same sources. */
function fromFolders(left: readonly Unit[], known: readonly Program[]): Program[] {
  const elsewhere = known.flatMap(({ objects }) => objects);
  const pool = left.filter((unit) => !elsewhere.some((other) => areCopies(unit.module, other.module)));
  // The optimized stage of a source is its smallest.
  const newest = ranked(
    pool,
    timeOf,
    (unit) => !isMember(unit),
    ({ module }) => -module.byteCount,
  );
  const settled = new Set<Unit>();
  const programs: Program[] = [];
  for (const seed of newest) {
    if (settled.has(seed)) continue;
    const taken = new PickedUnits([seed]);
    const foreign = new Set<string>();
    let home = "";
    const near = ranked(
      newest,
      (unit) => nearness(pathOf(unit), pathOf(seed)),
      (unit) => !settled.has(unit),
    );
    for (const unit of near) {
      if (unit === seed) continue;
      const rival = taken.rivalOf(unit);
      if (!rival) taken.add(unit);
      else if (areCopies(unit.module, rival.module)) settled.add(unit);
      else {
        foreign.add(folderApart(pathOf(unit), pathOf(rival)));
        home ||= folderApart(pathOf(rival), pathOf(unit));
      }
    }
    // With a source's other build goes all else in that configuration's folder.
    const apart = [...foreign].filter((folder) => folder !== "" && !pathOf(seed).startsWith(folder));
    const objects = pool.filter((it) => taken.units.has(it) && !apart.some((folder) => pathOf(it).startsWith(folder)));
    for (const unit of objects) settled.add(unit);
    const names = [home.slice(0, -1), nameOf(objects), seed.piece.path];
    const name = names.find((it) => it && !programs.some((other) => other.name === it)) ?? seed.piece.path;
    programs.push({ name, objects, shipped: [] });
  }
  return programs;
}
