import { whyApart } from "../../explain/apart.ts";
import type { ImageId } from "../../explain/copies.ts";
import { remedyOf } from "../../explain/duplicates/remedies.ts";
import { FIELD_LABELS } from "../../explain/keys.ts";
import { holds, homesOf } from "../../explain/reach.ts";
import { chainIn, LOSSES } from "../../explain/why.ts";
import { chainSentence } from "../../explain/words/chain-words.ts";
import { formatCount, formatSize } from "../../explain/words/format.ts";
import { listOf, say, type Sentence, symbolName, symbolList } from "../../explain/words/sentence.ts";
import { NONE, type SymbolId } from "../../module/module.ts";
import { sizesOf } from "../../size/sizes.ts";
import { chainTo, reasonsIn } from "../../split/chains.ts";
import { MODE_LABELS } from "../../split/settings.ts";
import type { Split } from "../../split/split.ts";
import type { ImageRef, Session } from "../session.ts";
import { duplicateOf, imageOf, type Question, symbolOf } from "./lesson.ts";

/** One box that the learner can tick, with the engine's answer. */
export interface Choice {
  readonly label: string;
  /** Shown in place of the label. */
  readonly image?: ImageRef;
  readonly isRight: boolean;
  readonly why: Sentence;
}

type Ruling = Pick<Choice, "isRight" | "why">;

function whyNot(split: Split, index: ImageId, symbol: SymbolId): Sentence {
  const { module, images } = split;
  const [image, name, home] = [images[index], symbolName(module, symbol), homesOf(split)[symbol]];
  if (home !== NONE) return say`${name} is in another image. ${whyApart(split, [index, home])}`;
  const lost = image.trace().findLast((step) => step.kind === "lose" && step.symbol === symbol);
  const reached = reasonsIn(image).find(({ reasons }) => reasons.has(symbol));
  if (lost?.kind === "lose" && reached)
    return say`${chainSentence(module, chainTo(reached.reasons, symbol))} But then ${LOSSES[lost.loss]}.`;
  if (holds(image.declarations, symbol))
    return say`It is used, but its body is not taken: the image only declares ${name}.`;
  const start = image.entryPoints.length > 0 ? symbolList(module, image.entryPoints) : "this half";
  return say`No chain of uses leads from ${start} to ${name}.`;
}

function whyGrouped({ module, images, categories }: Split, index: ImageId): Sentence {
  const { entryPoints, category } = images[index];
  const names = symbolList(module, entryPoints);
  // The fields that set this category apart from some other: an empty one may, and one that all share does not.
  const fields = categories[category].key.filter(({ values }, at) =>
    categories.some(({ key }) => key[at]?.values.join() !== values.join()),
  );
  if (fields.length === 0) return say`This mode keeps ${names} together.`;
  return say`${names} have the same ${listOf(fields, ({ id }) => FIELD_LABELS[id].toLowerCase())}, so they share an image.`;
}

function isHeld(split: Split, index: ImageId, symbol: SymbolId): Ruling {
  const { module, images } = split;
  const { definitions, entryPoints } = images[index];
  if (!holds(definitions, symbol)) return { isRight: false, why: whyNot(split, index, symbol) };
  const hasCompany = entryPoints.includes(symbol) && entryPoints.length > 1;
  return {
    isRight: true,
    why: hasCompany ? whyGrouped(split, index) : chainSentence(module, chainIn(split, index, symbol)!),
  };
}

function isListed(split: Split, index: ImageId, symbol: SymbolId): Ruling {
  const name = symbolName(split.module, symbol);
  if (split.images[index].entryPoints.includes(symbol))
    return { isRight: true, why: say`${name} is an entry point of this image.` };
  return {
    isRight: false,
    why: say`It is not an entry point, only brought along: ${isHeld(split, index, symbol).why}`,
  };
}

function savingChoices(split: Split, label: string, percents: readonly number[]): Choice[] {
  const row = duplicateOf(split, label);
  const { saving } = remedyOf(split, row);
  const size = sizesOf(split);
  const missOf = (percent: number): number => Math.abs(percent - (100 * saving) / size.total);
  const nearest = Math.min(...percents.map(missOf));
  const reason = say`${formatCount(row.copies - row.kept)} of its ${formatCount(row.copies)} copies go, with their names. That is ${formatSize({ ...size, total: saving })} of ${formatSize(size)}.`;
  return percents.map((percent) => {
    const isRight = missOf(percent) === nearest;
    const amount = formatSize({ ...size, total: (size.total * percent) / 100 });
    return { label: `About ${percent}%`, isRight, why: isRight ? reason : say`That would be ${amount}.` };
  });
}

/** The session is that of the split which the question asks about. */
export function choices(session: Session, question: Question): Choice[] {
  const { split } = session;
  if ("percents" in question) return savingChoices(split, question.duplicate, question.percents);
  if ("remedy" in question) {
    return question.modes.map((mode) => {
      const other = session.splitWith({ mode });
      const { action, summary } = remedyOf(other, duplicateOf(other, question.duplicate));
      const isRight = action === question.remedy;
      return {
        label: MODE_LABELS[mode],
        isRight,
        why: isRight ? summary : say`Here the remedy is another. ${summary}`,
      };
    });
  }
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
