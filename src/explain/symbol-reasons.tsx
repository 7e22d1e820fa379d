import { MODE_LABELS } from "../../core/split/settings.ts";
import "./explain.css";
import { type ReactNode, useState } from "react";
import { formatCount } from "../../core/explain/words/format.ts";
import type { SymbolId } from "../../core/module/module.ts";
import { changeSettings, useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { Section } from "../widgets/section.tsx";
import { Words } from "../widgets/words.tsx";
import { EntryPointPicker } from "./entry-point-picker.tsx";
import { KeyTable } from "./key-table.tsx";
import { Needs } from "./needs.tsx";
import { WhatIfActions } from "./what-if/what-if-actions.tsx";
import { WhyHere } from "./why-here.tsx";

/** The Inspector's answers about one symbol, or about the instances of a template. */
export function SymbolReasons({ symbols }: { symbols: readonly SymbolId[] }): ReactNode {
  const canSplit = useStore(({ shown }) => shown && !shown.input.showsFinished);
  const [symbol] = symbols;
  const isSingle = symbols.length === 1;
  if (symbols.length === 0) return null;
  return (
    <>
      <WhyHere symbols={symbols} />
      {isSingle && <SymbolNeeds symbol={symbol} />}
      {isSingle && <ApartOrTogether key={symbol} symbol={symbol} />}
      {canSplit && <CopiesByMode symbols={symbols} />}
      {canSplit && isSingle && <WhatIfActions symbol={symbol} />}
    </>
  );
}

function SymbolNeeds({ symbol }: { symbol: SymbolId }): ReactNode {
  return <Needs needs={useQuery("needs", symbol)} />;
}

function ApartOrTogether({ symbol }: { symbol: SymbolId }): ReactNode {
  const [chosen, choose] = useState<SymbolId>();
  const comparison = useQuery("entryPointApart", symbol, chosen);
  if (!comparison) return null;
  return (
    <Section title="Apart or together?">
      <p className="words">
        <Words sentence={comparison.verdict} />
      </p>
      <KeyTable fields={comparison.fields} headings={comparison.pair.map(({ label }) => label)} />
      <EntryPointPicker label="Compare with another kernel" onChoose={choose} />
    </Section>
  );
}

function CopiesByMode({ symbols }: { symbols: readonly SymbolId[] }): ReactNode {
  const current = useStore(({ settings }) => settings.mode);
  const counts = useQuery("copiesByMode", symbols);
  if (
    !counts ||
    counts.length < 2 ||
    counts.every(({ copies }) => copies === 0 || (copies === symbols.length && copies > 1))
  )
    return null;
  return (
    <Section title="Copies by split mode">
      <ul className="figures by-mode">
        {counts.map(({ mode, copies }) => (
          <li key={mode}>
            <button aria-current={mode === current} onClick={() => changeSettings({ mode })}>
              <b className="number">{formatCount(copies)}</b> <span className="caption">{MODE_LABELS[mode]}</span>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
