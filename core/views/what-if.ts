import { copyChanges, savingOf } from "../explain/compare/compare.ts";
import type { WhatIf } from "../explain/compare/what-if.ts";
import { copiesOf } from "../explain/copies.ts";
import { findingsOf } from "../explain/findings/findings.ts";
import { homesOf, usersOfSymbol, withTwins } from "../explain/reach.ts";
import { agreeing, listOf, say, type Sentence, symbolName, symbolList } from "../explain/words/sentence.ts";
import { groupBy } from "../module/group-by.ts";
import { type Module, NONE, type SymbolId } from "../module/module.ts";
import { sumOf } from "../module/sum.ts";
import { namesOf } from "../names/names.ts";
import type { Session, SymbolRef } from "./session.ts";

export interface WhatIfChoices {
  /** For an entry point: itself and the twins that would go with it. */
  readonly leavable: readonly SymbolId[];
  /** The definitions in some image that use the symbol, those with most copies first. Twins follow their kernel. */
  readonly users: readonly { readonly user: SymbolRef; readonly cuts: WhatIf["cuts"] }[];
  readonly userCount: number;
}

function withoutTwins(module: Module, symbols: ReadonlySet<SymbolId>): SymbolId[] {
  const names = namesOf(module);
  return [...symbols].filter((symbol) => names.principal(symbol) === symbol || !symbols.has(names.principal(symbol)));
}

export function whatIfChoices(session: Session, symbol: SymbolId, limit: number): WhatIfChoices {
  const { module, split } = session;
  const { counts } = copiesOf(split);
  const held = new Set(usersOfSymbol(module, symbol).filter((user) => counts[user] > 0 && user !== symbol));
  const users = withoutTwins(module, held).sort((a, b) => counts[b] - counts[a]);
  return {
    leavable: homesOf(split)[symbol] === NONE ? [] : withTwins(module, [symbol]),
    users: users.slice(0, limit).map((user) => ({
      user: session.symbolRef(user),
      cuts: withTwins(module, [user])
        .filter((from) => held.has(from))
        .map((from) => ({ from, to: symbol })),
    })),
    userCount: users.length,
  };
}

type Change = readonly [before: number, after: number];

export interface WhatIfEffect {
  readonly changes: Sentence;
  readonly images: Change;
  readonly findings: Change;
  /** Negative where they go. */
  readonly copies: number;
  /** Negative if the images grow. */
  readonly saving: number;
  readonly symbols: readonly { readonly symbol: SymbolRef; readonly copies: Change }[];
  readonly symbolCount: number;
}

export function whatIfEffect(session: Session, { cuts, leftOut }: WhatIf, limit: number): WhatIfEffect {
  const { module, split, realSplit } = session;
  const changed = copyChanges(realSplit, split);
  const absent = withoutTwins(module, new Set(leftOut));
  const phrases = [
    ...Array.from(
      groupBy(cuts, ({ to }) => to),
      ([to, some]) =>
        say`${symbolList(module, withoutTwins(module, new Set(some.map(({ from }) => from))))} did not use ${symbolName(module, to)}`,
    ),
    ...(absent.length > 0
      ? [say`${symbolList(module, absent)} ${agreeing(absent.length, "was", "were")} left out`]
      : []),
  ];
  return {
    changes: listOf(phrases, (phrase) => phrase),
    images: [realSplit.images.length, split.images.length],
    findings: [findingsOf(realSplit).length, findingsOf(split).length],
    copies: sumOf(changed, ({ before, after }) => after - before),
    saving: savingOf(realSplit, split),
    symbols: changed
      .slice(0, limit)
      .map(({ symbol, before, after }) => ({ symbol: session.symbolRef(symbol), copies: [before, after] })),
    symbolCount: changed.length,
  };
}
