import { kernelAlone, kernelFile } from "../files/kernel-alone.ts";
import {
  imageFiles,
  type OutputFile,
  outputFiles,
  type OutputOptions,
  sideFilesOf,
  stemOf,
  throwIfRefused,
} from "../files/outputs.ts";
import { throwIfSaved } from "../module/code.ts";
import type { SymbolId } from "../module/module.ts";
import { namesOf } from "../names/names.ts";
import { commandFor } from "../split/command.ts";
import type { Split } from "../split/split.ts";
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

/** A zip may be passed on, so a short file in it says how to build a program from it. */
export function notesOfZip(session: Session): string {
  const split = session.realSplit;
  const { table } = optionsOf(session, false);
  const origin =
    split.kind === "own"
      ? `Splitscope made these device images by the rules of:\n\n    ${commandFor(split.settings)}${split.settings.launched ? "\n\nThe kernels that a run launched were given images of their own." : ""}`
      : "A real tool made these device images, and Splitscope took them out of the files that you opened.";
  return `${origin}\n\n${table} lists them, one to a row.\n\n${advice(split, table)}\n`;
}

function advice(split: Split, table: string): string {
  const { module, images } = split;
  const isPostLink = split.kind === "finished" || split.settings.tool === "post-link";
  const isMachineCode =
    images.some(({ file }) => file?.isAheadOfTime) || (split.kind === "own" && !!split.settings.device);
  if (!isPostLink || isMachineCode || !/^spirv?64(?:-|$)/.test(module.triple)) {
    return `To build a program, give each image to the step that follows the splitter in your own build, which the
compiler prints when it links with -v. Splitscope's script build-from-images.sh does this only for images of
sycl-post-link that are compiled at run time (the target spir64).`;
  }
  const sideFiles = sideFilesOf(split);
  if (!sideFiles.includes("properties") || !sideFiles.includes("symbols"))
    return "A program also needs each image's property and symbol files. Split with both, and download again.";
  return `To build a program from them, you need oneAPI's icpx, the splitscope package (installed with npm install --global),
and the very object files whose device code was split, since a kernel's ids change with each compilation:

    "$(npm root --global)"/splitscope/scripts/build-from-images.sh ${table} app main.o other.o
    ./app

Arguments after the objects go to the linker. The script also does what the images may still need: it has the real
sycl-post-link lower specialization constants and ESIMD code, and it adds oneAPI's two bfloat16 libraries.`;
}
