import { copiesOf } from "../../explain/copies.ts";
import { duplicatesOf } from "../../explain/duplicates/duplicates.ts";
import { formatBytesOf } from "../../explain/sizes/summary.ts";
import { counted, formatSize } from "../../explain/words/format.ts";
import { imageNumber, type Segment, symbolName } from "../../explain/words/sentence.ts";
import { outputFiles } from "../../files/outputs.ts";
import { sizesOf } from "../../size/sizes.ts";
import type { Split } from "../../split/split.ts";
import { codeOf } from "../code.ts";
import type { Session } from "../session.ts";
import { imageOf, type Markup, readMarkup, symbolOf, type WrittenStep } from "./lesson.ts";

/** A step with all that it says of the split filled in. */
export interface FilledStep {
  readonly words: readonly (Segment | Exclude<Markup, { kind: "blank" }>)[];
  readonly code: { readonly title: string; readonly text: string; readonly isIr: boolean };
}

function fill(split: Split, blank: string): Segment {
  const [word, name] = blank.split(" ");
  const plain = (text: string): Segment => ({ kind: "text", text });
  switch (word) {
    case "images":
      return plain(counted(split.images.length, "image"));
    case "copies":
      return plain(counted(copiesOf(split).counts[symbolOf(split, name)], "copy", "copies"));
    case "duplicated":
      return plain(formatBytesOf(split, duplicatesOf(split).extraBytes));
    case "size":
      return plain(formatSize(name ? sizesOf(split).images[imageOf(split, name)] : sizesOf(split)));
    default:
      return symbolName(split.module, symbolOf(split, blank));
  }
}

function codeFor(session: Session, { code, show }: WrittenStep): FilledStep["code"] {
  const { split } = session;
  if ("output" in code) {
    const table = session.opened.title.replace(/\.bc$/, ".table");
    const file = outputFiles(split, { table }).find(({ path }) => path.endsWith(code.output))!;
    const text = Array.from(file.chunks(), (chunk) => new TextDecoder().decode(chunk)).join("");
    return { title: file.path, text, isIr: false };
  }
  const selected = new URLSearchParams(show).get("image");
  const image = selected === null ? undefined : imageOf(split, selected);
  const place = image === undefined ? "the module" : `image ${imageNumber(split, image)}`;
  const symbol = symbolOf(split, code.symbol);
  const ir = codeOf(session, symbol, image).text.replace(/^; Function Attrs:.*\n/, "");
  // IR lists attributes at the end of the module, so the one that is marked is quoted here.
  const attribute = Array.from(split.module.symbols[symbol].attributes, ([name, value]) =>
    value ? `"${name}"="${value}"` : `"${name}"`,
  ).find((text) => text === code.mark);
  const text = attribute ? `; Its attributes include ${attribute}\n${ir}` : ir;
  return { title: `IR of ${code.symbol}, in ${place}`, text, isIr: true };
}

/** The session is that of the split which the step shows. */
export function filledStep(session: Session, step: WrittenStep): FilledStep {
  const words = readMarkup(step.text).map((piece) =>
    piece.kind === "blank" ? fill(session.split, piece.text) : piece,
  );
  return { words, code: codeFor(session, step) };
}
