import { Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { measureText } from "../../core/explain/sizes/summary.ts";
import { toCsv } from "../../core/explain/words/csv.ts";
import {
  counted,
  formatBytes,
  formatCount,
  formatFactor,
  formatSize,
  signOf,
} from "../../core/explain/words/format.ts";
import type { ModeColumn, ModeComparison } from "../../core/views/compare.ts";
import { changeSettings, select } from "../state/store.ts";
import { LinkButton } from "../widgets/button.tsx";
import { Words } from "../widgets/words.tsx";

interface Measure {
  readonly label: string;
  readonly caption?: string;
  readonly value: (column: ModeColumn) => number;
  /** Bytes that are set against the usual mode's, and drawn as bars. */
  readonly change?: (bytes: number, usual: number) => string;
  readonly show?: (column: ModeColumn) => ReactNode;
}

const signed = (change: number, text: string): string => (change === 0 ? "" : signOf(change) + text);

function inPercent(bytes: number, usual: number): string {
  if (usual > 0 && bytes >= 3 * usual) return formatFactor(bytes / usual);
  // Only nothing is a hundred percent less.
  const percent = usual && Math.max(bytes > 0 ? -99 : -100, Math.round((100 * bytes) / usual - 100));
  return signed(percent, `${formatCount(Math.abs(percent))}%`);
}

const IMAGES: Measure = { label: "Images", value: ({ imageCount }) => imageCount };

const SHIPPED: Measure = {
  label: "Shipped",
  caption: "All images",
  value: ({ size }) => size.total,
  change: (bytes, usual) => signed(bytes - usual, formatBytes(Math.abs(bytes - usual))),
};

const LARGEST: Measure = {
  label: "Largest image",
  value: ({ largestBytes }) => largestBytes,
  show: ({ size, largestBytes }) => formatSize({ ...size, total: largestBytes }),
};

const OF_A_RUN: readonly Measure[] = [
  {
    label: "Images loaded, of all",
    value: ({ loaded }) => loaded.length,
    show: ({ loaded, imageCount }) => (
      <>
        {formatCount(loaded.length)} <span className="dim">of {formatCount(imageCount)}</span>
      </>
    ),
  },
  {
    label: "Loaded, not launched",
    value: ({ idleKernels }) => idleKernels,
    show: ({ idleKernels }) => counted(idleKernels, "kernel"),
  },
];

const FINDINGS: Measure = {
  label: "Findings",
  value: ({ findings }) => findings,
  show: ({ findings, worst }) =>
    !worst ? (
      <span className="dim">0</span>
    ) : (
      <span className={`trouble ${worst.severity}`}>
        {worst.severity === "note" ? <Info aria-hidden /> : <TriangleAlert aria-hidden />} {worst.title}
        {findings > 1 && `, and ${formatCount(findings - 1)} more`}
      </span>
    ),
};

function stopped(label: string, who: "users" | "bystanders" | "dropped"): Measure {
  return {
    label,
    value: (column) => column[who].symbols.length,
    show: ({ label: mode, [who]: { symbols, names } }) =>
      symbols.length === 0 ? (
        0
      ) : (
        <>
          <LinkButton
            onPress={() => select({ kind: "group", label: `Kernels that stop in ${mode}`, symbols, folded: [] })}
          >
            {counted(symbols.length, "kernel")}
          </LinkButton>{" "}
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

function measuresOf({ columns, launchedCount, isAheadOfTime }: ModeComparison, missing: readonly string[]): Measure[] {
  const compiled: Measure = {
    label: launchedCount > 0 ? "Compiled by this run" : "Compiled by a launch",
    caption: isAheadOfTime
      ? "Nothing: ahead of time"
      : launchedCount > 0
        ? "Images that it loads"
        : "Of an average kernel",
    value: ({ launchBytes }) => launchBytes,
    change: inPercent,
  };
  return [
    compiled,
    SHIPPED,
    ...(launchedCount > 0 ? OF_A_RUN : [IMAGES, LARGEST]),
    FINDINGS,
    ...(columns.some(({ dropped }) => dropped.symbols.length > 0) ? [DROPPED] : []),
    ...(missing.length > 0 ? STOPPED : []),
  ];
}

interface CellProps {
  readonly measure: Measure;
  readonly column: ModeColumn;
  readonly all: readonly ModeColumn[];
}

function Cell({ measure, column, all }: CellProps): ReactNode {
  const { value, change, show } = measure;
  if (!change) return show ? show(column) : formatCount(value(column));
  const most = Math.max(...all.map(value));
  return (
    <>
      <b className="number">{formatSize({ ...column.size, total: value(column) })}</b>{" "}
      <span className="caption number">{change(value(column), value(all.find(({ isUsual }) => isUsual)!))}</span>
      <span className="gauge" style={{ width: `${most && (100 * value(column)) / most}%` }} />
    </>
  );
}

interface ModeTableProps {
  readonly comparison: ModeComparison;
  readonly launched: readonly string[];
  readonly missing: readonly string[];
}

export function ModeTable({ comparison, launched, missing }: ModeTableProps): ReactNode {
  const { columns } = comparison;
  const marked = columns.find(({ isAdvised }) => isAdvised) ?? columns.find(({ isCurrent }) => isCurrent);
  const look = (column: ModeColumn): string | undefined => (column === marked ? "current" : undefined);
  const choose = ({ modes, isApart, isCurrent }: ModeColumn): void => {
    if (!isCurrent) changeSettings({ mode: modes[0], launched: isApart ? launched : undefined });
  };
  return (
    <table className="modes boxed" aria-label="Modes">
      <thead>
        <tr>
          <td />
          {columns.map((column) => (
            <th key={column.label} scope="col" className={look(column)}>
              <button aria-current={column.isCurrent} title="Show this split" onClick={() => choose(column)}>
                <b>{column.label}</b> {column.isCurrent && <span className="tag">now</span>}{" "}
                <span className="caption">{column.caption}</span>
              </button>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {measuresOf(comparison, missing).map((measure) => (
          <tr key={measure.label} className={measure.change && "main"}>
            <th scope="row">
              {measure.label} {measure.caption && <span className="caption">{measure.caption}</span>}
            </th>
            {columns.map((column) => (
              <td key={column.label} className={look(column)}>
                <Cell measure={measure} column={column} all={columns} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Sizes in bytes. */
export function modesCsv(comparison: ModeComparison, missing: readonly string[]): string {
  const measures = [...new Set([IMAGES, ...measuresOf(comparison, missing), LARGEST])];
  return toCsv([
    ["Mode", ...measures.map(({ label }) => label.replace(", of all", "")), "Sizes"],
    ...comparison.columns.map((column) => [
      column.label,
      ...measures.map(({ value }) => value(column)),
      measureText(column.size),
    ]),
  ]);
}
