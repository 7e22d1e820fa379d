import { counted, formatCount } from "../../core/explain/words/format.ts";
import type { Card, Edge, EdgeKind } from "../../core/overview/picture.ts";
import { formatShipped } from "../state/store.ts";

const HUE_NAMES = ["blue", "orange", "green", "pink", "red", "sky blue", "yellow"];

interface Line {
  /** In the legend. */
  readonly name: string;
  readonly verb: string;
  /** Empty for a solid line. */
  readonly dashes: readonly number[];
  readonly hasHollowHead?: boolean;
}

export const LINES: Readonly<Record<EdgeKind, Line>> = {
  call: { name: "Calls", verb: "calls", dashes: [] },
  address: { name: "Uses address", verb: "uses the address of", dashes: [4, 3] },
  initializer: { name: "Refers to", verb: "refers to", dashes: [8, 3, 1.5, 3] },
  indirect: { name: "May call", verb: "may call indirectly", dashes: [10, 5], hasHollowHead: true },
  through: { name: "Through others", verb: "reaches, through others,", dashes: [1.5, 3] },
};

export function hueName(hue: number | undefined): string {
  return hue === undefined ? "grey" : HUE_NAMES[hue % HUE_NAMES.length];
}

export function nameOf({ label }: Card): string {
  return label.scope + label.name;
}

/** What a card is, apart from its colours. */
export function factsOf(card: Card): string[] {
  const { kind, copies, folded, extraBytes } = card;
  return [
    card.isEsimd ? `ESIMD ${kind}` : kind,
    card.caption,
    copies > 1 && counted(copies, "copy", "copies"),
    copies > 1 && `${formatShipped(extraBytes)} extra`,
    copies === 0 && kind !== "declaration" && "in no image",
    folded.length > 0 && `${formatCount(folded.length)} folded in`,
  ].filter((fact): fact is string => !!fact);
}

/** All that a card shows, in words. */
export function describeCard(card: Card): string {
  const { stripes, stripeCount } = card;
  const colours = stripes.map(({ swatch }) => `${swatch.name} (${hueName(swatch.hue)})`);
  const more = stripeCount > stripes.length ? [`${formatCount(stripeCount - stripes.length)} more`] : [];
  return `${nameOf(card)}: ${[...factsOf(card), ...colours, ...more].join(", ")}`;
}

export function describeEdge(cards: readonly Card[], { from, to, kind }: Edge): string {
  return `${nameOf(cards[from])} ${LINES[kind].verb} ${nameOf(cards[to])}`;
}
