// The two images of bfloat16 conversions that `sycl-post-link` adds. The runtime links the one that fits the device.

import { formatOf } from "../../module/code.ts";
import { InputError } from "../../module/input-error.ts";
import type { Module, WrittenImage } from "../../module/module.ts";
import { UNCHANGED } from "../../module/plan.ts";
import { symbolsWhere } from "../../module/symbols.ts";
import type { Settings } from "../settings.ts";
import type { Image, OwnSplit, PropertySet } from "../split.ts";
import { isBfloat16Conversion } from "./device-library.ts";
import { splitStatus } from "./named-metadata.ts";
import { text } from "./properties/rule.ts";

/** In the order of their images. */
export const BFLOAT16_KINDS = ["fallback", "native"] as const;

export type Bfloat16Kind = (typeof BFLOAT16_KINDS)[number];

/** The files that are at hand. */
export type Bfloat16Libraries = Partial<Record<Bfloat16Kind, Module>>;

export const bfloat16FileName = (kind: Bfloat16Kind): string => `libsycl-${kind}-bfloat16.bc`;

/** As oneAPI 2025.3 ships them in SPIR-V. */
const SHIPPED_BYTES: Record<Bfloat16Kind, number> = { fallback: 7348, native: 3976 };
/** The part of either that is names. */
export const BFLOAT16_NAME_BYTES = 1344;

/** The driver passes `-device-lib-dir` only for code that is compiled at run time. Other code has a library linked in. */
function hasLibraryFolder({ triple }: Module, { libraryFolder }: Settings): boolean {
  if (libraryFolder === undefined) return /^spir(?:32|64)?(?:-|$)/.test(triple);
  return libraryFolder !== "" && triple.startsWith("spir");
}

/** Adds the images if another declares a conversion. `unfiltered` gives those that a named device leaves out too. */
export function withLibraryImages(
  split: OwnSplit,
  libraries: Bfloat16Libraries,
  unfiltered: () => readonly Image[],
): OwnSplit {
  const { module, settings, categories, images, dropped } = split;
  const conversions = new Set(symbolsWhere(module, ({ name }) => isBfloat16Conversion(name)));
  if (!hasLibraryFolder(module, settings) || conversions.size === 0) return split;
  const converts = ({ declarations }: Image): boolean => declarations.some((symbol) => conversions.has(symbol));
  if (!(dropped?.length ? unfiltered() : images).some(converts)) return split;
  const reason = "The real tool adds this library, since another image converts to or from bfloat16.";
  return {
    ...split,
    categories: [...categories, ...BFLOAT16_KINDS.map(() => ({ key: [], entryPoints: [], reason }))],
    images: [
      ...images,
      ...BFLOAT16_KINDS.map((kind, index) =>
        libraryImage(kind, categories.length + index, libraries[kind], settings.device),
      ),
    ],
  };
}

/** Its functions are no symbols of the user's module, so it lists none. */
export function libraryImage(kind: Bfloat16Kind, category: number, library?: Module, device = ""): Image {
  const size = SHIPPED_BYTES[kind];
  return {
    category,
    suffix: `_${category}`,
    esimd: "none",
    entryPoints: [],
    definitions: new Uint32Array(),
    declarations: new Uint32Array(),
    file: { target: "spir64", isAheadOfTime: false, size, storedSize: size, bfloat16Library: kind },
    isAbsent: !library,
    trace: () => [],
    definitionNames: () => [],
    code: () => undefined,
    properties: () => propertiesOf(kind, library, device),
    requirements: () => [],
    write() {
      if (library) return copyOf(library);
      throw new InputError(`This image is oneAPI's ${bfloat16FileName(kind)}, which is not among the inputs.`, {
        hint: "Open oneAPI's lib/libsycl-*.bc with your files, or let build-from-images.sh add it.",
      });
    },
  };
}

function propertiesOf(kind: Bfloat16Kind, library: Module | undefined, device: string): PropertySet[] {
  const exported = (library?.symbols ?? []).filter(
    ({ name, isDefined, convention }) => isDefined && convention === "spir_func" && name.startsWith("__devicelib_"),
  );
  const sets: PropertySet[] = [
    { name: "SYCL/exported symbols", values: new Map(exported.map(({ name }) => [name, 1])) },
    { name: "SYCL/devicelib metadata", values: new Map([["bfloat16", BFLOAT16_KINDS.indexOf(kind)]]) },
    { name: "SYCL/device requirements", values: new Map(device ? [["compile_target", text(device)]] : []) },
  ];
  return sets.filter(({ values }) => values.size > 0);
}

/** A library is not cleaned, and has the status of a joined image. */
function copyOf(module: Module): WrittenImage {
  const part = {
    module,
    symbols: Uint32Array.from(module.symbols.keys()),
    edits: module.symbols.map(() => UNCHANGED),
    namedMetadata: splitStatus(module, "joined"),
  };
  return formatOf(module).write({ parts: [part], prunesDebugInfo: false });
}
