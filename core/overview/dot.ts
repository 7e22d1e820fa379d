import { formatBytes } from "../explain/words/format.ts";
import type { Card, CardKind, EdgeKind, Picture } from "./picture.ts";

const SHAPES: Readonly<Record<CardKind, string>> = {
  kernel: "box",
  function: "box",
  variable: "note",
  declaration: "plaintext",
  overhead: "plaintext",
};

const LINES: Readonly<Record<EdgeKind, string>> = {
  call: "style=solid",
  address: "style=dashed",
  initializer: "style=dashed, arrowhead=diamond",
  indirect: "style=dashed, arrowhead=empty",
  through: "style=dotted",
  inlined: "style=bold",
};

/** The picture in Graphviz's language. `fillOf` gives the `#rrggbb` of a hue. */
export function dotOf({ cards, edges }: Picture, fillOf: (hue: number | undefined) => string): string {
  const nodes = cards.map((card, index) => {
    const fill = card.stripes.length === 1 ? `${fillOf(card.stripes[0].swatch.hue)}40` : "white";
    const styles = ["filled", card.kind === "function" && "rounded", card.copies === 0 && "dashed"].filter(Boolean);
    const looks = `shape=${SHAPES[card.kind]}, style="${styles.join(",")}", fillcolor="${fill}"`;
    return `  ${index} [label="${linesOf(card).map(escaped).join("\\n")}", ${looks}, peripheries=${card.copies > 1 ? 2 : 1}];`;
  });
  const arrows = edges.map(({ from, to, kind }) => `  ${from} -> ${to} [${LINES[kind]}];`);
  return ["digraph split {", "  rankdir=LR;", '  node [fontname="sans-serif"];', ...nodes, ...arrows, "}", ""].join(
    "\n",
  );
}

function linesOf({ label, caption, copies, folded, stripes, stripeCount, cost }: Card): string[] {
  const colours = [...stripes.map(({ swatch }) => swatch.name), ...(stripeCount > stripes.length ? ["…"] : [])];
  return [
    label.scope + label.name + (copies > 1 ? ` ×${copies}` : ""),
    caption,
    cost ? formatBytes(cost.bytes) : "",
    folded.length > 0 ? `+${folded.length} folded` : "",
    colours.join(", "),
  ].filter(Boolean);
}

/** Graphviz reads backslash codes and HTML entities in a label. */
function escaped(text: string): string {
  return text
    .replace(/["\\]/g, "\\$&")
    .replaceAll("&", "&amp;")
    .replace(/\p{Cc}/gu, " ");
}
