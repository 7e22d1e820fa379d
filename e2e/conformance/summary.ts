import { createHash } from "node:crypto";
import { groupBy } from "../../core/module/group-by.ts";
import { type Answer, namesIn, rewritesCalls } from "./answer.ts";
import { rawName } from "./canonical.ts";
import { caseTrials, exampleTrials, lessonTrials, randomTrials, type Trial } from "./trials.ts";

/** The trials whose real answers are kept, by their file in `recorded/`. There is one for each input. */
export function recordedTrials(): Map<string, Trial[]> {
  const groups = { cases: caseTrials(), examples: exampleTrials(), lessons: lessonTrials(), random: randomTrials(8) };
  return new Map(
    Object.entries(groups).flatMap(([group, trials]) => [
      ...groupBy(trials, ({ name }) => `${group}/${name.replace(/\.\w+$/, "")}.json`),
    ]),
  );
}

export interface SymbolSummary {
  /** One character for each byte. */
  readonly name: string;
  readonly isFunction: boolean;
  readonly isDefined: boolean;
  readonly linkage: string;
  readonly hasComdat: boolean;
  /** The symbol as IR text. */
  readonly text: string;
}

const OPERATIONS =
  `ret br switch indirectbr invoke resume unreachable call alloca load store fence cmpxchg atomicrmw phi
  select freeze fneg add sub mul udiv sdiv urem srem shl lshr ashr and or xor fadd fsub fmul fdiv frem trunc zext sext
  fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint inttoptr extractelement insertelement shufflevector extractvalue
  insertvalue landingpad icmp fcmp [ou]?eq [ou]?ne [osu][gl][te]`.replace(/\s+/g, "|");

const QUOTED_OR_PLAIN = '("[^"]*"|[\\w.$-]+)';
const TOKEN = new RegExp(
  `@${QUOTED_OR_PLAIN}|[%$!#]${QUOTED_OR_PLAIN}|"[^"]*"|;.*|[\\w.$-]+:|\\b(${OPERATIONS})\\b|(?:\\bi\\d+|,) (-?[1-9]\\d*)\\b(?![.x])`,
  "g",
);

/**
 * The operations, symbols and non-zero integers of a body or initializer, in order. LLVM respells the rest as it reads
 * a module, and the live tests compare that.
 */
function bodyOf({ text, isFunction }: SymbolSummary): string {
  const lines = text.split("\n").filter((line) => !/#dbg_|@llvm\.(dbg|lifetime)\./.test(line));
  const code = lines.join("\n").replace(/ ![\w.]+ !\{.*\}/g, "");
  const tokens = Array.from(code.matchAll(TOKEN), ([, symbol, , operation, integer]) =>
    symbol === undefined ? (operation ?? integer) : `@${rawName(symbol).replace(/(?<=^llvm\.\w+)\..*|(\.\d+)+$/, "")}`,
  ).filter(Boolean);
  const body = tokens.slice(tokens.findIndex((token) => token.startsWith("@")) + 1).join(" ");
  return body.length <= 60
    ? body
    : `${isFunction ? "code" : "data"} ${createHash("sha1").update(body).digest("hex").slice(0, 12)}`;
}

function describeSymbols(trial: Trial, symbols: readonly SymbolSummary[]): string[] {
  const isRewritten = rewritesCalls(trial, trial.bytes);
  return symbols.flatMap((symbol) => {
    const { name, isFunction, isDefined, linkage, hasComdat } = symbol;
    // LLVM upgrades intrinsics as it reads them, and a join numbers clashing names as it pleases.
    if (isFunction && name.startsWith("llvm.")) return [];
    const label = `@${name.replace(/(\.\d+)+$/, "")}`;
    const state = isDefined ? "defines" : "declares";
    if (isRewritten) return isFunction && isDefined ? [`${state} ${label.replace(/_\d+$/, "")}`] : [];
    // The oracles of these two get only so much right.
    const body = isDefined ? bodyOf(symbol).replace(/^(?=.)/, ": ") : "";
    if (trial.tool === "igc") return [`${state} ${label}${body}`];
    if (trial.tool === "sycl-linker" && !(isDefined && /^(external|weak|common)/.test(linkage))) return [];
    return [`${state} ${label} ${linkage}${hasComdat ? " comdat" : ""}${body}`];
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
