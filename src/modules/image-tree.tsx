import "./image-tree.css";
import { useVirtualizer } from "@tanstack/react-virtual";
import { ChevronDown, ChevronRight } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { counted, formatCount, formatSize } from "../../core/explain/words/format.ts";
import type { BarPart } from "../../core/overview/image-tree.ts";
import { selectedImage } from "../../core/views/choices.ts";
import type { ImageOrder, ImageRow } from "../../core/views/images.ts";
import { selectImage, useStore } from "../state/store.ts";
import { useTabPlace } from "../state/tab-place.ts";
import { useQuery } from "../state/use-query.ts";
import { colourOf } from "../theme/palette.ts";
import { ImageChip, ImageName } from "../widgets/chips.tsx";
import { FilterBox } from "../widgets/filter-box.tsx";
import { Menu, type MenuChoice } from "../widgets/menu.tsx";
import { useSize } from "../widgets/use-size.ts";

const ORDERS: readonly MenuChoice<ImageOrder>[] = [
  { id: "number", label: "In order" },
  { id: "size", label: "By size" },
  { id: "source", label: "By source" },
  { id: "family", label: "By family" },
];

/** Rows are asked for in whole blocks, so that scrolling a little asks for nothing. */
const BLOCK = 50;
/** So few images are found without a filter. */
const FEW_IMAGES = 12;
const CHARACTER_WIDTH = 6.7;
/** `reserved` is the width of a row that is not for its label. */
const LOOKS = {
  narrow: { name: "Images", rowHeight: 26, reserved: 92, preview: 4 },
  wide: { name: "Modules", rowHeight: 30, reserved: 450, preview: 12 },
};
const TWO_LINES = 48;

/** Every image, flat or under its source or family: narrow for the left pane, or wide to fill a view. */
export function ImageTree({ isWide = false, heading }: { isWide?: boolean; heading: ReactNode }): ReactNode {
  const { name, rowHeight, reserved, preview } = LOOKS[isWide ? "wide" : "narrow"];
  const imageCount = useStore((state) => state.shown!.imageCount);
  const selected = useStore((state) => selectedImage(state.selection));
  const [order, setOrder] = useTabPlace("imageOrder");
  const [opened = {}, setOpened] = useTabPlace("openBranches");
  const [typed = "", setTyped] = useTabPlace("imageFilter");
  const [block, setBlock] = useState(0);
  const [cursor, setCursor] = useState(0);
  const [headerRef, size] = useSize();
  const filter = imageCount > FEW_IMAGES ? typed : "";
  const [start, end] = [Math.max(0, block - 1) * BLOCK, (block + 3) * BLOCK];
  const width = Math.floor(((size?.width ?? 264) - reserved) / CHARACTER_WIDTH);
  const list = useQuery("imageList", { order, filter, opened, start, end, width, preview, selected });
  const rowCount = list?.rowCount ?? 0;
  const hasTwoLines = !isWide && list?.isFlat;

  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- It matters only to the React Compiler, which is not in use.
  const virtualizer = useVirtualizer({
    count: rowCount,
    getScrollElement: () => scroller.current,
    estimateSize: () => (hasTwoLines ? TWO_LINES : rowHeight),
    overscan: 30,
    onChange: ({ range }) => setBlock(Math.floor((range?.startIndex ?? 0) / BLOCK)),
  });
  useEffect(() => virtualizer.measure(), [virtualizer, hasTwoLines]);

  const moveTo = (index: number): void => {
    const row = Math.max(0, Math.min(rowCount - 1, index));
    setCursor(row);
    virtualizer.scrollToIndex(row);
  };
  useEffect(() => {
    if (list && list.selectedRow >= 0) moveTo(list.selectedRow);
    // oxlint-disable-next-line react/exhaustive-deps -- Only a new selection or order may scroll the list.
  }, [list?.selected, list?.order]);

  const rowAt = (index: number): ImageRow | undefined => list?.rows[index - list.start];
  const activate = (row: ImageRow | undefined): void => {
    if (row?.image) selectImage(row.image);
    else if (row) setOpened({ ...opened, [row.id]: !row.isOpen });
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const row = rowAt(cursor);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity };
    if (event.key in steps) moveTo(cursor + steps[event.key as keyof typeof steps]);
    else if (event.key === "Enter" || event.key === " ") activate(row);
    else if (row?.isOpen !== undefined && event.key === (row.isOpen ? "ArrowLeft" : "ArrowRight")) activate(row);
    else if (event.key === "ArrowLeft" && row && row.parent >= 0) moveTo(row.parent);
    else return;
    event.preventDefault();
  };

  const items = virtualizer.getVirtualItems().filter(({ index }) => rowAt(index));
  return (
    <div ref={headerRef} className={isWide ? "image-list is-wide" : "image-list"}>
      <div className="pane-header">
        {heading}
        <Menu
          items={ORDERS}
          value={list?.order ?? "number"}
          onChoose={(chosen) => {
            setOrder(chosen);
            moveTo(0);
          }}
        />
      </div>
      {imageCount > FEW_IMAGES && (
        <div className="row image-filter">
          <FilterBox
            label={`Filter ${counted(imageCount, "image")}`}
            value={filter}
            onChange={(text) => {
              setTyped(text);
              moveTo(0);
            }}
          />
          {filter.trim() && list && (
            <span className="caption number" aria-live="polite">
              {formatCount(list.matchCount)} of {formatCount(imageCount)}
            </span>
          )}
        </div>
      )}
      <div
        ref={scroller}
        className={isWide ? "image-tree boxed" : "image-tree"}
        role="tree"
        aria-label={name}
        aria-activedescendant={items.some(({ index }) => index === cursor) ? `${name}-row-${cursor}` : undefined}
        hidden={list?.rowCount === 0}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: virtualizer.getTotalSize() }}>
          {items.map(({ index, start: top, size: height }) => {
            const row = rowAt(index)!;
            return (
              <div
                key={index}
                id={`${name}-row-${index}`}
                className={`is-${row.kind}${index === cursor ? " has-cursor" : ""}`}
                style={{ top, height }}
                role="treeitem"
                aria-level={row.depth + 1}
                aria-posinset={row.position + 1}
                aria-setsize={row.siblings}
                aria-selected={index === list!.selectedRow}
                aria-expanded={row.isOpen}
                onClick={() => {
                  setCursor(index);
                  activate(row);
                }}
              >
                {hasTwoLines ? <TwoLineRow row={row} /> : <OneLineRow row={row} isWide={isWide} />}
              </div>
            );
          })}
        </div>
      </div>
    </div>
  );
}

