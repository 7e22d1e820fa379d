// Why a duplicate is there, as plain data.

import { gather } from "../../module/group-by.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import { sumOf } from "../../module/sum.ts";
import { isKernel, sourcePathOf } from "../../module/symbols.ts";
import { namesOf } from "../../names/names.ts";
import { totalOf } from "../../size/bytes.ts";
import type { Split } from "../../split/split.ts";
import { whyApart } from "../apart.ts";
import { routesTo } from "../reach.ts";
import { counted, formatCount } from "../words/format.ts";
import { agreeing, code, imageList, plainText, say, type Sentence } from "../words/sentence.ts";
import { namesakesOf, shippedIn } from "./bodies.ts";
import type { Duplicate, SourceLine } from "./duplicate.ts";
import { argumentsOf } from "./remedies.ts";
import { tallyOf } from "./tally.ts";

/** A kind fills at most one of the lists. The chains of `split` are those of any symbol: see `copiesWithReasons`. */
export interface DuplicateAnswer {
  readonly cause: Sentence;
  /** `static`: the sources that each compile it; of shipped code, the images. */
  readonly sources: readonly string[];
  /** `identical`: the template arguments in which its instances differ, in declared order. */
  readonly arguments: readonly {
    readonly name: string;
    readonly values: readonly string[];
    readonly changesCode: boolean;
  }[];
  /** `inlined`: the lines that call it, costliest first. */
  readonly callSites: readonly (SourceLine & { readonly callers: readonly SymbolId[]; readonly bytes: number })[];
}

const NOTHING = { sources: [], arguments: [], callSites: [] };

export function answerOf(split: Split, row: Duplicate): DuplicateAnswer {
  const { sets, symbols } = row;
  const { copies, kept } = tallyOf(split, row);
  switch (row.kind) {
    case "split": {
      const images = [...new Set(sets[0].map(({ image }) => image))];
      return { ...NOTHING, cause: say`Each image that needs it gets a copy. ${whyApart(split, images)}` };
    }
    case "static": {
      const all = [...new Set(sets.flatMap(([{ symbol }]) => namesakesOf(split, symbol)))];
      const specialized = all.length - symbols.length;
      const sources = [...new Set(all.map((symbol) => sourceOf(split, symbol)))];
      const cause = say`It is local to each source, as a ${code("static")} definition in a header is. Each source that uses it compiles its own, and the linker keeps all ${formatCount(copies)}.${specialized > 0 ? ` The optimizer specialized ${counted(specialized, "copy", "copies")} for other calls, so ${agreeing(specialized, "it has a body of its", "they have bodies of their")} own.` : ""}`;
      return { ...NOTHING, cause, sources };
    }
    case "identical": {
      if (row.isEmpty) {
        const cause = say`${counted(copies, "kernel")} ${agreeing(copies, "returns", "return")} at once, as happens when a condition inside a kernel leaves nothing of it. Each still ships with its name and parameters.`;
        return { ...NOTHING, cause };
      }
      const all = argumentsOf(split, row).map((it) => ({
        name: it.name,
        values: it.texts(),
        changesCode: it.changesCode,
      }));
      const why = all.every(({ changesCode }) => changesCode)
        ? "The linker merges only what has one name."
        : whyInstancesRepeat(split.module, row);
      const cause = say`${formatCount(copies)} names have only ${counted(kept, "body", "bodies")}. ${why}`;
      return { ...NOTHING, cause, arguments: all };
    }
    case "inlined": {
      const callSites = gather(row.calls, ({ file, line }) => `${file}:${line}`).map((calls) => ({
        file: calls[0].file,
        line: calls[0].line,
        callers: [...new Set(calls.map(({ caller }) => caller))],
        bytes: sumOf(calls, ({ bytes }) => totalOf(bytes)),
      }));
      const callers = new Set(row.calls.map(({ caller }) => caller)).size;
      const cause = say`The compiler put its code in place of ${counted(copies, "call")}, in ${counted(callers, "different body", "different bodies")}.`;
      return { ...NOTHING, cause, callSites: callSites.sort((a, b) => b.bytes - a.bytes) };
    }
  }
}

function whyInstancesRepeat(module: Module, { label, symbols }: Duplicate): string {
  return isKernel(module.symbols[symbols[0]]) && label.includes("λ")
    ? "A lambda is a new kernel in every instance of its template, whether or not it uses the arguments."
    : "Every instance of a template is a symbol of its own, whether or not it uses the arguments.";
}

/** Only entry points say which source they are from, and a local symbol is from that of its nearest user. */
function sourceOf(split: Split, symbol: SymbolId): string {
  const { module } = split;
  for (const user of routesTo(module, [symbol]).keys()) {
    const path = sourcePathOf(module.symbols[user]);
    if (path) return namesOf(module).sourceLabel(path);
  }
  const { image } = shippedIn(split).definitionsOf(symbol)[0];
  return (split.kind === "own" && module.origins?.[symbol]) || plainText(imageList(split, [image]));
}
