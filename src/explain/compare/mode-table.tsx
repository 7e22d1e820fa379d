import { MODE_LABELS } from "../../../core/split/settings.ts";
import type { ReactNode } from "react";
import { measureText } from "../../../core/explain/sizes/summary.ts";
import { toCsv } from "../../../core/explain/words/csv.ts";
import { counted, formatCount, formatSize } from "../../../core/explain/words/format.ts";
import type { ModeColumn } from "../../../core/views/compare.ts";
import { changeSettings, select, useStore } from "../../state/store.ts";
import { Button } from "../../widgets/button.tsx";
import { Words } from "../../widgets/words.tsx";

interface Measure {
  readonly label: string;
  readonly value: (column: ModeColumn) => number;
  readonly show: (column: ModeColumn) => ReactNode;
}

const SIZES: readonly Measure[] = [
  { label: "Images", value: ({ imageCount }) => imageCount, show: ({ imageCount }) => formatCount(imageCount) },
  { label: "Shipped", value: ({ size }) => size.total, show: ({ size }) => formatSize(size) },
  {
    label: "Duplicated",
    value: ({ extraBytes }) => extraBytes,
    show: ({ extraBytes, size }) => formatSize({ ...size, total: extraBytes }),
  },
  {
    label: "Largest image",
    value: ({ largest }) => largest?.size.total ?? 0,
    show: ({ largest }) => largest && formatSize(largest.size),
  },
  {
    label: "Findings",
    value: ({ findings }) => findings,
    show: ({ findings, errors }) => (
      <>
        {formatCount(findings)} {errors > 0 && <span className="caption error">{counted(errors, "error")}</span>}
      </>
    ),
  },
];

function launch(count: number): Measure {
  return {
    label: `Code compiled to launch ${count === 0 ? "an average kernel" : count === 1 ? "the ticked kernel" : "the ticked kernels"}`,
    value: ({ launchBytes }) => launchBytes,
    show: ({ launchBytes, launchImages, size }) => (
      <>
        {formatSize({ ...size, total: launchBytes })}{" "}
        {count > 0 && <span className="caption">in {counted(launchImages, "image")}</span>}
      </>
    ),
  };
}

function stopped(label: string, who: "users" | "bystanders" | "dropped"): Measure {
  return {
    label,
    value: (column) => column[who].symbols.length,
    show: ({ mode, [who]: { symbols, names } }) =>
      symbols.length === 0 ? (
        0
      ) : (
        <>
          <Button
            look="link"
            onPress={() =>
              select({ kind: "group", label: `Kernels that stop in ${MODE_LABELS[mode]}`, symbols, folded: [] })
            }
          >
            {counted(symbols.length, "kernel")}
          </Button>{" "}
          <p className="caption words">
            <Words sentence={names} />
          </p>
        </>
      ),
  };
}

const STOPPED = [
  stopped("Stop working: they need it", "users"),
  stopped("Stop working: a neighbour needs it", "bystanders"),
];

const DROPPED = stopped("Left out for the named device", "dropped");

const droppedIn = (columns: readonly ModeColumn[]): Measure[] =>
  columns.some(({ dropped }) => dropped.symbols.length > 0) ? [DROPPED] : [];

interface ModeTableProps {
  readonly columns: readonly ModeColumn[];
  readonly launchedCount: number;
  readonly missing: readonly string[];
}

export function ModeTable({ columns, launchedCount, missing }: ModeTableProps): ReactNode {
  const current = useStore(({ settings }) => settings.mode);
  const measures = [...SIZES, launch(launchedCount), ...droppedIn(columns), ...(missing.length > 0 ? STOPPED : [])];
  return (
    <table className="data modes" aria-label="Modes">
      <thead>
        <tr>
          <td />
          {columns.map(({ mode }) => (
            <th key={mode} scope="col" className={mode === current ? "current" : undefined}>
              <button aria-current={mode === current} onClick={() => changeSettings({ mode })}>
                {MODE_LABELS[mode]}
              </button>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {measures.map(({ label, value, show }) => {
          const most = columns.length > 1 ? Math.max(...columns.map(value)) : 0;
          return (
            <tr key={label}>
              <th scope="row">{label}</th>
              {columns.map((column) => (
                <td key={column.mode} className={column.mode === current ? "current" : undefined}>
                  <span className="gauge" style={{ width: `${most && (100 * value(column)) / most}%` }} />
                  {show(column)}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

/** Sizes in bytes. */
export function modesCsv(columns: readonly ModeColumn[]): string {
  const measures = [...SIZES, { ...launch(0), label: "Code compiled to launch" }, ...STOPPED, ...droppedIn(columns)];
  return toCsv([
    ["Mode", ...measures.map(({ label }) => label), "Sizes"],
    ...columns.map((column) => [
      MODE_LABELS[column.mode],
      ...measures.map(({ value }) => value(column)),
      measureText(column.size),
    ]),
  ]);
}
