import { createContext, type ReactNode, use, useState } from "react";
import {
  firstRows,
  formatCountChange,
  GROWTH_COLUMNS,
  growthCells,
  imageRows,
  noveltyOf,
  totalRow,
} from "../../core/explain/changes/change-words.ts";
import { changeOf, type Growth } from "../../core/explain/changes/growth.ts";
import { counted, formatCount } from "../../core/explain/words/format.ts";
import { shortLabels } from "../../core/names/short-labels.ts";
import { select, useStore } from "../state/store.ts";
import type { ShownComparison } from "../state/use-comparison.ts";
import { Chip } from "../widgets/chips.tsx";
import { type RankedColumn, RankedRow, RankedTable } from "../widgets/ranked-table.tsx";

const COLUMNS: readonly RankedColumn[] = GROWTH_COLUMNS.map((id) => ({ id, label: id, isMinor: id === "Before" }));
const FIRST_ROWS = 12;
const MORE_ROWS = 100;
const PATH_CHARACTERS = 32;

/** `longest` is the change that fills a bar. */
const Table = createContext<{ comparison: ShownComparison; longest: number }>(undefined!);

const cellsOf = (figures: readonly string[]): Record<string, string> =>
  Object.fromEntries(GROWTH_COLUMNS.map((id, index) => [id, figures[index]]));

interface GrowthTableProps {
  readonly heading: string;
  readonly rows: readonly Growth[];
  readonly comparison: ShownComparison;
}

export function GrowthTable({ heading, rows, comparison }: GrowthTableProps): ReactNode {
  const { changes } = comparison;
  const barred = rows
    .flatMap((row) => [row, ...(row.rows ?? [])])
    .filter(({ kind }) => kind !== "rest" && kind !== "part");
  const longest = barred.reduce((most, row) => Math.max(most, Math.abs(changeOf(row))), 1);
  // The header has counted the changed kernels, and here they would widen the column.
  const total = totalRow(changes);
  const footer = (
    <RankedRow cells={cellsOf(growthCells({ ...total, tally: { ...total.tally!, changed: 0 } }, changes))}>
      Shipped
    </RankedRow>
  );
  return (
    <Table value={{ comparison, longest }}>
      <RankedTable label="Changes" heading={heading} columns={COLUMNS} ranking="Change" footer={footer}>
        <Rows rows={rows} depth={0} />
      </RankedTable>
    </Table>
  );
}

/** Figures that are no part of the sum above. */
export function SideTable({ comparison }: { comparison: ShownComparison }): ReactNode {
  const { changes } = comparison;
  const { base, head, duplicates } = changes;
  const rows = imageRows(changes);
  const note = ["new", "removed"].flatMap((novelty) => {
    const count = rows.filter((row) => noveltyOf(row) === novelty).length;
    return count > 0 ? counted(count, novelty, novelty) : [];
  });
  const [before, after] = [base.images.length, head.images.length];
  const images: Growth = { name: "Images", kind: "rest", note: note.join(", "), rows };
  return (
    <Table value={{ comparison, longest: 1 }}>
      <RankedTable label="Duplicates and images" heading="Also" columns={COLUMNS.slice(1)} ranking="Change">
        {duplicates && <Row row={{ ...duplicates, note: "of the bytes above" }} depth={0} />}
        <Row
          row={images}
          depth={0}
          figures={["", formatCount(before), formatCount(after), formatCountChange(after - before)]}
        />
      </RankedTable>
    </Table>
  );
}

function Rows({ rows, depth, hue }: { rows: readonly Growth[]; depth: number; hue?: number }): ReactNode {
  const { changes } = use(Table).comparison;
  const [limit, setLimit] = useState(FIRST_ROWS);
  const shown = firstRows(rows, limit);
  const labels = shortLabels(
    shown.map(({ name }) => name),
    PATH_CHARACTERS,
  );
  return shown.map((row, index) =>
    rows.includes(row) ? (
      <Row
        key={`${index} ${row.name}`}
        {...{ row, depth, hue }}
        label={/[/\\]/.test(row.name) ? labels[index] : undefined}
        startsOpen={index === 0 && row.rows?.[0]?.kind === "value"}
      />
    ) : (
      <RankedRow
        key="more"
        depth={depth}
        cells={cellsOf(growthCells(row, changes))}
        onPress={() => setLimit(limit + MORE_ROWS)}
      >
        <span className="link">{row.name}</span>
      </RankedRow>
    ),
  );
}

interface RowProps {
  readonly row: Growth;
  readonly depth: number;
  /** Of the family that it lies in. */
  readonly hue?: number;
  /** In place of a path that is too long. */
  readonly label?: string;
  readonly startsOpen?: boolean;
  /** In place of its bytes. */
  readonly figures?: readonly string[];
}

function Row({ row, depth, hue, label = row.name, startsOpen = false, figures }: RowProps): ReactNode {
  const { comparison, longest } = use(Table);
  const { changes, swatches } = comparison;
  const { name, kind, note, symbol, rows = [] } = row;
  const [isOpen, setOpen] = useState(startsOpen);
  const swatch = kind === "family" ? (swatches.get(symbol ?? -1) ?? { text: "…", hue: undefined }) : undefined;
  const kernel = rows.length === 0 && kind !== "rest" ? symbol : undefined;
  const isCurrent = useStore(({ selection }) => selection?.kind === "symbol" && selection.symbol === kernel);
  const needs = changes.newRequirements.filter(({ entries }) =>
    entries.some((entry) =>
      kind === "entry" ? entry.symbol === symbol : (kind === "family" || kind === "source") && entry[kind] === name,
    ),
  );
  const ownHue = swatch?.hue ?? hue;
  const choose = kernel === undefined ? undefined : () => select({ kind: "symbol", symbol: kernel });
  return (
    <>
      <RankedRow
        title={note ? `${name}: ${note}` : name}
        cells={cellsOf(figures ?? growthCells(row, changes))}
        // A loss is the paler of the bar's shades.
        bar={
          kind === "rest" || kind === "part"
            ? undefined
            : { hue: ownHue, parts: [changeOf(row) / longest, 0, -changeOf(row) / longest] }
        }
        isOpen={rows.length > 0 ? isOpen : undefined}
        onPress={rows.length > 0 ? () => setOpen(!isOpen) : choose}
        {...{ depth, isCurrent }}
      >
        {swatch && <Chip swatch={swatch} />} <span className="truncate">{label}</span>{" "}
        {noveltyOf(row) && <span className="tag">{noveltyOf(row)}</span>}{" "}
        {needs.map(({ feature }) => (
          <span key={feature} className="tag new-finding">
            now {feature}
          </span>
        ))}{" "}
        {note && <span className="caption truncate">{note}</span>}
      </RankedRow>
      {isOpen && <Rows rows={rows} depth={depth + 1} hue={ownHue} />}
    </>
  );
}
