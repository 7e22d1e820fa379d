import "./images.css";
import { CircleHelp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { isOn } from "../../core/explain/compare/what-if.ts";
import type { ImageOrder } from "../../core/views/images.ts";
import { startMeasuring } from "../download/start-download.ts";
import { FindingsList } from "../explain/findings-list.tsx";
import { showDialog, useStore } from "../state/store.ts";
import { Button, IconButton } from "../widgets/button.tsx";
import { Menu } from "../widgets/menu.tsx";
import { Copied } from "./copied.tsx";
import { ImageTree } from "./image-tree.tsx";

const ORDERS = [
  { id: "number", label: "In order" },
  { id: "size", label: "By size" },
  { id: "family", label: "By family" },
] as const;

/** Past this many, a plain list tells little. */
const MANY_IMAGES = 64;

export function ImagesPane(): ReactNode {
  const { imageCount, total } = useStore((state) => state.shown!);
  const canMeasure = useStore(({ whatIf, tasks }) => !isOn(whatIf) && !tasks.download);
  const [chosenOrder, setOrder] = useState<ImageOrder>();
  const order = chosenOrder ?? (imageCount > MANY_IMAGES ? "family" : "number");
  return (
    <div className="images-pane">
      <div className="pane-body">
        <div className="pane-header">
          <h2>Images</h2>
          <Menu label="" items={ORDERS} value={order} onChoose={setOrder} />
        </div>
        {imageCount > 0 ? (
          <ImageTree key={order} order={order} />
        ) : (
          <p className="caption no-images">This tool makes no image, because it finds no entry point.</p>
        )}
        <Copied />
        <div id="findings" tabIndex={-1}>
          <FindingsList />
        </div>
      </div>
      <div className="pane-footer caption">
        {total.isExact ? (
          "Files stay on this computer"
        ) : (
          <span title="An estimate counts code and data alone. Measuring writes every image.">
            ~ Code and data only.{" "}
            {canMeasure && (
              <Button look="link" onPress={startMeasuring}>
                Measure
              </Button>
            )}
          </span>
        )}
        <IconButton icon={CircleHelp} label="Keys" onPress={() => showDialog("keys")} />
      </div>
    </div>
  );
}
