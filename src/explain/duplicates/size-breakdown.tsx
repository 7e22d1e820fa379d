import type { ReactNode } from "react";
import { formatBytes, formatSize } from "../../../core/explain/words/format.ts";
import { startMeasuring } from "../../download/start-download.ts";
import { useStore } from "../../state/store.ts";
import { useQuery } from "../../state/use-query.ts";
import { Button } from "../../widgets/button.tsx";

export function SizeBreakdown(): ReactNode {
  const isBusy = useStore(({ tasks }) => tasks.download !== undefined);
  const breakdown = useQuery("breakdown");
  if (!breakdown) return null;
  const { parts, isExact, canMeasure } = breakdown;
  return (
    <section className="stack" aria-label="Size of all images">
      <header className="row">
        <h2>All images together: {formatSize(breakdown)}</h2>
        <p className="caption push">
          {isExact ? "As written" : canMeasure ? "Projected from a few images." : "Code and data only."}{" "}
          {!isExact && canMeasure && (
            <Button look="link" isDisabled={isBusy} onPress={startMeasuring}>
              Measure exactly
            </Button>
          )}
        </p>
      </header>
      <div className="size-parts" aria-hidden>
        {parts.map(({ kind, label, bytes, isExtra }) => (
          <span key={label} data-kind={kind} data-extra={isExtra} style={{ flexGrow: bytes }} />
        ))}
      </div>
      <ul className="size-legend caption">
        {parts.map(({ kind, label, bytes, isExtra }) => (
          <li key={label}>
            <span data-kind={kind} data-extra={isExtra} /> {label} <b className="number">{formatBytes(bytes)}</b>
          </li>
        ))}
      </ul>
    </section>
  );
}
