import { dirname, join } from "node:path";
import { llvm, POST_LINK, SPLITSCOPE } from "../conformance/real-tools.ts";
import { DRIVER_FLAGS } from "../conformance/trials.ts";
import type { Command } from "./measure.ts";

/** It writes bitcode that both oneAPI and LLVM 22 read. */
export const ONEAPI_LINK = join(dirname(POST_LINK), "llvm-link");

export interface Input {
  readonly name: string;
  /** Several are linked first. */
  readonly paths: readonly string[];
}

/** One job, for Splitscope and for the real tool that does the same, if there is one. */
export interface Work {
  readonly name: string;
  readonly ours: Command;
  readonly theirs?: Command;
}

const splitscope = (...args: string[]): string[] => [process.execPath, SPLITSCOPE, ...args];

function split(name: string, { paths }: Input, program: string, flags: string): Work {
  const real = (input: string, folder: string): string[] => [
    program,
    ...flags.split(" "),
    input,
    "-o",
    join(folder, "x.table"),
  ];
  const linkFirst = (folder: string): string[] => {
    const linked = join(folder, "linked.bc");
    const script = `"$0" "$@" -o ${linked} && exec ${real(linked, folder).join(" ")}`;
    return ["sh", "-c", script, ONEAPI_LINK, ...paths];
  };
  return {
    name,
    ours: (folder) => splitscope("split", ...paths, "-o", join(folder, "x.table"), "--command", `${program} ${flags}`),
    theirs: (folder) => (paths.length > 1 ? linkFirst(folder) : real(paths[0], folder)),
  };
}

export function workFor(input: Input): Work[] {
  const { paths } = input;
  const report: Work = { name: "report per kernel", ours: () => splitscope("report", ...paths, "--mode", "kernel") };
  if (paths[0].endsWith(".ll")) {
    return [split("llvm-split by module id", input, llvm("llvm-split"), "--split-by-category=module-id -S"), report];
  }
  const print: Work = {
    name: "print",
    ours: () => splitscope("print", paths[0]),
    theirs: () => [llvm("llvm-dis"), paths[0], "-o", "-"],
  };
  return [
    split("post-link none", input, POST_LINK, DRIVER_FLAGS),
    split("post-link auto", input, POST_LINK, `-split=auto ${DRIVER_FLAGS}`),
    split("post-link per kernel", input, POST_LINK, `-split=kernel ${DRIVER_FLAGS}`),
    split("llvm-split by module id", input, llvm("llvm-split"), "--split-by-category=module-id"),
    split("llvm-split per kernel", input, llvm("llvm-split"), "--split-by-category=kernel"),
    ...(paths.length === 1 ? [print] : []),
    report,
  ];
}
