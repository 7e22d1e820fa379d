import type { Hazard, Refusal, Split } from "../../split/split.ts";
import { code, prose, say, symbolName, symbolList } from "../words/sentence.ts";
import type { Explanation, Finding } from "./finding.ts";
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
