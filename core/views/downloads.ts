import {
  imageFiles,
  type OutputFile,
  outputFiles,
  type OutputOptions,
  stemOf,
  throwIfRefused,
} from "../files/outputs.ts";
import type { Split } from "../split/split.ts";
import { defaultSettings } from "../split/tools.ts";
import type { Session } from "./session.ts";

function optionsOf(session: Session, asText: boolean): OutputOptions {
  return { table: `${stemOf(session.opened.title)}.table`, asText };
}

/** Finished images leave with the files that they came with, whatever tool is chosen. */
function splitToWrite({ opened, realSplit }: Session): Split {
  if (realSplit.images !== opened.finished?.images) return realSplit;
  const hasProperties = realSplit.images.some((image) => image.properties().length > 0);
  return {
    ...realSplit,
    settings: { ...defaultSettings(), switches: hasProperties ? ["symbols", "properties"] : ["symbols"] },
  };
}

/** Every file that an image can be downloaded as, in the input's format and as text. */
export function filesOfImage(session: Session, image: number): OutputFile[] {
  const split = splitToWrite(session);
  const [[code, ...rest], [text]] = [false, true].map((asText) =>
    imageFiles(split, split.images[image], optionsOf(session, asText)),
  );
  return code.path === text.path ? [code, ...rest] : [code, text, ...rest];
}

/** Every file of the real split: a what-if never alters a download. */
export function filesOfSplit(session: Session, asText: boolean): OutputFile[] {
  const split = splitToWrite(session);
  throwIfRefused(split, "Findings says what to do. One image can still be downloaded from the Inspector.");
  return outputFiles(split, optionsOf(session, asText));
}
