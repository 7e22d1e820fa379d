import "./tables.css";
import { type ReactNode, useState } from "react";
import type { Grouping } from "../../core/explain/sizes/duplicates.ts";
import type { Ranking } from "../../core/views/duplicates.ts";
import { modeOf } from "../settings/changes.ts";
import { useStore } from "../state/store.ts";
import { ask, useQuery } from "../state/use-query.ts";
import { Menu, type MenuChoice } from "../widgets/menu.tsx";
import { useLimit } from "../widgets/more.tsx";
import { Empty } from "../widgets/section.tsx";
import { ViewTools } from "../widgets/view-tools.tsx";
import { CsvButton } from "./csv-button.tsx";
import { DuplicatesTable } from "./duplicates/duplicates-table.tsx";

const GROUPINGS: readonly MenuChoice<Grouping>[] = [
  { id: "symbol", label: "Symbol" },
  { id: "template", label: "Template", detail: "Instances of one template together" },
  { id: "source", label: "Source", detail: "Exact with debug info" },
];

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
      {duplicates?.total.rows === 0 && (
        <Empty title="Nothing is copied">
          <p>No symbol is in more than one image. {canGoFiner && "Per kernel copies whatever two kernels share."}</p>
        </Empty>
      )}
      {!!duplicates?.total.rows && (
        <DuplicatesTable
          duplicates={duplicates}
          grouping={grouping}
          ranking={ranking}
          onRank={setRanking}
          onMore={showMore}
        />
      )}
    </div>
  );
}
