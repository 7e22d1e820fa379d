import type { Digest } from "./fingerprint/digest.ts";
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

/** In the order in which LLVM prints them, and numbers those without a name. */
export const SYMBOL_KINDS = ["variable", "alias", "ifunc", "function"] as const;

export type SymbolKind = (typeof SYMBOL_KINDS)[number];

/** With the numbers that bitcode gives them. */
export const LINKAGE_CODES = {
  external: 0,
  extern_weak: 7,
  available_externally: 12,
  linkonce: 18,
  linkonce_odr: 19,
  weak: 16,
  weak_odr: 17,
  common: 8,
  appending: 2,
  internal: 3,
  private: 9,
};

export type Linkage = keyof typeof LINKAGE_CODES;

/** The calling conventions that matter to a split. */
export const CONVENTIONS = ["spir_kernel", "spir_func", "ptx_kernel", "amdgpu_kernel"] as const;

/** In the order of their numbers in bitcode, from 1. */
export const SELECTIONS = ["any", "exactmatch", "largest", "nodeduplicate", "samesize"] as const;

export interface Comdat {
  readonly name: string;
  readonly selection: (typeof SELECTIONS)[number];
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
  readonly qualifiers: Qualifiers;
  /** A variable declared `constant`. */
  readonly isConstant: boolean;
  /** Of a variable; 0 for the other kinds. */
  readonly addressSpace: number;
  /** As LLVM 22 reads it: a function marked `"kernel"` in `!nvvm.annotations` is a `ptx_kernel`. */
  readonly convention: (typeof CONVENTIONS)[number] | "other";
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
  /** What `file` is relative to, if it is. */
  readonly directory: string;
  readonly line: number;
  readonly column: number;
  /** The source name of the function that the line belongs to. */
  readonly scope: string;
  /** Its raw name. Line tables alone do not have it. */
  readonly linkageName: string;
}

/** A line that makes code need a device feature or, without debug info, the instances of one function. */
export interface FeatureUse {
  /**
   * `promoted`: its doubles are made from floats and never stored. `type`: no instruction needs the feature, but the
   * compiler marked the function. `attribute`: the function asks for a size.
   */
  readonly kind: "instruction" | "promoted" | "type" | "attribute";
  /** The functions that hold the line. */
  readonly holders: readonly SymbolId[];
  /** In the first of them; NONE if no instruction shows it. */
  readonly place: Place;
  /** Innermost first, through inlining and through calls of the toolchain's functions. */
  readonly chain: readonly SourceLocation[];
  /** For `type`, the one that holds the double or half, if it is known. */
  readonly type?: string;
}

/** One symbol as IR text. */
export interface SymbolCode {
  readonly text: string;
  /** By place. `line` counts from 0 in `text`. `source` starts at the innermost inlined code; no debug info leaves it empty. */
  readonly instructions: readonly { readonly line: number; readonly source: readonly SourceLocation[] }[];
}

/** A direct call that passes a function, or that goes through an alias. An argument that is no symbol, casts aside, is NONE. */
export interface CallSite {
  readonly caller: SymbolId;
  readonly callee: SymbolId;
  readonly passed: readonly SymbolId[];
}

/** Different kernels of one name, by the sources or files that define them. A link keeps the first. */
export interface NameClash {
  readonly name: string;
  readonly sources: readonly string[];
}

/** All that splits and their explanations need, as plain data: it has no functions, and `structuredClone` copies it. */
export interface Index {
  /** The file as the user named it. */
  readonly name: string;
  /** That of its images, without the dot. `bin` is machine code. */
  readonly extension: "bc" | "ll" | "spv" | "bin";
  /** Of the files that it was read from. */
  readonly byteCount: number;
  /** What wrote the file, if it says. */
  readonly producer: string;
  readonly triple: string;
  /** As the input spells it, if it has one. */
  readonly dataLayout?: string;
  readonly symbols: readonly ModuleSymbol[];
  /** After a link or in a union: the file that each symbol came from, such as `libmixer.a(power.o)`. */
  readonly origins?: readonly string[];
  /** After a link: the names under which it lost a kernel. */
  readonly clashes?: readonly NameClash[];
  readonly comdats: readonly Comdat[];
  readonly uses: UseGraph;
  /** Bytes of debug info outside of function bodies. */
  readonly sharedDebugSize: number;
  /** By kind, such as `sycl_used_aspects`, and then by symbol. See `attachmentOf`. */
  readonly attachments: Readonly<Record<string, ReadonlyMap<SymbolId, readonly Metadata[]>>>;
  /** The nodes of each named list, such as `spirv.ExecutionMode`. */
  readonly namedMetadata: Readonly<Record<string, readonly Metadata[] | undefined>>;
  /** For example `void (i32, ptr)`. */
  readonly signatures: ReadonlyMap<SignatureId, string>;
  /** For `llvm.used` and its like: the symbols that each element mentions, in order. */
  readonly lists: ReadonlyMap<SymbolId, readonly (readonly SymbolId[])[]>;
  readonly calls: readonly CallSite[];
  /** By symbol. Only `indexOf` fills it in, since it takes all bodies: ask `fingerprintOf`. */
  readonly fingerprints?: readonly string[];
  /** By feature. Only `withFeatureUses` fills it in, since it takes bodies: ask `causesOf`. */
  readonly featureUses?: ReadonlyMap<string, readonly FeatureUse[]>;
}

/** What the symbols hold. A union has no `bytes`, SPIR-V has only those and `text`, and machine code only `bytes`. */
export interface Code {
  /** The file, as read. */
  readonly bytes?: Uint8Array;
  text?(symbol: SymbolId): SymbolCode;
  /** Its types, attributes, body or initializer. */
  view?(symbol: SymbolId): SymbolView | undefined;
  /** Of a format without a view: what a fingerprint needs to know of a definition. */
  digest?(symbol: SymbolId): Digest | undefined;
  /** The whole module as IR text in UTF-8, a piece at a time. */
  print?(): Iterable<Uint8Array>;
}

/** The code of one file of IR. Only this can be written. */
export interface FileCode extends Required<Omit<Code, "digest">> {
  readonly format: Format;
}

/** An index, and its code where that is at hand. code.ts has the ways to it. */
export interface Module extends Index {
  readonly code?: Code;
  /** Set on a what-if, which has the same ids. */
  readonly original?: Module;
  /** It comes from a saved report, which has facts in place of code. See facts.ts. */
  readonly isSaved?: boolean;
}

export interface WrittenImage {
  /** The caller's to keep. */
  readonly bytes: Uint8Array;
}

export interface Format {
  /** The extension of its files, without the dot. */
  readonly extension: "bc" | "ll";
  /** Throws an InputError for what it cannot read. */
  read(name: string, bytes: Uint8Array): Module;
  /** Every part's module must be of this format. */
  write(plan: ImagePlan): WrittenImage;
}
