import type { ReactNode } from "react";
import { counted } from "../../core/explain/words/format.ts";
import type { LoadedImage } from "../../core/views/launches.ts";
import { formatShipped } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { colourOf } from "../theme/palette.ts";

/** A box of a smaller share has no room for words. */
const LABELLED_SHARE = 0.24;

function Box({ image, most }: { image: LoadedImage; most: number }): ReactNode {
  const { title, bytes, parts, idleKernels } = image;
  const idle = idleKernels > 0 ? `${counted(idleKernels, "kernel")} not launched` : "";
  return (
    <span
      className="loaded-image"
      style={{ width: `${(100 * bytes) / most}%` }}
      title={[title, formatShipped(bytes), idle].filter(Boolean).join(" · ")}
    >
      {parts.map(({ hue, bytes: part }) => (
        <span key={hue ?? -1} style={{ width: `${(100 * part) / bytes}%`, background: colourOf(hue).fill }} />
      ))}
      {bytes / most >= LABELLED_SHARE && <em className="truncate">{idle}</em>}
    </span>
  );
}

/** A row of boxes for each split. */
export function LoadedImages({ launched }: { launched: readonly string[] }): ReactNode {
  const rows = useQuery("loadedImages", launched);
  if (!rows) return null;
  const most = Math.max(1, ...rows.map(({ bytes }) => bytes));
  return (
    <section className="stack" aria-label="What this run compiles">
      <p className="words">
        <b>What this run compiles.</b> Each box is an image, as wide as its bytes.
      </p>
      <dl className="loaded-images boxed">
        {rows.map(({ label, bytes, images }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              {images.map((image, index) => (
                <Box key={index} image={image} most={most} />
              ))}
              <span className="caption number">{formatShipped(bytes)}</span>
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
