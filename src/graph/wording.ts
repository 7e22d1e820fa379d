import { counted, formatBytes, formatCount } from "../../core/explain/words/format.ts";
import type { Card, Link, LinkKind } from "../../core/overview/picture.ts";

const HUE_NAMES = ["blue", "orange", "green", "pink", "red", "sky blue", "yellow"];

const VERBS: Readonly<Record<LinkKind, string>> = {
  call: "calls",
  address: "uses the address of",
  initializer: "refers to",
  indirect: "may call indirectly",
  through: "reaches, through others,",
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
    copies > 1 && `${formatBytes(extraBytes)} extra`,
    copies === 0 && kind !== "declaration" && "in no image",
    folded.length > 0 && `${formatCount(folded.length)} folded in`,
  ].filter((fact): fact is string => !!fact);
}

/** All that a card shows, in words. */
export function describeCard(card: Card): string {
  const { marks, markCount } = card;
  const colours = marks.map(({ swatch }) => `${swatch.name} (${hueName(swatch.hue)})`);
  const more = markCount > marks.length ? [`${formatCount(markCount - marks.length)} more`] : [];
  return `${nameOf(card)}: ${[...factsOf(card), ...colours, ...more].join(", ")}`;
}

export function describeLink(cards: readonly Card[], { from, to, kind }: Link): string {
  return `${nameOf(cards[from])} ${VERBS[kind]} ${nameOf(cards[to])}`;
}
