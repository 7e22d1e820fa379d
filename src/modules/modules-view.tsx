import "./modules.css";
import { type ReactNode, useState } from "react";
import type { SymbolId } from "../../core/module/module.ts";
import type { ImageLane } from "../../core/views/modules.ts";
import { Legend } from "../graph/legend.tsx";
import { useQuery } from "../state/use-query.ts";
import { Empty } from "../widgets/section.tsx";
import { useSize } from "../widgets/use-size.ts";
import { type Grid, gridFor } from "./grid.ts";
import { ImageMap } from "./image-map.tsx";
import { LaneBox } from "./lane-box.tsx";

export function ModulesView(): ReactNode {
  const modules = useQuery("modules", innerWidth < 1400 ? 4 : 5);
  if (!modules) return null;
  if ("tiles" in modules) return <ImageMap {...modules} />;
  if (modules.lanes.length > 0) return <Lanes lanes={modules.lanes} />;
  return (
    <Empty title="No images">
      <p>This tool finds no entry point here, or none that the device can run, so it lists no image.</p>
    </Empty>
  );
}

function Lanes({ lanes }: { lanes: readonly ImageLane[] }): ReactNode {
  const [paneRef, size] = useSize();
  const [pointed, setPointed] = useState<SymbolId>();
  const cards = lanes.flatMap((lane) => lane.cards);
  const grid: Grid | undefined = size && gridFor(cards, size.width);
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
          <div className="lanes" style={{ width: grid.width }}>
            {lanes.map((lane) => (
              <LaneBox key={lane.image} lane={lane} lanes={lanes} grid={grid} pointed={pointed} onPoint={setPointed} />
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
