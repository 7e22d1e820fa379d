import "./tables.css";
import { type ReactNode, useMemo, useState } from "react";
import type { Duplicate, Grouping } from "../../core/explain/sizes/duplicates.ts";
import { formatBytes, formatCount } from "../../core/explain/words/format.ts";
import type { Ranking } from "../../core/views/duplicates.ts";
import type { Tile } from "../../core/views/modules.ts";
import { modeOf } from "../settings/changes.ts";
import { useStore } from "../state/store.ts";
import { ask, useQuery } from "../state/use-query.ts";
import { Treemap } from "../treemap/treemap.tsx";
import { Menu, type MenuChoice } from "../widgets/menu.tsx";
import { useLimit } from "../widgets/more.tsx";
import { Empty } from "../widgets/section.tsx";
import { ViewTools } from "../widgets/view-tools.tsx";
import { CsvButton } from "./csv-button.tsx";
import { DuplicatesTable, selectDuplicate, useSelectedDuplicate } from "./duplicates/duplicates-table.tsx";
import { SizeBreakdown } from "./duplicates/size-breakdown.tsx";

const GROUPINGS: readonly MenuChoice<Grouping>[] = [
  { id: "symbol", label: "Symbol" },
  { id: "template", label: "Template", detail: "Instances of one template together" },
  { id: "source", label: "Source", detail: "Exact with debug info" },
];

const TILES = 1000;

export function DuplicatesView(): ReactNode {
  const [grouping, setGrouping] = useState<Grouping>("symbol");
  const [ranking, setRanking] = useState<Ranking>("extra");
  const canGoFiner = useStore(
    ({ shown, settings }) => shown!.input.canSplit && settings.mode !== "kernel" && !!modeOf(settings.tool, "kernel"),
  );
  const [limit, showMore] = useLimit(25);
  const duplicates = useQuery("duplicates", grouping, ranking, limit);
  return (
    <div className="sheet">
      <ViewTools>
        <Menu label="Group by" items={GROUPINGS} value={grouping} onChoose={setGrouping} />
        <CsvButton name="duplicates" contents={() => ask("duplicatesCsv", grouping)} />
      </ViewTools>
      <SizeBreakdown />
      {duplicates?.total.rows === 0 && (
        <Empty title="Nothing is copied">
          <p>No symbol is in more than one image. {canGoFiner && "Per kernel copies whatever two kernels share."}</p>
        </Empty>
      )}
      {!!duplicates?.total.rows && (
        <>
          {duplicates.total.extra > 0 && <ExtraBytes grouping={grouping} />}
          <DuplicatesTable
            duplicates={duplicates}
            grouping={grouping}
            ranking={ranking}
            onRank={setRanking}
            onMore={showMore}
          />
        </>
      )}
    </div>
  );
}

function ExtraBytes({ grouping }: { grouping: Grouping }): ReactNode {
  const duplicates = useQuery("duplicates", grouping, "extra", TILES);
  const selected = useSelectedDuplicate();
  const tiles = useMemo((): Tile[] => {
    if (!duplicates) return [];
    const { rows, rest } = duplicates;
    const tile = ({ label, extra, copies }: Duplicate, index: number): Tile => ({
      id: String(index),
      label,
      value: extra,
      detail: `×${formatCount(copies)}`,
    });
    const others = { id: "rest", label: `${formatCount(rest.rows)} more`, value: rest.extra };
    return [...rows.map(tile), others].filter(({ value }) => value > 0);
  }, [duplicates]);
  const choose = ({ id }: Tile): void => {
    if (duplicates && id !== "rest") selectDuplicate(duplicates.rows[Number(id)]);
  };
  return (
    <div className="extra-bytes">
      <Treemap
        label="Extra bytes"
        tiles={tiles}
        noun={grouping}
        format={formatBytes}
        selectedId={String(duplicates?.rows.findIndex(({ symbols }) => symbols[0] === selected))}
        onSelect={choose}
      />
    </div>
  );
}
