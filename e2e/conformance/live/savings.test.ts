// Applies remedies to the example of duplicates, builds it again, and weighs the real images.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sumOf } from "../../../core/module/sum.ts";
import { ICPX, inTemporaryFolder, outputOf, SPLITSCOPE } from "../real-tools.ts";
import { realSizes } from "./real-sizes.ts";

const EXAMPLE = "public/examples/duplicates";
const FLAGS = `-fsycl -fsycl-device-only -std=c++20 -O2 -fno-sycl-instrument-device-code
  -Xclang -debug-info-kind=line-tables-only -Xclang -dwarf-version=4`.split(/\s+/);

/** Two of its sources are enough, with this header. */
function build(folder, header) {
  cpSync(EXAMPLE, folder, { recursive: true });
  writeFileSync(join(folder, "blur.hpp"), header);
  return ["bytes", "floats"].map((name) => {
    outputOf(ICPX, [...FLAGS, join(folder, `${name}.cpp`), "-o", join(folder, `${name}.bc`)]);
    return join(folder, `${name}.bc`);
  });
}

test("merging kernels and inlining less save what is predicted", () => {
  inTemporaryFolder((folder) => {
    const weigh = (header) => {
      const inputs = build(folder, header);
      return ["none", "auto"].map((mode) => ({
        real: sumOf(Object.values(realSizes(inputs, folder, mode)), Number),
        rows: JSON.parse(outputOf(process.execPath, [SPLITSCOPE, "report", ...inputs, "--mode", mode, "--json"]))
          .duplicates,
      }));
    };
    const fixed = readFileSync(`${EXAMPLE}-fixed/blur.hpp`, "utf8");
    const builds = [
      readFileSync(`${EXAMPLE}/blur.hpp`, "utf8"),
      fixed,
      fixed.replace("inline float weight", "__attribute__((noinline)) $&"),
    ].map(weigh);
    for (const [step, [kind, tolerance]] of [
      ["identical", 0.2],
      ["inlined", 0.4],
    ].entries()) {
      builds[step].forEach(({ real, rows }, mode) => {
        const { saving } = rows.find((row) => row.kind === kind);
        expect(Math.abs((real - builds[step + 1][mode].real) / saving - 1), kind).toBeLessThan(tolerance);
      });
    }
  });
});
