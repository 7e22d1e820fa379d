import { isInvokeSimd } from "../../split/builtins.ts";
import type { Split } from "../../split/split.ts";
import { chainSentence } from "../chain-words.ts";
import { agreeing, capitalized, imageList, say } from "../sentence.ts";
import { chainIn } from "../why.ts";
import type { Finding } from "./finding.ts";

/** The steps of `sycl-post-link` that rewrite instructions, by the built-ins that they replace. */
const STEPS = [
  {
    what: "specialization constants",
    flags: ["-spec-const=native"],
    replaces: (name: string) => /^_Z\d+__sycl_get\w+2020SpecConstantValue/.test(name),
  },
  { what: "ESIMD code", flags: ["-lower-esimd"], replaces: (name: string) => /^_Z\d+__esimd_/.test(name) },
  // The real tool prepares these calls whatever its flags. The clone that it makes has a numbered name.
  {
    what: "invoke_simd calls",
    flags: ["-lower-esimd"],
    replaces: (name: string) => isInvokeSimd(name) && !/_\d+$/.test(name),
  },
];

const PROPERTY_FLAGS = "-properties -symbols -device-globals -emit-param-info";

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
    const flags = [...new Set(needed.flatMap((step) => step.flags))].join(" ");
    return {
      message: say`${capitalized(imageList(split, waiting))} ${agreeing(waiting.length, "holds", "hold")} ${needed.map(({ what }) => what).join(" and ")}, which Splitscope does not lower, and cannot run as downloaded. Your own build is not affected.`,
      evidence: chain ? [{ sentence: chainSentence(module, chain), chain, category: images[image].category }] : [],
      remedy: say`Finish each such image with the real tool, and use the files that it writes:`,
      command: `sycl-post-link ${flags} ${PROPERTY_FLAGS} IMAGE.${module.format.extension} -o lowered.table`,
    };
  };
  return [{ kind: "needs-lowering", severity: "note", title: "Still needs lowering", symbols, explain }];
}
