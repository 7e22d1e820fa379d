import "./compare.css";
import { ChevronRight, Download } from "lucide-react";
import type { ReactNode } from "react";
import { measureNote } from "../../core/explain/sizes/summary.ts";
import { counted } from "../../core/explain/words/format.ts";
import { LAUNCHED_LIST } from "../../core/split/command.ts";
import type { ModeColumn } from "../../core/views/compare.ts";
import type { LoadedImage } from "../../core/views/launches.ts";
import { formatShipped, useStore } from "../state/store.ts";
import { useTabPlace } from "../state/tab-place.ts";
import { useTrial } from "../state/trial.ts";
import { useQuery } from "../state/use-query.ts";
import { colourOf } from "../theme/palette.ts";
import { Button } from "../widgets/button.tsx";
import { Command } from "../widgets/command.tsx";
import { CsvButton } from "../widgets/csv-button.tsx";
import { saveFile } from "../widgets/save-file.ts";
import { Empty } from "../widgets/section.tsx";
import { Sheet } from "../widgets/sheet.tsx";
import { ViewTools } from "../widgets/view-tools.tsx";
import { Differences } from "./differences.tsx";
import { modesCsv, ModeTable } from "./mode-table.tsx";
import { DeviceTicks, LaunchBar } from "./trial-controls.tsx";

export function CompareView(): ReactNode {
  const canSplit = useStore(({ shown }) => shown?.input.canSplit);
  if (canSplit) return <Comparison />;
  return (
    <Empty title="These images are finished">
      <p>They cannot be split again. Open the linked module or the object files to compare modes and tools.</p>
    </Empty>
  );
}

function HowToBuild({ column, list }: { column: ModeColumn; list?: readonly string[] }): ReactNode {
  const { label, build } = column;
  const line = build.options ?? build.command;
  const save = (): void => saveFile(LAUNCHED_LIST, new Blob(list!.map((name) => `${name}\n`)));
  return (
    <section className="stack" aria-label={`To build ${label}`}>
      <p className="words">
        <b>To build {label}.</b> {build.text}
      </p>
      <div className="row build">
        {line && <Command text={line} />}
        {column.isApart && list && (
          <Button onPress={save}>
            <Download aria-hidden /> Download {LAUNCHED_LIST}
          </Button>
        )}
      </div>
    </section>
  );
}

const LEGEND = (
  <>
    <span className="launched-key">Launched kernels, by family</span>
    <span className="rest-key">The rest of the image</span>
  </>
);

function Comparison(): ReactNode {
  const { log, isFile, missing } = useTrial();
  const launched = log?.kernels ?? [];
  const comparison = useQuery("modeComparison", { launched, missing, logPath: isFile ? log?.title : undefined });
  // With a log there is much to read above it.
  const [isWanted, setShowsDifferences] = useTabPlace("showsDifferences");
  const showsDifferences = isWanted ?? (!log || !!log.isTicked);
  if (!comparison) return <Empty title="Splitting in every mode…" />;

  const { advice, columns, features, isAheadOfTime, launchedCount, kernelCount } = comparison;
  const advised = columns.find(({ isAdvised }) => isAdvised);
  const current = columns.find(({ isCurrent }) => isCurrent)!;
  // Auto needs no option, so beside other advice it goes unsaid.
  const toBuild = advised
    ? [advised, ...(current === advised || current.modes.includes("auto") ? [] : [current])]
    : [current];
  const drawsImages = launchedCount > 0 && !isAheadOfTime;
  return (
    <Sheet
      className="compare"
      legend={drawsImages && LEGEND}
      note="These are bytes. Seconds depend on the device."
      title={measureNote((columns.find(({ size }) => !size.exact) ?? columns[0]).size)}
    >
      <ViewTools>
        <CsvButton name="modes" contents={() => modesCsv(comparison, missing)} />
      </ViewTools>
      <section className="stack" aria-label="Which mode should I use?">
        <LaunchBar log={log} launchedCount={launchedCount} kernelCount={kernelCount} />
        <DeviceTicks features={features} />
        <p className="words">
          {advice.lead && <b>{advice.lead}</b>} {advice.text}
        </p>
        <ModeTable comparison={comparison} launched={launched} missing={missing} />
        {drawsImages && <LoadedImages launched={launched} />}
        {toBuild.map((column) => (
          <HowToBuild key={column.label} column={column} list={isFile ? undefined : launched} />
        ))}
      </section>
      {showsDifferences ? (
        <Differences />
      ) : (
        <p>
          <Button look="quiet" onPress={() => setShowsDifferences(true)}>
            <ChevronRight aria-hidden /> Set this split against another tool or mode
          </Button>
        </p>
      )}
    </Sheet>
  );
}

/** A box of a smaller share has no room for words. */
const LABELLED_SHARE = 0.24;

function Box({ image, most }: { image: LoadedImage; most: number }): ReactNode {
  const { title, bytes, parts, idleKernels } = image;
  const idle = idleKernels > 0 ? `${counted(idleKernels, "kernel")} not launched` : "";
  return (
    <span
      className="loaded-image"
      style={{ width: `${(100 * bytes) / most}%` }}
      title={[title, formatShipped(bytes), idle].filter(Boolean).join(" · ")}
    >
      {parts.map(({ hue, bytes: part }) => (
        <span key={hue ?? -1} style={{ width: `${(100 * part) / bytes}%`, background: colourOf(hue).fill }} />
      ))}
      {bytes / most >= LABELLED_SHARE && <em className="truncate">{idle}</em>}
    </span>
  );
}

/** A row of boxes for each split. */
function LoadedImages({ launched }: { launched: readonly string[] }): ReactNode {
  const rows = useQuery("loadedImages", launched);
  if (!rows) return null;
  const most = Math.max(1, ...rows.map(({ bytes }) => bytes));
  return (
    <section className="stack" aria-label="What this run compiles">
      <p className="words">
        <b>What this run compiles.</b> Each box is an image, as wide as its bytes.
      </p>
      <dl className="loaded-images boxed">
        {rows.map(({ label, bytes, images }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              {images.map((image, index) => (
                <Box key={index} image={image} most={most} />
              ))}
              <span className="caption number">{formatShipped(bytes)}</span>
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
