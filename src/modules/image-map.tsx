import type { ReactNode } from "react";
import { formatBytes } from "../../core/explain/words/format.ts";
import type { ImageTiles } from "../../core/views/modules.ts";
import { select, useStore } from "../state/store.ts";
import { Treemap } from "../treemap/treemap.tsx";

/** Too many images for a lane each. */
export function ImageMap({ splitId, grouping, tiles }: ImageTiles): ReactNode {
  const selection = useStore((state) => state.selection);
  return (
    <>
      <p className="lead-line">
        <span>
          Images by {grouping}, with <b>area for size</b>. Open a group to reach its images.
        </span>
      </p>
      <div className="image-map">
        <Treemap
          label="Sizes"
          tiles={tiles}
          noun="image"
          format={(bytes) => `~${formatBytes(bytes)}`}
          selectedId={selection?.kind === "image" ? `${selection.image}` : undefined}
          onSelect={({ id }) => select({ kind: "image", image: Number(id) }, splitId)}
        />
      </div>
      <footer className="legend">
        <ul aria-label="Legend">
          <li>
            <span className="hatch-key" /> The share that is copied code
          </li>
        </ul>
        <p>~ Estimate: code and data only</p>
      </footer>
    </>
  );
}
