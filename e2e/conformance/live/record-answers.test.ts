// Checks that `recorded/` holds what the real tools answer. `npm run record` writes it again, or with
// `-- -t NAME` only the files whose names match.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newFolder } from "../answer.ts";
import { isDeclaration, rawName } from "../canonical.ts";
import { ORACLES } from "../oracles/oracles.ts";
import { inTemporaryFolder, llvm, outputOf } from "../real-tools.ts";
import { recordedTrials, summarize, type SymbolSummary } from "../summary.ts";
import { titleOf, type Trial } from "../trials.ts";

const LINKAGE = /\b(private|internal|available_externally|linkonce(_odr)?|weak(_odr)?|common|appending|extern_weak)\b/;

function symbolsIn(code: string): SymbolSummary[] {
  const text = outputOf(llvm("opt"), ["-S", code]);
  return Array.from(
    text.matchAll(/^(?:de(?:fine|clare) [^@]*)?@("[^"]*"|[\w.$-]+).*(?:(?<=\{)\n[^]*?^\})?/gm),
    ([whole, name]) => {
      const [line] = whole.split("\n", 1);
      const header = line.replace(/"[^"]*"|[@$%][\w.$-]+/g, "");
      return {
        name: rawName(name),
        isFunction: line.startsWith("de"),
        isDefined: !isDeclaration(line),
        linkage: LINKAGE.exec(header)?.[0] ?? "external",
        hasComdat: / comdat\b/.test(header),
        text: whole,
      };
    },
  );
}

/** Null if the real tool cannot judge the trial. */
function realAnswer(trial: Trial): string[] | null {
  return inTemporaryFolder((folder) => {
    writeFileSync(join(folder, trial.name), trial.bytes);
    const answer = ORACLES[trial.tool].ask(trial.flags, join(folder, trial.name), newFolder(folder, "images"));
    return answer && answer.outcome !== "crashed" ? summarize(trial, answer, symbolsIn) : null;
  });
}

test.each([...recordedTrials()])("%s", async (file, trials) => {
  const answers = Object.fromEntries(trials.map((trial) => [titleOf(trial), realAnswer(trial)]));
  await expect(`${JSON.stringify(answers, null, 1)}\n`).toMatchFileSnapshot(`../recorded/${file}`);
});
