import type { Metadata } from "./metadata.ts";
import type { ImagePlan } from "./plan.ts";
import type { UseGraph } from "./uses.ts";
import type { SymbolView } from "./view/view.ts";

/** An index into `Module.symbols`. Symbols of one kind keep the order of the input; kinds may interleave. */
export type SymbolId = number;

/** An index into `Module.comdats`. */
export type ComdatId = number;

/** Two functions or calls have the same signature exactly when LLVM gives them the same function type. */
export type SignatureId = number;

/** The position of an instruction in its function, from 0. Debug records do not count. */
export type Place = number;

/** Stands for an absent symbol, comdat, signature or place, also in typed arrays. */
export const NONE = -1;

export type SymbolKind = "function" | "variable" | "alias" | "ifunc";

export type Linkage =
  | "external"
  | "extern_weak"
  | "available_externally"
  | "linkonce"
  | "linkonce_odr"
  | "weak"
  | "weak_odr"
  | "common"
  | "appending"
  | "internal"
  | "private";

type KernelConvention = "spir_kernel" | "ptx_kernel" | "amdgpu_kernel";

export interface Comdat {
  readonly name: string;
  readonly selection: "any" | "exactmatch" | "largest" | "nodeduplicate" | "samesize";
}

/** A call whose callee is neither a constant nor inline assembly. */
export interface IndirectCall {
  readonly signature: SignatureId;
  readonly place: Place;
  readonly isInvoke: boolean;
}

/** What a symbol says, besides its linkage, about how others may use it. */
export interface Qualifiers {
  readonly visibility: "default" | "hidden" | "protected";
  readonly dllStorage: "" | "dllimport" | "dllexport";
  readonly isDsoLocal: boolean;
  readonly unnamedAddress: "" | "unnamed_addr" | "local_unnamed_addr";
  /** Of a variable, in bytes; 0 if it states none. */
  readonly alignment: number;
}

export const NO_QUALIFIERS: Qualifiers = {
  visibility: "default",
  dllStorage: "",
  isDsoLocal: false,
  unnamedAddress: "",
  alignment: 0,
};

/** A function, variable, alias or ifunc. */
export interface ModuleSymbol {
  /** Without quotes or escapes (see `decodeName`). Empty for a numbered symbol such as `@0`. */
  readonly name: string;
  readonly kind: SymbolKind;
  /** It has a body or an initializer. Aliases and ifuncs always count as defined. */
  readonly isDefined: boolean;
  readonly linkage: Linkage;
  readonly comdat: ComdatId;
  readonly isDllExport: boolean;
  /** SPIR-V has none. */
  readonly qualifiers?: Qualifiers;
  /** A variable declared `constant`. */
  readonly isConstant: boolean;
  /** Of a variable; 0 for the other kinds. */
  readonly addressSpace: number;
  /** As LLVM 22 reads it: a function marked `"kernel"` in `!nvvm.annotations` is a `ptx_kernel`. */
  readonly convention: KernelConvention | "spir_func" | "other";
  /** Of a function, or of an alias or ifunc whose value type is a function type. */
  readonly signature: SignatureId;
  /** String attributes of the function or variable itself; a key without a value maps to "". Shared between symbols. */
  readonly attributes: ReadonlyMap<string, string>;
  /** The first of each signature, calls and invokes apart. */
  readonly indirectCalls: readonly IndirectCall[];
  /** Some `call` has a callee that is not a function of the call's own type: a pointer, cast, alias or assembly. */
  readonly hasIrregularCall: boolean;
  /** The first instruction, debug intrinsics aside, is `ret void`. */
  readonly returnsAtOnce: boolean;
  readonly instructionCount: number;
  /** Bytes that its body or initializer takes in the input, without debug info. */
  readonly size: number;
  /** Bytes of debug info inside its body. */
  readonly debugSize: number;
}

export interface SourceLocation {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The source name of the function that the line belongs to. */
  readonly scope: string;
}

/** One symbol as IR text. */
export interface SymbolCode {
  readonly text: string;
  /** By place. `line` counts from 0 in `text`. `source` starts at the innermost inlined code; no debug info leaves it empty. */
  readonly instructions: readonly { readonly line: number; readonly source: readonly SourceLocation[] }[];
}

/** An index of device code: what splitters need to know, and nothing of the format. */
export interface Module {
  /** The file as the user named it. */
  readonly name: string;
  readonly format: Format;
  /** Set on a changed view of a module, which has the same ids and is never written. */
  readonly original?: Module;
  /** The input, as read. */
  readonly bytes: Uint8Array;
  /** What wrote the file, if it says. */
  readonly producer: string;
  readonly triple: string;
  /** As the input spells it, if it has one. */
  readonly dataLayout?: string;
  readonly symbols: readonly ModuleSymbol[];
  readonly comdats: readonly Comdat[];
  readonly uses: UseGraph;
  /** Bytes of debug info outside of function bodies. */
  readonly sharedDebugSize: number;

  /** The items of a symbol's attachment, such as `!sycl_used_aspects`. Cheap enough to ask for every image. */
  attachment(symbol: SymbolId, kind: string): readonly Metadata[] | undefined;
  /** The nodes of a named list, such as `!spirv.ExecutionMode`. */
  namedMetadata(name: string): readonly Metadata[] | undefined;
  /** Its types, attributes, body or initializer. Undefined where the format has no such view. */
  view(symbol: SymbolId): SymbolView | undefined;
  /** For example `void (i32, ptr)`. */
  signatureText(signature: SignatureId): string;
  code(symbol: SymbolId): SymbolCode;
  /** The whole module as IR text in UTF-8, a piece at a time. */
  print(): Iterable<Uint8Array>;
}

export interface WrittenImage {
  /** The caller's to keep. */
  readonly bytes: Uint8Array;
  /** How many of those bytes are debug info. */
  readonly debugSize: number;
}

export interface Format {
  /** The extension of its files, without the dot. */
  readonly extension: "bc" | "ll" | "spv" | "bin";
  /** Throws an InputError for what it cannot read. */
  read(name: string, bytes: Uint8Array): Module;
  /** Every part's module must be of this format. */
  write(plan: ImagePlan): WrittenImage;
}
