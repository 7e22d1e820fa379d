// The playground's marks, judged by llvm-as. SEED and MISTAKES choose other slips, or more of them.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { InputError } from "../../../core/module/input-error.ts";
import { proofread } from "../../../core/proofread/proofread.ts";
import { Random } from "../../fixtures/random.ts";
import { mistyped } from "../../fixtures/typing-mistakes.ts";
import { llvm, outputOf } from "../real-tools.ts";

const TEXTS = [
  ...[
    "src/playground/starter.ll",
    "e2e/cases/post-link-indirect-calls.ll",
    "e2e/cases/post-link-device-globals.ll",
    "e2e/cases/post-link-debug-info.ll",
    "core/bitcode/print/fixtures/instructions.ll",
  ].map((path) => readFileSync(path, "utf8")),
  ...["lessons/05-fp64/program.bc", "public/examples/orbits.bc"].map((path) =>
    outputOf(llvm("llvm-dis"), [path, "-o", "-"]),
  ),
];

function markOn(text: string): InputError | undefined {
  try {
    proofread("typed.ll", new TextEncoder().encode(text));
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

test("at least 95% of what llvm-as cannot parse is marked on the right line, and nothing valid is", () => {
  const random = new Random(Number(process.env.SEED ?? 1));
  const [missed, falselyMarked] = [[] as string[], [] as string[]];
  let [unparsed, valid] = [0, 0];
  for (let trial = 0; trial < Number(process.env.MISTAKES ?? 420); trial++) {
    const { text, line } = mistyped(TEXTS[trial % TEXTS.length], random);
    const { status, stderr } = spawnSync(llvm("llvm-as"), ["-disable-output"], { input: text, encoding: "utf8" });
    const [, refusedLine, refusal] = /<stdin>:(\d+):\d+: error: (.*)/.exec(stderr) ?? [];
    const mark = markOn(text);
    const story = `${line}: ${text.split("\n")[line - 1]}\n  llvm-as: ${refusedLine}: ${refusal}\n  ${mark?.message}`;
    if (status === 0) {
      valid++;
      if (mark) falselyMarked.push(story);
    } else if (refusal) {
      unparsed++;
      // A slip in a definition may be a mistake only where the name is used, so llvm-as's line is right too.
      if (![line, Number(refusedLine)].includes(mark?.position?.line ?? 0)) missed.push(story);
    }
  }
  console.log(`${unparsed - missed.length} of ${unparsed} marked; ${falselyMarked.length} of ${valid} valid texts`);
  expect(Math.min(unparsed, valid)).toBeGreaterThan(50);
  expect(falselyMarked).toEqual([]);
  expect(missed.length / unparsed, missed.join("\n")).toBeLessThanOrEqual(0.05);
});
