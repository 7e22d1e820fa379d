import "./chips.css";
import type { ReactNode } from "react";
import type { ImageRef } from "../../core/views/session.ts";
import { selectImage } from "../state/store.ts";
import { colourOf } from "../theme/palette.ts";

/** A number or letter on its colour. */
export function Chip({ hue, children }: { hue: number | undefined; children: ReactNode }): ReactNode {
  const { fill, ink } = colourOf(hue);
  return (
    <span className="chip" style={{ background: fill, color: ink }}>
      {children}
    </span>
  );
}

export function ImageChip({ image }: { image: ImageRef }): ReactNode {
  return <Chip hue={image.hue}>{image.chip}</Chip>;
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
