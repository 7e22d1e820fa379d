import type { ReactNode } from "react";
import { formatSize } from "../../core/explain/words/format.ts";
import { plainText } from "../../core/explain/words/sentence.ts";
import { select, showView, useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { Section } from "../widgets/section.tsx";
import { Words } from "../widgets/words.tsx";

/** The changes to the source that save most. Each leads to its row of Duplicates. */
export function WorthDoing(): ReactNode {
  const advice = useQuery("worthDoing");
  const isExact = useStore((state) => state.shown!.size.exact);
  return (
    <Section title="Worth doing" aside={advice?.length ? "Saves" : undefined}>
      {advice?.length === 0 && <p className="caption">No duplicate is worth a change to the source in this mode.</p>}
      <ol className="worth-doing">
        {advice?.map(({ title, reason, saving, isRough, selection }, rank) => (
          <li key={rank}>
            <button
              className="pane-row"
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
      <FlagAdvice />
    </Section>
  );
}

function FlagAdvice(): ReactNode {
  const flags = useQuery("flagAdvice");
  if (!flags?.length) return null;
  return (
    <div className="flag-advice pane-row" role="group" aria-label="Or change a flag">
      <p className="row">
        <b>Or change a flag</b> {flags[0].ships && <span className="caption push">Ships</span>}
      </p>
      {flags.map(({ change, ships, note }, index) => (
        <p key={index} className="flag">
          <span className="words">
            <Words sentence={change} />
          </span>{" "}
          <b className="number">{ships}</b> {note && <span className="caption">{note}</span>}
        </p>
      ))}
    </div>
  );
}
