import { type CSSProperties, type ReactNode, useId } from "react";
import { counted, formatCount, formatSize } from "../../core/explain/words/format.ts";
import type { SymbolId } from "../../core/module/module.ts";
import { fitLabel } from "../../core/names/fit-label.ts";
import type { Label } from "../../core/names/names.ts";
import type { LaneCard } from "../../core/overview/lanes.ts";
import { selectedSymbols } from "../../core/views/choices.ts";
import type { ImageLane } from "../../core/views/modules.ts";
import { selectionOf } from "../graph/graph-state.ts";
import { font, pen } from "../graph/pen.ts";
import { describeEdge, factsOf, LINES, nameOf } from "../graph/wording.ts";
import { select, selectImage, useStore } from "../state/store.ts";
import { colourOf } from "../theme/palette.ts";
import { ImageName } from "../widgets/chips.tsx";
import { useRovingFocus } from "../widgets/keyboard.ts";
import { CARD_HEIGHT, countOf, type Grid, isRoomy, pathOf, reservedWidth, ROW_PITCH } from "./grid.ts";

interface LaneBoxProps {
  readonly lane: ImageLane;
  readonly laneCount: number;
  readonly grid: Grid;
  readonly pointed?: SymbolId;
  readonly onPoint: (identity: SymbolId | undefined) => void;
}

/** One image, with its own copy of everything that it holds. */
export function LaneBox({ lane, laneCount, grid, pointed, onPoint }: LaneBoxProps): ReactNode {
  const { image, ref, cards, edges, hiddenCount } = lane;
  const selection = useStore((state) => state.selection);
  const focus = useRovingFocus(cards.length);
  const arrow = useId();
  const name = `Image ${ref.chip}`;
  const selected = selectedSymbols(selection).at(0);
  const isSelected = selection?.kind === "image" && selection.image === image;
  const height = Math.max(0, ...cards.map(({ row }) => row)) * ROW_PITCH + CARD_HEIGHT;
  const figures = [
    counted(
      lane.entryCount,
      cards.every((card) => !card.isEntryPoint || card.kind === "kernel") ? "kernel" : "entry point",
    ),
    hiddenCount > 0 && `${counted(hiddenCount, "symbol")} not drawn`,
    formatSize(lane.size),
  ];

  function choose(card: LaneCard): void {
    const chosen = selectionOf(card, false);
    select(chosen.kind === "symbol" ? { ...chosen, image } : chosen, ref.splitId);
  }

  return (
    <section className="lane boxed" aria-label={name}>
      <button className="lane-header row" aria-pressed={isSelected} onClick={() => selectImage(ref)}>
        <ImageName image={ref} /> <span className="caption number push">{figures.filter(Boolean).join(" · ")}</span>
      </button>
      <div className="lane-body" style={{ height }}>
        <svg aria-hidden width={grid.width - 2} height={height}>
          <marker id={arrow} markerWidth="6" markerHeight="6" refX="1" refY="3" orient="auto">
            <path d="M0 0 6 3 0 6z" />
          </marker>
          {edges.map((edge, index) => (
            <path
              key={index}
              d={pathOf(grid, cards[edge.from], cards[edge.to], edge)}
              strokeDasharray={LINES[edge.kind].dashes.join(" ")}
              markerEnd={`url(#${arrow})`}
            />
          ))}
        </svg>
        {cards.length === 0 && <p className="caption">Nothing is defined here.</p>}
        <div role="listbox" aria-label={`Contents of ${name}`} hidden={cards.length === 0} onKeyDown={focus.onKeyDown}>
          {cards.map((card, index) => {
            const { identity, kind, copies, column, leads, folded } = card;
            const isLit = identity === pointed && card.imageCount > 1;
            const hasTags = isRoomy(card, grid.widths[column]);
            const uses = edges.filter(({ from }) => from === index).map((edge) => describeEdge(cards, edge));
            const label = shortLabel(card, cards, grid.widths[column]);
            return (
              <button
                key={identity}
                role="option"
                className={[
                  "lane-card row",
                  kind,
                  card.isEntryPoint && copies < 2 && "entry",
                  copies > 1 && "copy",
                  isLit && "lit",
                ]
                  .filter(Boolean)
                  .join(" ")}
                style={
                  {
                    left: grid.lefts[column],
                    top: card.row * ROW_PITCH,
                    width: grid.widths[column],
                    "--hue": colourOf(card.hue).fill,
                  } as CSSProperties
                }
                title={`${nameOf(card)} is in ${card.imageCount} of ${counted(laneCount, "image")}`}
                aria-label={`${nameOf(card)}: ${[...factsOf(card), ...(isLit ? ["lit"] : [])].join(", ")}`}
                aria-description={uses.join(". ")}
                aria-selected={leads.some((lead) => lead === selected)}
                {...focus.itemProps(index, () => onPoint(identity))}
                onBlur={() => onPoint(undefined)}
                onPointerEnter={() => onPoint(identity)}
                onPointerLeave={() => onPoint(undefined)}
                onClick={() => choose(card)}
              >
                <span className="truncate">
                  <span className="lane-scope">{label.scope}</span>
                  {label.name}
                </span>
                {hasTags && card.isEsimd && <span className="lane-esimd">ESIMD</span>}
                {hasTags && leads.length > 1 && copies < 2 && <small>{countOf(leads.length, kind)}</small>}
                {hasTags && folded.length > 0 && <span className="fold-badge">+{formatCount(folded.length)}</span>}
                {copies > 1 && <small>×{formatCount(copies)}</small>}
              </button>
            );
          })}
        </div>
      </div>
    </section>
  );
}

function shortLabel(card: LaneCard, cards: readonly LaneCard[], width: number): Label {
  const others = cards.filter((other) => other !== card).map(({ label }) => label);
  const room = width - reservedWidth(card, isRoomy(card, width));
  return fitLabel(card.label, others, ({ scope, name }) => pen.measure(scope + name, font(13, 600)) <= room);
}
