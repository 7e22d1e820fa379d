import type { Module, SymbolId } from "../../module/module.ts";
import type { Split } from "../../split/split.ts";
import type { Half, Loss, Step } from "../../split/trace.ts";
import type { ImageId } from "../copies.ts";
import { hopDetail } from "../words/chain-words.ts";
import { counted } from "../words/format.ts";
import { agreeing, capitalized, code, imageList, listOf, say, type Sentence, symbolName } from "../words/sentence.ts";
import { definitionsAt, type Replay, replayOf, roundsAt } from "./replay.ts";

const HALF_NAMES: Readonly<Record<Half, string>> = { esimd: "ESIMD half", ordinary: "ordinary half" };

const LOSS_STEPS: Readonly<Record<Loss, string>> = {
  unused: "is deleted: nothing that stays uses it, and its linkage lets it go",
  virtual: "loses its body: virtual functions live in images of their own, so it is only declared here",
  "not-joined": "is lost in the join: the linker does not take it",
};

/** The last sentence names at most this many of the image's definitions. */
const MOST_NAMED = 7;

/** What happens at one position of an image's replay. */
export function stepSentence(split: Split, image: ImageId, position: number): Sentence {
  const { module } = split;
  const replay = replayOf(split.images[image]);
  const moment = replay.moments[position];
  const title = imageList(split, [image]);
  const subject = ({ symbol, half }: Extract<Step, { symbol: number }> & { half?: Half }): Sentence =>
    say`${half ? `In the ${HALF_NAMES[half]}, ` : ""}${symbolName(module, symbol)}`;

  switch (moment.kind) {
    case "start":
      return replay.rounds[0].isWhole
        ? say`${capitalized(title)} is not cut out of the module: it starts as a copy of all of it.`
        : say`${capitalized(title)} starts empty: the tool picks its roots, and then follows what they use.`;
    case "half":
      return say`ESIMD and ordinary code are compiled differently, so the image is parted: the ${HALF_NAMES[moment.half]} is now cut from it, starting from nothing.`;
    case "reach":
      return reachSentence(module, moment, roundsAt(replay, position)[0].isWhole);
    case "copy": {
      const count = moment.definitions.length;
      if (moment.whole) return say`The whole module is copied, with its ${counted(count, "definition")}.`;
      return say`Nothing is left to follow, so the ${counted(count, "definition")} reached ${agreeing(count, "is", "are")} copied into a new module, where anything else is only declared.`;
    }
    case "internalize":
      return say`${subject(moment)} becomes ${code("internal")}: nothing outside this image needs it, so it may be deleted if it is unused.`;
    case "lose":
      return say`${subject(moment)} ${LOSS_STEPS[moment.loss]}.`;
    case "join":
      return say`ESIMD code is not written apart, so the two halves are linked into one image again.`;
    case "rename":
      return say`${subject(moment)} gains the suffix ${code(moment.name.slice(moment.name.lastIndexOf(".")))}, because the other half has the same name.`;
    case "end":
      return say`${capitalized(title)} is finished, and defines ${contents(module, split.images[image].entryPoints, replay)}.`;
  }
}

function reachSentence(module: Module, step: Extract<Step, { kind: "reach" }>, isWhole: boolean): Sentence {
  const { sentence } = hopDetail(module, step);
  // The other kinds of root say by themselves what follows from them.
  if (!("from" in step.reason) && step.reason.kind !== "entry-point") return sentence;
  const outcome =
    "from" in step.reason
      ? say`${symbolName(module, step.symbol)} ${isWhole ? "stays" : "is needed too"}`
      : "it is a root: the walk starts from it";
  return say`${sentence.slice(0, -1)}, so ${outcome}.`;
}

/** The entry points come first, since a long list is cut short. */
function contents(module: Module, entryPoints: readonly SymbolId[], replay: Replay): Sentence {
  const defined = new Set(definitionsAt(replay, replay.moments.length - 1));
  const symbols = [...new Set([...entryPoints.filter((symbol) => defined.has(symbol)), ...defined])];
  return symbols.length === 0 ? say`nothing` : listOf(symbols, (symbol) => symbolName(module, symbol), MOST_NAMED);
}