/** A bar with a stretch for each family, as long as the bytes of its kernels. */
function Strip({ parts }: { parts: readonly BarPart[] }): ReactNode {
  return (
    <span className="strip" aria-hidden>
      {parts.map(({ swatch, share }, index) => (
        <span
          key={index}
          title={swatch?.name ?? "Image overhead"}
          style={{ width: `${100 * share}%`, background: swatch && colourOf(swatch.hue).fill }}
        />
      ))}
    </span>
  );
}

const sizeOf = ({ size }: ImageRow): ReactNode => <span className="caption number image-size">{formatSize(size)}</span>;

/** An image in a flat list of the left pane. */
function TwoLineRow({ row }: { row: ImageRow }): ReactNode {
  return (
    <>
      <ImageName image={row.image!} label={row.label} />{" "}
      <div className="row image-figures">
        <span className="caption number image-contents">{row.contents}</span> <Strip parts={row.parts} />
        {sizeOf(row)}
      </div>
    </>
  );
}

function OneLineRow({ row, isWide }: { row: ImageRow; isWide: boolean }): ReactNode {
  const { kind, image, isOpen, label, depth } = row;
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  const hasChip = image && (isWide || kind === "image");
  return (
    <div
      className="row"
      title={`${row.name}\n${image ? `Image ${image.chip}` : counted(row.imageCount, "whole image")}, ${row.contents}`}
      style={{ paddingLeft: depth * (isWide ? 20 : 10) }}
    >
      <span className="image-chevron">{isOpen !== undefined && <Chevron aria-hidden />}</span>
      {hasChip && <ImageChip image={image} />} <span className="truncate">{label}</span>{" "}
      {isWide && (
        <>
          <span className="caption truncate image-note">
            {image ? !label.includes(image.tags.join(", ")) && image.tags.join(", ") : counted(row.imageCount, "image")}
          </span>{" "}
          <span className="caption number image-contents">{row.contents}</span>{" "}
        </>
      )}
      {(isWide || (row.parts.length > 0 && kind !== "image")) && <Strip parts={row.parts} />}
      {sizeOf(row)}
    </div>
  );
}
