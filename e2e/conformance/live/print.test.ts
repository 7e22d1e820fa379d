import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { bitcodeFormat } from "../../../core/bitcode/format.ts";
import { printed, withoutComments } from "../../../core/bitcode/print/fixtures/text.ts";
import { Random } from "../../fixtures/random.ts";
import { randomModule } from "../../fixtures/random-module.ts";
import { canonical, difference } from "../canonical.ts";
import { inTemporaryFolder, outputOf, POST_LINK, POST_LINK_2022, run } from "../real-tools.ts";
import { toolOf } from "./llvm-releases.ts";

const SOURCES = join(import.meta.dirname, "print-sources");
const RELEASES = [14, 16, 19, 22];

const filesIn = (folder, extension) =>
  readdirSync(folder).flatMap((name) => (name.endsWith(extension) ? join(folder, name) : []));
const print = (path) => printed(bitcodeFormat.read(path, readFileSync(path)));
const disassemble = (release, path) =>
  withoutComments(Buffer.from(outputOf(toolOf(release, "llvm-dis"), [path, "-o", "-"]), "latin1").toString());

/** Has a tool make bitcode of a text. Bad debug info is only a warning, so the tool must be silent. */
function withBitcode(command, text, use) {
  return inTemporaryFolder((folder) => {
    const [source, bitcode] = [join(folder, "in.ll"), join(folder, "out.bc")];
    writeFileSync(source, text);
    const { status, stderr } = run(command[0], [...command.slice(1), source, "-o", bitcode]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    return use(bitcode);
  });
}

/** Shows the first line that differs; a whole diff of megabytes would take minutes. */
function expectSameLines(actual, expected) {
  const [ours, theirs] = [actual.split("\n"), expected.split("\n")];
  const line = [...theirs, undefined].findIndex((text, number) => text !== ours[number]);
  expect(ours[line], `line ${line + 1}`).toBe(theirs[line]);
}

/** Returns llvm-dis's text. */
function expectExactText(release, text, ...options) {
  return withBitcode([toolOf(release, "llvm-as"), ...options], text, (bitcode) => {
    const expected = disassemble(release, bitcode);
    expectSameLines(withoutComments(print(bitcode)), expected);
    return expected;
  });
}

/** LLVM resets the attributes of intrinsics as it reads, so the texts are compared once assembled. */
function expectSameModule(release, bitcode) {
  const reassembled = expectExactText(release, print(bitcode));
  expectSameLines(reassembled, expectExactText(release, disassemble(release, bitcode)));
}

function withCompiled(compiler, args, use) {
  inTemporaryFolder((folder) => {
    const bitcode = join(folder, "compiled.bc");
    outputOf(compiler, ["-c", "-emit-llvm", "-w", ...args, "-o", bitcode]);
    use(bitcode);
  });
}

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

describe("bitcode from llvm-as prints as llvm-dis does", () => {
  test.each(filesIn("e2e/cases", ".ll"))("%s", (path) => void expectExactText(22, readFileSync(path)));

  test.each(range(1, 40))("random module %i", (seed) => void expectExactText(22, randomModule(seed)));

  test.each([13, ...RELEASES])("every calling convention of LLVM %i", (release) => {
    const text = range(0, 140).map((number) => `declare cc${number} void @f${number}()\n`);
    withBitcode([toolOf(release, "llvm-as"), "-disable-verify"], text.join(""), (bitcode) =>
      expectSameLines(withoutComments(print(bitcode)), disassemble(release, bitcode)),
    );
  });

  test("every tag, language, encoding, convention and flag of debug info", () => {
    const bits = range(0, 31).map((bit) => 2 ** bit);
    const nodes = [
      ...[...range(0, 0x50), ...range(0x4100, 0x4110), 0x4200, 0x6000].map((tag) => `!GenericDINode(tag: ${tag})`),
      ...range(1, 0x50).map((language) => `distinct !DICompileUnit(language: ${language}, file: !{})`),
      ...range(1, 0x30).map((language) => `distinct !DICompileUnit(sourceLanguageName: ${language}, file: !{})`),
      ...range(1, 255).map((number) => `!DIBasicType(encoding: ${number})`),
      // For a convention without a name, llvm-dis prints a raw byte.
      ...[...range(1, 5), 0x40, 0x41, ...range(0xb0, 0xb6), ...range(0xc0, 0xd0), 0xff].map(
        (number) => `!DISubroutineType(cc: ${number}, types: null)`,
      ),
      ...[...bits, 3, 36, 3 << 16, 2 ** 31 - 1].map((flags) => `!DIBasicType(flags: ${flags})`),
      ...bits.slice(0, 12).map((flags) => `distinct !DISubprogram(spFlags: ${flags})`),
    ];
    const definitions = nodes.map((node, id) => `!${id} = ${node}\n`).join("");
    expectExactText(22, `!all = !{${nodes.map((_, id) => `!${id}`).join(", ")}}\n${definitions}`, "-disable-verify");
  });

  test("decimal numbers of up to seven digits", () => {
    const random = new Random(1);
    const digits = () => random.between(1, 10 ** random.between(1, 7));
    const exponents = [...range(-330, 300), ...range(1, 20_000).map(() => random.between(-30, 30))];
    const numbers = exponents.flatMap((exponent) => [`double 1.0e${exponent}`, `double -${digits()}.0e${exponent}`]);
    expectExactText(22, numbers.map((number, id) => `@n${id} = global ${number}\n`).join(""));
  });
});

describe.each(RELEASES)("bitcode from clang %i", (release) => {
  const source = (name) => join(SOURCES, name);
  const languages = {
    "C++": ["-std=c++20", source("language.cpp")],
    OpenCL: ["--target=spir64", "-cl-std=CL2.0", source("kernels.cl")],
    CUDA: ["--cuda-device-only", "-nogpuinc", "-nogpulib", "--offload-arch=sm_70", source("kernels.cu")],
    HIP: [
      "-xhip",
      "--cuda-device-only",
      "-nogpuinc",
      "-nogpulib",
      "--offload-arch=gfx90a",
      "--no-gpu-bundle-output",
      source("kernels.cu"),
    ],
  };
  const levels = ["-O0 -g", "-O2", "-O2 -g -ffast-math -fno-discard-value-names"];
  const trials = Object.keys(languages).flatMap((language) => levels.map((level) => [language, level]));
  test.each(trials)("%s at %s", (language, level) => {
    const args = [...level.split(" "), ...languages[language]];
    withCompiled(toolOf(release, "clang"), args, (bitcode) => expectSameModule(release, bitcode));
  });

  test("C++ with the standard library", () => {
    const args = ["-O1", "-g", "-std=c++17", source("library.cpp")];
    withCompiled(toolOf(release, "clang"), args, (bitcode) => expectSameModule(release, bitcode));
  });
});

describe("bitcode from oneAPI", () => {
  /** The order of attachments, and of the intrinsics that LLVM 22 upgrades, differs between text and bitcode. */
  const expectSameEntities = (actual, expected) =>
    expect(difference(canonical(expected), canonical(actual))).toBeUndefined();

  /** oneAPI has no llvm-as or llvm-dis, but its linker reads both forms. */
  function expectSameToLinker(linker, bitcode) {
    const relinked = withBitcode([linker], readFileSync(bitcode), (linked) => disassemble(22, linked));
    withBitcode([linker], print(bitcode), (linked) => expectSameEntities(disassemble(22, linked), relinked));
  }

  const isFromOneApi = (path) => bitcodeFormat.read(path, readFileSync(path)).producer.includes("oneAPI");

  test.each(filesIn("public/examples", ".bc"))("%s", (path) => {
    const reassembled = expectExactText(22, print(path));
    expectSameEntities(reassembled, disassemble(22, path));
    if (isFromOneApi(path)) expectSameToLinker(join(dirname(POST_LINK), "llvm-link"), path);
  });

  test.each(["-O0 -g", "-O2 -g"])("of 2022, with typed pointers, at %s", (level) => {
    const tools = join(dirname(POST_LINK_2022), "../bin-llvm");
    const args = [...level.split(" "), "-fsycl", "-fsycl-device-only", join(SOURCES, "sycl.cpp")];
    withCompiled(join(tools, "clang"), args, (bitcode) => {
      expect(print(bitcode)).toContain("addrspace(1)*");
      expectSameToLinker(join(tools, "llvm-link"), bitcode);
    });
  });
});

describe("nesting", () => {
  const DEPTH = 50_000;
  const assembler = ["sh", "-c", 'ulimit -s unlimited; exec "$0" -disable-verify "$@"', toolOf(22, "llvm-as")];
  const expectPrintedBack = (text) =>
    withBitcode(assembler, text, (bitcode) => expect(print(bitcode).endsWith(text)).toBe(true));

  test("of metadata takes no stack", () => {
    const chain = range(0, DEPTH - 1).map((id) => `!${id} = distinct !{!${id + 1}}\n`);
    expectPrintedBack(`!list = !{!0}\n\n${chain.join("")}!${DEPTH} = !{}\n`);
  });

  test("of constants takes no stack", () => {
    expectPrintedBack(`@g = global ptr ${"getelementptr (i8, ptr ".repeat(DEPTH)}@g${", i64 1)".repeat(DEPTH)}\n`);
  });

  test("of types takes no stack", () => {
    expectPrintedBack(`@g = external global ${"{ i8, ".repeat(DEPTH)}i8${" }".repeat(DEPTH)}\n`);
  });

  test("that doubles the text at each level is refused", () => {
    const aliases = range(1, 40).map((level) => `%t${level} = type [1 x { %t${level - 1}, %t${level - 1} }]\n`);
    withBitcode(assembler, `%t0 = type i8\n${aliases.join("")}@g = external global %t40\n`, (bitcode) =>
      expect(() => print(bitcode)).toThrow("more than 256 MB as text"),
    );
  });
});
