import { imageFiles, type OutputFile, outputFiles, type OutputOptions } from "../files/outputs.ts";
import type { Split } from "../split/split.ts";
import { defaultSettings } from "../split/tools.ts";
import type { Session } from "./session.ts";

/** Outputs are named after the input, in characters that are safe in any zip and folder. */
export function stemOf({ opened }: Session): string {
  const name = opened.title.replace(/^.*[\\/]|(,| and) .*/g, "").replace(/\.\w*$/, "");
  return name.replace(/[^\w-]+/g, "_").slice(0, 80) || "split";
}

function optionsOf(session: Session, asText: boolean): OutputOptions {
  return { table: `${stemOf(session)}.table`, asText };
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
  return outputFiles(splitToWrite(session), optionsOf(session, asText));
}
