import type { SymbolId } from "../../module/module.ts";
import { ranked } from "../../module/ranked.ts";
import { isKernel, sourcePathOf } from "../../module/symbols.ts";
import { isCall } from "../../module/uses.ts";
import type { Requirement, Split } from "../../split/split.ts";
import { statedRequirements } from "../../split/sycl/requirements.ts";
import type { Chain } from "../../split/trace.ts";
import type { ImageId } from "../copies.ts";
import { homesOf, withoutTwins } from "../reach.ts";
import { featureUsesOf } from "../requirements/feature-uses.ts";
import { type Demand, demandsOf, evidenceInImage, needsItself } from "../requirements/requirements.ts";
import { traitsOf } from "../traits.ts";
import { agreeing, code, imageList, say, type Sentence, symbolName, symbolList } from "../words/sentence.ts";
import { type Explanation, type Finding, SHOWN_PATHS } from "./finding.ts";

/** Kernels that a device will refuse for something that they do not use. */
export function spreadRequirements(split: Split): Finding[] {
  if (traitsOf(split).makesOneBinary) return [];
  // The wider a sub-group, the fewer devices have it.
  const width = ({ requirement }: Demand): number =>
    requirement.kind === "sub-group-size" ? requirement.values[0] : Number.MAX_VALUE;
  return ranked(demandsOf(split).values(), width).flatMap((demand) =>
    demand.bystanders.length > 0 ? certainSpread(split, demand) : possibleSpread(split, demand),
  );
}

function certainSpread(split: Split, demand: Demand): Finding {
  return {
    kind: "spread-requirement",
    severity: "warning",
    title: `${demand.requirement.label} spreads to other kernels`,
    symbols: demand.bystanders,
    explain: () => explain(split, demand),
  };
}

/** Split SPIR-V cannot tell a bystander from a kernel whose use of the feature was optimized away. */
function possibleSpread(split: Split, { requirement, users }: Demand): Finding | [] {
  const { module } = split;
  if (module.extension !== "spv") return [];
  const homeOf = (symbol: SymbolId): ImageId => homesOf(split)[symbol];
  const needs = (symbol: SymbolId): boolean => needsItself(module, symbol, requirement);
  const shown = new Set(users.filter(needs).map(homeOf));
  const symbols = users.filter((symbol) => shown.has(homeOf(symbol)) && !needs(symbol));
  if (symbols.length === 0) return [];

  const { label } = requirement;
  function explainIt(): Explanation {
    const { named, images, evidence } = spreadTo(split, symbols, requirement);
    return {
      message: say`${symbolList(module, named)} ${agreeing(named.length, "shows", "show")} no use of ${label}, but ${agreeing(named.length, "is", "are")} in ${imageList(split, images)} with code that does. Either the requirement comes only from that code, or the source has a use that the compiler removed.`,
      evidence,
      remedy: say`SPIR-V does not record which it is. Open the object files to find out.`,
    };
  }
  const title = `${label} may spread to other kernels`;
  return { kind: "spread-requirement", severity: "note", title, symbols, explain: explainIt };
}

/** The kernels to name, their images, and what brings the requirement into the first of those. */
function spreadTo(split: Split, kernels: readonly SymbolId[], requirement: Requirement) {
  const images = [...new Set(kernels.map((symbol) => homesOf(split)[symbol]))];
  const evidence = images.slice(0, SHOWN_PATHS).flatMap((image) => evidenceInImage(split, image, requirement) ?? []);
  return { named: withoutTwins(split.module, kernels), images, evidence };
}

function explain(split: Split, { requirement, bystanders }: Demand): Explanation {
  const { kind, label } = requirement;
  const { named, images, evidence } = spreadTo(split, bystanders, requirement);
  const { length } = named;
  const chain = evidence.at(0)?.chain ?? [];
  const isPromoted = featureUsesOf(split.module, label).some(
    (use) => use.kind === "promoted" && chain.some(({ symbol }) => use.holders.includes(symbol)),
  );
  // The runtime checks only what a property file states, which is at most one size of each kind.
  const isChecked = statedRequirements(split.module, split.images[images[0]].properties())?.some(
    (stated) => stated.label === label,
  );
  const remedy = remedyFor(split, images[0], requirement, chain);
  return {
    message: say`${symbolList(split.module, named)} ${agreeing(length, "does", "do")} not ${kind === "aspect" ? "use" : "ask for"} ${label}, but ${agreeing(length, "is", "are")} in ${imageList(split, images)} with code that does. A device without ${label} ${isChecked ? "refuses" : "may fail to compile"} the whole image.`,
    involved: evidence.flatMap(({ chain }) => [chain[0].symbol, chain.at(-1)!.symbol]),
    evidence,
    remedy: say`${isPromoted ? say`If the double is an accident, write constants as floats, such as ${code("0.5f")}. ` : ""}${remedy}`,
  };
}

/** `chain` leads to the function that brings the requirement into the image. */
function remedyFor(split: Split, image: ImageId, requirement: Requirement, chain: Chain): Sentence {
  const { module } = split;
  const { kind, label } = requirement;
  const apart = say`Keep the kernels that need ${label} in images of their own.`;
  if (chain.length === 0) return apart;

  const [root, last] = [chain[0], chain.at(-1)!];
  const source = symbolName(module, last.symbol);
  if (kind !== "aspect" && !isKernel(module.symbols[last.symbol]))
    return say`Take the required size off ${source}, and put it on the kernels that need it.`;
  if (chain.some(({ reason }) => reason.kind === "indirect-call") && !needsItself(module, root.symbol, requirement))
    return say`Replace the call through a pointer by a switch or a template, so that ${source} stays out.`;
  if (root.reason.kind !== "entry-point" || !needsItself(module, root.symbol, requirement))
    return say`No kernel of the image needs ${source}. Remove it, or keep it out of the variables and lists that every image gets.`;

  const { key, moved } = split.categories[split.images[image].category];
  if (moved?.size) return say`Move ${symbolList(module, [...moved.keys()])} to another image.`;
  const hidden = kind === "aspect" && key.some(({ id }) => id === "aspects") && firstInAnotherSource(split, chain);
  if (!hidden) return apart;
  // An aspect that has only a number cannot be named in C++.
  const declare = /^\w+$/.test(label)
    ? say`put ${code(`[[sycl::device_has(sycl::aspect::${label})]]`)} on its declaration, or `
    : "";
  return say`The compiler cannot see what ${symbolName(module, hidden.symbol)} needs from another source file, so ${declare}define it in a header.`;
}

/** The first function that a chain calls in another source: the compiler saw only its declaration. */
function firstInAnotherSource({ module }: Split, chain: Chain): Chain[number] | undefined {
  const sourceOf = ({ symbol }: Chain[number]): string | undefined => sourcePathOf(module.symbols[symbol]);
  for (const hop of chain.slice(1)) {
    if (hop.reason.kind !== "use" || !isCall(hop.reason.use)) break;
    if (sourceOf(hop) && sourceOf(hop) !== sourceOf(chain[0])) return hop;
  }
  return undefined;
}
