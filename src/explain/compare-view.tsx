import { MODE_LABELS } from "../../core/split/settings.ts";
import "./tables.css";
import { type ReactNode, useState } from "react";
import { measureNote } from "../../core/explain/sizes/summary.ts";
import type { SymbolRef } from "../../core/views/session.ts";
import { useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { Command } from "../widgets/command.tsx";
import { Empty } from "../widgets/section.tsx";
import { ViewTools } from "../widgets/view-tools.tsx";
import { Differences } from "./compare/differences.tsx";
import { modesCsv, ModeTable } from "./compare/mode-table.tsx";
import { DeviceTicks, KernelTicks } from "./compare/ticks.tsx";
import { CsvButton } from "./csv-button.tsx";

export function CompareView(): ReactNode {
  const canSplit = useStore(({ shown }) => shown?.input.canSplit);
  if (canSplit) return <Comparison />;
  return (
    <Empty title="These images are finished">
      <p>They cannot be split again. Open the linked module or the object files to compare modes and tools.</p>
    </Empty>
  );
}

function Comparison(): ReactNode {
  const [launched, setLaunched] = useState<readonly SymbolRef[]>([]);
  const [missing, setMissing] = useState<readonly string[]>([]);

  const mode = useStore((state) => state.shown!.request.settings.mode);
  const comparison = useQuery("modeComparison", {
    launched: launched.map(({ id }) => id),
    missing,
  });
  if (!comparison) return <Empty title="Splitting in every mode…" />;

  const { advice, columns, features, build } = comparison;
  const buildLine = build.options ?? build.command;
  return (
    <div className="sheet">
      <ViewTools>
        <CsvButton name="modes" contents={() => modesCsv(columns)} />
      </ViewTools>
      <section className="stack" aria-label="Which mode should I use?">
        <header className="row">
          <h2>Which mode should I use?</h2>
          <p className="caption push">
            {measureNote(columns.find(({ size }) => !size.exact)?.size ?? columns[0].size)}
          </p>
        </header>
        <p className="words">{advice}</p>

        <KernelTicks ticked={launched} onChange={setLaunched} />
        <DeviceTicks features={features} missing={missing} onChange={setMissing} />
        <ModeTable columns={columns} launchedCount={launched.length} missing={missing} />
        <p className="words">
          <b>To build with {MODE_LABELS[mode]}.</b> {build.text}
        </p>
        {buildLine && <Command text={buildLine} />}
      </section>
      <Differences />
    </div>
  );
}
