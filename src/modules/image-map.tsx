import { type ReactNode, useMemo } from "react";
import { counted, formatBytes } from "../../core/explain/format.ts";
import { select, useStore } from "../state/store.ts";
import type { Tile } from "../treemap/tiles.ts";
import { Treemap } from "../treemap/treemap.tsx";
import type { Modules } from "./queries.ts";

/** Too many images for a lane each. */
export function ImageMap({ families }: Pick<Modules & { kind: "map" }, "families">): ReactNode {
  const selection = useStore((state) => state.selection);
  const tiles = useMemo(
    () =>
      families.map(({ swatch: { text, name, hue }, tiles: images }): Tile => {
        const children = images.map(({ image, category, title, bytes, copiedBytes }) => ({
          id: `${image}`,
          label: title,
          detail: `image ${category}`,
          hue,
          // An empty image must still be there to click.
          value: Math.max(1, bytes),
          share: copiedBytes / Math.max(1, bytes),
        }));
        const value = children.reduce((sum, tile) => sum + tile.value, 0);
        return { id: text, chip: text, label: name, hue, value, detail: counted(images.length, "image"), children };
      }),
    [families],
  );
  return (
    <>
      <p className="lead-line">
        <span>
          Images by kernel family, with <b>area for size</b>. Open a group to reach its images.
        </span>
      </p>
      <div className="image-map">
        <Treemap
          label="All families"
          tiles={tiles}
          noun="image"
          format={(bytes) => `~${formatBytes(bytes)}`}
          selectedId={selection?.kind === "image" ? `${selection.image}` : undefined}
          onSelect={({ id }) => select({ kind: "image", image: Number(id) })}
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
