import type { Place, SymbolId } from "../../core/module/module.ts";
import type { Settings } from "../../core/split/settings.ts";

export const VIEWS = { graph: "Graph", modules: "Modules", duplicates: "Duplicates", compare: "Compare" } as const;

export type View = keyof typeof VIEWS;

export type Selection =
  /** With `image`, as that image holds it. With `place`, its code opens at that instruction. */
  | { readonly kind: "symbol"; readonly symbol: SymbolId; readonly image?: number; readonly place?: Place }
  /** An index into `Split.images`. */
  | { readonly kind: "image"; readonly image: number }
  /** A family or fold: `symbols` are the instances that the label names, `folded` what they drag in. */
  | {
      readonly kind: "group";
      readonly label: string;
      readonly symbols: readonly SymbolId[];
      readonly folded: readonly SymbolId[];
    };

/** A chain of uses that the graph lights up, root first, in the colour of a category if it has one. */
export interface Evidence {
  readonly symbols: readonly SymbolId[];
  readonly category?: number;
}

export interface WhatIf {
  readonly cuts: readonly { readonly from: SymbolId; readonly to: SymbolId }[];
  readonly leftOut: readonly SymbolId[];
}

export const NO_WHAT_IF: WhatIf = { cuts: [], leftOut: [] };

/** Settings as plain data, which can cross to the worker. */
export type PageSettings = Omit<Settings, "categorize">;

/** The choices that decide the split. Every question carries them, so its answer cannot belong to another split. */
export interface Scene {
  readonly settings: PageSettings;
  readonly whatIf: WhatIf;
}
