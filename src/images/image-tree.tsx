import { useVirtualizer } from "@tanstack/react-virtual";
import { ChevronDown, ChevronRight } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { counted, formatSize } from "../../core/explain/words/format.ts";
import { selectedImage } from "../../core/views/choices.ts";
import type { ImageOrder, ImageRow } from "../../core/views/images.ts";
import { selectImage, useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { Bar, Chip, describeImage, ImageName } from "../widgets/chips.tsx";

/** By depth. */
const ROW_HEIGHTS = [48, 26];
/** Rows are asked for in whole blocks, so that scrolling a little asks for nothing. */
const BLOCK = 50;

function RowContents({ row, isExpanded }: { row: ImageRow; isExpanded: boolean }): ReactNode {
  const size = <span className="caption number image-size">{formatSize(row.size)}</span>;
  switch (row.kind) {
    case "image":
      return (
        <>
          <ImageName image={row.image} />{" "}
          <div className="row">
            <span className="caption number image-contents">{row.contents}</span>{" "}
            <Bar share={row.share} hue={row.image.hue} />
            {size}
          </div>
        </>
      );
    case "family":
      return (
        <>
          <div className="row" title={row.swatch.name}>
            {isExpanded ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
            <Chip hue={row.swatch.hue}>{row.swatch.text}</Chip> <span className="truncate">{row.swatch.name}</span>
          </div>{" "}
          <div className="row">
            <span className="caption number">{counted(row.count, "image")}</span> {size}
          </div>
        </>
      );
    case "member":
      return (
        <div className="row" title={describeImage(row.image)}>
          <span className="caption number member-number">{row.image.category}</span>{" "}
          <span className="truncate">{row.label}</span> {size}
        </div>
      );
  }
}

export function ImageTree({ order }: { order: ImageOrder }): ReactNode {
  const selected = useStore((state) => selectedImage(state.selection));
  const [expanded, setExpanded] = useState<readonly number[]>([]);
  const [block, setBlock] = useState(0);
  const [cursor, setCursor] = useState(0);
  const [start, end] = [Math.max(0, block - 1) * BLOCK, (block + 3) * BLOCK];
  const list = useQuery("imageList", { order, expanded, start, end, selected });
  const depths = list?.depths ?? new Uint8Array();

  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- It matters only to the React Compiler, which is not in use.
  const virtualizer = useVirtualizer({
    count: depths.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => ROW_HEIGHTS[depths[index]],
    overscan: 30,
    onChange: ({ range }) => setBlock(Math.floor((range?.startIndex ?? 0) / BLOCK)),
  });
  useEffect(() => virtualizer.measure(), [virtualizer, list]);

  const moveTo = (index: number): void => {
    const row = Math.max(0, Math.min(depths.length - 1, index));
    setCursor(row);
    virtualizer.scrollToIndex(row);
  };
  useEffect(() => {
    if (list && list.selectedRow >= 0) moveTo(list.selectedRow);
    // oxlint-disable-next-line react/exhaustive-deps -- Only a new selection may scroll the list.
  }, [list?.selected]);

  const rowAt = (index: number): ImageRow | undefined => list?.rows[index - list.start];
  const isExpanded = (row?: ImageRow): boolean => row?.kind === "family" && expanded.includes(row.family);
  const activate = (row: ImageRow | undefined): void => {
    if (row?.kind !== "family") return row && selectImage(row.image);
    setExpanded(isExpanded(row) ? expanded.filter((family) => family !== row.family) : [...expanded, row.family]);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const row = rowAt(cursor);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity };
    if (event.key in steps) moveTo(cursor + steps[event.key as keyof typeof steps]);
    else if (event.key === "Enter" || event.key === " ") activate(row);
    else if (event.key === "ArrowLeft" && row?.kind === "member") moveTo(cursor - row.position - 1);
    else if (row?.kind === "family" && event.key === (isExpanded(row) ? "ArrowLeft" : "ArrowRight")) activate(row);
    else return;
    event.preventDefault();
  };

  const items = virtualizer.getVirtualItems().filter(({ index }) => rowAt(index));
  return (
    <div
      ref={scroller}
      className="image-tree"
      role="tree"
      aria-label="Images"
      aria-activedescendant={items.some(({ index }) => index === cursor) ? `image-row-${cursor}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: virtualizer.getTotalSize() }}>
        {items.map(({ index, start: top, size: height }) => {
          const row = rowAt(index)!;
          return (
            <div
              key={index}
              id={`image-row-${index}`}
              className={`is-${row.kind}${index === cursor ? " has-cursor" : ""}`}
              style={{ top, height }}
              role="treeitem"
              aria-level={depths[index] + 1}
              aria-posinset={row.position + 1}
              aria-setsize={row.siblings}
              aria-selected={index === list!.selectedRow}
              aria-expanded={row.kind === "family" ? isExpanded(row) : undefined}
              onClick={() => {
                setCursor(index);
                activate(row);
              }}
            >
              <RowContents row={row} isExpanded={isExpanded(row)} />
            </div>
          );
        })}
      </div>
    </div>
  );
}
