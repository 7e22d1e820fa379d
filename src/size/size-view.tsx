import "./size.css";
import { Fragment, type ReactNode } from "react";
import { type Breakdown, BREAKDOWNS, type Weight } from "../../core/explain/sizes/breakdown.ts";
import { measureNote, storedText } from "../../core/explain/sizes/summary.ts";
import { formatShare, formatSize } from "../../core/explain/words/format.ts";
import type { Selection } from "../../core/views/choices.ts";
import type { SizeRow } from "../../core/views/size.ts";
import { moveInSize } from "../state/size-place.ts";
import { select, useStore } from "../state/store.ts";
import { ask, useQuery } from "../state/use-query.ts";
import { Chip, ImageChip } from "../widgets/chips.tsx";
import { Segments } from "../widgets/choice.tsx";
import { CsvButton } from "../widgets/csv-button.tsx";
import { FilterBox } from "../widgets/filter-box.tsx";
import { type RankedColumn, RankedTable } from "../widgets/ranked-table.tsx";
import { Sheet, ByteKinds } from "../widgets/sheet.tsx";
import { ViewTools } from "../widgets/view-tools.tsx";
import { OpenFamily } from "./open-family.tsx";
import { BarScale, WeighedRow } from "./size-row.tsx";

const SHARED = "A function’s bytes are divided among the kernels that reach it in its image.";
const WHOLE = "An image of one source counts whole, with its overhead.";

const GROUPINGS: Readonly<Record<Breakdown, { label: string; rule: string }>> = {
  family: { label: "Family", rule: SHARED },
  kernel: { label: "Kernel", rule: SHARED },
  source: { label: "Source", rule: WHOLE },
  directory: { label: "Directory", rule: WHOLE },
  image: { label: "Image", rule: "An image holds its own copy of all that its kernels use." },
};

const COLUMNS: readonly RankedColumn<keyof Weight>[] = [
  { id: "kernels", label: "Kernels" },
  { id: "code", label: "Code", meaning: "Instructions, data, decorations, types and constants", isMinor: true },
  { id: "names", label: "Names", meaning: "The names of kernels, functions and values", isMinor: true },
  { id: "debug", label: "Debug", meaning: "Debug info", isMinor: true },
  { id: "total", label: "Total" },
];

const FIRST_ROWS = 25;
const MORE_ROWS = 100;
const NOTABLY_DUPLICATED = 0.25;
/** The first family starts open if it has this many kernels, which no list would show at a glance. */
const MANY_KERNELS = 100;

export function SizeView(): ReactNode {
  const { by, ranking, filter, limits, family } = useStore(({ sizePlace }) => sizePlace);
  const size = useStore(({ shown }) => shown!.size);
  const table = useQuery("sizeTable", { by, ranking, filter, limits: { "": FIRST_ROWS, ...limits } });
  const duplicated = useQuery("duplicatedShares");
  const rows = table?.rows ?? [];
  const openFamily = family ?? (rows[0]?.kernels >= MANY_KERNELS ? rows[0].name : "");
  const longest = rows.reduce((most, { total, isApart }) => (isApart ? most : Math.max(most, total)), 1);
  const hasDebug = size.bytes.debug > 0;
  const notes = [
    storedText(size) && `${storedText(size)} compressed`,
    hasDebug && `${formatSize({ total: size.total - size.bytes.debug, exact: false })} without -g`,
  ];
  return (
    <Sheet className="size" legend={<ByteKinds />} note={GROUPINGS[by].rule}>
      <ViewTools>
        <CsvButton name={`size-by-${by}`} contents={() => ask("sizeCsv", by)} />
      </ViewTools>
      <header className="row">
        <span className="dim">By</span>
        <Segments
          label="Group by"
          items={BREAKDOWNS.map((id) => ({ id, label: GROUPINGS[id].label }))}
          value={by}
          onChoose={(chosen) => moveInSize({ by: chosen, limits: {} })}
        />
        <FilterBox
          label="Filter"
          placeholder="Filter by name or value"
          value={filter}
          onChange={(text) => moveInSize({ filter: text })}
        />
      </header>
      {table && (
        <BarScale value={longest}>
          <RankedTable
            label="Size"
            heading={table.by === "family" ? "Kernel family" : GROUPINGS[table.by].label}
            columns={COLUMNS.filter(({ id }) => id !== "debug" || hasDebug || id === ranking)}
            ranking={ranking}
            onRank={(chosen) => moveInSize({ ranking: chosen })}
            footer={
              <WeighedRow weight={table.all} title={measureNote(size)}>
                <span className="noted">
                  Shipped <span className="caption truncate">{notes.filter(Boolean).join(" · ")}</span>
                </span>
              </WeighedRow>
            }
          >
            {rows.map((row) => {
              const isOpen = row.kind === "family" && row.name === openFamily;
              const extra = (table.by === "family" && !filter && duplicated?.get(row.name)) || 0;
              const note = extra >= NOTABLY_DUPLICATED ? `${formatShare(extra)} duplicated` : row.note;
              return (
                <Fragment key={`${row.kind} ${row.key}`}>
                  <Row row={{ ...row, note }} all={table.all.total} isOpenFamily={isOpen} />
                  {isOpen && <OpenFamily row={row} />}
                </Fragment>
              );
            })}
          </RankedTable>
        </BarScale>
      )}
    </Sheet>
  );
}

function isSelected({ kind, name, selection: own }: SizeRow, selection: Selection | undefined): boolean {
  if (selection?.kind === "group") return kind === "family" && selection.label === name;
  if (selection?.kind === "symbol") return own?.kind === "symbol" && own.symbol === selection.symbol;
  return own?.kind === "image" && own.image === selection?.image;
}

function Row({ row, all, isOpenFamily }: { row: SizeRow; all: number; isOpenFamily: boolean }): ReactNode {
  const { kind, key, name, fullName = name, note, swatch, image, selection, depth, isApart } = row;
  const limits = useStore(({ sizePlace }) => sizePlace.limits);
  const isCurrent = useStore((state) => isSelected(row, state.selection));
  const isOpen = { family: isOpenFamily, parent: limits[key] !== undefined, plain: undefined, more: undefined }[kind];
  const limitTo = (limit?: number): void => moveInSize({ limits: { ...limits, [key]: limit } });
  const onPress = {
    plain: selection && (() => select(selection, image?.splitId)),
    parent: () => limitTo(isOpen ? undefined : FIRST_ROWS),
    more: () => limitTo((limits[key] ?? FIRST_ROWS) + MORE_ROWS),
    family: () => moveInSize({ family: isOpen ? "" : name, picks: [] }, selection),
  }[kind];
  return (
    <WeighedRow
      weight={row}
      bar={isApart ? undefined : { hue: swatch?.hue ?? image?.hue }}
      share={row.total / (all || 1)}
      title={fullName}
      {...{ depth, isOpen, isCurrent, onPress }}
    >
      {swatch && <Chip swatch={swatch} />} {image && <ImageChip image={image} />}{" "}
      <span className="noted">
        <span className={kind === "more" ? "link" : "truncate"}>{name}</span>{" "}
        {note && (
          <span className="caption truncate" title={note}>
            {note}
          </span>
        )}
      </span>
    </WeighedRow>
  );
}
