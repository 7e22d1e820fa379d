import { MODE_LABELS } from "../../split/settings.ts";
import type { SymbolId } from "../../module/module.ts";
import type { Split } from "../../split/split.ts";
import { requirementsOfSymbol } from "../../split/sycl/requirements.ts";
import { modesOf } from "../compare/variants.ts";
import { writtenFirst } from "../reach.ts";
import { agreeing, code, listOf, say, symbolList, wordList } from "../words/sentence.ts";
import type { Finding } from "./finding.ts";

const droppedFrom = ({ dropped = [] }: Split): SymbolId[] => [
  ...new Set(dropped.flatMap(({ entryPoints }) => entryPoints)),
];

/** The real tool leaves out, without a word, the images that the named device cannot run. */
export function droppedImages(split: Split): Finding[] {
  if (split.kind === "finished" || !split.dropped?.length) return [];
  const { module, settings, dropped } = split;
  const symbols = droppedFrom(split);
  const explain: Finding["explain"] = () => {
    const labels = [...new Set(dropped.flatMap(({ unmet }) => unmet.map(({ label }) => label)))];
    const numbers = [...new Set(dropped.map(({ category }) => String(category)))];
    const users = symbols.filter((symbol) =>
      requirementsOfSymbol(module, symbol).some(({ label }) => labels.includes(label)),
    );
    const modes = modesOf(settings).filter((mode) => {
      if (users.length === symbols.length || mode === settings.mode) return false;
      const rest = new Set(droppedFrom(split.inMode?.(mode) ?? split));
      return symbols.some((symbol) => !rest.has(symbol));
    });
    const lacking = wordList(labels);
    const missing =
      symbols.length > 0
        ? say` ${symbolList(module, writtenFirst(module, symbols))} will be missing from the program.`
        : "";
    const better =
      modes.length > 0
        ? say`Fewer kernels are lost in the ${agreeing(modes.length, "mode", "modes")} ${listOf(modes, (mode) => MODE_LABELS[mode])}. `
        : "";
    return {
      message: say`${code(settings.device!)} lacks ${lacking}, so the real tool silently leaves out ${agreeing(numbers.length, "image", "images")} ${wordList(numbers)}.${missing}`,
      evidence: [],
      remedy: say`${better}To run on this device, the code must do without ${lacking}. For other devices, add them or ${code("spir64")} to ${code("-fsycl-targets")}.`,
    };
  };
  return [
    { kind: "dropped-image", severity: "warning", title: "Kernels are left out for this device", symbols, explain },
  ];
}
