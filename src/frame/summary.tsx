import { Check, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { measureNote, storedText } from "../../core/explain/sizes/summary.ts";
import { counted, formatCount, formatSize } from "../../core/explain/words/format.ts";
import { formatShipped, showView, useStore } from "../state/store.ts";
import { useComparison } from "../state/use-comparison.ts";

function showFindings(): void {
  const findings = document.getElementById("findings");
  findings?.scrollIntoView({ block: "nearest" });
  findings?.focus();
}

/** Its commas are only drawn, so that a script which reads the summary finds a plain number. */
function Count({ value }: { value: number }): ReactNode {
  return (
    <b>
      {formatCount(value)
        .split(",")
        .map((digits, index) => (
          <span key={index} className="thousand">
            {digits}
          </span>
        ))}
    </b>
  );
}

export function Summary(): ReactNode {
  const shown = useStore((state) => state.shown);
  const newRequirements = useComparison()?.causes.length ?? 0;
  if (!shown) return <div className="summary" role="status" aria-label="Summary" />;
  const { imageCount, size, isMostlyRough, extraBytes, noteCount } = shown;
  const findingCount = shown.findingCount + newRequirements;
  return (
    <div className="summary" role="status" aria-label="Summary">
      <span>
        <Count value={imageCount} /> {imageCount === 1 ? "image" : "images"}
      </span>{" "}
      <span title={measureNote(size)}>
        <b>{formatSize(size)}</b> {isMostlyRough ? "as a rough guide" : "shipped"}
        {storedText(size) && <span className="wide-only"> ({storedText(size)} compressed)</span>}
      </span>{" "}
      <button title="Every copy but the first" onClick={() => showView("duplicates")}>
        <b>{formatShipped(extraBytes)}</b> duplicated
      </button>{" "}
      <button className={findingCount > 0 ? "findings-count has-findings" : "findings-count"} onClick={showFindings}>
        {findingCount > 0 ? <TriangleAlert aria-hidden /> : <Check aria-hidden />}
        {findingCount > 0
          ? counted(findingCount + noteCount, "finding")
          : noteCount > 0
            ? counted(noteCount, "note")
            : "No findings"}
      </button>
    </div>
  );
}
