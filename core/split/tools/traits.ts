import type { SymbolId } from "../../module/module.ts";
import type { Image, Split } from "../split.ts";

/** Why an image lacks a symbol, as the end of a sentence, and what to do about it. */
export interface Diagnosis {
  readonly cause: string;
  readonly remedy: string;
}

/** Rewriting that the real tool does and Splitscope does not. */
export interface Lowering {
  /** What an image holds that must still be rewritten, each with the symbol that shows it. */
  stepsIn(image: Image): { readonly what: string; readonly symbol: SymbolId }[];
  /** The real tool crashes on it, since it calls `invoke_simd` with a helper that went into the ESIMD half. */
  lacksHelper(image: Image): boolean;
  /** The command line that finishes one image which holds these. */
  command(whats: readonly string[]): string;
}

/**
 * What explanations must know of a tool beyond its splits. One that says nothing gets the advice that holds for any
 * splitter. In these sentences, as in every remedy, code stands between backticks.
 */
export interface Traits {
  /** Its images become one binary, so a device takes or refuses them together, and a variable exists once. */
  readonly makesOneBinary?: boolean;
  /** Its images are linked again, so each may use what another defines. */
  readonly linksImages?: boolean;
  /** For an indirect call it takes only functions of the call's signature. */
  readonly matchesSignatures?: boolean;
  readonly ignoresCategorizer?: boolean;
  /** Why it makes several images, if keys do not decide that. */
  readonly whyApart?: string;
  /** Shown beside what clean-up deleted. */
  readonly cleanUpNote?: string;
  /** By kind of finding, a remedy that works under this tool alone. It follows the general one. */
  readonly remedies?: Readonly<Partial<Record<string, string>>>;
  /** Whether the runtime looks for a function in other images, or other libraries, when an image only declares it. */
  imports?(split: Split, symbol: SymbolId): boolean;
  /** For a symbol that the module defines and an image only declares, if a rule of this tool's own is the cause. */
  whyUndefined?(split: Split, symbol: SymbolId, image: Image): Diagnosis | undefined;
  lowering?(split: Split): Lowering;
}
