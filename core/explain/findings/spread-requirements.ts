import type { Split } from "../../split/split.ts";
import { homesOf, withoutTwins } from "../reach.ts";
import { type Demand, demandsOf, evidenceInImage } from "../requirements/requirements.ts";
import type { Evidence } from "../words/chain-words.ts";
import { agreeing, code, imageList, say, type Sentence, symbolLink, symbolList } from "../words/sentence.ts";
import type { Explanation, Finding } from "./finding.ts";

/** Kernels that a device will refuse for something that they do not use. */
export function spreadRequirements(split: Split): Finding[] {
  return [...demandsOf(split).values()]
    .filter(({ bystanders }) => bystanders.length > 0)
    .map((demand) => ({
      kind: "spread-requirement",
      severity: "warning",
      title: `${demand.requirement.label} spreads to other kernels`,
      symbols: demand.bystanders,
      explain: () => explain(split, demand),
    }));
}

function explain(split: Split, { requirement, bystanders }: Demand): Explanation {
  const { label } = requirement;
  const images = [...new Set(bystanders.map((symbol) => homesOf(split)[symbol]))];
  const evidence = images.slice(0, 3).flatMap((image) => evidenceInImage(split, image, requirement) ?? []);
  const named = withoutTwins(split.module, bystanders);
  const { length } = named;
  const { tool, mode } = split.settings;
  const isGroupedByFeatures = tool === "post-link" && (mode === "auto" || mode === "source");
  const remedy = isGroupedByFeatures
    ? say`The compiler does not see features across source files. Put ${code(`[[sycl::device_has(sycl::aspect::${label})]]`)} on the declaration of ${acrossSources(split, evidence.at(0)?.chain)}, define it in a header, or split per kernel.`
    : mode === "kernel"
      ? say`Keep that code out of the variables and lists that every image gets.`
      : say`Split more finely, so that the code that uses ${label} gets images of its own.`;
  const isWidened = /= fpext .* to double$/.test(evidence.at(0)?.instruction?.text ?? "");
  return {
    message: say`${symbolList(split.module, named)} ${agreeing(length, "does", "do")} not use ${label}, but ${agreeing(length, "is", "are")} in ${imageList(split, images)} with code that does. A device without ${label} refuses the whole image.`,
    involved: evidence.flatMap(({ chain }) => [chain[0].symbol, chain.at(-1)!.symbol]),
    evidence,
    remedy: say`${isWidened ? say`If the double is an accident, write constants as floats, such as ${code("0.5f")}. ` : ""}${remedy}`,
  };
}

/** The first function of a chain that another source exports: the compiler saw only its declaration. */
function acrossSources({ module }: Split, chain: Evidence["chain"] = []): Sentence {
  const sourceOf = (link: number): string | undefined =>
    module.symbols[chain[link].symbol].attributes.get("sycl-module-id");
  const exported = chain.find((_, link) => sourceOf(link) && sourceOf(link) !== sourceOf(0));
  return exported ? say`${symbolLink(module, exported.symbol)}` : say`the function`;
}
