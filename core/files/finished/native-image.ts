import { groupBy } from "../../module/group-by.ts";
import { blankSymbol, moduleOf } from "../../module/indexing.ts";
import { type Module, type ModuleSymbol } from "../../module/module.ts";
import { sumOf } from "../../module/sum.ts";
import { UseGraphBuilder } from "../../module/uses.ts";
import type { Piece } from "../inputs/unpack.ts";
import { listText } from "../list-text.ts";

/** An image that was compiled ahead of time. Its code is not read, so it has only the kernels that its descriptor names. */
export function nativeModule({ path, bytes, target = "", shipped }: Piece): Module {
  const symbols = (shipped?.symbols ?? []).map(kernelNamed);
  const uses = new UseGraphBuilder(symbols.length).build();
  return moduleOf({ name: path, extension: "bin", code: { bytes }, triple: target, symbols, uses });
}

/** Lists such images by file and target, whichever target is open. */
export function aheadOfTimeNote(pieces: readonly Piece[]): string | false {
  const native = pieces.filter(({ content }) => content === "native");
  const groups = Array.from(
    groupBy(native, ({ target, file }) => `${target} in ${file.path}`),
    ([place, images]) => {
      const bytes = sumOf(images, ({ bytes: { length } }) => length).toLocaleString("en");
      return `${images.length} ${images.length === 1 ? "image" : "images"} of ${bytes} bytes for ${place}`;
    },
  );
  return (
    groups.length > 0 &&
    `Compiled ahead of time: ${listText(groups, 8)}. Only their kernels, properties and sizes are read.`
  );
}

function kernelNamed(name: string): ModuleSymbol {
  return { ...blankSymbol(), name, isDefined: true, convention: "spir_kernel" };
}
