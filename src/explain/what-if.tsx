import "./explain.css";
import { Scissors } from "lucide-react";
import type { ReactNode } from "react";
import { isOn, NO_WHAT_IF, type WhatIf } from "../../core/explain/compare/what-if.ts";
import { counted, formatCount, formatSize } from "../../core/explain/words/format.ts";
import type { SymbolId } from "../../core/module/module.ts";
import type { SymbolRef } from "../../core/views/session.ts";
import type { WhatIfEffect } from "../../core/views/what-if.ts";
import { setWhatIf, useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { Button } from "../widgets/button.tsx";
import { More, useLimit } from "../widgets/more.tsx";
import { Section } from "../widgets/section.tsx";
import { SymbolLink, SymbolName } from "../widgets/symbol-link.tsx";
import { Words } from "../widgets/words.tsx";

export function WhatIfActions({ symbol }: { symbol: SymbolId }): ReactNode {
  const { cuts, leftOut } = useStore(({ whatIf }) => whatIf);
  const [limit, showMore] = useLimit(4);
  const choices = useQuery("whatIfChoices", symbol, limit);
  if (!choices || choices.leavable.length + choices.userCount === 0) return null;
  return (
    <Section title="What if…">
      <ul className="rows what-if-actions">
        {choices.leavable.length > 0 && (
          <li>
            <Button look="quiet" onPress={() => setWhatIf({ cuts, leftOut: [...leftOut, ...choices.leavable] })}>
              <Scissors aria-hidden /> Leave it out
            </Button>
          </li>
        )}
        {choices.users.map(({ user, cuts: more }) => (
          <li key={user.id}>
            <Button look="quiet" onPress={() => setWhatIf({ leftOut, cuts: [...cuts, ...more] })}>
              <Scissors aria-hidden />
              <span className="truncate">
                Cut its use in <SymbolName symbol={user} />
              </span>
            </Button>
          </li>
        ))}
      </ul>
      <More shown={limit} total={choices.userCount} onMore={showMore} />
    </Section>
  );
}

export function WhatIfBanner(): ReactNode {
  const whatIf = useStore(({ shown }) => shown?.request.whatIf);
  return whatIf && isOn(whatIf) && <Banner whatIf={whatIf} />;
}

function Banner({ whatIf }: { whatIf: WhatIf }): ReactNode {
  const [limit, showMore] = useLimit(4);
  const effect = useQuery("whatIfEffect", whatIf, limit);
  return (
    <section className="what-if" aria-label="What-if">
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
        <CopyChanges changes={effect?.symbols ?? []}>
          <More shown={limit} total={effect?.symbolCount ?? 0} onMore={showMore} />
          {effect && <Count noun="Images" change={effect.images} />}
          {effect && <Count noun="Findings" change={effect.findings} />}
        </CopyChanges>
      </div>
      <Button onPress={() => setWhatIf(NO_WHAT_IF)}>End what-if</Button>
    </section>
  );
}

function outcome({ copies, saving, symbolCount }: WhatIfEffect): string {
  const size = formatSize({ total: Math.abs(saving), exact: false });
  if (symbolCount === 0 && saving === 0) return "no copy would go";
  if (copies < 0 && saving >= 0) return `${counted(-copies, "copy", "copies")} and ${size} would go`;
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

interface CopyChangesProps {
  readonly changes: readonly { readonly symbol: SymbolRef; readonly copies: readonly [number, number] }[];
  /** Goes on in the same line. */
  readonly children: ReactNode;
}

/** Symbols, each with its copies before and after. */
export function CopyChanges({ changes, children }: CopyChangesProps): ReactNode {
  return (
    <div className="copy-changes caption">
      {changes.map(({ symbol, copies: [before, after] }) => (
        <span key={symbol.id}>
          <SymbolLink symbol={symbol} /> ×{formatCount(before)} → {formatCount(after)}
        </span>
      ))}
      {children}
    </div>
  );
}
