import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { unpack } from "../../../core/files/inputs/unpack.ts";
import { openFiles } from "../../../core/files/open.ts";
import { readInputs } from "../../../src/cli/inputs/read-inputs.ts";
import { contents, RECORDED } from "../../fixtures/files/recorded.ts";
import { ICPX, inTemporaryFolder, llvm, outputOf } from "../real-tools.ts";

test("two nearly equal targets of 112 MB unpack to the bytes that were bundled", () =>
  inTemporaryFolder((folder) => {
    const first = Buffer.concat([RECORDED["temps/kernels.bc"], randomBytes(112e6)]);
    const second = Buffer.from(first);
    for (let offset = 1e5; offset < second.length; offset += 1e5) second[offset]++;
    writeFileSync(join(folder, "first"), first);
    writeFileSync(join(folder, "second"), second);
    outputOf(llvm("clang-offload-bundler"), [
      "-type=bc",
      "-compress",
      `-output=${folder}/bundle`,
      "-targets=hip-amdgcn-amd-amdhsa--gfx90a,hip-amdgcn-amd-amdhsa--gfx942,host-x86_64-unknown-linux-gnu",
      `-input=${folder}/first`,
      `-input=${folder}/second`,
      "-input=/dev/null",
    ]);
    const files = readInputs([join(folder, "bundle")]);
    // So the second is stored as references to the first.
    expect(files[0].bytes.length).toBeLessThan(120e6);
    const { pieces } = unpack(files);
    expect(pieces.map(({ bytes }, index) => Buffer.compare(bytes, [first, second][index]))).toEqual([0, 0]);
  }));

test("an object with SYCL and OpenMP has a target for each, with its module once", () =>
  inTemporaryFolder((folder) => {
    const object = join(folder, "both.o");
    const flags = ["-fsycl", "-fiopenmp", "-fopenmp-targets=spir64", "-fPIC", "-c"];
    outputOf(ICPX, [...flags, "e2e/fixtures/files/sycl-with-openmp.cpp", "-o", object]);
    const [sycl, openmp] = [undefined, "openmp-spir64"].map((target) => openFiles(readInputs([object]), { target }));
    expect(sycl).toMatchObject({ targets: ["spir64", "openmp-spir64"], inputCount: 1 });
    expect(contents(sycl)).toEqual([expect.stringContaining("3Add")]);
    expect(openmp.module.symbols.map(({ name }) => name).join()).toMatch(/__omp_offloading_\w+byOpenMP/);
  }));
