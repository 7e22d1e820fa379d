import "./chips.css";
import type { ReactNode } from "react";
import type { Swatch } from "../../core/overview/picture.ts";
import type { ImageRef } from "../../core/views/session.ts";
import { selectImage } from "../state/store.ts";
import { colourOf } from "../theme/palette.ts";

/** A number or letter on its colour. */
export function Chip({ swatch: { hue, text } }: { swatch: Pick<Swatch, "hue" | "text"> }): ReactNode {
  const { fill, ink } = colourOf(hue);
  return (
    <span className="chip" style={{ background: fill, color: ink }}>
      {text}
    </span>
  );
}

export function ImageChip({ image }: { image: ImageRef }): ReactNode {
  return <Chip swatch={{ hue: image.hue, text: image.chip }} />;
}

export function describeImage({ title, tags }: ImageRef): string {
  return [title, ...tags].join(" · ");
}

/** An image's chip, title and tags. `label` is the title made short. */
export function ImageName({ image, label = image.title }: { image: ImageRef; label?: string }): ReactNode {
  return (
    <span className="image-name" title={describeImage(image)}>
      <ImageChip image={image} /> <span className="truncate">{label}</span>{" "}
      {image.tags.length > 0 && (
        <span className="tags">
          {image.tags.map((tag) => (
            <span key={tag} className="tag">
              {tag}
            </span>
          ))}
        </span>
      )}
    </span>
  );
}

/** Selects the image. */
export function ImageLink({ image }: { image: ImageRef }): ReactNode {
  return (
    <button className="image-link" onClick={() => selectImage(image)}>
      <ImageName image={image} />
    </button>
  );
}
