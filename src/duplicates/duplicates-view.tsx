import "./duplicates.css";
import type { ReactNode } from "react";
import { DUPLICATE_KINDS, type DuplicateKind } from "../../core/explain/duplicates/duplicate.ts";
import { formatBytes, formatCount, formatSize } from "../../core/explain/words/format.ts";
import type { Selection } from "../../core/views/choices.ts";
import type { DuplicateRow, DuplicateTable } from "../../core/views/duplicates.ts";
import { modeOf } from "../settings/changes.ts";
import { formatShipped, select, useStore } from "../state/store.ts";
import { useTabPlace } from "../state/tab-place.ts";
import { ask, useQuery } from "../state/use-query.ts";
import { Chip } from "../widgets/chips.tsx";
import { CsvButton } from "../widgets/csv-button.tsx";
import { isLong, ListFilter, useLimit } from "../widgets/more.tsx";
import { type RankedColumn, RankedRow, RankedTable } from "../widgets/ranked-table.tsx";
import { Empty } from "../widgets/section.tsx";
import { Sheet, ByteKinds } from "../widgets/sheet.tsx";
import { ViewTools } from "../widgets/view-tools.tsx";
import { Paragraph, Words } from "../widgets/words.tsx";
import { formatSaving } from "./repeats.tsx";

const COLUMNS: readonly RankedColumn[] = [
  { id: "copies", label: "Copies", meaning: "How many there are, and how many differ", isMinor: true },
  { id: "saving", label: "Saves", meaning: "What the remedy alone saves in this mode, with all that goes along" },
  { id: "extra", label: "Extra", meaning: "Every copy but the first" },
];

const RULE =
  "A copy counts once: as copied by the split, or else once per source, or else identical. Inlined code counts only in bodies that stay.";

export function DuplicatesView(): ReactNode {
  const [chosen, setKind] = useTabPlace("duplicateKind");
  const [filter = "", onFilter] = useTabPlace("duplicateFilter");
  const [limit, showMore] = useLimit(25);
  const size = useStore(({ shown }) => shown!.size);
  const table = useQuery("duplicates", chosen, limit, filter);
  if (!table) return null;
  if (table.extraBytes === 0) return <NothingTwice table={table} />;

  const { page, listedBytes, whyInlinedIsUnknown } = table;
  const list = { total: table.rowCount, matches: page.total, filter, onFilter };
  const unshown = page.rows.reduce((bytes, { extraBytes }) => bytes - extraBytes, listedBytes);
  return (
    <Sheet className="duplicates" legend={<ByteKinds />} note="Savings of different rows may overlap.">
      <ViewTools>
        {isLong(list) && <ListFilter list={list} of="duplicates" />}
        <CsvButton name="duplicates" contents={() => ask("duplicatesCsv")} />
      </ViewTools>
      <p>
        <b>
          {formatShipped(table.extraBytes)} of the {formatSize(size)} is code that ships more than once.
        </b>{" "}
        <span className="dim">Each byte counts under one kind.</span>
      </p>
      <Kinds table={table} chosen={chosen} onChoose={setKind} />
      <RankedTable
        label="Duplicates"
        heading="What, and the remedy"
        columns={COLUMNS}
        ranking="extra"
        footer={
          <RankedRow cells={{ extra: formatShipped(listedBytes) }} share={listedBytes / size.total}>
            {filter.trim() ? "What matches" : chosen ? DUPLICATE_KINDS[chosen].label : "Duplicated"}
          </RankedRow>
        }
      >
        {page.rows.map((row) => (
          <Row key={row.id} row={row} longest={page.rows[0].extraBytes} />
        ))}
        {page.total > page.rows.length && (
          <RankedRow cells={{ extra: formatShipped(unshown) }} onPress={showMore}>
            <span className="link">{formatCount(page.total - page.rows.length)} more</span>
          </RankedRow>
        )}
      </RankedTable>
      <div className="caption">
        <p>{RULE}</p>
        {whyInlinedIsUnknown && <Paragraph sentence={whyInlinedIsUnknown} />}
      </div>
    </Sheet>
  );
}

function NothingTwice({ table: { whyInlinedIsUnknown } }: { table: DuplicateTable }): ReactNode {
  const canGoFiner = useStore(
    ({ shown, settings }) => shown!.input.canSplit && settings.mode !== "kernel" && !!modeOf(settings.tool, "kernel"),
  );
  return (
    <Empty title="Nothing is duplicated">
      <p>No body ships more than once. {canGoFiner && "Per kernel copies whatever two kernels share."}</p>
      {whyInlinedIsUnknown && <Paragraph sentence={whyInlinedIsUnknown} />}
    </Empty>
  );
}

interface KindsProps {
  readonly table: DuplicateTable;
  readonly chosen?: DuplicateKind;
  readonly onChoose: (kind?: DuplicateKind) => void;
}

/** The costliest first. Each filters the list. */
function Kinds({ table: { byKind, whyInlinedIsUnknown }, chosen, onChoose }: KindsProps): ReactNode {
  const kinds = (Object.keys(DUPLICATE_KINDS) as DuplicateKind[]).sort((a, b) => byKind[b] - byKind[a]);
  return (
    <div className="kinds" role="group" aria-label="Kinds">
      {kinds.map((kind) => {
        const isUnknown = kind === "inlined" && whyInlinedIsUnknown !== undefined;
        return (
          <button
            key={kind}
            className="boxed"
            aria-pressed={kind === chosen}
            disabled={byKind[kind] === 0 && kind !== chosen}
            onClick={() => onChoose(kind === chosen ? undefined : kind)}
          >
            <span>{DUPLICATE_KINDS[kind].label}</span>{" "}
            <b className="number">{isUnknown ? "Unknown" : byKind[kind] > 0 ? formatShipped(byKind[kind]) : "None"}</b>{" "}
            <span className="caption">{isUnknown ? "It needs debug info" : DUPLICATE_KINDS[kind].meaning}</span>
          </button>
        );
      })}
    </div>
  );
}

function isSelected({ id, selection: own }: DuplicateRow, selection: Selection | undefined): boolean {
  if (selection?.kind === "group") return selection.duplicate === id;
  return selection?.kind === "symbol" && own.kind === "symbol" && own.symbol === selection.symbol;
}

function Row({ row, longest }: { row: DuplicateRow; longest: number }): ReactNode {
  const { kind, label, line, swatch, summary, copies, kept, extra, extraBytes, saving, selection } = row;
  const isCurrent = useStore((state) => isSelected(row, state.selection));
  const cells = {
    copies: `${formatCount(copies)} → ${formatCount(kept)}`,
    saving: saving > 0 ? formatSaving(row) : formatBytes(0),
    extra: formatShipped(extraBytes),
  };
  const parts = [extra.code, extra.names, extra.debug].map((bytes) => bytes / longest);
  return (
    <RankedRow
      {...{ cells, isCurrent }}
      title={label}
      bar={{ parts, hue: swatch?.hue }}
      onPress={() => select(selection)}
    >
      <span className="what">
        <span className="row">
          {swatch && <Chip swatch={swatch} />} <span className="truncate">{label}</span>{" "}
          {line && <span className="caption truncate">{line}</span>}{" "}
          <span className="tag">{DUPLICATE_KINDS[kind].label}</span>
        </span>{" "}
        <span className="caption words">
          <Words sentence={summary} />
        </span>
      </span>
    </RankedRow>
  );
}
