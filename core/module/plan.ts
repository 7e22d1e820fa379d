import type { Metadata } from "./metadata.ts";
import type { Linkage, Module, Qualifiers } from "./module.ts";

/**
 * How a symbol differs from the input. Planners use one object for all symbols and images that get the same
 * treatment, so writers may cache by its identity.
 */
export interface SymbolEdit {
  /**
   * A definition becomes an external declaration without body, initializer, comdat, personality, prefix, prologue or
   * attachments; if it was local it gains `dso_local`. An alias becomes a plain function or variable declaration.
   * A declaration becomes external and loses its attachments.
   */
  readonly declare?: boolean;
  /** It applies before `declare`. */
  readonly linkage?: Linkage;
  readonly visibility?: Qualifiers["visibility"];
  /** Only together with `visibility`, and never a stronger promise than the input makes. */
  readonly unnamedAddress?: Qualifiers["unnamedAddress"];
  readonly alignment?: number;
  readonly isConstant?: false;
  /** `nodeduplicate` changes the comdat's selection kind. */
  readonly comdat?: "drop" | "nodeduplicate";
  readonly name?: string;
  /** String attributes to add to a function; "" stands for no value. */
  readonly attributes?: Readonly<Record<string, string>>;
  /** Moves a variable that nothing uses. */
  readonly addressSpace?: number;
  /** Attachments to set on a function or variable. They apply after `declare`. */
  readonly attachments?: Readonly<Record<string, readonly Metadata[]>>;
  /** The elements of an array initializer that stay, by index. The variable's type shrinks with it. */
  readonly elements?: readonly number[];
}

/**
 * What one module contributes to an image. `symbols` holds everything that its definitions use. Types, constants,
 * attributes, comdats and metadata follow by themselves, as far as they are reached; metadata that names a symbol
 * left out becomes null, or poison in a debug record.
 */
export interface ImagePart {
  readonly module: Module;
  /** Ascending. */
  readonly symbols: Uint32Array;
  /** One for each of `symbols`. */
  readonly edits: readonly SymbolEdit[];
  /**
   * One for each of `symbols`, in all parts or in none. Symbols of a kind are then written by ascending rank, not part
   * by part. Symbols that merge have the same rank.
   */
  readonly ranks?: Uint32Array;
  /** Named metadata of this part to add or replace, or with null to delete. */
  readonly namedMetadata: ReadonlyMap<string, readonly Metadata[] | null>;
}

/**
 * Parts may come from one module (ESIMD halves) or from several (linking). Symbols of different parts that end up
 * with one name are one symbol: at most one of them is a definition, except that `appending` lists are concatenated.
 * Unnamed symbols stay apart. Comdats and module flags merge by name, equal types merge, and named metadata is
 * concatenated. Triple, layout and source name are those of the first part that has them. See `resolvePlan`.
 */
export interface ImagePlan {
  readonly parts: readonly ImagePart[];
  /**
   * A compile unit's `globals:` keeps the entries of surviving variables and those with a constant expression, and
   * `!llvm.dbg.cu` keeps the units that have such an entry or that a surviving function's debug info uses.
   * As after LLVM's sweep, a constant expression over a symbol is gone too if only metadata uses it.
   */
  readonly prunesDebugInfo: boolean;
  /** A constant expression that only metadata holds goes too, as in LLVM's `globaldce`. Pruning implies it. */
  readonly isSwept?: boolean;
}

export const UNCHANGED: SymbolEdit = {};
