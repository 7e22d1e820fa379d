import { NONE, type SymbolId } from "../../module/module.ts";
import type { Split } from "../../split/split.ts";
import { homesOf } from "../reach.ts";
import { whyAbsent } from "../why.ts";
import { agreeing, capitalized, code, imageList, say, symbolList } from "../words/sentence.ts";
import { type Finding, SHOWN_PATHS } from "./finding.ts";

/** Images with nothing to launch, and entry points that vanished from their own image. */
export function emptyImages(split: Split): Finding[] {
  const { module, images, categories } = split;
  const isFunction = (symbol: SymbolId): boolean => module.symbols[symbol].kind === "function";
  const homes = homesOf(split);
  const isLost = (symbol: SymbolId): boolean => homes[symbol] === NONE;
  const empty = [...images.keys()].filter((id) => {
    const { entryPoints, definitions, category, file } = images[id];
    if (file?.bfloat16Library) return false;
    // SPIR-V does not list exported functions as entry points.
    const isAbandoned = split.kind === "own" && categories[category].entryPoints.every(isLost);
    return entryPoints.length === 0 && (!definitions.some(isFunction) || isAbandoned);
  });
  if (empty.length === 0) return [];

  const lost = [...new Set(empty.map((image) => images[image].category))].flatMap((category) =>
    categories[category].entryPoints.filter(isLost),
  );
  const explain: Finding["explain"] = () => {
    const cause = lost.length > 0 ? say` Clean-up deleted ${symbolList(module, lost)}.` : "";
    return {
      message: say`${capitalized(imageList(split, empty))} ${agreeing(empty.length, "has", "have")} no entry point, yet ${agreeing(empty.length, "is", "are")} still made.${cause}`,
      evidence: lost.slice(0, SHOWN_PATHS).map((symbol) => whyAbsent(split, symbol)),
      remedy:
        lost.length > 0
          ? say`An entry point with internal or ${code("linkonce")} linkage is deleted when nothing uses it. Make it external or ${code("weak_odr")} if it is needed.`
          : say`If you expected kernels here, check that the input is the linked device code.`,
    };
  };
  return [{ kind: "empty-image", severity: "warning", title: "Empty image", symbols: lost, explain }];
}
