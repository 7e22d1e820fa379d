import type { ImageId } from "../../explain/copies.ts";
import type { Duplicate } from "../../explain/duplicates/duplicate.ts";
import { duplicatesCalled } from "../../explain/duplicates/duplicates.ts";
import type { Action } from "../../explain/duplicates/remedies.ts";
import type { SymbolId } from "../../module/module.ts";
import type { Mode } from "../../split/settings.ts";
import type { Split } from "../../split/split.ts";
import { findImage, findSymbol } from "../selection.ts";

/** What a `lesson.json` holds. Symbols go by their short names, such as `limit`; docs/teaching.md is the guide. */
export interface LessonFile {
  readonly title: string;
  readonly summary: string;
  /** The folder whose `program.bc` it uses, if that is not the latest so far. */
  readonly program?: string;
  readonly steps: readonly WrittenStep[];
}

export interface WrittenStep {
  /** See `readMarkup`. */
  readonly text: string;
  /** The state of the page, as in the fragment of a link: `mode=kernel&symbol=limit`. An `example` replaces the program. */
  readonly show: string;
  /** Each `mark` is a piece of the text to highlight. */
  readonly source: { readonly file: string; readonly mark?: string };
  /** A symbol's IR, as the selected image holds it if there is one, or a written file by the end of its name. */
  readonly code: ({ readonly symbol: string } | { readonly output: string }) & { readonly mark?: string };
  /** The text speaks of these two listings, so a phone shows them in place of the picture. */
  readonly isAboutCode?: boolean;
  readonly question?: Question;
  /** What the text takes for granted, for the tests: all that the image of a symbol defines, and its tags. */
  readonly defines?: Readonly<Record<string, readonly string[]>>;
  readonly tags?: Readonly<Record<string, readonly string[]>>;
}

export type Question = {
  /** The split that it asks about, which the page shows once it is answered. */
  readonly show: string;
  /** For the tests alone: the page asks the engine. */
  readonly answer: readonly string[];
} &
  /** Which images hold the symbol? */
  (
    | { readonly symbol: string }
    /** Which of these does one image hold, or list in its symbol file? */
    | { readonly imageOf: string; readonly among: readonly string[]; readonly listed?: boolean }
    /** In which of these modes does one image hold the symbol? */
    | { readonly imageOf: string; readonly symbol: string; readonly modes: readonly Mode[] }
    /** Which of these percentages of what ships is nearest to what the remedy of a duplicate saves? */
    | { readonly duplicate: string; readonly percents: readonly number[] }
    /** In which of these modes is this the remedy of a duplicate? */
    | { readonly duplicate: string; readonly remedy: Action; readonly modes: readonly Mode[] }
  );

export type Markup =
  | { readonly kind: "text" | "code"; readonly text: string }
  | { readonly kind: "control"; readonly text: string }
  | { readonly kind: "term"; readonly text: string; readonly term: string }
  /** For the engine to fill in. */
  | { readonly kind: "blank"; readonly text: string };

/** Reads `code`, **a control's name**, [term] or [other words|term], and {blank}. */
export function readMarkup(text: string): Markup[] {
  return text.split(/(`.+?`|\*\*.+?\*\*|\[.+?\]|\{.+?\})/).map((piece, index): Markup => {
    if (index % 2 === 0) return { kind: "text", text: piece };
    if (piece[0] === "*") return { kind: "control", text: piece.slice(2, -2) };
    const inside = piece.slice(1, -1);
    if (piece[0] !== "[") return { kind: piece[0] === "`" ? "code" : "blank", text: inside };
    const [words, term = words] = inside.split("|");
    return { kind: "term", text: words, term };
  });
}

function missing(what: string): never {
  throw new Error(`The lesson names ${what}, which its program does not have.`);
}

export function symbolOf({ module }: Split, name: string): SymbolId {
  return findSymbol(module, name) ?? missing(`the symbol ${name}`);
}

export function imageOf(split: Split, name: string): ImageId {
  return findImage(split, name) ?? missing(`the image of ${name}`);
}

/** The costliest row of that label. */
export function duplicateOf(split: Split, label: string): Duplicate {
  return duplicatesCalled(split, label).at(0) ?? missing(`the duplicate ${label}`);
}
