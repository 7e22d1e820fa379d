import type { ReactNode } from "react";
import type { Phase, PhaseKind } from "../../core/explain/replay/replay.ts";
import { pauseAt } from "./stepper-state.ts";

const LABELS: Readonly<Record<Exclude<PhaseKind, "half">, string>> = {
  start: "Start",
  roots: "Roots",
  uses: "Follow uses",
  copy: "Copy",
  internalize: "Internalize",
  delete: "Delete",
  join: "Join",
  end: "Done",
};

const HALVES = { esimd: "ESIMD half", ordinary: "Ordinary half" };

export function Phases({ phases, position }: { phases: readonly Phase[]; position: number }): ReactNode {
  const current = phases.findLast(({ start }) => start <= position);
  return (
    <ol className="phases" aria-label="Phases">
      {phases.map((phase) => {
        const { kind, start, half } = phase;
        return (
          <li key={start} className={kind === "half" || kind === "join" ? "turn" : undefined}>
            <button
              aria-current={phase === current && "step"}
              aria-label={half && kind !== "half" ? `${LABELS[kind]}, ${HALVES[half]}` : undefined}
              onClick={() => pauseAt(start)}
            >
              {kind === "half" ? HALVES[half!] : LABELS[kind]}
            </button>
          </li>
        );
      })}
    </ol>
  );
}
