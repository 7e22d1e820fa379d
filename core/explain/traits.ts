import { cached } from "../module/cached.ts";
import { isKernel } from "../module/symbols.ts";
import type { Image, Split } from "../split/split.ts";
import { loweringOf } from "../split/sycl/lowering.ts";
import { isVirtual } from "../split/sycl/attributes.ts";
import { TOOLS } from "../split/tools.ts";
import type { Traits } from "../split/tools/traits.ts";
import { copiesOf } from "./copies.ts";

const importedNames = cached(({ images }: Split) => {
  const sets = images.flatMap((image) => image.properties().filter(({ name }) => name === "SYCL/imported symbols"));
  return new Set(sets.flatMap(({ values }) => [...values.keys()]));
});

const TRY_MODES = "Open the object files or the linked module to see which modes avoid this.";

/** Finished images do not record the tool that made them, so only what they show is said of them. */
const FINISHED: Traits = {
  remedies: { "spread-requirement": TRY_MODES, "copied-mutable-variable": TRY_MODES, "missing-callee": TRY_MODES },
  imports(split, symbol) {
    const { symbols } = split.module;
    if (isVirtual(symbols[symbol]) || importedNames(split).has(symbols[symbol].name)) return true;
    // Without property files: an image that has no kernel is made only to export functions.
    const isLibrary = ({ entryPoints }: Image): boolean => !entryPoints.some((id) => isKernel(symbols[id]));
    if (symbols[symbol].kind !== "function" || split.isEsimd(symbol)) return false;
    const holders = copiesOf(split).imagesOf(symbol);
    return holders.some((image) => isLibrary(split.images[image]));
  },
  whyUndefined: () => ({
    cause: "another image defines it, and this one does not import it",
    remedy: "Open the object files or the linked module to see why the splitter left it out.",
  }),
  lowering: loweringOf,
};

export function traitsOf(split: Split): Traits {
  return split.kind === "finished" ? FINISHED : TOOLS[split.settings.tool].traits;
}
