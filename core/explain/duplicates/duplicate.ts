import type { SymbolId } from "../../module/module.ts";
import type { Bytes } from "../../size/bytes.ts";
import type { ImageId } from "../copies.ts";

/** A copy counts under the first of these that fits. */
export const DUPLICATE_KINDS = {
  split: { label: "Copied by the split", meaning: "One symbol in several images" },
  static: { label: "Once per source", meaning: "A static definition in a header" },
  identical: { label: "Identical bodies", meaning: "One body under many names" },
  inlined: { label: "Inlined", meaning: "One function in many callers" },
} as const;

export type DuplicateKind = keyof typeof DUPLICATE_KINDS;

/** One definition as one image ships it. There is one object for each. */
export interface Definition {
  readonly image: ImageId;
  /** In `Image.definitions`. */
  readonly place: number;
  readonly symbol: SymbolId;
  readonly bytes: Bytes;
}

export interface SourceLine {
  readonly file: string;
  readonly line: number;
}

/** One place where a function's code stands in a caller. */
export interface InlinedCall extends SourceLine {
  readonly caller: SymbolId;
  /** One of the row's `members`. */
  readonly callee: string;
  readonly bytes: Bytes;
  /** How often its code is there: more than once in an unrolled loop. */
  readonly repeats: number;
  readonly argumentCount: number;
}

/** Code or data that ships more than once. It is plain data; see `remedyOf` and `answerOf` for the rest. */
export interface Duplicate {
  readonly kind: DuplicateKind;
  /** Such as `run_attention λ2`. */
  readonly label: string;
  /** Those of `members` that are symbols. A function that is always inlined has none. */
  readonly symbols: readonly SymbolId[];
  /** Raw names. An inlined function goes by its linkage name, or else by its name in the source. */
  readonly members: readonly string[];
  /** They are kernels that do nothing, so all of them are extra. */
  readonly isEmpty: boolean;
  /** Of `split` the definitions in all images, of `inlined` the call sites, and else the symbols. */
  readonly copies: number;
  /** How many of those are not extra: one for each different body. */
  readonly kept: number;
  /** Over all rows, no byte is here twice. */
  readonly extra: Bytes;
  readonly extraBytes: number;
  /** Those that share a body, with the one that is kept first. The largest set comes first. None for `inlined`. */
  readonly sets: readonly (readonly Definition[])[];
  /** Only for `inlined`. */
  readonly calls: readonly InlinedCall[];
  /** Where it is defined, if there is debug info. */
  readonly source?: SourceLine;
}
