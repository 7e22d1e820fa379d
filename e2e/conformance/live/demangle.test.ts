import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { demangle } from "../../../core/names/demangle.ts";
import { ICPX, inTemporaryFolder, outputOf } from "../real-tools.ts";
import { cxxfilt, symbolNames } from "./cxxfilt.ts";

function expectAgreement(what, names) {
  const texts = cxxfilt(names);
  const differing = names.filter((name, index) => demangle(name) !== texts[index]);
  console.log(`${what}: ${names.length - differing.length} of ${names.length} names equal llvm-cxxfilt's`);
  expect(names.length).toBeGreaterThan(50);
  expect(differing.slice(0, 5)).toEqual([]);
}

test.each(["libstdc++.so.6", "libLLVM.so.22.1", "libclang-cpp.so.22.1"])("the exported names of %s", (library) => {
  const path = outputOf("clang++-22", [`-print-file-name=${library}`]).trim();
  expectAgreement(library, symbolNames(path, "--dynamic"));
});

test("the names of unoptimized SYCL code", () => {
  inTemporaryFolder((folder) => {
    const bitcode = join(folder, "kernels.bc");
    outputOf(ICPX, ["-fsycl", "-fsycl-device-only", "-O0", "core/names/fixtures/kernels.cpp", "-o", bitcode]);
    expectAgreement("SYCL at -O0", symbolNames(bitcode));
  });
});

test("the names in the examples, or in the folder of bitcode that CORPUS names", () => {
  const folder = process.env.CORPUS ?? "public/examples";
  const files = readdirSync(folder).filter((file) => file.endsWith(".bc"));
  expectAgreement(folder, [...new Set(files.flatMap((file) => symbolNames(join(folder, file))))]);
});
