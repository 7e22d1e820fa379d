import { inOneFormat, link } from "../link/link.ts";
import { unite } from "../link/union.ts";
import type { Module } from "../module/module.ts";
import { isKernel } from "../module/symbols.ts";
import type { Settings } from "../split/settings.ts";
import { splitModule } from "../split/split-module.ts";
import type { Split } from "../split/split.ts";
import { isBfloat16Conversion } from "../split/sycl/device-library.ts";
import { deviceOfTarget } from "../split/sycl/devices.ts";
import { openFinished } from "./finished/open-finished.ts";
import { bfloat16Among, holdsLibraryCode, isDeviceLibrary, librariesFor } from "./inputs/device-libraries.ts";
import { pickNotes, pickProgram, programsCalled, programsLike, withTables } from "./inputs/pick.ts";
import { codeOf, isMember, type Program, programsAmong } from "./inputs/programs.ts";
import { type Sorted, sortOut } from "./inputs/sort-out.ts";
import { isInDeviceLibraries } from "./inputs/supplied.ts";
import { isHost } from "./inputs/targets.ts";
import { isMarkedImage, isOlder, pathOf, timeOf, type Unit } from "./inputs/unit.ts";
import { isImage } from "./inputs/unpack.ts";
import { listText } from "./list-text.ts";
import type { FinishedImages, InputFile, OpenChoices, Opened } from "./opened.ts";
import { baseName } from "./paths.ts";
import { splitSeparately } from "./separate-split.ts";
import { isSourceFile } from "./source-files.ts";

export type { FinishedImages, InputFile, OpenChoices, Opened } from "./opened.ts";

/** Finds the device code in the user's files. Throws an InputError if there is none, or it cannot be read. */
export function openFiles(files: readonly InputFile[], choices: OpenChoices = {}): Opened {
  const found = survey(files, choices);
  const picked = pickProgram(programsLike(found.wanted, choices.like?.program), found.given);
  const opened = openProgram(found, picked, choices);
  const { programs, program, notes } = opened;
  const choice = `There is a choice of ${programs.length} programs: ${listText(programs, 8)}. This is ${program}.`;
  return programs.length > 1 ? { ...opened, notes: [choice, ...notes] } : opened;
}

/**
 * Opens in turn each program that the choices leave. `images` replace the finished images among the files, as do those
 * that are named beside a folder, and then only the program that they belong to is opened.
 */
export function* openEach(
  files: readonly InputFile[],
  choices: OpenChoices,
  images?: FinishedImages,
): Generator<Opened> {
  const found = survey(files, choices, images);
  const { wanted, given } = found;
  for (const program of given ? [pickProgram(wanted, given)] : wanted) yield openProgram(found, program, choices);
}

/** What the files hold, before a program is chosen. */
interface Survey {
  readonly sorted: Sorted;
  /** The user's own. */
  readonly ir: readonly Unit[];
  readonly libraries: readonly Module[];
  readonly programs: readonly Program[];
  /** Those of them that the choice of program means. */
  readonly wanted: readonly Program[];
  /** Images that were named beside a folder. They go before those in it. */
  readonly given?: FinishedImages;
}

function survey(files: readonly InputFile[], choices: OpenChoices, images?: FinishedImages): Survey {
  const sorted = sortOut(files, choices.target, choices.like?.target);
  const { units, tables, isFolder } = sorted;
  const shipped = units.filter(({ piece }) => isImage(piece));
  const all = units.filter(({ piece }) => !isImage(piece));
  const own = all.length > 1 ? all.filter(({ module }) => !isDeviceLibrary(module)) : all;
  const ir = own.length > 0 ? own : all;
  const ownSet = new Set(ir);
  const libraries = all.filter((unit) => !ownSet.has(unit)).map(({ module }) => module);

  const whole = ir.filter((unit) => !isMarkedImage(unit));
  const inputs = whole.length > 0 || (isFolder && tables.length > 0) ? whole : ir;
  const found = isFolder || tables.length > 0 ? withTables(programsAmong(inputs, shipped, sorted.files), tables) : [];
  const name = listText([...new Set(units.map(pathOf))], 1);
  const programs = found.length > 0 ? found : [{ name, objects: ir, shipped }];
  const wanted = choices.program === undefined ? programs : programsCalled(programs, choices.program);
  const named = {
    objects: [],
    shipped: shipped.filter(({ piece }) => !piece.file.isFromFolder),
    tables: tables.filter(({ isFromFolder }) => !isFromFolder),
  };
  const given = images ?? (files.some((file) => file.isFromFolder) ? openFinished(named).finished : undefined);
  return { sorted, ir, libraries, programs, wanted, given };
}

