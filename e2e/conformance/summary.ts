import { type Answer, namesIn, rewritesCalls } from "./answer.ts";
import { caseTrials, exampleTrials, lessonTrials, randomTrials, type Trial } from "./trials.ts";

/** The trials whose real answers are kept in `recorded/`, by file name. */
export const RECORDED = {
  cases: caseTrials,
  examples: exampleTrials,
  lessons: lessonTrials,
  random: (): Trial[] => randomTrials(8),
};

export interface SymbolSummary {
  /** One character for each byte. */
  readonly name: string;
  readonly isFunction: boolean;
  readonly isDefined: boolean;
  readonly linkage: string;
  readonly hasComdat: boolean;
}

function describeSymbols(trial: Trial, symbols: readonly SymbolSummary[]): string[] {
  const isRewritten = rewritesCalls(trial, trial.bytes);
  return symbols.flatMap(({ name, isFunction, isDefined, linkage, hasComdat }) => {
    // LLVM upgrades intrinsics as it reads them, and a join numbers clashing names as it pleases.
    if (isFunction && name.startsWith("llvm.")) return [];
    const label = `@${name.replace(/(\.\d+)+$/, "")}`;
    const state = isDefined ? "defines" : "declares";
    if (isRewritten) return isFunction && isDefined ? [`${state} ${label.replace(/_\d+$/, "")}`] : [];
    // The oracles of these two get only so much right.
    if (trial.tool === "igc") return [`${state} ${label}`];
    if (trial.tool === "sycl-linker" && !(isDefined && /^(external|weak|common)/.test(linkage))) return [];
    return [`${state} ${label} ${linkage}${hasComdat ? " comdat" : ""}`];
  });
}

/** An answer in lines that can be compared without LLVM: files, messages, and the symbols of each image. */
export function summarize(trial: Trial, answer: Answer, symbolsIn: (code: string) => SymbolSummary[]): string[] {
  const linesOf = (text = ""): string[] => text.split("\n").filter(Boolean);
  return [
    answer.outcome,
    ...namesIn(answer.messages).map((name) => `message about ${name}`),
    ...answer.images.flatMap(({ name, code, symbols, properties }) => [
      trial.tool === "igc" ? "image" : `image ${name}`,
      ...[
        ...linesOf(trial.tool.startsWith("post-link") ? symbols : "").map(
          (line) => `lists ${rewritesCalls(trial, trial.bytes) ? line.replace(/_\d+$/, "") : line}`,
        ),
        ...linesOf(properties),
        ...describeSymbols(trial, symbolsIn(code)).sort(),
      ].map((line) => `  ${line}`),
    ]),
  ];
}
