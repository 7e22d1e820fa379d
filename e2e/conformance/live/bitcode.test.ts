import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { bitcodeFormat } from "../../../core/bitcode/format.ts";
import { UNCHANGED } from "../../../core/module/plan.ts";
import { partOf } from "../../fixtures/bitcode.ts";
import { inTemporaryFolder, outputOf, POST_LINK, POST_LINK_2022, run, SPLITSCOPE } from "../real-tools.ts";
import { toolOf } from "./llvm-releases.ts";

const source = (name) => join(import.meta.dirname, "print-sources", name);
const ONE_API = dirname(POST_LINK);
const ONE_API_2022 = join(dirname(POST_LINK_2022), "../bin-llvm");

/** Takes the first ids of every space, and suits typed and opaque pointers alike. */
const FILLER = `
$filler = comdat any
@filler = global { i7, [2 x i9] } { i7 1, [2 x i9] [i9 1, i9 2] }, section "filler", comdat, !filler !0
define i11 @filler.code(i13 zeroext %x) "filler" gc "erlang" !filler !0 {
  fence syncscope("filler") acquire
  %result = call i11 @filler.code(i13 1) [ "filler"() ]
  ret i11 %result
}
!0 = !{!"filler", !"more filler", i17 1, !{!"inner filler"}}
`;

/** Bad debug info is only a warning, so a tool that accepts a file must be silent. */
function expectAccepted(command, args) {
  const { status, stdout, stderr } = run(command, args);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout;
}

/**
 * A real linker puts the filler in front of a module, and we write the module without it. That changes every id, so an
 * operand that the schema takes for something else makes the text differ.
 */
function expectRenumbered(linker, disassembler, input, folder) {
  const [filler, plain, filled, written] = ["filler.ll", "plain.bc", "filled.bc", "written.bc"].map((name) =>
    join(folder, name),
  );
  writeFileSync(filler, FILLER);
  outputOf(linker, [input, "-o", plain]);
  outputOf(linker, [filler, input, "-o", filled]);
  const module = bitcodeFormat.read(filled, readFileSync(filled));
  const kept = module.symbols.flatMap(({ name }, id) => (name.startsWith("filler") ? [] : [[id, UNCHANGED]]));
  const { bytes } = bitcodeFormat.write({ parts: [partOf(module, new Map(kept))], prunesDebugInfo: false });
  writeFileSync(written, bytes);

  const [expected, actual] = [plain, written].map((path) =>
    expectAccepted(disassembler, [path, "-o", "-"])
      .replace(/^; ModuleID.*| +; preds.*/gm, "")
      .split("\n"),
  );
  const line = [...expected, undefined].findIndex((text, number) => text !== actual[number]);
  expect(actual[line], `line ${line + 1}`).toBe(expected[line]);
  expect(Buffer.from(bytes).includes("filler")).toBe(false);
  expect(bytes.length).toBeLessThan(1.05 * readFileSync(plain).length);
}

function expectCompiledRenumbered(compiler, args, linker, disassembler) {
  inTemporaryFolder((folder) => {
    const input = join(folder, "input.bc");
    outputOf(compiler, ["-c", "-emit-llvm", "-w", ...args, "-o", input]);
    expectRenumbered(linker, disassembler, input, folder);
  });
}

describe.each([14, 16, 19, 22])("bitcode from clang %i is renumbered", (release) => {
  const gpu = ["--cuda-device-only", "-nogpuinc", "-nogpulib"];
  const languages = {
    "C++": ["-std=c++20", source("language.cpp")],
    OpenCL: ["--target=spir64", "-cl-std=CL2.0", source("kernels.cl")],
    CUDA: [...gpu, "--offload-arch=sm_70", source("kernels.cu")],
    HIP: ["-xhip", ...gpu, "--offload-arch=gfx90a", "--no-gpu-bundle-output", source("kernels.cu")],
  };
  const levels = ["-O0 -g", "-O2", "-O2 -g -fno-discard-value-names"];
  test.each(Object.keys(languages).flatMap((language) => levels.map((level) => [language, level])))(
    "%s at %s",
    (language, level) => {
      const [clang, linker, disassembler] = ["clang", "llvm-link", "llvm-dis"].map((tool) => toolOf(release, tool));
      expectCompiledRenumbered(clang, [...level.split(" "), ...languages[language]], linker, disassembler);
    },
  );
});

test.each([
  [22, "fixtures/records.ll"],
  [22, "fixtures/debug.ll"],
  [13, "fixtures/typed-main.ll"],
  [22, "print/fixtures/constants.ll"],
  [22, "print/fixtures/instructions.ll"],
  [22, "print/fixtures/debug-records.ll"],
  [14, "print/fixtures/typed-pointers.ll"],
])("the rare records that LLVM %i makes of %s are renumbered", (release, name) => {
  const [linker, disassembler] = ["llvm-link", "llvm-dis"].map((tool) => toolOf(release, tool));
  inTemporaryFolder((folder) => expectRenumbered(linker, disassembler, join("core/bitcode", name), folder));
});

test.each(["-O0 -g", "-O2 -g"])("bitcode from oneAPI 2022 at %s is renumbered", (level) => {
  const args = [...level.split(" "), "-fsycl", "-fsycl-device-only", source("sycl.cpp")];
  expectCompiledRenumbered(join(ONE_API_2022, "clang"), args, join(ONE_API_2022, "llvm-link"), toolOf(22, "llvm-dis"));
});

test.each(["orbits", "debug-info", "esimd", "virtual-functions"])("oneAPI's tools read the images of %s", (name) => {
  inTemporaryFolder((folder) => {
    const input = `public/examples/${name}.bc`;
    expectRenumbered(join(ONE_API, "llvm-link"), toolOf(22, "llvm-dis"), input, folder);
    const split = ["split", input, "-o", join(folder, "x.table"), "--command", "sycl-post-link -split=kernel"];
    outputOf(process.execPath, [SPLITSCOPE, ...split]);
    const images = readdirSync(folder).filter((file) => /^x_.*\.bc$/.test(file));
    expect(images.length).toBeGreaterThan(1);
    for (const image of images.map((file) => join(folder, file))) {
      expectAccepted(join(ONE_API, "llvm-link"), [image, "-o", `${image}.linked`]);
      expectAccepted(join(ONE_API, "llvm-spirv"), ["--spirv-ext=+all", image, "-o", `${image}.spv`]);
    }
  });
});
