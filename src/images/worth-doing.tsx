import type { ReactNode } from "react";
import { formatSize } from "../../core/explain/words/format.ts";
import { plainText } from "../../core/explain/words/sentence.ts";
import { select, showView, useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { Section } from "../widgets/section.tsx";

/** The changes to the source that save most. Each leads to its row of Duplicates. */
export function WorthDoing(): ReactNode {
  const advice = useQuery("worthDoing");
  const { exact: isExact, total, bytes } = useStore((state) => state.shown!.size);
  return (
    <Section title="Worth doing" aside={advice?.length ? "Saves" : undefined}>
      {advice?.length === 0 && <p className="caption">No duplicate is worth a change to the source in this mode.</p>}
      <ol className="worth-doing">
        {advice?.map(({ title, reason, saving, isRough, selection }, rank) => (
          <li key={rank}>
            <button
              onClick={() => {
                select(selection);
                showView("duplicates");
              }}
            >
              <span>{title}</span> <b className="number">{formatSize({ total: saving, exact: isExact && !isRough })}</b>{" "}
              <span className="caption">{plainText(reason)}</span>
            </button>
          </li>
        ))}
      </ol>
      {bytes.debug > 0 && (
        <p className="row flag-advice">
          Or build without <code>-g</code>
          <span className="number push">
            ships <b>{formatSize({ total: total - bytes.debug, exact: false })}</b>
          </span>
        </p>
      )}
    </Section>
  );
}
