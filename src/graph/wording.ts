import { counted, formatCount, formatShare } from "../../core/explain/words/format.ts";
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
  inlined: { name: "Inlines", verb: "inlines", dashes: [] },
};

export function hueName(hue: number | undefined): string {
  return hue === undefined ? "grey" : HUE_NAMES[hue % HUE_NAMES.length];
}

/** Unique in its picture, and the same in the next. */
export function keyOf(card: Card): string {
  return `${card.leads[0] ?? card.cost?.inlined?.id ?? card.kind}`;
}

export function nameOf({ label }: Card): string {
  return label.scope + label.name;
}

/** How a card is a duplicate, unless by the split, which its count of copies shows. */
export function repeatOf({ duplicate, isFamily }: Card): string {
  if (duplicate === undefined || duplicate === "split") return "";
  return isFamily && duplicate !== "static" ? `some ${duplicate}` : duplicate;
}

/** What a card is, apart from its colours. */
export function factsOf(card: Card): string[] {
  const { kind, copies, folded, extraBytes, cost } = card;
  if (cost) {
    const duplicated = cost.extraBytes > 0 && `${formatShipped(cost.extraBytes)} duplicated`;
    const kindOfCopy = !card.isEntryPoint && card.duplicate;
    return [
      kind,
      card.caption,
      formatShipped(cost.bytes),
      formatShare(cost.share),
      duplicated,
      kindOfCopy,
      cost.facet?.title,
    ].filter((fact): fact is string => !!fact);
  }
  return [
    card.isEsimd ? `ESIMD ${kind}` : kind,
    card.caption,
    repeatOf(card),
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

export function describeEdge(cards: readonly Card[], { from, to, kind, bytes }: Edge): string {
  return `${nameOf(cards[from])} ${LINES[kind].verb} ${nameOf(cards[to])}${bytes ? `, ${formatShipped(bytes)}` : ""}`;
}
