import type { Linkage, Module, Place, SymbolCode, SymbolId, WrittenImage } from "../module/module.ts";
import type { Mode, Settings } from "./settings.ts";
import type { Step } from "./trace.ts";

export type KeyFieldId =
  | "name"
  | "source"
  | "launched"
  | "virtual-set"
  | "register-mode"
  | "grf-size"
  | "aspects"
  | "work-group-size"
  | "dimensions"
  | "sub-group-size"
  | "optimization"
  | "joint-matrix"
  | "joint-matrix-mad"
  | "category";

/** One thing that a tool looks at when it groups entry points. No values: the entry point has none. */
export interface KeyField {
  readonly id: KeyFieldId;
  readonly values: readonly string[];
}

/** The entry points that share a key. */
export interface Category {
  /** Empty when the mode makes no distinction. */
  readonly key: readonly KeyField[];
  readonly entryPoints: readonly SymbolId[];
  /** Why they are together, where an equal key is not the reason. */
  readonly reason?: string;
  /** The entry points that a categorizer moved here, each with the key that the tool gives it. */
  readonly moved?: ReadonlyMap<SymbolId, readonly KeyField[]>;
  /** Where a categorizer is at work: an entry point that the tool itself puts here, though it may have been moved away. */
  readonly founder?: SymbolId;
  /** It repeats the category before it, for the images in which the real tool gives constants their default values. */
  readonly hasDefaultConstants?: boolean;
}

/** A 32-bit number, or a string of bits. */
export type PropertyValue = number | { readonly bits: number; readonly bytes: Uint8Array };

/** A set of a `.prop` file, such as `SYCL/device requirements`. */
export interface PropertySet {
  readonly name: string;
  readonly values: ReadonlyMap<string, PropertyValue>;
}

/** Something that a function or an image needs of a device. */
export interface Requirement {
  readonly kind: "aspect" | "sub-group-size" | "work-group-size";
  /** For example `fp64`, `sub-group 16` or `work-group 8×8`. Equal requirements have equal labels. */
  readonly label: string;
  /** The aspect's number, or the sizes. */
  readonly values: readonly number[];
}

/** What is known of an image because a real tool has already written it. */
export interface WrittenFile {
  readonly target: string;
  /** It is machine code for that target. */
  readonly isAheadOfTime: boolean;
  readonly size: number;
  /** The bytes that it takes in the user's file: less than `size` if it is compressed there. */
  readonly storedSize: number;
  /** It is one of the two bfloat16 libraries, of which the runtime picks the one that fits the device. */
  readonly bfloat16Library?: "fallback" | "native";
}

export interface Image {
  /** An index into `Split.categories`, and the number in the file's name. ESIMD halves share it. */
  readonly category: number;
  /** What the tool appends to the output's stem, such as `_esimd_3`. */
  readonly suffix: string;
  readonly esimd: "none" | "only" | "joined";
  /** Those that the symbol file lists. */
  readonly entryPoints: readonly SymbolId[];
  /** The names under which it lists them, where a join has changed those. */
  readonly renamedEntryPoints?: ReadonlyMap<SymbolId, string>;
  /** Ascending. A symbol that both halves of a joined image define is there twice. */
  readonly definitions: Uint32Array;
  /** Ascending: those of `definitions` that the second half of a joined image has. */
  readonly secondHalf?: Uint32Array;
  /** Ascending: what the image uses but does not define. */
  readonly declarations: Uint32Array;
  /** Only a finished image or a library has one. */
  readonly file?: WrittenFile;
  /** It is a library whose file was not given: it counts in sizes, but cannot be written. */
  readonly isAbsent?: boolean;

  /** Makes the image again, recording each decision. See `chainsIn`. */
  trace(): Step[];
  /** The names of `definitions` in the written file. They differ from the input's after an ESIMD join. */
  definitionNames(): string[];
  /** Their linkages there, where a tool may have changed those of the module. */
  definitionLinkages?(): Linkage[];
  /** Those that the real tool warns of as it makes this image, in its order. */
  undefinedFunctions?(): SymbolId[];
  /** A symbol as this image holds it: internalized, renamed or only declared. */
  code(symbol: SymbolId): SymbolCode | undefined;
  /** Empty for a tool that writes no properties. */
  properties(): PropertySet[];
  /** What a device must offer, or it may run none of the image's kernels. Aspects come first, by their numbers. */
  requirements(): readonly Requirement[];
  write(): WrittenImage;
}

/** An image that the table leaves out, because `Settings.device` cannot run it. Its number stays unused. */
export interface DroppedImage extends Pick<Image, "category" | "entryPoints"> {
  readonly unmet: readonly Requirement[];
}

/** Something that the real tool prints, or would suffer. */
export interface Notice {
  readonly message: string;
  readonly symbols: readonly SymbolId[];
}

/** For `image-scope` the symbols are the variable, and an entry point of each of two categories that use it. */
export interface Refusal extends Notice {
  readonly kind: "image-scope" | "invoke-simd" | "no-module-id" | "no-kernels" | "broken-image" | "comdat-join";
  readonly remedy: string;
}

/** An input on which the real tool goes wrong, while Splitscope finishes. */
export interface Hazard extends Notice {
  readonly effect: "hangs" | "crashes" | "misbehaves";
  readonly remedy: string;
}

/** An indirect call, and the functions that a tool takes it to reach. Equal lists are the same array. */
export interface PossibleCall {
  readonly place: Place;
  readonly callees: readonly SymbolId[];
}

/** An image as the real toolchain went on to translate it. */
export interface ShippedImage {
  /** SPIR-V or machine code. */
  readonly code: Module;
  readonly storedSize?: number;
}

interface Images {
  /** Given by a caller that keeps several splits, so that a mention of an image says which split it counts in. */
  readonly id?: string;
  readonly module: Module;
  readonly categories: readonly Category[];
  /** In the tool's order. They are there to look at even if the tool refuses. */
  readonly images: readonly Image[];
  /** False for a what-if and for a saved index, whose images cannot `write`. */
  readonly isWritable: boolean;
  readonly dropped?: readonly DroppedImage[];
  /** Beside `images`, where it is known. It makes their sizes exact, and may take a while to find. */
  shipped?(): readonly (ShippedImage | undefined)[] | undefined;
  /** Of a what-if: the split without it. */
  readonly real?: Split;
  /** Why the real tool exits with an error. */
  readonly refusal?: Refusal;
  /** Whether a function is ESIMD code, by its own metadata or because the tool takes it to be. */
  isEsimd(symbol: SymbolId): boolean;
  /** Those of a function's indirect calls that the tool follows. */
  possibleCalls(caller: SymbolId): PossibleCall[];
  /** What the real tool warns of, each message once. */
  warnings(): Notice[];
  hazards(): Hazard[];
}

/** Images that Splitscope planned. */
export interface OwnSplit extends Images {
  readonly kind: "own";
  readonly settings: Settings;
  /** The same inputs split in another mode. */
  inMode?(mode: Mode): OwnSplit;
}

/** Images that a real tool made. Nothing records its settings. */
export interface FinishedSplit extends Images {
  readonly kind: "finished";
}

export type Split = OwnSplit | FinishedSplit;
