// The few changes that would save the most, with savings that add up.

import { cached } from "../../module/cached.ts";
import { groupBy } from "../../module/group-by.ts";
import { sumOf } from "../../module/sum.ts";
import { sizesOf } from "../../size/sizes.ts";
import type { Split } from "../../split/split.ts";
import { counted, formatCount } from "../words/format.ts";
import { agreeing, say, type Sentence, wordList } from "../words/sentence.ts";
import type { Duplicate } from "./duplicate.ts";
import { duplicatesOf } from "./duplicates.ts";
import { type Action, ACTIONS, planOf, remedyOf } from "./remedies.ts";
import { type Outcome, outcomeOf } from "./savings.ts";
import { tallyOf } from "./tally.ts";

/** One kind of change, to one or more rows. */
export interface Advice {
  readonly action: Action;
  /** Such as `Merge identical kernels`. */
  readonly title: string;
  /** Such as `288 lambdas of run_attention have only 17 bodies.` */
  readonly reason: Sentence;
  /** What it saves once those before it are done. */
  readonly saving: number;
  readonly isRough: boolean;
  /** Costliest first. */
  readonly rows: readonly Duplicate[];
}

const MOST_ADVICE = 3;
/** The rows past these are too small to matter, and a remedy takes time. */
const MOST_ROWS = 200;
/** A row joins an advice only if it saves this share of what the best one there does. */
const LEAST_SHARE = 0.05;

/** Less than this share of what ships is not worth anybody's time. */
const LEAST_OF_TOTAL = 0.002;

/** The lambdas of one function are merged by one edit. */
const functionOf = ({ label }: Duplicate): string => label.replace(/ λ\d*$/, "");

/** At most three, the largest first. */
export const adviceFor: (split: Split) => readonly Advice[] = cached((split) => {
  const remedies = duplicatesOf(split)
    .rows.slice(0, MOST_ROWS)
    .flatMap((row) => {
      const { action, saving, isRough } = remedyOf(split, row);
      return action && saving > 0 ? { row, action, saving, isRough } : [];
    })
    .sort((a, b) => b.saving - a.saving);
  const groups = groupBy(remedies, ({ action, row }) => (action === "merge-kernels" ? ` ${functionOf(row)}` : action));
  let candidates = Array.from(groups.values(), (all) => {
    const some = all.filter(({ saving }) => saving >= LEAST_SHARE * all[0].saving);
    return { action: all[0].action, isRough: some.some(({ isRough }) => isRough), rows: some.map(({ row }) => row) };
  });

  const order = Object.keys(ACTIONS);
  const together = (some: readonly Pick<Advice, "action" | "rows">[]): Pick<Outcome, "saving" | "emptied"> => {
    const rows = some.toSorted((a, b) => order.indexOf(a.action) - order.indexOf(b.action)).flatMap(({ rows }) => rows);
    const fixes = rows.flatMap((row) => planOf(split, row).fix ?? []);
    const { saving, emptied } = outcomeOf(split, fixes);
    return { saving: Math.round(saving), emptied };
  };
  const chosen: Advice[] = [];
  let before = { saving: 0, emptied: 0 };
  while (chosen.length < MOST_ADVICE) {
    const [best, ...others] = candidates
      .map((candidate) => ({ ...candidate, after: together([...chosen, candidate]) }))
      .sort((a, b) => b.after.saving - a.after.saving);
    if (!best || best.after.saving - before.saving < LEAST_OF_TOTAL * sizesOf(split).total) break;
    const { action, isRough, rows, after } = best;
    const going = imagesGoing(after.emptied - before.emptied, chosen.length > 0);
    const reason = say`${reasonFor(split, action, rows)}${going}`;
    chosen.push({ action, isRough, rows, title: ACTIONS[action], reason, saving: after.saving - before.saving });
    before = after;
    candidates = others.slice(0, 4 * MOST_ADVICE);
  }
  return chosen;
});

/** An image's overhead is no duplicate, so this is how a saving comes to be more than the extra bytes. */
function imagesGoing(count: number, followsOthers: boolean): string {
  if (count === 0) return "";
  const condition = followsOthers ? "With the above done, " : "";
  return ` ${condition}${counted(count, "whole image")} ${agreeing(count, "goes", "go")} too.`;
}

function reasonFor(split: Split, action: Action, rows: readonly Duplicate[]): Sentence {
  const tallies = rows.map((row) => tallyOf(split, row));
  const [copies, kept] = [sumOf(tallies, (it) => it.copies), sumOf(tallies, (it) => it.kept)];
  const labels = [...new Set(rows.map(({ label }) => label))];
  const subject = wordList(labels, 2);
  const are = agreeing(labels.length, "is", "are");
  const bodies = `only ${counted(kept, "body", "bodies")}`;
  switch (action) {
    case "merge-kernels": {
      const owner = functionOf(rows[0]);
      const noun = owner === rows[0].label || owner.includes("λ") ? "kernels" : "lambdas";
      return say`${formatCount(copies)} ${noun} of ${noun === "lambdas" ? owner : subject} have ${bodies}.`;
    }
    case "drop-kernels":
      return say`${counted(copies, "instance")} of ${subject} ${agreeing(copies, "does", "do")} nothing.`;
    case "merge-definitions":
      return say`${formatCount(copies)} definitions of ${subject} have ${bodies}.`;
    case "make-inline":
      return say`${subject} ${are} compiled again in each source.`;
    case "remove-need":
      return remedyOf(split, rows[0]).summary;
    case "share-functions":
    case "pass-tables":
      return say`${subject} ${agreeing(labels.length, "ships", "ship")} ${formatCount(copies)} times${labels.length > 1 ? " in all" : ""}.`;
    case "inline-less":
      return say`${subject} ${are} inlined ${formatCount(copies)} times.`;
  }
}
