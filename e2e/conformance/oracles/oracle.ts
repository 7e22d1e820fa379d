import { readdirSync, statSync } from "node:fs";
import { join, parse } from "node:path";
import { type Answer, type AnsweredImage, answerFrom } from "../answer.ts";
import type { Entities } from "../canonical.ts";
import { llvm, run } from "../real-tools.ts";

/** A way to learn from real binaries what a tool makes of an input. */
export interface Oracle {
  /** Undefined if the binaries cannot tell, for this input. */
  ask(flags: string, input: string, folder: string): Answer | undefined;
  /** Passes that both sides' images go through, where the oracle runs more of them than the tool. */
  readonly passes?: string;
  /** Leaves out what the oracle does not get right. */
  readonly reduce?: (entities: Entities) => Entities;
  /** A further check of each of Splitscope's images, given its disassembly before any passes. */
  readonly check?: (image: AnsweredImage, disassembly: string) => string | undefined;
}

export function runSplitter(
  program: string,
  flags: string,
  input: string,
  output: string,
  listImages: () => AnsweredImage[],
): Answer {
  const seconds = 2 + Math.floor(statSync(input).size / 10_000);
  return answerFrom(run(program, [...flags.split(" ").filter(Boolean), "-o", output, input], seconds), listImages);
}

/** It writes no table, only numbered files. */
export function runLlvmSplit(flags: string, input: string, folder: string): Answer {
  return runSplitter(llvm("llvm-split"), flags, input, join(folder, "x"), () =>
    readdirSync(folder)
      .filter((file) => /^x_?\d/.test(file))
      .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
      .map((file) => ({ name: parse(file).name, code: join(folder, file) })),
  );
}
