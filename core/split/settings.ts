import type { Module, SymbolId } from "../module/module.ts";
import type { Category } from "./split.ts";
import type { ToolId } from "./tools.ts";

export type { ToolId };

export const MODES = ["none", "auto", "source", "kernel"] as const;

export type Mode = (typeof MODES)[number];

export const MODE_LABELS: Readonly<Record<Mode, string>> = {
  none: "None",
  auto: "Auto",
  source: "Per source",
  kernel: "Per kernel",
};

/**
 * Every on-or-off choice of any tool, with the flag by which `sycl-post-link` and our command line know it.
 * Those without `changesImages` decide only what the side files say.
 */
export const SWITCHES = {
  splitEsimd: {
    flag: "split-esimd",
    label: "Split ESIMD",
    explanation: "Write ESIMD code as images of its own.",
    changesImages: true,
  },
  onlyKernels: {
    flag: "emit-only-kernels-as-entry-points",
    label: "Only kernels are entry points",
    explanation: "Drop SYCL_EXTERNAL functions that no kernel uses.",
    changesImages: true,
  },
  imageDependencies: {
    flag: "allow-device-image-dependencies",
    label: "Image dependencies",
    explanation: "Import exported functions from other images instead of copying them.",
    changesImages: true,
  },
  defaultConstants: {
    flag: "generate-device-image-default-spec-consts",
    label: "Images for default constants",
    explanation: "Follow each image that reads specialization constants with a copy for their default values.",
    changesImages: true,
  },
  symbols: { flag: "symbols", label: "Symbol files", explanation: "List each image's entry points in a .sym file." },
  properties: { flag: "properties", label: "Property files", explanation: "Describe each image in a .prop file." },
  deviceGlobals: {
    flag: "device-globals",
    label: "Device globals",
    explanation: "List device globals, and check that image-scoped ones are used by one image.",
    changesImages: true,
  },
  paramInfo: { flag: "emit-param-info", label: "Parameter info", explanation: "List removed kernel arguments." },
  exportedSymbols: {
    flag: "emit-exported-symbols",
    label: "Exported symbols",
    explanation: "List exported functions.",
  },
  importedSymbols: {
    flag: "emit-imported-symbols",
    label: "Imported symbols",
    explanation: "List imported functions.",
  },
  kernelNames: { flag: "emit-kernel-names", label: "Kernel names", explanation: "List kernels in the properties." },
  programMetadata: {
    flag: "emit-program-metadata",
    label: "Program metadata",
    explanation: "List work-group sizes and device global names for CUDA and HIP.",
  },
} as const;

export type Switch = keyof typeof SWITCHES;

/**
 * Gives a defined function its category, or undefined if it is not an entry point. As in LLVM, images come in
 * descending order of numbers, and names are numbered by their first appearance. `usual` gives the category that the
 * tool would choose for a function, which is a valid answer too.
 */
export type Categorizer = (
  symbol: SymbolId,
  module: Module,
  usual: (symbol: SymbolId) => Category | undefined,
) => string | number | Category | undefined;

export interface Settings {
  readonly tool: ToolId;
  readonly mode: Mode;
  /** The switches that are on. */
  readonly switches: readonly Switch[];
  /** The most images that `amdgpu` may make. */
  readonly parts: number;
  /** The attribute by which `llvm-split` groups per source. */
  readonly attribute: string;
  /** The device in `-o DEVICE,FILE`: images that it cannot run are left out. Empty for none; by default, the code's own. */
  readonly device?: string;
  /** The folder in `-device-lib-dir`, which asks for the bfloat16 libraries. Empty for none; by default, as the driver has it. */
  readonly libraryFolder?: string;
  /** The command line has `-spec-const`, under which every image has lists of its constants, even empty ones. */
  readonly listsConstants?: boolean;
  /** The raw names of kernels that leave their categories for images of their own. Other names are ignored. */
  readonly launched?: readonly string[];
  /** Flags of a pasted command line that have no effect here: the tool ignores them, or Splitscope does not do that step. */
  readonly notApplied: readonly string[];
  /** Other sentences on how the command line was read. */
  readonly readings?: readonly string[];
  /** The command line named no mode, and releases of the tool differ on what that means. */
  readonly impliedMode?: { readonly mode: Mode; readonly reason: string };
  /** The command line is of the `sycl-post-link` of 2026, whose default mode is auto. */
  readonly isNewest?: boolean;
  /** The command line was one of several, one for each input. Pass this on to `openFiles`. */
  readonly separately?: boolean;
  /** The command line silenced the warnings about undefined functions. */
  readonly isQuiet?: boolean;
  /** The command line asked for text with `-S`. */
  readonly printsText?: boolean;
  /** Replaces the tool's entry points and keys. */
  readonly categorize?: Categorizer;
}
