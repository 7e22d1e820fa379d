// What a symbol holds, the same for text and for bitcode. All of it is read-only, and decoded when it is asked for.
// Text that a person wrote can differ from its bitcode where LLVM's parser adds something: constant expressions are not
// folded, and intrinsics are not upgraded.

import type { Place, SymbolId } from "../module.ts";
import type { Type } from "./types.ts";

/** Types, constants, strings and numbered nodes are one object each within a file, so answers can be cached by identity. */
export interface SymbolView {
  /** Of what it holds: a function's is its signature. */
  readonly type: Type;
  /** As LLVM prints it; empty for the C convention. */
  readonly convention: string;
  readonly attributes: Attributes;
  readonly attachments: readonly Attachment[];
  /** Of a variable, or the target of an alias or ifunc. */
  initializer(): Constant | undefined;
  headerData(): Readonly<Partial<Record<"prefix" | "prologue" | "personality", Constant>>>;
  /** Decodes it anew, and keeps nothing. */
  body(): Body | undefined;
  /** The symbol's id in the module that gave this view, which may be a union of files. */
  idOf(address: SymbolAddress): SymbolId;
}

export interface Body {
  readonly parameters: readonly Parameter[];
  readonly blocks: readonly BasicBlock[];
  /** By place. */
  readonly instructions: readonly Instruction[];
  /** Of those that have one, without quotes or escapes. */
  names(): ReadonlyMap<Local, string>;
}

export type Value = Local | Constant | MetadataNode | MetadataString;

export type Local = Parameter | BasicBlock | Instruction;

export interface Parameter {
  readonly kind: "parameter";
  readonly type: Type;
  readonly index: number;
}

export interface BasicBlock {
  readonly kind: "block";
  readonly type: Type;
  readonly index: number;
  readonly start: Place;
}

/** What an instruction or a constant expression computes. */
export interface Operation {
  /** As LLVM prints it, such as `add`, `icmp` or `call`. Empty for text that is not understood. */
  readonly opcode: string;
  /** Of the result. */
  readonly type: Type;
  /**
   * In the order of the text, blocks included: a call has its callee first, a store its value, and a phi has pairs of
   * a value and a block. An alloca always has its count. Metadata that wraps a value is that value.
   */
  readonly operands: readonly Value[];
  /** Bits of `FLAGS`. */
  readonly flags: number;
  /**
   * A comparison's predicate, the operation of an `atomicrmw`, the `inrange` of a `getelementptr`, or the flags and
   * strings of `asm`. Text that Splitscope does not understand is kept here too, so that it still tells two apart.
   */
  readonly operator: string;
  /** What an alloca holds or a `getelementptr` steps through, or the signature of a call. */
  readonly subject: Type | undefined;
  /** Of `extractvalue` and `insertvalue`; the block of a `blockaddress`; the operand that an old `inrange` marks. */
  readonly indexes: readonly number[];
}

export interface Instruction extends Operation {
  readonly kind: "instruction";
  readonly place: Place;
  /** In bytes. It is 0 where a text leaves it to the data layout. */
  readonly alignment: number;
  /** Such as `acquire`. A `cmpxchg` has two, with a space between. */
  readonly ordering: string;
  /** The name in `syncscope`; empty for the whole system. */
  readonly scope: string;
  readonly convention: string;
  readonly attributes: Attributes;
  readonly bundles: readonly { readonly tag: string; readonly operands: readonly Value[] }[];
  /** All but `!dbg`. */
  readonly attachments: readonly Attachment[];
  /** A `DILocation`, which `sourceOf` follows. Equal ones need not be one object. */
  readonly location: MetadataNode | undefined;
  /** The debug records before it, as nodes with names such as `dbg_value`. */
  readonly records: readonly MetadataNode[];
}

/** Each value has one form, however it was written: see `ConstantTable`. */
export type Constant = SymbolAddress | NumberConstant | Filler | BytesConstant | Aggregate | Expression;

interface Interned {
  /** Counts from 0 within a file, in the order of decoding. */
  readonly id: number;
  readonly type: Type;
}

export interface SymbolAddress extends Interned {
  readonly kind: "symbol";
  /** Its id in its own file. `SymbolView.idOf` gives the module's. */
  readonly index: number;
}

export interface NumberConstant extends Interned {
  readonly kind: "number";
  /** An integer with its sign, so that `i1 true` is -1; or the bits of a floating-point number. */
  readonly value: bigint;
}

export interface Filler extends Interned {
  /** `zero` is `null`, `none` or `zeroinitializer`, and never a number. */
  readonly kind: "zero" | "undef" | "poison";
}

/** An array of 8-bit numbers. */
export interface BytesConstant extends Interned {
  readonly kind: "bytes";
  readonly bytes: Uint8Array;
}

export interface Aggregate extends Interned {
  /** A `splat` is a vector of one repeated number, which is its only operand. */
  readonly kind: "aggregate" | "splat";
  readonly operands: readonly Constant[];
}

/** Its opcode may also be `asm`, `blockaddress`, `dso_local_equivalent`, `no_cfi` or `ptrauth`. */
export interface Expression extends Interned, Operation {
  readonly kind: "expression";
  readonly operands: readonly Constant[];
}

/** Bitcode sorts the attributes of each list, and text has them as written. */
export interface Attributes {
  readonly own: readonly Attribute[];
  readonly result: readonly Attribute[];
  /** May be shorter than the list of parameters. */
  readonly parameters: readonly (readonly Attribute[])[];
}

export interface Attribute {
  readonly name: string;
  /** Its name is in quotes. */
  readonly isString: boolean;
  /** As LLVM prints it, without brackets or quotes: `4` for `align 4`. Empty for a type. */
  readonly value: string;
  /** Of `byval` and its like. */
  readonly type: Type | undefined;
}

export interface Attachment {
  /** Such as `tbaa`. */
  readonly kind: string;
  readonly node: MetadataNode;
}

export interface MetadataString {
  readonly kind: "string";
  readonly type: Type;
  readonly text: string;
}

/** A JavaScript string is a word as LLVM prints it (`DW_TAG_member`, `true`, `A | B`), or a number of over 15 digits. */
export type Item = Value | null | number | string;

export interface MetadataNode {
  readonly kind: "node";
  readonly type: Type;
  /** Such as `DISubprogram`; empty for a tuple. */
  readonly name: string;
  readonly isDistinct: boolean;
  /** The labels of the fields that LLVM would print, beside `items`. A tuple, expression or record has none. */
  labels(): readonly string[];
  items(): readonly Item[];
  field(label: string): Item | undefined;
}
