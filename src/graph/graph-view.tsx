import "./graph.css";
import { memo, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { counted } from "../../core/explain/words/format.ts";
import type { Picture } from "../../core/overview/picture.ts";
import type { Drawing } from "../../core/views/graph.ts";
import { useStore } from "../state/store.ts";
import { useQuery, whenAnswered } from "../state/use-query.ts";
import { Button } from "../widgets/button.tsx";
import { Empty } from "../widgets/section.tsx";
import { useSize } from "../widgets/use-size.ts";
import { Canvas, type CanvasHandle } from "./canvas.tsx";
import { openList, useGraph } from "./graph-state.ts";
import { GraphTools } from "./graph-tools.tsx";
import { type Layout, layOut } from "./layout.ts";
import { LeadLine } from "./lead-line.tsx";
import { Legend } from "./legend.tsx";
import { fontsReady } from "./pen.ts";
import { useFollowing } from "./use-following.ts";

// A change of mode renders the view three times, and only the last brings a new drawing.
const [StillCanvas, StillTools, StillLeadLine] = [memo(Canvas), memo(GraphTools), memo(LeadLine)];

export function GraphView(): ReactNode {
  const crumbs = useStore((state) => state.crumbs);
  const { colouring, showsBuiltIns, isUnfolded } = useGraph();
  const [paneRef, size] = useSize();
  const canvas = useRef<CanvasHandle>(null);
  // The window, not the pane, whose height depends on the picture's own legend.
  const rows = innerHeight < 800 ? 6 : 8;
  const answer = useQuery("drawing", crumbs, { colouring, showsBuiltIns, isUnfolded, rows });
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
        {drawing && drawing.picture.cards.length > 0 && layout && size && (
          <StillCanvas ref={canvas} drawing={drawing} layout={layout} size={size} />
        )}
        {picture?.cards.length === 0 && (
          <Empty title="Nothing to draw">
            <p>No image holds a function or variable.</p>
          </Empty>
        )}
      </div>
      {picture && (
        <Legend cards={picture.cards} links={picture.links} swatches={unexplainedColours(picture)}>
          <Switches picture={picture} />
        </Legend>
      )}
    </>
  );
}

/** The last drawing that has been laid out. */
function useLayout(drawing: Drawing | undefined): { drawing: Drawing; layout: Layout } | undefined {
  const [ready, setReady] = useState<{ drawing: Drawing; layout: Layout }>();
  // A remembered layout is drawn in the same frame as its answer, which keeps a change of mode instant.
  useLayoutEffect(() => {
    if (!drawing) return;
    const laidOut = Promise.all([layOut(drawing.picture), fontsReady]);
    return whenAnswered(laidOut, ([layout]) => flushSync(() => setReady({ drawing, layout })));
  }, [drawing]);
  return ready;
}

/** The list of images explains their colours, and a card of entry points its own. */
function unexplainedColours({ colouring, legend, cards }: Picture): Picture["legend"] {
  const isOn = (some: Picture["cards"], text: string): boolean =>
    some.some(({ marks }) => marks.some(({ swatch }) => swatch.text === text));
  const named = colouring === "family" ? cards.filter((card) => card.kind === "kernel" && card.markCount === 1) : [];
  return colouring === "image" ? [] : legend.filter(({ text }) => isOn(cards, text) && !isOn(named, text));
}

function Switches({ picture }: { picture: Picture }): ReactNode {
  const { builtInCount = 0, canUnfold, omittedLinks, inNoImage = [] } = picture;
  const { showsBuiltIns, isUnfolded } = useGraph();
  return (
    <>
      {omittedLinks > 0 && <p>{counted(omittedLinks, "use")} not drawn</p>}
      {inNoImage.length > 0 && (
        <p>
          <Button look="link" onPress={() => openList("In no image", inNoImage)}>
            {counted(inNoImage.length, "symbol")} in no image
          </Button>
        </p>
      )}
      {builtInCount > 0 && (
        <p>
          <Button look="link" onPress={() => useGraph.setState({ showsBuiltIns: !showsBuiltIns })}>
            {showsBuiltIns ? "Hide" : "Show"} {counted(builtInCount, "built-in")}
          </Button>
        </p>
      )}
      {canUnfold && (
        <p>
          <Button look="link" onPress={() => useGraph.setState({ isUnfolded: !isUnfolded })}>
            {isUnfolded ? "Fold" : "Unfold all"}
          </Button>
        </p>
      )}
    </>
  );
}
