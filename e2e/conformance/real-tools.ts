import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

const installed = (path: string): string => join(homedir(), ".cache/splitscope", path);

/** The defaults are where `.ci/install-real-tools` puts them. */
export const POST_LINK = process.env.POST_LINK ?? installed("dpcpp/bin/compiler/sycl-post-link");
export const POST_LINK_2022 = process.env.POST_LINK_2022 ?? installed("dpcpp2022/bin/sycl-post-link");
export const ICPX = process.env.ICPX ?? installed("icpx");
export const CLANG_23 = process.env.CLANG_23 ?? installed("clang23/bin/clang-23");
export const llvm = (tool: string): string => join(process.env.LLVM_BIN ?? "/usr/lib/llvm-22/bin", tool);

/** Made by `npm run build:cli`. */
export const SPLITSCOPE = resolve("dist/cli/splitscope.cjs");

export interface Finished {
  /** Null if it crashed or ran out of time. */
  readonly status: number | null;
  /** One character for each byte, since names need not be UTF-8. */
  readonly stdout: string;
  readonly stderr: string;
}

/** Real tools hang on some inputs, so each run has a limit. It is on processor time, which a busy machine does not use up. */
export function run(command: string, args: readonly string[], seconds = 120): Finished {
  const limited = ["-c", `ulimit -t ${seconds}; ulimit -c 0; exec "$0" "$@"`, command, ...args];
  const env = { ...process.env, LLVM_DISABLE_SYMBOLIZATION: "1" };
  const { status, stdout, stderr, error } = spawnSync("sh", limited, { encoding: "latin1", maxBuffer: 2 ** 30, env });
  if (error) throw error;
  if (status === 127) throw new Error(`${command} is missing: run .ci/install-real-tools`);
  return { status, stdout, stderr };
}

/** The standard output of a command that must succeed. */
export function outputOf(command: string, args: readonly string[]): string {
  const { status, stdout, stderr } = run(command, args);
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} failed: ${stderr}`);
  return stdout;
}

export function inTemporaryFolder<T>(work: (folder: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), "splitscope-"));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** One of the tools that come with oneAPI's `sycl-post-link`. */
export const intel = (tool: string): string => join(dirname(POST_LINK), tool);

let statedOptions: string[] | undefined;

/** `llvm-spirv`'s, with the extensions that the driver allows. */
export function translatorOptions(): string[] {
  const stated = /-spirv-(?:ext|max-version|allow-unknown-intrinsics|debug-info-version)=[^" ]+/g;
  return (statedOptions ??= [...new Set(run(ICPX, ["-fsycl", "-###", "-x", "c++", "/dev/null"]).stderr.match(stated))]);
}

/** The SPIR-V of a bitcode file. */
export function translate(bitcode: string): Uint8Array {
  return Buffer.from(outputOf(intel("llvm-spirv"), [...translatorOptions(), bitcode, "-o", "-"]), "latin1");
}
