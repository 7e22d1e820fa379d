import { ChevronLeft, ChevronRight, X } from "lucide-react";
import type { ReactNode } from "react";
import { counted, formatCount } from "../../core/explain/words/format.ts";
import { agreeing } from "../../core/explain/words/sentence.ts";
import type { Coverage, Picture } from "../../core/overview/picture.ts";
import type { Drawing } from "../../core/views/graph.ts";
import { useStore } from "../state/store.ts";
import { IconButton, LinkButton } from "../widgets/button.tsx";
import { ListFilter } from "../widgets/more.tsx";
import { Term } from "../widgets/term.tsx";
import { filterList, goBackTo, openList, turnToPage, useGraph } from "./graph-state.ts";

/** Says what the picture is: a first word for newcomers, the way here, or how much an overview covers. */
export function LeadLine({ drawing: { picture, focus, labels } }: { drawing: Drawing }): ReactNode {
  const isIntroDismissed = useGraph((state) => state.isIntroDismissed);
  const isInLesson = useStore((state) => state.lesson !== undefined);
  const filter = useStore((state) => state.crumbs.at(-1)!.filter ?? "");
  const { coverage, pageCount = 1, headline, listed } = picture;
  const isAtTop = labels.length === 1;
  if (headline) {
    return (
      <div className="lead-line">
        <p>
          <b>{headline}</b> A card is as tall as its bytes.
        </p>
      </div>
    );
  }
  if (isAtTop && !coverage) {
    if (isIntroDismissed || isInLesson) return null;
    return (
      <div className="lead-line">
        <p>
          Each <Term name="image" /> must stand alone, so{" "}
          <b>a function that several images need is copied into each.</b>
        </p>
        <IconButton icon={X} label="Dismiss" onPress={() => useGraph.setState({ isIntroDismissed: true })} />
      </div>
    );
  }
  return (
    <div className="lead-line">
      {isAtTop ? <b>Overview</b> : <Breadcrumbs labels={labels} />}
      {coverage && <CoverageNote picture={picture} coverage={coverage} />}
      {listed && (
        <ListFilter
          list={{ ...listed, filter, onFilter: filterList }}
          of={agreeing(listed.total, "symbol", "symbols")}
        />
      )}
      {"page" in focus && pageCount > 1 && <Pager page={Math.min(focus.page, pageCount - 1)} count={pageCount} />}
    </div>
  );
}

/** From the top; the last is where the user is. */
function Breadcrumbs({ labels }: Pick<Drawing, "labels">): ReactNode {
  return (
    <nav aria-label="Breadcrumbs" className="breadcrumbs row">
      {labels.slice(0, -1).map((label, index) => (
        <button key={index} className="row" title={label} onClick={() => goBackTo(index)}>
          <span className="truncate">{label}</span>
          <ChevronRight aria-hidden />
        </button>
      ))}
      <b className="truncate" aria-current="location">
        {labels.at(-1)}
      </b>
    </nav>
  );
}

function CoverageNote({ picture, coverage }: { picture: Picture; coverage: Coverage }): ReactNode {
  const { measure, share, leftOut } = coverage;
  // Rounding must not claim all while something is left out.
  const percent = Math.min(Math.round(100 * share), leftOut.length > 0 ? 99 : 100);
  const noun = measure === "code" ? "symbol" : "copied symbol";

  return (
    <>
      <p>
        {picture.cards.length === 1 ? "This card holds" : `These ${picture.cards.length} cards hold`}{" "}
        {percent < 1 ? "under 1" : percent}% of the {measure === "code" ? "code" : "bytes that the split copies"}.
      </p>
      {leftOut.length > 0 && (
        <span className="push row">
          <LinkButton onPress={() => openList("Left out", leftOut)}>
            {counted(leftOut.length, noun)} left out
          </LinkButton>
        </span>
      )}
    </>
  );
}

function Pager({ page, count }: { page: number; count: number }): ReactNode {
  return (
    <div className="graph-pager row push">
      <IconButton icon={ChevronLeft} label="Previous page" onPress={() => turnToPage((page + count - 1) % count)} />
      <span className="number">
        Page {formatCount(page + 1)} of {formatCount(count)}
      </span>
      <IconButton icon={ChevronRight} label="Next page" onPress={() => turnToPage((page + 1) % count)} />
    </div>
  );
}
