import { X } from "lucide-react";
import type { ReactNode } from "react";
import { counted, formatCount, formatFactor } from "../../core/explain/words/format.ts";
import type { Picks } from "../../core/names/picks.ts";
import type { FacetView } from "../../core/views/family.ts";
import type { SizeRow } from "../../core/views/size.ts";
import { moveInSize, usePicks } from "../state/size-place.ts";
import { formatShipped, select, useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { useLimit } from "../widgets/more.tsx";
import { RankedDetail, StackedBar } from "../widgets/ranked-table.tsx";
import { WeighedRow } from "./size-row.tsx";

/** So many kernels are listed at once. Of more, none is listed until a value is picked. */
const FEW_KERNELS = 12;
/** Beside longer arguments, the family's name is left out. */
const SHORT_INSTANCE = 20;

/** The rows under an open family: its template arguments, the kernels picked by them, and the rest. */
export function OpenFamily({ row }: { row: SizeRow }): ReactNode {
  const { name: family, swatch } = row;
  const { ranking, filter } = useStore(({ sizePlace }) => sizePlace);
  const selected = useStore(({ selection }) => (selection?.kind === "symbol" ? selection.symbol : undefined));
  const picks = usePicks(family);
  const [more, showMore] = useLimit(0);
  const open = useQuery("openFamily", { family, picks, ranking, filter }, more + FEW_KERNELS);
  if (!open) return <RankedDetail>Reading its {counted(row.kernels, "kernel")}…</RankedDetail>;

  const { picked, kernels, unlisted, others } = open;
  const facets = open.facets.filter(({ values }) => values.total > 1);
  const isListed = more > 0 || picks.length > 0 || facets.length === 0 || kernels.total <= FEW_KERNELS;
  const bar = { hue: swatch?.hue };
  const pick = (next: Picks): void => moveInSize({ family, picks: next }, row.selection);
  return (
    <>
      {facets.length > 0 && (
        <RankedDetail>
          <p className="caption">
            Each template argument divides the same {formatShipped(row.total)}. Pick values to find a kernel.
          </p>
          <div className="facets">
            {facets.map((facet) => (
              <Facet key={facet.name} facet={facet} hue={bar.hue} picks={picks} onPick={pick} />
            ))}
          </div>
        </RankedDetail>
      )}
      {picks.length > 0 && (
        <WeighedRow weight={picked} bar={bar} isPart>
          <span className="picks">
            {picks.map((one) => (
              <button
                key={one.argument}
                aria-label={`Drop ${one.argument} = ${one.value}`}
                title={`${one.argument} = ${one.value}`}
                onClick={() => pick(picks.filter((other) => other !== one))}
              >
                <span className="truncate">
                  {/^Argument|, argument/.test(one.argument) ? one.value : `${one.argument} = ${one.value}`}
                </span>
                <X aria-hidden />
              </button>
            ))}
          </span>
        </WeighedRow>
      )}
      {isListed &&
        kernels.rows.map(({ symbol, instance, isEmpty, ...weight }) => (
          <WeighedRow
            key={symbol.id}
            weight={weight}
            depth={1}
            title={symbol.scope + symbol.label}
            isCurrent={symbol.id === selected}
            onPress={() => select({ kind: "symbol", symbol: symbol.id })}
          >
            <span className="truncate">
              {instance.startsWith("<") && instance.length < SHORT_INSTANCE && <span className="dim">{family}</span>}
              {instance || symbol.label}
            </span>{" "}
            {isEmpty && <span className="tag">empty</span>}
          </WeighedRow>
        ))}
      {(!isListed || unlisted.total > 0) && (
        <WeighedRow weight={isListed ? unlisted : picked} depth={1} onPress={showMore}>
          <span className="link">
            {isListed
              ? `${formatCount(kernels.total - kernels.rows.length)} more`
              : `List the ${counted(picked.kernels, "kernel")}`}
          </span>
        </WeighedRow>
      )}
      {others.total > 0 && (
        <WeighedRow weight={others} bar={bar} isPart>
          <span className="dim">Other values</span>
        </WeighedRow>
      )}
    </>
  );
}

interface FacetProps {
  readonly facet: FacetView;
  readonly hue?: number;
  readonly picks: Picks;
  readonly onPick: (picks: Picks) => void;
}

function Facet({ facet: { name, codeFactor, values }, hue, picks, onPick }: FacetProps): ReactNode {
  const current = picks.find(({ argument }) => argument === name)?.value;
  const otherPicks = picks.filter(({ argument }) => argument !== name);
  const largest = Math.max(...values.rows.map(({ total }) => total));
  return (
    <div role="group" aria-label={name}>
      <header>
        <b className="truncate" title={name}>
          {name}
        </b>{" "}
        <span
          className="caption number"
          title="The family's different bodies, over those for one value. At ×1 the code ignores this argument."
        >
          {codeFactor && `code ${formatFactor(codeFactor)}`}
        </span>
      </header>
      <div className="values">
        {values.rows.map(({ text, total, isPossible }) => (
          <button
            key={text}
            title={text}
            aria-pressed={text === current}
            disabled={!isPossible && text !== current}
            onClick={() => onPick(text === current ? otherPicks : [...otherPicks, { argument: name, value: text }])}
          >
            <span className="truncate">{text}</span>{" "}
            <StackedBar parts={[total / largest]} hue={(current ?? text) === text ? hue : undefined} />
            <span className="number">{formatShipped(total)}</span>
          </button>
        ))}
      </div>
      {values.total > values.rows.length && (
        <p className="caption">The filter finds the {formatCount(values.total - values.rows.length)} smaller ones.</p>
      )}
    </div>
  );
}
