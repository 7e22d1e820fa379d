// Where the real tool does not give the images that Splitscope shows, or that the user expects.

import type { SymbolId } from "../../module/module.ts";
import type { Hazard, Refusal, Split } from "../../split/split.ts";
import { requirementsOfSymbol } from "../../split/sycl/requirements.ts";
import { writtenFirst } from "../reach.ts";
import { agreeing, code, prose, say, symbolList, symbolName, wordList } from "../words/sentence.ts";
import { type Explanation, type Finding, inOtherModes, modeList } from "./finding.ts";
import { pathsToVariable } from "./mutable-variables.ts";

const EFFECTS: Readonly<Record<Hazard["effect"], string>> = {
  hangs: "The real tool would hang",
  crashes: "The real tool would crash",
  misbehaves: "The real tool would go wrong",
};

/** Where the real tool refuses, hangs or crashes. Splitscope still shows the images. */
export function realToolFailures(split: Split): Finding[] {
  const { module, refusal } = split;
  const hazards = split.hazards().map(({ effect, message, remedy, symbols }): Finding => ({
    kind: `real-tool-${effect}`,
    severity: effect === "misbehaves" ? "warning" : "error",
    title: EFFECTS[effect],
    symbols,
    explain: () => ({
      message: symbols.length > 0 ? say`${symbolList(module, symbols)}: ${message}` : say`${message}`,
      evidence: [],
      remedy: prose(remedy),
    }),
  }));
  if (!refusal) return hazards;
  const { kind, symbols } = refusal;
  const title = kind === "image-scope" ? "Image-scoped variable fails the link" : "The real tool refuses";
  return [{ kind, severity: "error", title, symbols, explain: () => explainRefusal(split, refusal) }, ...hazards];
}

function explainRefusal(split: Split, refusal: Refusal): Explanation {
  const { module } = split;
  const { kind, message, symbols } = refusal;
  const remedy = prose(refusal.remedy);
  if (kind !== "image-scope") {
    const about = symbols.length > 0 ? say` That concerns ${symbolList(module, symbols)}.` : "";
    return { message: say`It stops with ${code(message.replace(/\.$/, ""))}.${about}`, evidence: [], remedy };
  }
  const { kernels, evidence } = pathsToVariable(split, symbols[0]);
  return {
    message: say`${symbolName(module, symbols[0])} has ${code("device_image_scope")}, but kernels of several images use it, so the real tool stops. The split that failed is shown.`,
    involved: kernels,
    evidence,
    remedy,
  };
}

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
    const modes = (users.length === symbols.length ? [] : inOtherModes(split)).flatMap((other) => {
      const rest = new Set(droppedFrom(other));
      return symbols.some((symbol) => !rest.has(symbol)) ? other.settings.mode : [];
    });
    const lacking = wordList(labels);
    const missing =
      symbols.length > 0
        ? say` ${symbolList(module, writtenFirst(module, symbols))} will be missing from the program.`
        : "";
    const better = modes.length > 0 ? say`Fewer kernels are lost in the ${modeList(modes)}. ` : "";
    return {
      message: say`${code(settings.device!)} lacks ${lacking}, so the real tool silently leaves out ${agreeing(numbers.length, "image", "images")} ${wordList(numbers)}.${missing}`,
      evidence: [],
      remedy: say`${better}To run on this device, the code must do without ${lacking}. For other devices, add them or ${code("spir64")} to ${code("-fsycl-targets")}.`,
    };
  };
  const title = "Kernels are left out for this device";
  return [{ kind: "dropped-image", severity: "warning", title, symbols, explain }];
}
