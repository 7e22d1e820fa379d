import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { bitcodeFormat, isBitcode } from "../../../core/bitcode/format.ts";
import { textFormat } from "../../../core/text/format.ts";
import { CLANG_23, run } from "../real-tools.ts";

/** A tool of one release of LLVM, where `.ci/install-real-tools` puts it. Of LLVM 23, there is only clang. */
export function toolOf(release: number, tool: string): string {
  if (release === 23 && tool === "clang") return CLANG_23;
  return join(release < 14 ? join(homedir(), ".cache/splitscope") : "/usr/lib", `llvm-${release}`, "bin", tool);
}

/** Has clang 23 load and verify a module, and write it unchanged. Bad debug info is only a warning, so it must be silent. */
export function throughClang23(input: string, output: `${string}.${"bc" | "ll"}`): void {
  const bytes = readFileSync(input);
  const { triple } = (isBitcode(bytes) ? bitcodeFormat : textFormat).read(input, bytes);
  const action = output.endsWith(".bc") ? "-emit-llvm-bc" : "-emit-llvm";
  const flags = ["-cc1", "-triple", triple, "-disable-llvm-passes", action];
  const { status, stderr } = run(CLANG_23, [...flags, input, "-o", output]);
  if (status !== 0 || stderr !== "") throw new Error(`clang 23 refuses ${input}: ${stderr}`);
}
