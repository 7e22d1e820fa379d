import { UnitedImage } from "../../files/united-image.ts";
import { clashAmong, sharedKernels } from "../../link/clashes.ts";
import { gather } from "../../module/group-by.ts";
import type { NameClash } from "../../module/module.ts";
import { symbolNamed } from "../../module/symbols.ts";
import { namesOf } from "../../names/names.ts";
import type { Split } from "../../split/split.ts";
import { withoutTwins } from "../reach.ts";
import { code, say, symbolName, wordList } from "../words/sentence.ts";
import type { Finding } from "./finding.ts";

/** Different kernels of one name. A launch finds its kernel by name, so one of them runs in place of the others. */
export function nameClashes(split: Split): Finding[] {
  const { module } = split;
  const linked = (module.original ?? module).clashes ?? [];
  const clashes = new Map([...betweenImages(split), ...linked].map((it) => [symbolNamed(module, it.name), it]));
  const kernels = [...clashes.keys()].filter((kernel) => kernel !== undefined);
  return withoutTwins(module, kernels).map((kernel) => {
    const clash = clashes.get(kernel)!;
    const explain: Finding["explain"] = () => {
      const short = clash.sources.map((source) => namesOf(module).sourceLabel(source) || source);
      const sources = [...new Set(new Set(short).size > 1 ? short : clash.sources)];
      const outcome = linked.includes(clash)
        ? say`The link keeps only that of ${sources[0]}, without a warning, so every launch runs that one.`
        : say`The runtime finds a kernel by its name, so in one process every launch runs the same one.`;
      return {
        message: say`${symbolName(module, kernel)} names different kernels in ${wordList(sources)}. ${outcome}`,
        evidence: [],
        remedy: say`Give each kernel a name of its own, or put its name and its launch in a ${code("namespace")} of their own. If they come from one header, compile it with the same macros everywhere.`,
      };
    };
    const title = "Two kernels of one name";
    return { kind: "kernel-name-clash", severity: "error", title, symbols: [kernel], isInEveryMode: true, explain };
  });
}

/** Libraries, and inputs that are split on their own, each keep their kernel. Only images that are built alike compare. */
function betweenImages({ images }: Split): NameClash[] {
  const united = images.filter((image) => image instanceof UnitedImage);
  if (new Set(united.map(({ member }) => member)).size < 2) return [];
  const buildKey = (image: UnitedImage): string => {
    const stated = image.file && image.properties().find(({ name }) => name === "SYCL/misc properties")?.values;
    const ways = ["optLevel", "specConstsReplacedWithDefault"].map((key) => stated?.get(key));
    return JSON.stringify([image.member.module.extension === "spv", image.file?.target, ways]);
  };
  return gather(united, buildKey).flatMap((some) =>
    sharedKernels([...new Set(some.map(({ member }) => member.module))]).flatMap(clashAmong),
  );
}
