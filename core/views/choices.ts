import type { WhatIf } from "../explain/compare/what-if.ts";
import type { OpenChoices } from "../files/open.ts";
import type { Place, SymbolId } from "../module/module.ts";
import type { CategoryRule } from "../split/rule.ts";
import type { Settings } from "../split/settings.ts";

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
      /** The id of the row of Duplicates that it stands for. Of inlined code, `symbols` are then the callers. */
      readonly duplicate?: string;
      /** They are the kernels that need the device feature `label`. `cause` is the title of the one to show. */
      readonly feature?: { readonly cause?: string };
    };

/** The image that is selected, or in which a symbol is. */
export function selectedImage(selection: Selection | undefined): number | undefined {
  return selection?.kind === "group" ? undefined : selection?.image;
}

/** The symbol that is selected, or those that a group is named for. */
export function selectedSymbols(selection: Selection | undefined): readonly SymbolId[] {
  return selection?.kind === "symbol" ? [selection.symbol] : selection?.kind === "group" ? selection.symbols : [];
}

export interface FileChoices extends OpenChoices {
  /** Where a real tool's images came with their input, show those rather than Splitscope's split of the input. */
  readonly showsFinished?: boolean;
  /** Which build of a saved report that holds two. */
  readonly side?: "head" | "base";
}

/** Settings as plain data, which can cross to the worker. */
export interface PageSettings extends Omit<Settings, "categorize"> {
  /** The user's own categories, which come before the tool's. */
  readonly rules?: readonly CategoryRule[];
}

/** For `amdgpu`, which makes an image of every part, even an empty one. */
export const MOST_PARTS = 1024;

/** The choices that decide the split. Every question carries them, so its answer cannot belong to another split. */
export interface SplitRequest {
  readonly settings: PageSettings;
  readonly whatIf: WhatIf;
}

/** Equal exactly where files and choices are, in any worker. The index of an image has a meaning only beside one. */
export type SplitId = string;

export function splitIdOf(filesKey: string, { settings, whatIf }: SplitRequest): SplitId {
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  return JSON.stringify([filesKey, given.sort(([a], [b]) => (a < b ? -1 : 1)), whatIf]);
}

/** Equal for equal settings, whatever the files. */
export function settingsIdOf(settings: PageSettings): string {
  return splitIdOf("", { settings, whatIf: [] });
}

/** Rules apply as they are typed, so one that cannot be read yet is passed over, and says why. */
export function faultOf({ kind, text }: CategoryRule): string | undefined {
  try {
    if (kind === "regex") RegExp(text);
    return undefined;
  } catch (error) {
    return (error as SyntaxError).message;
  }
}
