import type { Split } from "../../split/split.ts";
import { homesOf, writtenFirst } from "../reach.ts";
import { type Demand, demandsOf, evidenceInImage } from "../requirements.ts";
import { agreeing, code, imageList, say, symbolList } from "../sentence.ts";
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
  const { length } = bystanders;
  const { tool, mode } = split.settings;
  const isGroupedByFeatures = tool === "post-link" && (mode === "auto" || mode === "source");
  return {
    message: say`${symbolList(split.module, writtenFirst(split.module, bystanders))} ${agreeing(length, "does", "do")} not use ${label}, but ${agreeing(length, "is", "are")} in ${imageList(split, images)} with code that does. A device without ${label} refuses the whole image.`,
    involved: evidence.flatMap(({ chain }) => [chain[0].symbol, chain.at(-1)!.symbol]),
    evidence,
    remedy: isGroupedByFeatures
      ? say`The compiler does not see features across source files. Declare the function with ${code(`[[sycl::device_has(sycl::aspect::${label})]]`)} where it is called, define it in a header, or split per kernel.`
      : mode === "kernel"
        ? say`Keep that code out of the variables and lists that every image gets.`
        : say`Split more finely, so that the code that uses ${label} gets images of its own.`,
  };
}
