import { copiesOf } from "../../core/explain/copies.ts";
import { InputError } from "../../core/module/input-error.ts";
import { symbolNamed } from "../../core/module/symbols.ts";
import { proofread } from "../../core/text/read/proofread.ts";
import type { NamedSelection } from "../link/link.ts";
import { findSelection, nameSelection } from "../link/queries.ts";
import { type Selection, selectedImage } from "../state/choices.ts";
import type { Session } from "../worker/session.ts";
import { checkSize } from "./drafts.ts";

/** The opened module as text. Printing stops at the limit, so a large one is refused at once. */
export async function editableText({
  opened: { module, inputs, title },
}: Session): Promise<{ name: string; text: string }> {
  if (inputs[0] !== module) {
    throw new InputError("The playground needs one module to edit.", {
      hint: "Open the input that these images were made from, and link the inputs rather than splitting each on its own.",
    });
  }
  const pieces: Uint8Array[] = [];
  let size = 0;
  for (const piece of module.print()) {
    checkSize(title, (size += piece.length));
    pieces.push(piece);
  }
  return { name: `${title.replace(/\.\w+$/, "")}.ll`, text: await new Blob(pieces as BlobPart[]).text() };
}

/** Throws at the first mistake. */
export function checkText(_: Session, name: string, text: string): void {
  const bytes = new TextEncoder().encode(text);
  checkSize(name, bytes.length);
  proofread(name, bytes);
}

/** A selection in terms that outlast an edit. Images are numbered anew, so one goes by its entry points. */
interface Landmark extends Omit<NamedSelection, "image"> {
  readonly entryPoints: readonly string[];
}

export function landmarkOf(session: Session, selection: Selection): Landmark {
  const { symbol, family } = nameSelection(session, selection);
  const entryPoints = session.split.images[selectedImage(selection) ?? -1]?.entryPoints ?? [];
  return { symbol, family, entryPoints: entryPoints.map((entryPoint) => session.module.symbols[entryPoint].name) };
}

export function selectionAt(session: Session, { entryPoints, ...named }: Landmark): Selection | undefined {
  const { imagesOf } = copiesOf(session.split);
  const survivors = entryPoints.flatMap((name) => symbolNamed(session.module, name) ?? []);
  const image = survivors.map((symbol) => imagesOf(symbol).at(0)).find((holder) => holder !== undefined);
  const found = findSelection(session, named);
  if (found?.kind === "symbol" && image !== undefined && imagesOf(found.symbol).includes(image))
    return { ...found, image };
  return found ?? (image === undefined ? undefined : { kind: "image", image });
}
