import { type ReactNode, useState } from "react";
import { formatBytes, formatSize } from "../../../core/explain/format.ts";
import { useStore } from "../../state/store.ts";
import { useQuery } from "../../state/use-query.ts";
import { Button } from "../../widgets/button.tsx";

/** Whether the user has asked to have every image written, for the split on the screen alone. */
export function useExactness(): [boolean, () => void] {
  const scene = useStore(({ shown }) => shown?.scene);
  const [measured, setMeasured] = useState<typeof scene>();
  return [measured === scene, () => setMeasured(scene)];
}

export function MeasureButton({ isAsked, onPress }: { isAsked: boolean; onPress: () => void }): ReactNode {
  return (
    <Button look="link" isDisabled={isAsked} onPress={onPress}>
      {isAsked ? "Writing every image…" : "Measure exactly"}
    </Button>
  );
}

export function SizeBreakdown(): ReactNode {
  const [isAsked, measure] = useExactness();
  const breakdown = useQuery("explain", "breakdown", isAsked);
  if (!breakdown) return null;
  const { parts, isExact, canMeasure } = breakdown;
  return (
    <section className="stack" aria-label="Size of all images">
      <header className="row">
        <h2>All images together: {formatSize(breakdown)}</h2>
        <p className="caption push">
          {isExact ? "As written" : "Estimate: code and data only."}{" "}
          {!isExact && canMeasure && <MeasureButton isAsked={isAsked} onPress={measure} />}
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