function openProgram(found: Survey, program: Program, choices: OpenChoices): Opened {
  const { sorted, programs, given } = found;
  const units = codeOf(program);
  const { finished, notes: finishedNotes } = given && units.length > 0 ? { notes: [] } : openFinished(program);
  const names = programs.map(({ name }) => name);
  const common = {
    targets: sorted.targets,
    target: sorted.target,
    programs: names,
    program: program.name,
    inputCount: units.length,
    taken: units.map(pathOf),
    sources: sorted.files.filter(isSourceFile),
    finished: finished ?? given,
    isFinishedOlder: units.some((unit) => isOlder((finished ?? given)?.modified ?? Infinity, timeOf(unit))),
  };
  const notes = [...sorted.notes, ...pickNotes(program, programs, found.ir), ...finishedNotes];

  if (units.length === 0 && finished) {
    const { path, module } = finished;
    return { ...common, kind: "finished", finished, module, title: baseName(path), notes };
  }

  const files = names.length > 1 && program.isBuilt ? [program.name] : units.map(pathOf);
  const name = listText([...new Set(files.map(baseName))], 1);
  const folders = new Set(units.map(({ piece }) => piece.file.folder));
  const title = (new Set(files).size > 1 && folders.size === 1 && [...folders][0]) || name;
  const modules = units.map(({ module }) => module);
  const libraries = program.link ? [] : found.libraries;
  const hasDeviceLibraries = program.link !== undefined || libraries.length > 0 || modules.some(holdsLibraryCode);
  const isSeparate = choices.separately === true && modules.length > 1;
  const linkAlone = (module: Module): Module => linkAll(module.name, [module], libraries);
  const code = isSeparate
    ? ({ kind: "separate", ...unite(name, inOneFormat(modules.map(linkAlone))) } as const)
    : ({ kind: "module", module: linkAll(name, modules, libraries) } as const);
  notes.push(...linkNotes(program, isSeparate), ...codeNotes(code.module, units, hasDeviceLibraries));
  return { ...common, ...code, title, notes, bfloat16Libraries: bfloat16Among(found.libraries) };
}

/** The images of what was opened: Splitscope's own if there is IR to split, else the finished ones. */
export function splitOf(opened: Opened, settings: Settings): Split {
  if (opened.kind === "finished") return opened.finished;
  const forTarget = { ...settings, device: settings.device ?? deviceOfTarget(opened.target) };
  return opened.kind === "separate"
    ? splitSeparately(opened, forTarget, opened.bfloat16Libraries)
    : splitModule(opened.module, forTarget, opened.bfloat16Libraries);
}

/** As the driver does: first the user's code, and then what that needs of the libraries. One module alone is left as it is. */
function linkAll(title: string, modules: readonly Module[], libraries: readonly Module[]): Module {
  const inputs = modules.map((module) => ({ module }));
  const own = inputs.length > 1 ? link(title, inputs) : modules[0];
  if (libraries.length === 0) return own;
  const needed = librariesFor(own, libraries).map((module) => ({ module, onlyNeeded: true }));
  return needed.length > 0 ? link(title, [{ module: own }, ...needed]) : own;
}

function linkNotes(program: Program, isSeparate: boolean): string[] {
  const units = codeOf(program);
  const archives = new Set(program.knowsMembers ? [] : units.filter(isMember).map(pathOf));
  return [
    units.length > 1 &&
      (isSeparate ? `Each of the ${units.length} inputs is split on its own.` : `Linked ${units.length} inputs.`),
    archives.size > 0 &&
      `All of ${listText([...archives])} is taken. The driver may take only the members that the program needs.`,
  ].filter((note) => note !== false);
}

/** Where the code is not what its owner may take it for. */
function codeNotes(module: Module, units: readonly Unit[], hasDeviceLibraries: boolean): string[] {
  const { name, symbols, triple } = module;
  if (isHost(triple) && !symbols.some(isKernel))
    return [`${name} is host code for ${triple}. For SYCL's device code, compile with -fsycl-device-only.`];
  const areObjects = units.length > 1 || units[0].piece.container !== undefined;
  if (hasDeviceLibraries || !areObjects || !symbols.some(({ attributes }) => attributes.has("sycl-module-id")))
    return [];
  // For spir64, the bfloat16 conversions are in images of their own.
  const isLinkedIn = (name: string): boolean =>
    isInDeviceLibraries(name) && !(triple.startsWith("spir64-") && isBfloat16Conversion(name));
  const lacking = symbols.flatMap((symbol) => (!symbol.isDefined && isLinkedIn(symbol.name) ? symbol.name : []));
  return lacking.length > 0
    ? [
        `The device libraries are absent, so no image defines ${listText(lacking, 2)}. Add oneAPI's lib/libsycl-*.bc to link them in.`,
      ]
    : [];
}
