import { isInvokeSimd, readsSpecConstant } from "../../split/builtins.ts";
import { type Switch, SWITCHES } from "../../split/settings.ts";
import type { Split } from "../../split/split.ts";
import { chainIn } from "../why.ts";
import { chainSentence } from "../words/chain-words.ts";
import { agreeing, capitalized, imageList, say } from "../words/sentence.ts";
import type { Finding } from "./finding.ts";

/** The steps of `sycl-post-link` that rewrite instructions, by the built-ins that they replace. */
const STEPS = [
  {
    what: "specialization constants",
    flag: "-spec-const=native",
    replaces: readsSpecConstant,
  },
  { what: "ESIMD code", flag: "-lower-esimd", replaces: (name: string) => /^_Z\d+__esimd_/.test(name) },
  // The real tool prepares these calls whatever its flags. The clone that it makes has a numbered name.
  {
    what: "invoke_simd calls",
    flag: "-lower-esimd",
    replaces: (name: string) => isInvokeSimd(name) && !/_\d+$/.test(name),
  },
];

/** A program needs these side files, whatever the split wrote. */
const NEEDED_SWITCHES: readonly Switch[] = ["symbols", "properties", "deviceGlobals", "paramInfo"];

/** Splitscope moves symbols and never rewrites instructions, so such images cannot run as they are. */
export function unloweredImages(split: Split): Finding[] {
  const { module, images } = split;
  const steps = new Map(
    [...module.symbols.entries()].flatMap(([symbol, { name, isDefined }]) => {
      const step = !isDefined && STEPS.find(({ replaces }) => replaces(name));
      return step ? [[symbol, step]] : [];
    }),
  );
  const waiting =
    steps.size === 0
      ? []
      : [...images.keys()].filter((image) => images[image].declarations.some((symbol) => steps.has(symbol)));
  if (waiting.length === 0) return [];

  const symbols = [
    ...new Set(
      waiting.flatMap((image) => Array.from(images[image].declarations).filter((symbol) => steps.has(symbol))),
    ),
  ];
  const needed = STEPS.filter((step) => symbols.some((symbol) => steps.get(symbol) === step));
  const explain: Finding["explain"] = () => {
    const [image] = waiting;
    const chain = chainIn(
      split,
      image,
      images[image].declarations.find((symbol) => steps.has(symbol))!,
    );
    const switches = [...split.settings.switches, ...NEEDED_SWITCHES].map((name) => `-${SWITCHES[name].flag}`);
    const flags = [...new Set([...needed.map(({ flag }) => flag), ...switches])].join(" ");
    return {
      message: say`${capitalized(imageList(split, waiting))} ${agreeing(waiting.length, "holds", "hold")} ${needed.map(({ what }) => what).join(" and ")}, which Splitscope does not lower, and cannot run as downloaded. Your own build is not affected.`,
      evidence: chain ? [{ sentence: chainSentence(module, chain), chain, category: images[image].category }] : [],
      remedy: say`Finish each such image with the real tool, and use the files that it writes:`,
      command: `sycl-post-link ${flags} IMAGE.${module.format.extension} -o lowered.table`,
    };
  };
  return [{ kind: "needs-lowering", severity: "note", title: "Still needs lowering", symbols, explain }];
}
