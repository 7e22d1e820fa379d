// What a comparison of modes comes to, in words. They speak of bytes: seconds depend on the device and its cache.

import { listText } from "../../files/list-text.ts";
import { sumOf } from "../../module/sum.ts";
import { counted, formatCount, formatSize } from "../words/format.ts";
import { agreeing } from "../words/sentence.ts";
import type { Figures } from "./compare.ts";

export interface Candidate extends Figures {
  readonly label: string;
  readonly isApart: boolean;
}

export interface ModeAdvice {
  /** What to do, if there is one best thing. */
  readonly lead?: string;
  readonly text: string;
}

function least(among: readonly Candidate[], measure: (one: Candidate) => number): Candidate[] {
  const lowest = Math.min(...among.map(measure));
  return among.filter((one) => measure(one) === lowest);
}

const quickest = (among: readonly Candidate[]): Candidate[] => least(among, ({ launchBytes }) => launchBytes);

const compiled = ({ size, launchBytes }: Candidate): string => formatSize({ ...size, total: launchBytes });

/** Only the modes with the fewest problems are weighed, by what a run compiles and what ships. `usual` is what a build has now. */
export function adviceOn(all: readonly Candidate[], usual: Candidate, isAheadOfTime: boolean): ModeAdvice {
  if (all.length === 1) return { text: "Every mode of this tool makes the same images here." };
  const leastBroken = least(all, ({ errors }) => errors);
  const working = least(leastBroken, ({ bystanders, dropped }) => bystanders.length + dropped.length);
  const sound = least(working, ({ findings }) => findings);
  if (sound.length === 1) return { text: `Choose ${sound[0].label}: every other mode has more problems.` };

  const worse = all.filter((one) => !sound.includes(one)).map(({ label }) => label);
  // A mode that is ruled out is often the smallest of all, so the verdict must say that it leaves that one aside.
  const ruledOut =
    worse.length > 0
      ? `Avoid ${listText(worse)}, which ${agreeing(worse.length, "has", "have")} more problems. Of the rest, `
      : "";
  const smallest = least(sound, ({ size }) => size.total);
  const ofSmallest = `${smallest[0].label} makes the smallest program.`;
  if (isAheadOfTime)
    return { text: `This code is compiled ahead of time, so a launch compiles nothing. ${ruledOut}${ofSmallest}` };
  const [best] = least(quickest(sound), ({ size }) => size.total);
  if (best.isApart) return adviceToPart(best, usual, sound);
  if (smallest.includes(best))
    return { text: `${ruledOut}${best.label} both compiles the least at launch and makes the smallest program.` };
  return { text: `${ruledOut}${best.label} compiles the least at launch, and ${ofSmallest}` };
}

function adviceToPart(apart: Candidate, usual: Candidate, sound: readonly Candidate[]): ModeAdvice {
  const growth = ({ size }: Candidate): string => {
    const more = size.total - usual.size.total;
    return more === 0 ? "no more" : `${formatSize({ ...size, total: Math.abs(more) })} ${more > 0 ? "more" : "less"}`;
  };
  const [rival] = quickest(sound.filter((one) => one !== apart));
  const against =
    rival.launchBytes < usual.launchBytes && rival.size.total > apart.size.total
      ? ` ${rival.label} compiles ${compiled(rival)}, but ships ${growth(rival)}.`
      : "";
  return {
    lead: "Give the launched kernels images of their own:",
    text: `this run then compiles ${compiled(apart)} instead of ${compiled(usual)}, and you ship ${growth(apart)}.${against}`,
  };
}

export interface Agreement {
  readonly agrees: boolean;
  readonly text: string;
}

/** Counted sizes are estimates, and a device may take the other bfloat16 library. */
const TOLERANCE = 0.15;

/** Compares the images that a trace shows with those that each mode would load. */
export function agreementWith(loaded: readonly number[], all: readonly Candidate[]): Agreement {
  const bytes = sumOf(loaded, Number);
  const facts = `It loads ${counted(loaded.length, "image")} of ${formatCount(bytes)} bytes`;
  const error = ({ launchBytes }: Candidate): number => Math.abs(launchBytes - bytes) / bytes;
  const alike = all.filter((one) => one.loaded.length === loaded.length);
  const best = least(alike, error).at(0);
  if (!best || error(best) > TOLERANCE) {
    const text = `${facts}, which no mode here predicts. It may be of another build, or also load a shared library's images or one that failed to compile.`;
    return { agrees: false, text };
  }
  if (error(best) === 0) return { agrees: true, text: `${facts}, exactly as ${best.label} predicts.` };
  return { agrees: true, text: `${facts}. ${best.label} predicts as many, of ${compiled(best)}.` };
}
