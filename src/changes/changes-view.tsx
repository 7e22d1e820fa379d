import "./changes.css";
import { ArrowRightLeft, CircleCheck, Info, TriangleAlert, X } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import {
  consequenceOf,
  growthDetail,
  growthHeadline,
  kernelCounts,
  liftedText,
} from "../../core/explain/changes/change-words.ts";
import type { Changes, FeatureChange } from "../../core/explain/changes/changes.ts";
import { needHeadline } from "../../core/explain/requirements/cause-words.ts";
import { changesCsv, changesMarkdown } from "../../core/views/changes-text.ts";
import type { NewCause, NewCauses } from "../../core/views/changes.ts";
import { rowFilter } from "../../core/views/row-filter.ts";
import { selectFeature } from "../features/feature-list.tsx";
import { openOwn } from "../open/sources.ts";
import { buildTitle, setBase, swapBuilds } from "../state/base.ts";
import { useStore } from "../state/store.ts";
import { useTabPlace } from "../state/tab-place.ts";
import { type ShownComparison, useComparison } from "../state/use-comparison.ts";
import { CopyButton, IconButton, LinkButton } from "../widgets/button.tsx";
import { Segments } from "../widgets/choice.tsx";
import { CsvButton } from "../widgets/csv-button.tsx";
import { isLong, ListEnd, ListFilter, useList } from "../widgets/more.tsx";
import { Empty } from "../widgets/section.tsx";
import { Sheet } from "../widgets/sheet.tsx";
import { SymbolLink } from "../widgets/symbol-link.tsx";
import { ViewTools } from "../widgets/view-tools.tsx";
import { Paragraph } from "../widgets/words.tsx";
import { BuildChoice, compareWith } from "./build-menu.tsx";
import { GrowthTable, SideTable } from "./growth-table.tsx";

const RULE = "Kernels are matched by name and compared by body. Image numbers and build folders are ignored.";

export function ChangesView(): ReactNode {
  const base = useStore((state) => state.base);
  const head = useStore(({ shown }) => buildTitle(shown!.source, shown!.input));
  const comparison = useComparison();
  if (!base) return null;
  return (
    <Sheet className="changes" note={RULE}>
      <header className="row">
        <BuildChoice side="earlier build" title={base.title} onPick={compareWith} />
        <IconButton icon={ArrowRightLeft} label="Swap the builds" onPress={swapBuilds} />
        <BuildChoice side="later build" title={head} onPick={openOwn} />
        <IconButton icon={X} label="Close the earlier build" onPress={() => void setBase(undefined)} />
        {comparison && (
          <p className="dim push" role="status" aria-label="Kernels">
            Kernels:{" "}
            {kernelCounts(comparison.changes).map(([count, word], index) => (
              <Fragment key={word}>
                {index > 0 && ", "}
                <span className="strong number">{count}</span> {word}
              </Fragment>
            ))}
          </p>
        )}
      </header>
      {comparison ? <WhatChanged comparison={comparison} /> : <Empty title="Comparing the builds…" />}
    </Sheet>
  );
}

function WhatChanged({ comparison }: { comparison: ShownComparison }): ReactNode {
  const { changes, causes } = comparison;
  const [chosen = "family", choose] = useTabPlace("changesBy");
  const [filter = "", onFilter] = useTabPlace("changesFilter");
  const hasSources = changes.sources.length > 0;
  const by = hasSources ? chosen : "family";
  const rows = by === "family" ? changes.families : changes.sources;
  const kept = filter.trim() ? rows.filter(rowFilter(filter)) : rows;
  const list = { total: rows.length, matches: kept.length, filter, onFilter };
  const groupings = [
    { id: "family", label: "Family" },
    {
      id: "source",
      label: "Source",
      isDisabled: !hasSources,
      detail: hasSources ? undefined : "A build does not name its sources.",
    },
  ] as const;
  return (
    <>
      <ViewTools>
        {isLong(list) && <ListFilter list={list} of="rows" />}
        <CopyButton label="Copy as Markdown" word="Markdown" text={() => changesMarkdown(comparison)} />
        <CsvButton name={`changes-by-${by}`} contents={() => changesCsv(rows)} />
      </ViewTools>
      {changes.newRequirements.map((need, index) => (
        <NewRequirement key={need.feature} need={need} {...causes[index]} />
      ))}
      <Remarks changes={changes} />
      <header className="row">
        <p className="growth">
          <span className="strong">{growthHeadline(changes)}</span>{" "}
          <span className="dim growth-detail">{growthDetail(changes)}</span>
        </p>
        <span className="dim">By</span>
        <Segments label="Group by" items={groupings} value={by} onChoose={choose} />
      </header>
      <GrowthTable
        key={by}
        heading={by === "family" ? "Kernel family" : "Source"}
        rows={kept}
        comparison={comparison}
      />
      <SideTable comparison={comparison} />
    </>
  );
}

function Remarks({ changes: { notes, liftedRequirements, findings } }: { changes: Changes }): ReactNode {
  const resolved = [
    ...liftedRequirements.map(liftedText),
    ...findings.resolved.map(({ title }) => `Resolved: ${title}.`),
  ];
  if (notes.length + resolved.length + findings.added.length === 0) return null;
  return (
    <ul className="remarks prose">
      {findings.added.map(({ severity, title, message }, index) => (
        <li key={`finding ${index}`} className="icon-line">
          <Info aria-hidden />
          <p>
            <span className={severity === "note" ? "strong" : "strong new-finding"}>
              New {severity}: {title}.
            </span>{" "}
            {message}
          </p>
        </li>
      ))}
      {[...resolved, ...notes].map((text, index) => (
        <li key={index} className="icon-line">
          {index < resolved.length ? <CircleCheck aria-hidden /> : <Info aria-hidden />}
          <p>{text}</p>
        </li>
      ))}
    </ul>
  );
}

function NewRequirement({ need, causes, advice }: NewCauses & { need: FeatureChange }): ReactNode {
  const list = useList(3).narrow(causes);
  const headline = needHeadline(need.feature, need.entries.length, "newly");
  return (
    <section className="new-requirement boxed" aria-label={headline}>
      <TriangleAlert aria-hidden />
      <p>
        <b>{headline}</b> <span className="dim">{consequenceOf(need)}</span>
      </p>
      {list.rows.map((cause, index) => (
        <CauseOf key={index} feature={need.feature} cause={cause} />
      ))}
      <ListEnd list={list} of="causes" />
      {advice && <Paragraph sentence={advice} />}
    </section>
  );
}

function CauseOf({ feature, cause }: { feature: string; cause: NewCause }): ReactNode {
  const { title, label, text, note, kernels } = cause;
  const list = useList(3).narrow(kernels);
  return (
    <div className="cause stack">
      <div className="line inset">
        <LinkButton onPress={() => selectFeature(feature, title)}>{title}</LinkButton>
        {text && <code>{text}</code>} {label && <span className="caption push truncate">in {label}</span>}
      </div>
      {note.length > 0 && <Paragraph sentence={note} />}
      <div className="kernels">
        {list.rows.map((kernel) => (
          <SymbolLink key={kernel.id} symbol={kernel} />
        ))}
        <ListEnd list={list} of="kernels" />
      </div>
    </div>
  );
}
