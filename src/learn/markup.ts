import type { TermName } from "./glossary.ts";

export type Markup =
  | { readonly kind: "text" | "code"; readonly text: string }
  | { readonly kind: "control"; readonly text: string }
  | { readonly kind: "term"; readonly text: string; readonly term: TermName }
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
    return { kind: "term", text: words, term: term as TermName };
  });
}
