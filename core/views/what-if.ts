import { copyChanges, savingOf } from "../explain/compare/compare.ts";
import { type Change, changeText, cutting, editsOf, leavingOut, type WhatIf } from "../explain/compare/what-if.ts";
import { copiesOf } from "../explain/copies.ts";
import { findingsOf } from "../explain/findings/findings.ts";
import { homesOf, usersOfSymbol, withoutTwins } from "../explain/reach.ts";
import { unsharedBytes } from "../explain/sizes/unshared.ts";
import { listOf, say, type Sentence } from "../explain/words/sentence.ts";
import { NONE, type SymbolId } from "../module/module.ts";
import { sumOf } from "../module/sum.ts";
import { namesOf } from "../names/names.ts";
import { type Page, pageOf } from "./rows.ts";
import type { Session, SymbolRef } from "./session.ts";

/** A change that the user may add to the what-if. */
export interface Offer {
  readonly label: string;
  readonly change: Change;
}

/** To leave out an entry point, and to cut the symbol's use in each definition of some image, those with most copies first. */
export function whatIfOffers({ module, split }: Session, symbol: SymbolId, limit: number): Page<Offer> {
  const { counts } = copiesOf(split);
  const held = new Set(usersOfSymbol(module, symbol).filter((user) => counts[user] > 0 && user !== symbol));
  const users = withoutTwins(module, [...held]).sort((a, b) => counts[b] - counts[a]);
  const own = homesOf(split)[symbol] === NONE ? [] : [{ label: "Leave it out", change: leavingOut(module, symbol) }];
  const cuts = users.slice(0, limit).map((user) => ({
    label: `Cut its use in ${namesOf(module).short(user)}`,
    change: cutting(module, user, symbol),
  }));
  return { rows: [...own, ...cuts], total: own.length + users.length };
}

/**
 * The bytes that one more change would take off the split on the screen; negative if the images grow.
 * Where no what-if can be tried, it is the least that would go.
 */
export function savingOfChange(session: Session, change: Change): number {
  const { module, split } = session;
  const after = session.splitAfter(change);
  return after ? savingOf(split, after) : unsharedBytes(split, editsOf(module, [change]).leftOut);
}

type BeforeAndAfter = readonly [before: number, after: number];

/** A symbol that two splits define a different number of times. */
export interface CopiesRow {
  readonly symbol: SymbolRef;
  readonly copies: BeforeAndAfter;
}

export interface WhatIfEffect {
  readonly changes: Sentence;
  readonly images: BeforeAndAfter;
  readonly findings: BeforeAndAfter;
  /** Negative where they go. */
  readonly copies: number;
  /** Some of those symbols are in several images. */
  readonly areCopies: boolean;
  /** Negative if the images grow. */
  readonly saving: number;
  readonly symbols: Page<CopiesRow>;
}

export function whatIfEffect(session: Session, whatIf: WhatIf, limit: number): WhatIfEffect {
  const { split, realSplit } = session;
  const { module } = realSplit;
  const changed = copyChanges(realSplit, split);
  const phraseFor = (change: Change): Sentence => {
    const { cuts, leftOut } = editsOf(module, [change]);
    return say`${changeText(module, change)}${cuts.length + leftOut.length === 0 ? " (not found in this code)" : ""}`;
  };
  return {
    changes: listOf(whatIf, phraseFor, whatIf.length),
    images: [realSplit.images.length, split.images.length],
    findings: [findingsOf(realSplit).length, findingsOf(split).length],
    copies: sumOf(changed, ({ before, after }) => after - before),
    areCopies: changed.some(({ before }) => before > 1),
    saving: savingOf(realSplit, split),
    symbols: pageOf(changed, limit, ({ symbol, before, after }) => ({
      symbol: session.symbolRef(symbol),
      copies: [before, after],
    })),
  };
}
