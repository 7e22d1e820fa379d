import { llvm, outputOf } from "../real-tools.ts";

const linesOf = (tool: string, args: string[]): string[] =>
  Buffer.from(outputOf(llvm(tool), args), "latin1")
    .toString()
    .split("\n")
    .slice(0, -1);

/** The mangled names in a file, without symbol versions. */
export function symbolNames(file: string, ...options: string[]): string[] {
  const names = linesOf("llvm-nm", ["--just-symbol-name", "--no-sort", ...options, file]);
  return [...new Set(names.filter((name) => name.startsWith("_Z")).map((name) => name.split("@")[0]))];
}

/** Names go as arguments: on standard input, the tool would cut them at the first letter outside ASCII. */
export function cxxfilt(names: readonly string[]): string[] {
  const batch = 500;
  return Array.from({ length: Math.ceil(names.length / batch) }, (_, index) =>
    linesOf("llvm-cxxfilt", names.slice(index * batch, (index + 1) * batch)),
  ).flat();
}
