import "./duplicates.css";
import type { ReactNode } from "react";
import { DUPLICATE_KINDS } from "../../core/explain/duplicates/duplicate.ts";
import { formatCount, formatSize } from "../../core/explain/words/format.ts";
import type { SymbolId } from "../../core/module/module.ts";
import type { DuplicateRow } from "../../core/views/duplicates.ts";
import { formatShipped, select, useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { LinkButton } from "../widgets/button.tsx";
import { ListEnd, useList } from "../widgets/more.tsx";
import { Section } from "../widgets/section.tsx";
import { Words } from "../widgets/words.tsx";

export function formatSaving({ saving, isRough }: DuplicateRow): string {
  return isRough ? formatSize({ total: saving, exact: false }) : formatShipped(saving);
}

/** For the Inspector: the rows of Duplicates that these symbols are in. */
export function Repeats({ symbols }: { symbols: readonly SymbolId[] }): ReactNode {
  const list = useList(4);
  const page = list.narrow(useQuery("duplicatesOfSymbols", symbols, list.limit));
  const isOneSymbol = useStore(({ selection }) => selection?.kind === "symbol");
  if (!page.total) return null;
  return (
    <Section title="How is it duplicated?" aside="Saves">
      <ul className="stack repeats">
        {page.rows.map((row) => (
          <li key={row.id}>
            <div className="row">
              {isOneSymbol && row.selection.kind === "symbol" ? (
                DUPLICATE_KINDS[row.kind].label
              ) : (
                <LinkButton onPress={() => select(row.selection)}>{DUPLICATE_KINDS[row.kind].label}</LinkButton>
              )}{" "}
              <span className="caption number">
                {formatCount(row.copies)} → {formatCount(row.kept)}
              </span>{" "}
              <span className="number push">{formatSaving(row)}</span>
            </div>
            <p className="caption words">
              {(isOneSymbol ? row.selection.kind === "group" : page.total > 1) && `${row.label}: `}
              <Words sentence={row.summary} />
            </p>
          </li>
        ))}
      </ul>
      <ListEnd list={page} of="duplicates" />
    </Section>
  );
}
