import { readFileSync } from "node:fs";
import { join } from "node:path";
import { intel, outputOf, POST_LINK, translate } from "../real-tools.ts";

const FLAGS = `-O2 -device-globals -properties -spec-const=native -emit-only-kernels-as-entry-points
  -emit-param-info -symbols`.split(/\s+/);

/** By its kernels: the bytes of each image, as the driver's own steps make it. */
export function realSizes(inputs: readonly string[], folder: string, mode = "kernel"): Record<string, number> {
  const [linked, table] = [join(folder, "linked.bc"), join(folder, "real.table")];
  outputOf(intel("llvm-link"), [...inputs, "-o", linked]);
  outputOf(POST_LINK, [...(mode === "none" ? [] : [`-split=${mode}`]), ...FLAGS, linked, "-o", table]);
  const rows = readFileSync(table, "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split("|"));
  return Object.fromEntries(
    rows.map(([code, , symbols]) => [readFileSync(symbols, "utf8").trim(), translate(code).length]),
  );
}
