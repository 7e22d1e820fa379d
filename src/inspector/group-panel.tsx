import type { ReactNode } from "react";
import { counted, formatBytes, formatCount } from "../../core/explain/words/format.ts";
import type { Selection } from "../../core/views/choices.ts";
import { SymbolReasons } from "../explain/symbol-reasons.tsx";
import { useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { useLimit } from "../widgets/more.tsx";
import { Figures, Section } from "../widgets/section.tsx";
import { FocusButton, Heading, SizedRows } from "./parts.tsx";

export function GroupPanel({ selection }: { selection: Extract<Selection, { kind: "group" }> }): ReactNode {
  const { label, symbols, folded } = selection;
  const [limit, showMore] = useLimit(8);
  const details = useQuery("groupDetails", { symbols, folded }, limit);
  const allImages = useStore((state) => state.shown!.imageCount);
  if (!details) return null;
  return (
    <>
      <Heading kind={details.kind}>
        <h2>{label}</h2>
        <Figures
          figures={[
            [formatCount(details.imageCount), `of ${counted(allImages, "image")}`],
            folded.length > 0
              ? [`+${formatCount(folded.length)}`, "folded in"]
              : [formatCount(symbols.length), "symbols"],
            [formatBytes(details.extraBytes), "extra"],
          ]}
        />
      </Heading>
      <SymbolReasons symbols={symbols} />
      <Section title="Members" aside={details.measure}>
        <SizedRows page={details.members} onMore={showMore} />
      </Section>
      {folded.length > 0 && (
        <Section title="What it drags in" aside={details.measure}>
          <SizedRows page={details.dragged} onMore={showMore} />
        </Section>
      )}
      <div className="actions">
        <FocusButton selection={selection} />
      </div>
    </>
  );
}
