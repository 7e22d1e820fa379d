// The short file in a download that says how to build a program from it.

import { sideFilesOf } from "../files/outputs.ts";
import { commandFor } from "../split/command.ts";
import type { Split } from "../split/split.ts";

export function buildNotes(split: Split, table: string): string {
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
