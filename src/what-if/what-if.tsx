import "./what-if.css";
import { Scissors } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { type Change, isOn, NO_WHAT_IF, type WhatIf } from "../../core/explain/compare/what-if.ts";
import { counted, formatBytes, formatCount, formatSize, signOf } from "../../core/explain/words/format.ts";
import type { SymbolId } from "../../core/module/module.ts";
import type { CopiesRow, Offer, WhatIfEffect } from "../../core/views/what-if.ts";
import { setWhatIf, useStore } from "../state/store.ts";
import { useQuery, whenAnswered } from "../state/use-query.ts";
import { Button } from "../widgets/button.tsx";
import { ListEnd, type Narrowed, useList } from "../widgets/more.tsx";
import { Section } from "../widgets/section.tsx";
import { SymbolLink } from "../widgets/symbol-link.tsx";
import { Words } from "../widgets/words.tsx";

export function WhatIfActions({ symbol }: { symbol: SymbolId }): ReactNode {
  const list = useList(4);
  const offers = list.narrow(useQuery("whatIfOffers", symbol, list.limit));
  if (!offers.total) return null;
  return (
    <Section title="What if…">
      <Offers offers={offers.rows} />
      <ListEnd list={offers} of="changes" />
    </Section>
  );
}

/** Each saving takes a split of its own, so one is asked for at a time, and other questions get their turn between. */
export function Offers({ offers }: { offers: readonly Offer[] }): ReactNode {
  const shown = useStore((state) => state.shown!);
  const keyOf = ({ change }: Offer): string => JSON.stringify([shown.splitId, change]);
  const [savings, setSavings] = useState<Readonly<Record<string, number | undefined>>>({});
  const next = offers.find((offer) => savings[keyOf(offer)] === undefined);
  const nextKey = next && keyOf(next);
  useEffect(
    () =>
      whenAnswered(next && shown.worker.ask(shown.request, "savingOfChange", next.change), (saving) =>
        setSavings((known) => ({ ...known, [nextKey!]: saving })),
      ),
    // oxlint-disable-next-line react/exhaustive-deps -- The key stands for the offer.
    [shown, nextKey],
  );
  const add = (change: Change): void => {
    const { whatIf } = useStore.getState();
    if (JSON.stringify(whatIf.at(-1)) !== JSON.stringify(change)) setWhatIf([...whatIf, change]);
  };
  const { canChange } = shown.input;
  return (
    <>
      <ul className="rows what-if-actions">
        {offers.map((offer) => {
          const saving = savings[keyOf(offer)];
          return (
            <li key={JSON.stringify(offer.change)}>
              {canChange ? (
                <Button look="quiet" onPress={() => add(offer.change)}>
                  <Scissors aria-hidden /> {offer.label}
                </Button>
              ) : (
                offer.label
              )}{" "}
              <span className="number push">{saving === undefined ? "…" : savingText(saving)}</span>
            </li>
          );
        })}
      </ul>
      {!canChange && <p className="caption">At least this much would go. To try it, open the inputs and link them.</p>}
    </>
  );
}

function savingText(bytes: number): string {
  return signOf(-bytes) + formatBytes(Math.abs(bytes));
}

export function WhatIfBanner(): ReactNode {
  const whatIf = useStore(({ shown }) => shown?.request.whatIf);
  return whatIf && isOn(whatIf) && <Banner whatIf={whatIf} />;
}

function Banner({ whatIf }: { whatIf: WhatIf }): ReactNode {
  const list = useList(4);
  const effect = useQuery("whatIfEffect", whatIf, list.limit);
  return (
    <section className="notice what-if" aria-label="What-if">
      <Scissors aria-hidden />
      <div>
        <p className="words" aria-live="polite">
          <b>A what-if is on.</b>{" "}
          {effect && (
            <>
              If <Words sentence={effect.changes} />, <b>{outcome(effect)}.</b>{" "}
            </>
          )}
          Downloads are not changed.
        </p>
        <CopyChanges list={list.narrow(effect?.symbols)}>
          {effect && <Count noun="Images" change={effect.images} />}
          {effect && <Count noun="Findings" change={effect.findings} />}
        </CopyChanges>
      </div>
      <Button onPress={() => setWhatIf(whatIf.slice(0, -1))}>Undo</Button>
      <Button onPress={() => setWhatIf(NO_WHAT_IF)}>End what-if</Button>
    </section>
  );
}

function outcome({ copies, areCopies, saving, symbols }: WhatIfEffect): string {
  const size = formatSize({ total: Math.abs(saving), exact: false });
  if (symbols.total === 0 && saving === 0) return "no copy would go";
  if (copies < 0 && saving >= 0)
    return `${areCopies ? counted(-copies, "copy", "copies") : counted(-copies, "definition")} and ${size} would go`;
  return `the images would ${saving < 0 ? "grow" : "shrink"} by ${size}`;
}

function Count({ noun, change: [before, after] }: { noun: string; change: readonly [number, number] }): ReactNode {
  return (
    before !== after && (
      <span>
        {noun}: {formatCount(before)} → {formatCount(after)}
      </span>
    )
  );
}

/** Symbols, each with its copies before and after. `children` go on in the same line. */
export function CopyChanges({ list, children }: { list: Narrowed<CopiesRow>; children?: ReactNode }): ReactNode {
  return (
    <div className="copy-changes row caption">
      {list.rows.map(({ symbol, copies: [before, after] }) => (
        <span key={symbol.id}>
          <SymbolLink symbol={symbol} /> ×{formatCount(before)} → {formatCount(after)}
        </span>
      ))}
      <ListEnd list={list} of="symbols" />
      {children}
    </div>
  );
}
