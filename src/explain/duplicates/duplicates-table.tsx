import { ArrowDown } from "lucide-react";
import type { ReactNode } from "react";
import type { Duplicate, Grouping } from "../../../core/explain/sizes/duplicates.ts";
import { counted, formatCount } from "../../../core/explain/words/format.ts";
import { selectedSymbols } from "../../../core/views/choices.ts";
import type { Duplicates, Ranking } from "../../../core/views/duplicates.ts";
import { formatShipped, select, useStore } from "../../state/store.ts";
import { Button } from "../../widgets/button.tsx";

interface RankedColumn {
  readonly id: Ranking;
  readonly label: string;
  readonly meaning: string;
  readonly format: (value: number) => string;
}

const COLUMNS: readonly RankedColumn[] = [
  { id: "copies", label: "Copies", meaning: "Definitions in all images", format: formatCount },
  { id: "own", label: "Own size", meaning: "One copy, with its names and debug info", format: formatShipped },
  {
    id: "retained",
    label: "Retained",
    meaning: "One copy, with all that is reached only through it",
    format: formatShipped,
  },
  { id: "extra", label: "Extra", meaning: "Own size times the copies beyond the first", format: formatShipped },
  {
    id: "retainedExtra",
    label: "Extra retained",
    meaning: "Extra bytes, with those of all that is reached only through it",
    format: formatShipped,
  },
];

interface DuplicatesTableProps {
  readonly duplicates: Duplicates;
  readonly grouping: Grouping;
  readonly ranking: Ranking;
  readonly onRank: (ranking: Ranking) => void;
  readonly onMore: () => void;
}

function selectDuplicate({ label, symbols }: Duplicate): void {
  select(symbols.length === 1 ? { kind: "symbol", symbol: symbols[0] } : { kind: "group", label, symbols, folded: [] });
}

export function DuplicatesTable({
  duplicates: { rows, rest, total },
  grouping,
  ranking,
  onRank,
  onMore,
}: DuplicatesTableProps): ReactNode {
  const selected = useStore(({ selection }) => selectedSymbols(selection).at(0));
  // Retained sizes overlap, so they have no total.
  const cells = (values: Partial<Record<Ranking, number>>): ReactNode => (
    <>
      {COLUMNS.map(({ id, format }) => (
        <td key={id} className={id === ranking ? "strong" : undefined}>
          {values[id] !== undefined && format(values[id])}
        </td>
      ))}
    </>
  );
  return (
    <table className="data duplicates" aria-label="Duplicates">
      <thead>
        <tr>
          <th scope="col">{grouping[0].toUpperCase() + grouping.slice(1)}</th>
          {COLUMNS.map(({ id, label, meaning }) => (
            <th key={id} scope="col" aria-sort={id === ranking ? "descending" : undefined}>
              <button title={meaning} onClick={() => onRank(id)}>
                {id === ranking && <ArrowDown aria-hidden />}
                {label}
              </button>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr
            key={row.symbols[0]}
            className={row.symbols[0] === selected ? "current" : undefined}
            onClick={() => selectDuplicate(row)}
          >
            <th scope="row">
              {/* The row takes its click, also one made with a key. */}
              <button className="row" title={row.label}>
                <span className="link truncate">{row.label}</span>{" "}
                {row.symbols.length > 1 && (
                  <span className="caption number">{counted(row.symbols.length, "symbol")}</span>
                )}
              </button>
            </th>
            {cells(row)}
          </tr>
        ))}
      </tbody>
      <tfoot>
        {rest.rows > 0 && (
          <tr>
            <th scope="row">
              <Button look="link" onPress={onMore}>
                {formatCount(rest.rows)} more
              </Button>
            </th>
            {cells(rest)}
          </tr>
        )}
        <tr className="strong">
          <th scope="row">Total of {formatCount(total.rows)}</th>
          {cells(total)}
        </tr>
      </tfoot>
    </table>
  );
}
