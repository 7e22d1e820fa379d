import "./modules.css";
import { type ReactNode, useState } from "react";
import type { SymbolId } from "../../core/module/module.ts";
import { Legend } from "../graph/legend.tsx";
import { useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { Empty } from "../widgets/section.tsx";
import { useSize } from "../widgets/use-size.ts";
import { columnsIn, gridFor } from "./grid.ts";
import { ImageTree } from "./image-tree.tsx";
import { LaneBox } from "./lane-box.tsx";

/** The lanes of a large input are tall and much alike, so fewer of them tell anything. */
const MOST_LANES = { small: 24, large: 7 };

export function ModulesView(): ReactNode {
  const { imageCount, isLarge } = useStore((state) => state.shown!);
  if (imageCount > MOST_LANES[isLarge ? "large" : "small"]) return <Tree />;
  if (imageCount > 0) return <Lanes />;
  return (
    <Empty title="No images">
      <p>This tool finds no entry point here, or none that the device can run, so it lists no image.</p>
    </Empty>
  );
}

function Tree(): ReactNode {
  const swatches = useQuery("mainColours");
  const heading = (
    <p className="truncate">
      <b>Every image, with its size.</b> The colours show whose kernels fill it.
    </p>
  );
  return (
    <>
      <ImageTree isWide heading={heading} />
      <Legend cards={[]} edges={[]} swatches={swatches} />
    </>
  );
}

function Lanes(): ReactNode {
  const [paneRef, size] = useSize();
  const [pointed, setPointed] = useState<SymbolId>();
  const lanes = useQuery("lanes", columnsIn(size?.width ?? innerWidth / 2)) ?? [];
  const cards = lanes.flatMap((lane) => lane.cards);
  const grid = size && gridFor(cards, size.width);
  const copies = cards.filter(({ identity }) => identity === pointed);
  const column = copies.length > 1 ? copies[0].column : undefined;
  return (
    <>
      <p className="lead-line">
        <span>
          Each box is one image. <b>Copies of a symbol line up</b> in one column.
        </span>
      </p>
      <div ref={paneRef} className="lanes-pane">
        {grid && (
          <div className="lanes stack" style={{ width: grid.width }}>
            {lanes.map((lane) => (
              <LaneBox
                key={lane.image}
                lane={lane}
                laneCount={lanes.length}
                grid={grid}
                pointed={pointed}
                onPoint={setPointed}
              />
            ))}
            {column !== undefined && (
              <div className="lanes-band" style={{ left: grid.lefts[column] - 7, width: grid.widths[column] + 16 }} />
            )}
          </div>
        )}
      </div>
      <Legend cards={cards} edges={lanes.flatMap((lane) => lane.edges)} />
    </>
  );
}
