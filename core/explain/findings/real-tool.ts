import { splitModule } from "../../split/split-module.ts";
import type { Hazard, Refusal, Split } from "../../split/split.ts";
import { MODE_LABELS, modesOf } from "../compare/variants.ts";
import { code, listOf, say, type Sentence, symbolLink, symbolList } from "../words/sentence.ts";
import type { Explanation, Finding } from "./finding.ts";
import { pathsToVariable } from "./mutable-variables.ts";

const REMEDIES: Readonly<Record<Refusal["kind"], Sentence>> = {
  "image-scope": say`Drop ${code("device_image_scope")}, or move the kernels that use it into one source file and give them the same requirements.`,
  "invoke-simd": say`Turn off Split ESIMD: link with ${code("-fno-sycl-device-code-split-esimd")}.`,
  "no-module-id": say`Give every entry point a ${code('"sycl-module-id"')}.`,
  "no-kernels": say`Open code that has a kernel, or choose another tool.`,
  "broken-image": say`For an alias, use its target directly. Keep ifuncs out of device code.`,
  "comdat-join": say`Turn on Split ESIMD, or keep ESIMD and other code from sharing the comdat.`,
};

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
      remedy: say`${remedy}`,
    }),
  }));
  if (!refusal) return hazards;
  const { kind, symbols } = refusal;
  const title = kind === "image-scope" ? "Image-scoped variable fails the link" : "The real tool refuses";
  return [{ kind, severity: "error", title, symbols, explain: () => explainRefusal(split, refusal) }, ...hazards];
}

function explainRefusal(split: Split, { kind, message, symbols }: Refusal): Explanation {
  const { module, settings } = split;
  const modes = modesOf(settings).filter(
    (mode) => mode !== settings.mode && !splitModule(module, { ...settings, mode }).refusal,
  );
  const working =
    modes.length > 0
      ? say` It links in the mode${modes.length > 1 ? "s" : ""} ${listOf(modes, (mode) => MODE_LABELS[mode])}.`
      : "";
  const remedy = say`${REMEDIES[kind]}${working}`;
  if (kind !== "image-scope") {
    const about = symbols.length > 0 ? say` That concerns ${symbolList(module, symbols)}.` : "";
    return { message: say`It stops with ${code(message.replace(/\.$/, ""))}.${about}`, evidence: [], remedy, modes };
  }
  const { kernels, evidence } = pathsToVariable(split, symbols[0]);
  return {
    message: say`${symbolLink(module, symbols[0])} has ${code("device_image_scope")}, but kernels of several images use it, so the real tool stops. The split that failed is shown.`,
    involved: kernels,
    evidence,
    remedy,
    modes,
  };
}
