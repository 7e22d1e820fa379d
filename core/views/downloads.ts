import { kernelAlone, kernelFile } from "../files/kernel-alone.ts";
import {
  imageFiles,
  type OutputFile,
  outputFiles,
  type OutputOptions,
  stemOf,
  throwIfRefused,
} from "../files/outputs.ts";
import { throwIfSaved } from "../module/code.ts";
import type { SymbolId } from "../module/module.ts";
import { namesOf } from "../names/names.ts";
import { buildNotes } from "./build-notes.ts";
import type { Session } from "./session.ts";

function optionsOf(session: Session, asText: boolean): OutputOptions {
  return { table: `${stemOf(session.opened.title)}.table`, asText };
}

/** Every file that an image can be downloaded as, in the input's format and as text. */
export function filesOfImage(session: Session, image: number): OutputFile[] {
  const split = session.realSplit;
  const [[code, ...rest], [text]] = [false, true].map((asText) =>
    imageFiles(split, split.images[image], optionsOf(session, asText)),
  );
  return code.path === text.path ? [code, ...rest] : [code, text, ...rest];
}

/** In the input's format, and named after the kernel. */
export function fileOfKernel({ opened, settings }: Session, kernel: SymbolId): OutputFile {
  const split = kernelAlone(opened, settings, kernel);
  const stem = namesOf(opened.module).short(kernel).replace(/\W+/g, "_").replace(/^_|_$/g, "").slice(0, 80);
  return kernelFile(split, `${stem || "kernel"}.${split.module.extension}`);
}

/** Every file of the real split: a what-if never alters a download. */
export function filesOfSplit(session: Session, asText: boolean): OutputFile[] {
  const split = session.realSplit;
  throwIfSaved(split.module);
  throwIfRefused(split, "Findings says what to do. One image can still be downloaded from the Inspector.");
  return outputFiles(split, optionsOf(session, asText));
}

/** A zip may be passed on, so it says what it is for. */
export function notesOfZip(session: Session): string {
  return buildNotes(session.realSplit, optionsOf(session, false).table);
}
