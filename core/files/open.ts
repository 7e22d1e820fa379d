import { inOneFormat, link, type Linked } from "../link/link.ts";
import { unite } from "../link/union.ts";
import type { Module } from "../module/module.ts";
import { isKernel } from "../module/symbols.ts";
import type { Settings } from "../split/settings.ts";
import { splitModule } from "../split/split-module.ts";
import type { Split } from "../split/split.ts";
import { archive } from "./containers/archive.ts";
import { openFinished } from "./finished/open-finished.ts";
import { holdsLibraryCode, isDeviceLibrary, librariesFor } from "./inputs/device-libraries.ts";
import { pickOnce, type Unit } from "./inputs/pick.ts";
import { sortOut } from "./inputs/sort-out.ts";
import { isInDeviceLibraries } from "./inputs/supplied.ts";
import { isHost } from "./inputs/targets.ts";
import { isImage } from "./inputs/unpack.ts";
import { listOf } from "./list-of.ts";
import type { InputFile, OpenChoices, Opened } from "./opened.ts";
import { baseName } from "./paths.ts";
import { splitSeparately } from "./separate-split.ts";

export type { FinishedImages, InputFile, OpenChoices, Opened } from "./opened.ts";

/** Finds the device code in the user's files. Throws an InputError if there is none, or it cannot be read. */
export function openFiles(files: readonly InputFile[], choices: OpenChoices = {}): Opened {
  const sorted = sortOut(files, choices.target);
  const ir = sorted.units.filter(({ piece }) => !isImage(piece));
  const own = ir.length > 1 ? ir.filter(({ module }) => !isDeviceLibrary(module)) : ir;
  const ownSet = new Set(own.length > 0 ? own : ir);
  const picked =
    sorted.isFolder || sorted.tables.length > 0
      ? pickOnce([...ownSet])
      : { units: [...ownSet], isLinked: false, notes: [] };
  const { finished, notes: finishedNotes } = openFinished(sorted, picked.units);
  const taken = picked.units.map(({ piece }) => piece.file.path);
  const common = { targets: sorted.targets, target: sorted.target, inputCount: picked.units.length, taken, finished };
  const notes = [...sorted.notes, ...picked.notes, ...finishedNotes];

  if (picked.units.length === 0 && finished) {
    return {
      ...common,
      title: baseName(finished.path),
      notes,
      module: finished.module,
      inputs: [],
      hasDeviceLibraries: true,
      originOf: (symbol) => finished.origins[symbol],
      split: (settings) => ({ ...finished, settings }),
    };
  }

  const title = listOf([...new Set(picked.units.map(({ piece }) => baseName(piece.file.path)))], 1);
  const modules = picked.units.map(({ module }) => module);
  const libraries = picked.isLinked ? [] : ir.filter((unit) => !ownSet.has(unit)).map(({ module }) => module);
  const hasDeviceLibraries = picked.isLinked || libraries.length > 0 || modules.some(holdsLibraryCode);
  const isSeparate = choices.separately === true && modules.length > 1;
  const code = isSeparate ? eachOnItsOwn(title, modules, libraries) : together(title, modules, libraries);
  return {
    ...common,
    ...code,
    title,
    hasDeviceLibraries,
    notes: [
      ...notes,
      ...linkNotes(picked.units, isSeparate),
      ...codeNotes(code.module, picked.units, hasDeviceLibraries),
    ],
  };
}

/** The images of what was opened: Splitscope's own if there is IR to split, else the finished ones. */
export function splitOf(opened: Opened, settings: Settings): Split {
  return opened.split(settings);
}

type Code = Pick<Opened, "module" | "inputs" | "originOf" | "split">;

/** As the driver does: first the user's code, and then what that needs of the libraries. One module alone is left as it is. */
function linkAll(
  title: string,
  modules: readonly Module[],
  libraries: readonly Module[],
): Pick<Linked, "module"> & Partial<Linked> {
  const own =
    modules.length > 1
      ? link(
          title,
          modules.map((module) => ({ module })),
        )
      : { module: modules[0] };
  const needed = libraries.length > 0 ? librariesFor([own.module], libraries) : [];
  return needed.length > 0 ? link(title, [own, ...needed.map((module) => ({ module, onlyNeeded: true }))]) : own;
}

function together(title: string, modules: readonly Module[], libraries: readonly Module[]): Code {
  const { module, origins } = linkAll(title, modules, libraries);
  return {
    module,
    inputs: [module],
    originOf: (symbol) => origins?.[symbol] ?? module.name,
    split: (settings) => splitModule(module, settings),
  };
}

function eachOnItsOwn(title: string, modules: readonly Module[], libraries: readonly Module[]): Code {
  const inputs = inOneFormat(modules.map((module) => linkAll(module.name, [module], libraries).module));
  const union = unite(title, inputs);
  return {
    module: union.module,
    inputs,
    originOf: (symbol) => union.origins[symbol],
    split: (settings) => splitSeparately(union, settings),
  };
}

function linkNotes(units: readonly Unit[], isSeparate: boolean): string[] {
  const archives = new Set(
    units.filter(({ piece }) => piece.container === archive.noun).map(({ piece }) => piece.file.path),
  );
  return [
    units.length > 1 &&
      (isSeparate ? `Each of the ${units.length} inputs is split on its own.` : `Linked ${units.length} inputs.`),
    archives.size > 0 &&
      `All of ${listOf([...archives])} is taken. The driver may take only the members that the program needs.`,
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
  const lacking = symbols.flatMap((symbol) =>
    !symbol.isDefined && isInDeviceLibraries(symbol.name) ? symbol.name : [],
  );
  return lacking.length > 0
    ? [
        `The device libraries are absent, so no image defines ${listOf(lacking, 2)}. Add oneAPI's lib/libsycl-*.bc to link them in.`,
      ]
    : [];
}
