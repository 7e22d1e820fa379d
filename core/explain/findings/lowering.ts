import type { Split } from "../../split/split.ts";
import { traitsOf } from "../traits.ts";
import { chainIn } from "../why.ts";
import { evidenceIn } from "../words/chain-words.ts";
import { agreeing, capitalized, code, imageList, say, wordList } from "../words/sentence.ts";
import type { Finding } from "./finding.ts";

/** Splitscope moves symbols and never rewrites instructions, so such images cannot run as they are. */
export function unloweredImages(split: Split): Finding[] {
  const { images } = split;
  const lowering = traitsOf(split).lowering?.(split);
  const steps = images.flatMap((each, image) => lowering?.stepsIn(each).map((step) => ({ ...step, image })) ?? []);
  if (!lowering || steps.length === 0) return [];

  const explain: Finding["explain"] = () => {
    const waiting = [...new Set(steps.map(({ image }) => image))];
    const whats = [...new Set(steps.map(({ what }) => what))];
    const [{ image, symbol }] = steps;
    const copies = split.categories.some(({ hasDefaultConstants }) => hasDefaultConstants)
      ? ". Skip the images for default constants, since the command writes those too"
      : "";
    const finish = waiting.some((each) => lowering.lacksHelper(images[each]))
      ? say`The real tool cannot finish an invoke_simd call apart from its ESIMD code, so split again with Split ESIMD off (${code("--no-split-esimd")}). Then finish`
      : "Finish";
    return {
      message: say`${capitalized(imageList(split, waiting))} ${agreeing(waiting.length, "holds", "hold")} ${wordList(whats, 5)}, and cannot run until that is lowered.${split.kind === "finished" ? "" : " Splitscope leaves this step to the real tool, so your own build is not affected."}`,
      // Its names cost a look at every symbol, and `splitscope split` does not show it.
      get evidence() {
        const chain = chainIn(split, image, symbol);
        return chain ? [evidenceIn(split, image, chain)] : [];
      },
      remedy: say`${finish} each such image with the real tool, and use the files that it writes${copies}:`,
      command: lowering.command(whats),
    };
  };
  const symbols = [...new Set(steps.map(({ symbol }) => symbol))];
  return [
    { kind: "needs-lowering", severity: "note", title: "Still needs lowering", symbols, isInEveryMode: true, explain },
  ];
}
