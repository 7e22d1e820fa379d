import "./legend.css";
import type { ReactNode } from "react";
import type { Card, Edge, EdgeKind, Swatch } from "../../core/overview/picture.ts";
import { Chip } from "../widgets/chips.tsx";
import { LINES } from "./wording.ts";

interface LegendKey {
  readonly name: string;
  readonly icon: ReactNode;
  readonly isOn: (card: Card) => boolean;
}

const shape = (children: ReactNode): ReactNode => (
  <svg width="22" height="14" aria-hidden>
    {children}
  </svg>
);
const plain = { x: 0.5, y: 1.5, width: 21, height: 11 };

const KEYS: readonly LegendKey[] = [
  {
    name: "Kernel",
    icon: shape(
      <>
        <rect {...plain} rx="2" />
        <path d="M1 2h6v10H1z" fill="currentColor" />
      </>,
    ),
    isOn: ({ kind }) => kind === "kernel",
  },
  { name: "Function", icon: shape(<rect {...plain} rx="3.5" />), isOn: ({ kind }) => kind === "function" },
  { name: "Variable", icon: shape(<path d="M.5 1.5h16l5 5v6H.5z" />), isOn: ({ kind }) => kind === "variable" },
  {
    name: "Declared only",
    icon: shape(<rect {...plain} rx="5.5" opacity="0.6" />),
    isOn: ({ kind }) => kind === "declaration",
  },
  {
    name: "Copied",
    icon: shape(
      <>
        <path d="M3.5 3.5q0-3 3-3h12q3 0 3 3v4q0 3-3 3" />
        <rect x="0.5" y="3.5" width="18" height="10" rx="3" />
      </>,
    ),
    // Always there, so that a change of mode cannot rewrap the legend and move the picture.
    isOn: () => true,
  },
  {
    name: "In no image",
    icon: shape(<rect {...plain} rx="3.5" strokeDasharray="3 2" />),
    isOn: ({ copies, kind }) => copies === 0 && kind !== "declaration",
  },
  { name: "Folded in", icon: <span className="fold-badge">+8</span>, isOn: ({ folded }) => folded.length > 0 },
];

interface LegendProps {
  readonly cards: readonly Card[];
  readonly edges: readonly Edge[];
  /** Colours that nothing else on the page explains. */
  readonly swatches?: readonly Swatch[];
  /** Goes at the far end. */
  readonly children?: ReactNode;
}

/** Explains only what is drawn. */
export function Legend({ cards, edges, swatches = [], children }: LegendProps): ReactNode {
  const kinds = (Object.keys(LINES) as EdgeKind[]).filter((kind) => edges.some((edge) => edge.kind === kind));
  return (
    <footer className="legend view-footer">
      <ul aria-label="Legend">
        {swatches.map((swatch) => (
          <li key={swatch.text} title={swatch.name}>
            <Chip swatch={swatch} /> <span className="truncate">{swatch.name}</span>
          </li>
        ))}
        {KEYS.filter(({ name, isOn }) => cards.some(isOn) && !swatches.some((swatch) => swatch.name === name)).map(
          ({ name, icon }) => (
            <li key={name}>
              {icon} {name}
            </li>
          ),
        )}
        {kinds.map((kind) => (
          <li key={kind}>
            {shape(
              <>
                <path d="M0 7h17" strokeDasharray={LINES[kind].dashes.join(" ")} />
                <path d="M17 4.5 21.5 7 17 9.5z" fill={LINES[kind].hasHollowHead ? "none" : "currentColor"} />
              </>,
            )}
            {LINES[kind].name}
          </li>
        ))}
      </ul>
      {children}
    </footer>
  );
}

export function BytesLegend({ edges, children }: LegendProps): ReactNode {
  return (
    <footer className="legend view-footer">
      <ul aria-label="Legend">
        <li>{shape(<path d="M.5 1.5h21v11H.5zM.5 7.5l6-6m-5 11 11-11m-5 11 11-11m-5 11 8-8" />)} Duplicated share</li>
        {edges.length > 0 && (
          <li className="is-long">
            {shape(<path d="M0 7h22" strokeWidth="6" opacity="0.4" />)} The part of a family that is in a function
          </li>
        )}
        {edges.some(({ kind }) => LINES[kind].dashes.length > 0) && (
          <li>{shape(<path d="M0 7h22" strokeDasharray="3 3" />)} No direct call</li>
        )}
      </ul>
      {children}
    </footer>
  );
}
