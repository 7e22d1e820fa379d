import { join } from "node:path";
import type { Report } from "../../core/views/report.ts";
import {
  intel,
  llvm,
  translatorOptions,
  outputOf,
  POST_LINK,
  POST_LINK_2022,
  SPLITSCOPE,
} from "../conformance/real-tools.ts";
import { DRIVER_FLAGS } from "../conformance/trials.ts";
import { DIALECTS, type DialectName } from "./dialects.ts";
import type { Command } from "./measure.ts";

export { ONEAPI_LINK } from "./dialects.ts";

const FLAGS_OF_2022 = DRIVER_FLAGS.replace(/ -properties| -emit-imported-symbols/g, "");

export interface Input {
  readonly name: string;
  /** Several are linked first. */
  readonly paths: readonly string[];
  /** By default `spir`. */
  readonly dialect?: DialectName;
}

/** One job, for Splitscope and for the real tool that does the same, if there is one. */
export interface Work {
  readonly name: string;
  readonly ours: Command;
  readonly theirs?: Command;
}

const splitscope = (...args: string[]): string[] => [process.execPath, SPLITSCOPE, ...args];
const tableIn = (folder: string): string => join(folder, "x.table");

function ownSplit(name: string, { paths }: Input, ...options: string[]): Work {
  return { name, ours: (folder) => splitscope("split", ...paths, "-o", tableIn(folder), ...options) };
}

function split(name: string, input: Input, program: string, flags: string, ...options: string[]): Work {
  const { paths, dialect = "spir" } = input;
  const real = (path: string, folder: string): string[] => [program, ...flags.split(" "), path, "-o", tableIn(folder)];
  const linkFirst = (folder: string): string[] => {
    const linked = join(folder, "linked.bc");
    const script = `"$0" "$@" -o ${linked} && exec ${real(linked, folder).join(" ")}`;
    return ["sh", "-c", script, DIALECTS[dialect].linker, ...paths];
  };
  return {
    ...ownSplit(name, input, "--command", `${program} ${flags}`, ...options),
    theirs: (folder) => (paths.length > 1 ? linkFirst(folder) : real(paths[0], folder)),
  };
}

function postLinkSplits(name: string, input: Input, program: string, flags: string, ...options: string[]): Work[] {
  const modes = { none: "", auto: "-split=auto ", "per kernel": "-split=kernel " };
  return Object.entries(modes).map(([mode, flag]) =>
    split(`${name} ${mode}`, input, program, flag + flags, ...options),
  );
}

/** Without Splitscope, the size of one mode takes a split, and a run of the translator for each image. */
function sizes(input: Input): Work[] {
  const { theirs: lower } = split(
    "",
    input,
    POST_LINK,
    `-split=auto -O2 -spec-const=native -lower-esimd ${DRIVER_FLAGS}`,
  );
  const theirs: Command = (folder) => {
    const translate = `${intel("llvm-spirv")} ${translatorOptions().join(" ")} "$image" -o "$image.spv" || exit`;
    return ["sh", "-c", `"$@" && for image in "$0"/x_*.bc; do ${translate}; done`, folder, ...lower!(folder)];
  };
  return ["size", "report", "compare"].map((name) => ({ name, ours: () => splitscope(name, ...input.paths), theirs }));
}

/** The least that any program must do to find device code in a folder. */
const READ_STARTS = `const start = Buffer.alloc(65536);
for (const entry of fs.readdirSync(process.argv[1], { recursive: true, withFileTypes: true })) {
  if (!entry.isFile()) continue;
  const file = fs.openSync(path.join(entry.parentPath, entry.name));
  fs.readSync(file, start);
  fs.closeSync(file);
}`;

/** What only Splitscope does. */
function questions({ paths }: Input): Work[] {
  const mostCopied = (): string => {
    const report: Report = JSON.parse(outputOf(process.execPath, [SPLITSCOPE, "report", ...paths, "--json"]));
    return report.duplicates.at(0)?.symbol ?? report.images[0].definitions[0];
  };
  const check = (folder: string): string[] => {
    outputOf(process.execPath, [SPLITSCOPE, "split", ...paths, "-o", tableIn(folder)]);
    return splitscope("check", ...paths, "--table", tableIn(folder));
  };
  return [
    { name: "report per kernel", ours: () => splitscope("report", ...paths, "--mode", "kernel") },
    { name: "why per kernel", ours: () => splitscope("why", ...paths, "--mode", "kernel", "--symbol", mostCopied()) },
    { name: "check auto", ours: check },
  ];
}

export function workFor(input: Input): Work[] {
  const { paths, dialect } = input;
  const llvmSplit = (name: string, flags: string): Work => split(name, input, llvm("llvm-split"), flags);
  if (!/\.(?:bc|ll)$/.test(paths[0]))
    return [{ ...ownSplit("split", input), theirs: () => [process.execPath, "-e", READ_STARTS, paths[0]] }];
  if (dialect === "typed")
    return postLinkSplits("post-link 2022", input, POST_LINK_2022, FLAGS_OF_2022, "--tool", "post-link-2022");
  if (dialect === "amdgcn") return [llvmSplit("amdgpu in 8 parts", "-mtriple=amdgcn-amd-amdhsa -j 8")];
  if (paths[0].endsWith(".ll"))
    return [llvmSplit("llvm-split by module id", "--split-by-category=module-id -S"), ...questions(input)];
  const print: Work = {
    name: "print",
    ours: () => splitscope("print", paths[0]),
    theirs: () => [llvm("llvm-dis"), paths[0], "-o", "-"],
  };
  return [
    ...postLinkSplits("post-link", input, POST_LINK, DRIVER_FLAGS),
    split(
      "post-link per kernel, ESIMD joined",
      input,
      POST_LINK,
      `-split=kernel ${DRIVER_FLAGS.replace("-split-esimd ", "")}`,
    ),
    split("post-link auto as text", input, POST_LINK, `-split=auto -S ${DRIVER_FLAGS}`),
    llvmSplit("llvm-split by module id", "--split-by-category=module-id"),
    llvmSplit("llvm-split per kernel", "--split-by-category=kernel"),
    ownSplit("sycl-linker per source", input, "--tool", "sycl-linker"),
    ownSplit("igc", input, "--tool", "igc"),
    ...(paths.length === 1 ? [print] : []),
    ...sizes(input),
    ...questions(input),
  ];
}
