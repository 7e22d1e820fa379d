import { whyApart } from "../../core/explain/apart.ts";
import { chainSentence } from "../../core/explain/chain-words.ts";
import type { ImageId } from "../../core/explain/copies.ts";
import { holds, homesOf } from "../../core/explain/reach.ts";
import { say, type Sentence, symbolLink, symbolList } from "../../core/explain/sentence.ts";
import { MODE_LABELS } from "../../core/explain/variants.ts";
import { chainIn, LOSSES } from "../../core/explain/why.ts";
import { NONE, type SymbolId } from "../../core/module/module.ts";
import { chainTo, reasonsIn } from "../../core/split/chains.ts";
import type { Split } from "../../core/split/split.ts";
import type { ImageRef, Session } from "../worker/session.ts";
import type { Question } from "./lesson.ts";
import { imageOf, symbolOf } from "./named.ts";

/** One box that the learner can tick, with the engine's answer. */
export interface Choice {
  readonly label: string;
  /** Shown in place of the label. */
  readonly image?: ImageRef;
  readonly isRight: boolean;
  readonly why: Sentence;
}

type Verdict = Pick<Choice, "isRight" | "why">;

function whyNot(split: Split, index: ImageId, symbol: SymbolId): Sentence {
  const { module, images } = split;
  const [image, name, home] = [images[index], symbolLink(module, symbol), homesOf(split)[symbol]];
  if (home !== NONE) return say`${name} starts another image. ${whyApart(split, [index, home])}`;
  const lost = image.trace().findLast((step) => step.kind === "lose" && step.symbol === symbol);
  const reached = reasonsIn(image).find(({ reasons }) => reasons.has(symbol));
  if (lost?.kind === "lose" && reached)
    return say`${chainSentence(module, chainTo(reached.reasons, symbol))} But then ${LOSSES[lost.loss]}.`;
  if (holds(image.declarations, symbol)) return say`The image only declares ${name}.`;
  const start = image.entryPoints.length > 0 ? symbolList(module, image.entryPoints) : "this half";
  return say`No chain of uses leads from ${start} to ${name}.`;
}

function isHeld(split: Split, index: ImageId, symbol: SymbolId): Verdict {
  const { module, images } = split;
  const { definitions, entryPoints } = images[index];
  if (!holds(definitions, symbol)) return { isRight: false, why: whyNot(split, index, symbol) };
  const sharesKey = entryPoints.includes(symbol) && entryPoints.length > 1;
  const why = sharesKey
    ? say`${symbolList(module, entryPoints)} have the same key, so they are entry points of one image.`
    : chainSentence(module, chainIn(split, index, symbol)!);
  return { isRight: true, why };
}

function isListed(split: Split, index: ImageId, symbol: SymbolId): Verdict {
  const name = symbolLink(split.module, symbol);
  if (split.images[index].entryPoints.includes(symbol))
    return { isRight: true, why: say`${name} is an entry point of this image.` };
  return { isRight: false, why: say`${isHeld(split, index, symbol).why} It is no entry point.` };
}

/** The session is that of the split which the question asks about. */
export function choices(session: Session, question: Question): Choice[] {
  const { split } = session;
  if ("among" in question) {
    const [image, judge] = [imageOf(split, question.imageOf), question.listed ? isListed : isHeld];
    return question.among.map((label) => ({ label, ...judge(split, image, symbolOf(split, label)) }));
  }
  const symbol = symbolOf(split, question.symbol);
  if ("modes" in question) {
    return question.modes.map((mode) => {
      const other = session.splitWith({ mode });
      return { label: MODE_LABELS[mode], ...isHeld(other, imageOf(other, question.imageOf), symbol) };
    });
  }
  return split.images.map((_, index) => {
    const image = session.imageRef(index);
    return { label: [image.title, ...image.tags].join(" "), image, ...isHeld(split, index, symbol) };
  });
}
