import { ChevronDown, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { counted, formatSize } from "../../core/explain/words/format.ts";
import type { BarPart } from "../../core/overview/image-tree.ts";
import type { ImageRow } from "../../core/views/images.ts";
import { colourOf } from "../theme/palette.ts";
import { ImageChip, ImageName } from "../widgets/chips.tsx";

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
export function TwoLineRow({ row }: { row: ImageRow }): ReactNode {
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

export function OneLineRow({ row, isWide }: { row: ImageRow; isWide: boolean }): ReactNode {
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
