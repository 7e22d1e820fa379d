import "./graph.css";
import { memo, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { counted } from "../../core/explain/words/format.ts";
import type { SymbolId } from "../../core/module/module.ts";
import { cardsBySymbol } from "../../core/overview/lighting.ts";
import type { Picture } from "../../core/overview/picture.ts";
import type { Crumb, Drawing } from "../../core/views/graph.ts";
import type { Steps } from "../../core/views/stepper.ts";
import { type State, useStore } from "../state/store.ts";
import { moveInTab } from "../state/tab-place.ts";
import { useQuery, whenAnswered } from "../state/use-query.ts";
import { LinkButton } from "../widgets/button.tsx";
import { Empty } from "../widgets/section.tsx";
import { useSize } from "../widgets/use-size.ts";
import { Canvas, type CanvasHandle } from "./canvas.tsx";
import { focusOf, follow, openList, useGraph } from "./graph-state.ts";
import { GraphTools } from "./graph-tools.tsx";
import { type GraphLayout, layOut } from "./layout.ts";
import { LeadLine } from "./lead-line.tsx";
import { BytesLegend, Legend } from "./legend.tsx";
import { fontsReady } from "./pen.ts";

// A change of mode renders the view three times, and only the last brings a new drawing.
const [StillCanvas, StillTools, StillLeadLine] = [memo(Canvas), memo(GraphTools), memo(LeadLine)];

export function GraphView(): ReactNode {
  const crumbs = useStore((state) => state.crumbs);
  const { colouring, showsBuiltIns = false, isUnfolded = false, isByCalls } = useStore((state) => state.tabPlace);
  const { filter = "" } = crumbs.at(-1)!;
  const [paneRef, size] = useSize();
  const canvas = useRef<CanvasHandle>(null);
  // The pane's height depends on the picture's own legend, so the window's height decides.
  const rows = innerHeight < 800 ? 6 : 8;
  const answer = useQuery("drawing", crumbs, { colouring, showsBuiltIns, isUnfolded, isByCalls, filter, rows });
  const { drawing, layout } = useLayout(answer) ?? {};
  const picture = drawing?.picture;
  useFollowing(drawing);

  return (
    <>
      {drawing && <StillTools drawing={drawing} canvas={canvas} />}
      {drawing && <StillLeadLine drawing={drawing} />}
      <div
        ref={paneRef}
        className="graph-pane"
        role="group"
        aria-label="Picture"
        aria-busy={!drawing || drawing !== answer}
      >
        {drawing && drawing.picture.cards.length > 0 && size && (
          <StillCanvas ref={canvas} drawing={drawing} layout={layout} size={size} />
        )}
        {picture?.cards.length === 0 && (
          <Empty title="Nothing to draw">
            <p>{picture.listed ? "No name matches the filter." : "No image holds a function or variable."}</p>
          </Empty>
        )}
      </div>
      {drawing && <GraphLegend drawing={drawing} />}
    </>
  );
}

/** The last drawing that has been laid out. */
function useLayout(drawing: Drawing | undefined): { drawing: Drawing; layout?: GraphLayout } | undefined {
  const [ready, setReady] = useState<{ drawing: Drawing; layout?: GraphLayout }>();
  // A remembered layout is drawn in the same frame as its answer, which keeps a change of mode instant.
  useLayoutEffect(() => {
    if (!drawing) return;
    const laidOut = Promise.all([drawing.picture.headline ? undefined : layOut(drawing.picture), fontsReady]);
    return whenAnswered(laidOut, ([layout]) => flushSync(() => setReady({ drawing, layout })));
  }, [drawing]);
  return ready;
}

/** The list of images explains their colours, and a card of entry points its own. */
function unexplainedColours({ colouring, legend, cards }: Picture): Picture["legend"] {
  const isOn = (some: Picture["cards"], text: string): boolean =>
    some.some(({ stripes }) => stripes.some(({ swatch }) => swatch.text === text));
  const named = colouring === "family" ? cards.filter((card) => card.kind === "kernel" && card.stripeCount === 1) : [];
  return colouring === "image" ? [] : legend.filter(({ text }) => isOn(cards, text) && !isOn(named, text));
}

function GraphLegend({ drawing: { picture, hasLayouts } }: { drawing: Drawing }): ReactNode {
  const { builtInCount = 0, canUnfold, omittedEdges, inNoImage = [], undrawn = [], headline } = picture;
  const { showsBuiltIns, isUnfolded } = useStore((state) => state.tabPlace);
  const link = (text: string, onPress: () => void): ReactNode => (
    <p>
      <LinkButton onPress={onPress}>{text}</LinkButton>
    </p>
  );
  const builtIns = `${showsBuiltIns ? "Hide" : "Show"} ${counted(builtInCount, "built-in")}`;
  const Keys = headline ? BytesLegend : Legend;
  return (
    <Keys cards={picture.cards} edges={picture.edges} swatches={unexplainedColours(picture)}>
      {omittedEdges > 0 && <p>{counted(omittedEdges, "use")} not drawn</p>}
      {undrawn.length > 0 && link(`${counted(undrawn.length, "helper")} not drawn`, () => openList("Helpers", undrawn))}
      {hasLayouts && link(headline ? "Show calls" : "Show bytes", () => moveInTab({ isByCalls: !!headline }))}
      {inNoImage.length > 0 &&
        link(`${counted(inNoImage.length, "symbol")} in no image`, () => openList("In no image", inNoImage))}
      {builtInCount > 0 && link(builtIns, () => moveInTab({ showsBuiltIns: !showsBuiltIns }))}
      {canUnfold && link(isUnfolded ? "Fold" : "Unfold all", () => moveInTab({ isUnfolded: !isUnfolded }))}
    </Keys>
  );
}

/** Where to go for a step of a replay, the evidence or the selection, unless the drawing shows it already. */
function wayTo(
  { picture, focus }: Drawing,
  { selection, evidence }: Pick<State, "selection" | "evidence">,
  steps?: Steps,
): Crumb | undefined {
  const cardOf = cardsBySymbol(picture);
  const isShown = (symbol: SymbolId): boolean => {
    const card = picture.cards[cardOf.get(symbol) ?? -1];
    return card !== undefined && (picture.isComplete || (!card.isFamily && card.leads.includes(symbol)));
  };
  const showsAll = focus.kind === "module" && picture.isComplete;
  const list = (label: string, symbols: readonly SymbolId[]): Crumb => ({
    focus: { kind: "symbols", symbols, page: 0 },
    label,
  });
  if (steps && showsAll && steps.isComplete) return undefined;
  if (steps?.finishedImage !== undefined) return { focus: { kind: "image", image: steps.finishedImage } };
  if (steps) return list("Symbols of these steps", steps.stage);
  const symbols = evidence.flatMap((chain) => chain.symbols);
  if (symbols.length > 0) return symbols.every(isShown) ? undefined : list("Evidence", symbols);
  if (!selection) return undefined;
  const isInSight =
    selection.kind === "image"
      ? showsAll
      : selection.kind === "group"
        ? cardOf.has(selection.symbols[0])
        : isShown(selection.symbol) || (selection.place !== undefined && cardOf.has(selection.symbol));
  return isInSight ? undefined : { focus: focusOf(selection) };
}

/** Brings what is newly selected or lit into sight, once the graph has drawn the split that it is of. */
function useFollowing(drawing: Drawing | undefined): void {
  const selection = useStore((state) => state.selection);
  const evidence = useStore((state) => state.evidence);
  const needsReveal = useStore((state) => state.needsReveal && state.shown!.splitId === drawing?.splitId);
  useEffect(() => {
    if (needsReveal) follow(wayTo(drawing!, { selection, evidence }, useGraph.getState().steps));
  }, [needsReveal, drawing, selection, evidence]);
}
