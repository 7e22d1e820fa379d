import { type ReactNode, useState } from "react";
import { DUPLICATE_KINDS } from "../../core/explain/duplicates/duplicate.ts";
import { counted, formatCount } from "../../core/explain/words/format.ts";
import { selectedSymbols, type Selection } from "../../core/views/choices.ts";
import type { DuplicateDetails } from "../../core/views/duplicates.ts";
import { figure } from "../../core/views/rows.ts";
import { formatSaving } from "../duplicates/repeats.tsx";
import { formatShipped, select } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { Button } from "../widgets/button.tsx";
import { LinkLine, ListRows, type Narrowed, useList } from "../widgets/more.tsx";
import { Figures, Section } from "../widgets/section.tsx";
import { SymbolLink } from "../widgets/symbol-link.tsx";
import { Paragraph } from "../widgets/words.tsx";
import { Actions, Heading, SizedRows } from "./parts.tsx";
import { WhyHere } from "./reasons.tsx";

/** One row of the Duplicates tab: its cause, its remedy and its members. */
export function DuplicatePanel({ id, selection }: { id: string; selection: Selection }): ReactNode {
  const [sourceList, members] = [useList(5), useList(5)];
  const [set, setSet] = useState(0);
  const details = useQuery("duplicateDetails", id, set, Math.max(sourceList.limit, members.limit));
  if (!details) return null;
  const { kind, label, line, copies, noun, kept, setCount, goesWith } = details;
  const sources = sourceList.narrow(details.sources);
  const otherSets = setCount > 1 && (
    <Button look="quiet" aria-label="Next set" onPress={() => setSet((set + 1) % setCount)}>
      {formatCount(set + 1)} of {counted(setCount, "set")} ›
    </Button>
  );
  return (
    <>
      <Heading kind={DUPLICATE_KINDS[kind].label}>
        <div>
          <h2>{label}</h2>
          {line && <p className="caption">At {line}</p>}
        </div>
        <Figures
          figures={[
            [formatCount(copies), noun],
            kind === "inlined" ? figure(kept, "function") : figure(kept, "body", "bodies"),
            [formatSaving(details), "to save"],
          ]}
        />
      </Heading>
      <Section title="Why is it duplicated?">
        <Paragraph sentence={details.cause} />
        <Arguments all={details.arguments} />
      </Section>
      <Section title="What to do">
        <Paragraph sentence={details.summary} />
        {details.details.length > 0 && <Paragraph sentence={details.details} />}
        {goesWith.map((other) => (
          <LinkLine key={other.id} onPress={() => select(other.selection)}>
            Show {other.label}
          </LinkLine>
        ))}
      </Section>
      {kind === "split" && <WhyHere symbols={selectedSymbols(selection)} />}
      {sources.total > 0 && (
        <Section title="Compiled in" aside={counted(sources.total, "source")}>
          <ListRows list={sources} of="sources">
            {(source) => <span className="truncate">{source}</span>}
          </ListRows>
        </Section>
      )}
      {kind === "inlined" ? (
        <CallSites page={members.narrow(details.callSites)} />
      ) : (
        <Section title={setTitle(details)} aside={otherSets}>
          <SizedRows page={members.narrow(details.set)} />
        </Section>
      )}
      <Actions selection={selection} />
    </>
  );
}

function setTitle({ kind, kept, set: { total } }: DuplicateDetails): string {
  if (kind !== "identical") return "Symbols";
  return kept === 0 ? "The empty kernels" : `These ${formatCount(total)} share one body`;
}

function Arguments({ all }: { all: DuplicateDetails["arguments"] }): ReactNode {
  return (
    <ul className="rows">
      {all.map(({ name, values, changesCode }) => (
        <li key={name}>
          <span className="number">{name}</span>{" "}
          <span className="caption truncate" title={values.join(", ")}>
            {values.join(", ")}
          </span>{" "}
          {changesCode ? (
            <span className="caption number push">changes the code</span>
          ) : (
            <b className="number push">changes nothing</b>
          )}
        </li>
      ))}
    </ul>
  );
}

function CallSites({ page }: { page: Narrowed<DuplicateDetails["callSites"]["rows"][number]> }): ReactNode {
  return (
    <Section title="Call sites" aside={formatCount(page.total)}>
      <ListRows list={page} of="call sites">
        {({ line, symbol, callers, bytes }) => (
          <>
            <span className="truncate">
              <SymbolLink symbol={symbol}>{line}</SymbolLink>
            </span>{" "}
            <span className="caption number">in {counted(callers, "body", "bodies")}</span>{" "}
            <span className="caption number push">{formatShipped(bytes)}</span>
          </>
        )}
      </ListRows>
    </Section>
  );
}
