import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { ICPX, outputOf } from "../real-tools.ts";
import { ONEAPI } from "./stand-in.ts";

export const deviceLibraries = (): string[] =>
  readdirSync(`${ONEAPI}/lib`).flatMap((name) => (/^libsycl-.*\.bc$/.test(name) ? `${ONEAPI}/lib/${name}` : []));

/** Compiles a source beside this file, and gives the object. */
export function compile(source: string, folder: string, ...flags: string[]): string {
  const object = join(folder, `${basename(source, ".cpp")}.o`);
  outputOf(ICPX, ["-fsycl", "-O2", "-fPIC", ...flags, "-c", join(import.meta.dirname, source), "-o", object]);
  return object;
}

/** What a program prints when it runs on the OpenCL CPU device. */
export const runOnDevice = (program: string, ...variables: string[]): string =>
  outputOf("micromamba", ["run", "-p", ONEAPI, "env", `LD_LIBRARY_PATH=${ONEAPI}/lib`, ...variables, program]);
