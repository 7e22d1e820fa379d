import type { Place, SignatureId, SymbolId } from "../module/module.ts";
import type { UseKind } from "../module/uses.ts";

/** Why a walk starts at a symbol. */
export type RootKind =
  | "entry-point"
  /** A variable that is not discardable, so every image gets it. */
  | "external-variable"
  /** The tool offers all variables to the image. */
  | "all-variables"
  /** The tool puts all variables in its first image. */
  | "first-image"
  /** The 2022 rules offer every address-taken function to every image. */
  | "address-taken"
  /** The ESIMD half takes every ESIMD function. */
  | "esimd"
  /** Nothing was extracted, and clean-up may not delete a symbol of this linkage. */
  | "kept-by-linkage"
  /** The tool copies it whether or not it is used. */
  | "always-copied";

/** Why a symbol is in an image: it is a root, or `from` brought it in. */
export type Reason =
  | { readonly kind: RootKind }
  | { readonly kind: "use"; readonly from: SymbolId; readonly use: UseKind; readonly place: Place }
  | { readonly kind: "indirect-call"; readonly from: SymbolId; readonly signature: SignatureId; readonly place: Place }
  /** `from` mentions `via`: an alias of this symbol, or a function with this symbol as personality or prefix. */
  | { readonly kind: "through"; readonly from: SymbolId; readonly via: SymbolId; readonly place: Place }
  | { readonly kind: "comdat"; readonly from: SymbolId };

/** Why an image lost a definition. */
export type Loss =
  /** It is discardable, and nothing that stays uses it. */
  | "unused"
  /** Virtual functions live in images of their own, so it is only declared. */
  | "virtual"
  /** Joining the ESIMD halves did not take it. */
  | "not-joined";

export type Half = "esimd" | "ordinary";

/** One decision of the engine. */
export type Step =
  /** What follows starts afresh from the image so far, and makes one of its halves. */
  | { readonly kind: "half"; readonly half: Half }
  | { readonly kind: "reach"; readonly symbol: SymbolId; readonly reason: Reason }
  /** The symbols reached are copied; `whole` if nothing was extracted and the copy is of the entire module. */
  | { readonly kind: "copy"; readonly definitions: readonly SymbolId[]; readonly whole: boolean }
  | { readonly kind: "internalize"; readonly symbol: SymbolId; readonly half?: Half }
  | { readonly kind: "lose"; readonly symbol: SymbolId; readonly loss: Loss; readonly half?: Half }
  /** The two halves become one image again. Later steps name their half. */
  | { readonly kind: "join" }
  | { readonly kind: "rename"; readonly symbol: SymbolId; readonly name: string; readonly half: Half };

/** A chain runs from a root to a symbol; each link says why its symbol is there. */
export type Chain = readonly { readonly symbol: SymbolId; readonly reason: Reason }[];
