import { ownFrameOf } from "../../names/toolchain.ts";
import { VALUE_TYPES } from "../../split/sycl/aspects.ts";
import { counted } from "../words/format.ts";
import { lineLabel } from "../words/instructions.ts";
import { agreeing, code, say, type Sentence } from "../words/sentence.ts";
import type { Cause } from "./causes.ts";

type Told = Pick<Cause, "kind" | "at" | "chain" | "label" | "type">;

/** Such as `math.hpp:8`, or without debug info the function. */
export function causeTitle({ kind, at, label }: Told): string {
  if (kind === "neighbour") return "Other code in the image";
  return kind === "stated" ? "Stated by the image" : at ? lineLabel(at) : label;
}

/** Such as `3 kernels newly need fp64`. */
export function needHeadline(feature: string, count: number, adverb = ""): string {
  return `${counted(count, "kernel")} ${adverb && `${adverb} `}${agreeing(count, "needs", "need")} ${feature}`;
}

/** What there is to say beyond the line. Empty for plain use. */
export function causeNote(feature: string, { kind, type, chain }: Told): Sentence {
  const value = VALUE_TYPES.get(feature) ?? feature;
  switch (kind) {
    case "instruction":
      return chain.length > 0 && !ownFrameOf(chain)
        ? say`Only the toolchain's own code uses it, as a reduction does for the type that you give it.`
        : [];
    case "promoted":
      return say`The double is only a promoted float. Unless you want the precision, write constants as ${code("0.5f")}, and give math functions floats for all their arguments.`;
    case "type": {
      const mentioned = type
        ? say`the type ${code(type)}, which holds one`
        : "that type or a struct that holds it, perhaps in code that was optimized away";
      return say`No instruction uses a ${value}. The compiler requires ${feature} only because the kernel mentions ${mentioned}.`;
    }
    case "attribute":
      return say`An attribute or property asks for it.`;
    case "stated":
      return say`The image requires ${feature}, but its code does not show what for.`;
    case "neighbour":
      return say`These do not need ${feature} themselves, but share an image with code that does.`;
  }
}

/** How to get lines, if some cause could have one and no code has debug info. */
export function howToSeeLines(causes: readonly Told[], isShipped: boolean): Sentence | undefined {
  const couldHaveLine = causes.some(({ kind }) => kind !== "attribute" && kind !== "neighbour");
  if (!couldHaveLine || causes.some(({ chain }) => chain.length > 0)) return undefined;
  return say`To see the lines, compile with ${code("-g")}${isShipped ? ", and open the object files" : ""}.`;
}

/** A sub-group or work-group size, and no aspect. */
export const isSize = (feature: string): boolean => feature.includes("-group ");

/** As it is typed on a command line. */
export function featureArgument(feature: string): string {
  return feature.replace(" ", "-").replaceAll("×", "x");
}
