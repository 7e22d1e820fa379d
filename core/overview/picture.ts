import type { ImageId } from "../explain/copies.ts";
import type { DuplicateKind } from "../explain/duplicates/duplicate.ts";
import type { Place, SymbolId } from "../module/module.ts";
import type { Label } from "../names/names.ts";

/** Symbols that share a card. */
export interface Group {
  /** Those that the label names: one symbol, a kernel with its twins, or the instances of a template. */
  readonly leads: readonly SymbolId[];
  /** What only the leads bring in. */
  readonly folded: readonly SymbolId[];
}

/** What a picture is of. Pages count from 0. */
export type Focus =
  | { readonly kind: "module" }
  | { readonly kind: "image"; readonly image: ImageId }
  | { readonly kind: "symbol"; readonly symbol: SymbolId; readonly page: number }
  | { readonly kind: "fold"; readonly group: Group; readonly page: number }
  /** Just these, in this order. */
  | { readonly kind: "symbols"; readonly symbols: readonly SymbolId[]; readonly page: number };

export type Colouring = "image" | "family" | "kind" | "copies" | "source";

export interface PictureOptions {
  readonly focus: Focus;
  /** Absent: by image, or by kernel family or source where there are too many images to tell apart. */
  readonly colouring?: Colouring;
  readonly showsBuiltIns?: boolean;
  /** Ignored unless the picture `canUnfold`. */
  readonly isUnfolded?: boolean;
  /** The most cards that an overview may put in a column. */
  readonly rows?: number;
  /** Narrows what has pages to the symbols whose labels match. */
  readonly filter?: string;
}

/** A colour and its meaning. */
export interface Swatch {
  /** The number or letter that goes on it. */
  readonly text: string;
  readonly name: string;
  /** Grey if absent. */
  readonly hue?: number;
}

export interface Stripe {
  readonly swatch: Swatch;
  /** How many entry points of that colour reach the card; 1 where colour is not about entry points. */
  readonly weight: number;
}

export type CardKind = "kernel" | "function" | "variable" | "declaration" | "overhead";

/** What a card ships, in a picture by bytes. */
export interface Cost {
  readonly bytes: number;
  /** Those of its bytes that are duplicates, of any kind. */
  readonly extraBytes: number;
  /** Of all that ships, from 0 to 1. */
  readonly share: number;
  /** The wrappers that launch a family, such as `through launch`. */
  readonly through?: string;
  /** A family's bytes by one template argument, largest first. */
  readonly facet?: { readonly title: string; readonly values: readonly { text: string; bytes: number }[] };
  /** Inlined code has no symbol, so its card stands for a row of Duplicates. */
  readonly inlined?: { readonly id: string; readonly callers: readonly SymbolId[] };
}

export interface Card extends Group {
  readonly kind: CardKind;
  readonly label: Label;
  /** The start of the label's name that it shares with its family. The rest tells the instance. */
  readonly stem: string;
  /** What the leads are, such as `with rounding twin` or `25 instances`. Empty for a lone symbol. */
  readonly caption: string;
  /** Its leads are more than one symbol or one kernel's variants. */
  readonly isFamily: boolean;
  readonly isEntryPoint: boolean;
  readonly isEsimd: boolean;
  /** The images that hold what a click on it selects, as the Inspector counts them. */
  readonly imageCount: number;
  /** 0 for what is in no image, 1 if no lead is copied, else `imageCount`, or more if an image holds a lead twice. */
  readonly copies: number;
  /** Of all its symbols. */
  readonly extraBytes: number;
  /** The first few, if it is in very many images. */
  readonly stripes: readonly Stripe[];
  readonly stripeCount: number;
  /** The costliest way in which its leads are duplicates. */
  readonly duplicate?: DuplicateKind | "empty";
  readonly cost?: Cost;
}

/** `through` stands for a path over symbols that are not drawn. */
export type EdgeKind = "call" | "address" | "initializer" | "indirect" | "through" | "inlined";

/** The uses from one card to another. */
export interface Edge {
  /** Indexes of cards. */
  readonly from: number;
  readonly to: number;
  readonly kind: EdgeKind;
  /** Where one such use, or path, starts. */
  readonly user: SymbolId;
  readonly place: Place;
  /** In a picture by bytes: the part of the function that is this family's. */
  readonly bytes?: number;
}

/** What an overview shows of its subject, and what it does not. */
export interface Coverage {
  /** What cards were chosen by: the cost of copies if there are any. */
  readonly measure: "extra bytes" | "code";
  /** From 0 to 1. */
  readonly share: number;
  /** The symbols that count towards the measure and are on no card. */
  readonly leftOut: readonly SymbolId[];
}

/** What is to be drawn, before it has labels and colours. */
export interface Sketch {
  readonly groups: readonly Group[];
  readonly edges: readonly Edge[];
  /** Every definition of the module or image is on a card. */
  readonly isComplete?: boolean;
  readonly coverage?: Coverage;
  /** The definitions that an overview goes without because no image holds them. */
  readonly inNoImage?: readonly SymbolId[];
  readonly pageCount?: number;
  /** Of a list that is too long for one page: how many symbols it has, and how many of them pass the filter. */
  readonly listed?: { readonly total: number; readonly matches: number };
  /** The definitions that the opened symbols reach, and that are on no card of this page. */
  readonly undrawn?: readonly SymbolId[];
  /** How many there are to show or hide. */
  readonly builtInCount?: number;
  readonly canUnfold?: boolean;
}

export interface Picture extends Omit<Sketch, "groups"> {
  readonly cards: readonly Card[];
  readonly colouring: Colouring;
  /** Every colour, in order; empty where there are too many to list. */
  readonly legend: readonly Swatch[];
  /** Edges that a dense picture goes without. */
  readonly omittedEdges: number;
  /** Only of a picture by bytes, all of whose cards have a `cost`. */
  readonly headline?: string;
}

export function symbolsOf({ leads, folded }: Group): SymbolId[] {
  return leads.concat(folded);
}

/** Absent unless the card has just one colour. */
export function hueOf({ stripes }: Card): number | undefined {
  return stripes.length === 1 ? stripes[0].swatch.hue : undefined;
}

export function alone(symbol: SymbolId): Group {
  return { leads: [symbol], folded: [] };
}
