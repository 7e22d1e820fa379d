import { Check, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { counted, formatBytes, formatCount, formatSize } from "../../core/explain/words/format.ts";
import { select, showView, useStore } from "../state/store.ts";

const showDuplicates = (): void => showView("duplicates");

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
  if (!shown) return <div className="summary" role="status" aria-label="Summary" />;
  const { imageCount, copiedSymbols, extraBytes, largest, findingCount } = shown;
  return (
    <div className="summary" role="status" aria-label="Summary">
      <span>
        <Count value={imageCount} /> {imageCount === 1 ? "image" : "images"}
      </span>{" "}
      <button title="Functions and variables that are defined more than once" onClick={showDuplicates}>
        <Count value={copiedSymbols} /> <span className="wide-only">{copiedSymbols === 1 ? "symbol" : "symbols"} </span>
        copied
      </button>{" "}
      <button title="Code and data in every copy but the first" onClick={showDuplicates}>
        <b>{formatBytes(extraBytes)}</b> extra
      </button>{" "}
      {largest && (
        <button
          title={largest.size.isExact ? "The largest file" : "An estimate: code and data only"}
          onClick={() => select({ kind: "image", image: largest.image })}
        >
          <b>{formatSize(largest.size)}</b> largest
        </button>
      )}{" "}
      <button className={findingCount > 0 ? "verdict has-findings" : "verdict"} onClick={showFindings}>
        {findingCount > 0 ? <TriangleAlert aria-hidden /> : <Check aria-hidden />}
        {findingCount > 0 ? counted(findingCount, "finding") : "No findings"}
      </button>
    </div>
  );
}
