import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { ICPX, inTemporaryFolder, llvm, outputOf, SPLITSCOPE } from "../real-tools.ts";

const README = readFileSync("README.md", "utf8");
const GETTING = readFileSync("docs/getting-your-file.md", "utf8");
const RUNNING = readFileSync("docs/running-images.md", "utf8");

const blocksOf = (page) => Array.from(page.matchAll(/```sh\n(.*?)```/gs), ([, block]) => block);

/** The table of commands: what to run, and the files or folders to open afterwards. */
const RECIPES = /## Commands\n\n.*\n.*\n((?:\|.*\n)+)/
  .exec(GETTING)![1]
  .trim()
  .split("\n")
  .map((row) => {
    const [, compiler, ...cells] = row.split("|").map((cell) => cell.trim());
    const [commands, inputs] = cells.map((cell) => Array.from(cell.matchAll(/`(.+?)`/g), ([, code]) => code));
    return { compiler, command: commands.join("\n"), inputs: inputs.join(" ") };
  });

// A kernel needs no SYCL header, and without one it compiles in a moment.
const SYCL = `template <class Name, class Body> [[clang::sycl_kernel]] void launch(const Body &body) { body(); }
  int main() { int *out = nullptr; launch<class fill>([=] { *out = 1; }); }`;
const PROGRAM = {
  "filter.cpp": "__attribute__((sycl_device)) int twice(int value) { return 2 * value; }",
  "main.cpp": `#include <sycl/sycl.hpp>
    SYCL_EXTERNAL int twice(int value);
    int main() {
      sycl::queue queue;
      int *out = sycl::malloc_shared<int>(1, queue);
      queue.single_task([=] { *out = twice(21); }).wait();
      std::printf("%d\\n", *out);
    }`,
};
const GPU = "#define __global__ __attribute__((global))\n__global__ void fill(int *out) { *out = 1; }";
const SOURCES = {
  "app.cpp": SYCL,
  "app.cl": "kernel void fill(global int *out) { *out = 1; }",
  "app.cu": GPU,
  "app.hip": GPU,
  "CMakeLists.txt": `cmake_minimum_required(VERSION 3.20)
    set(CMAKE_CXX_COMPILER_WORKS ON)
    project(app CXX)
    add_compile_options(-fsycl)
    add_link_options(-fsycl)
    add_executable(app app.cpp)`,
};

/** Runs lines of the manual among these files, and gives what they print. */
function follow(lines, files, shell = ["bash"]) {
  const [withoutSdk] = /(?<=add `)-nogpuinc[^`]*/.exec(GETTING)!;
  const prelude = [
    `splitscope() { "${process.execPath}" "${SPLITSCOPE}" "$@"; }`,
    `clang() { "${llvm("clang")}" "$@" ${withoutSdk}; }`,
  ];
  return inTemporaryFolder((folder) => {
    for (const [name, text] of Object.entries<string>(files)) writeFileSync(join(folder, name), `${text}\n`);
    symlinkSync(resolve("scripts"), join(folder, "scripts"));
    return outputOf("env", ["-C", folder, ...shell, "-exc", [...prelude, ...lines].join("\n")]);
  });
}

const report = (inputs) => `splitscope report ${inputs} --json | grep -c 'entryPoints":\\["[^"]*fill'`;

test.each(RECIPES.filter(({ command }) => command.startsWith("clang")))("$compiler", ({ command, inputs }) => {
  expect(follow([command, report(inputs)], SOURCES)).toBe("1\n");
});

const hasIcpx = existsSync(ICPX);
if (!hasIcpx) console.warn(`Skipped the manual's oneAPI commands: there is no icpx at ${ICPX}.`);

describe.skipIf(!hasIcpx)("with oneAPI", () => {
  /** A shell as oneAPI's own set-up leaves it. */
  function oneApiShell() {
    const root = resolve(dirname(outputOf(ICPX, ["--print-prog-name=sycl-post-link"]).trim()), "../..");
    const variables = [`CMPLR_ROOT=${root}`, `LD_LIBRARY_PATH=${root}/lib`, "CXX=icpx", "ICPX=icpx"];
    return ["micromamba", "run", "-p", root, "env", ...variables, "bash"];
  }

  test("each command gives files that open, also when it is run again, and the checks agree", () => {
    const recipes = RECIPES.filter(({ command }) => !command.startsWith("clang"));
    const lines = recipes.flatMap(({ command, inputs }) => [`{ ${command}; ${command}; } >&2`, report(inputs)]);
    const [checks] = blocksOf(GETTING);
    const printed = follow([...lines, checks], SOURCES, oneApiShell());
    // The indented lines of `check` list what it compared.
    expect(printed.match(/^\S.*/gm)).toEqual([
      ...recipes.map(() => "1"),
      ...checks.match(/^splitscope check/gm)!.map(() => expect.stringContaining("equals Splitscope's split: 1 image")),
    ]);
  });

  test("the README's steps lead from a CMake project to a program that is launched apart", () => {
    const project = SOURCES["CMakeLists.txt"].replace("app.cpp", "main.cpp filter.cpp");
    const lines = ['export XDG_CACHE_HOME="$PWD/cache"', "exec 2>&1", ...blocksOf(README), "build/app"];
    const printed = follow(lines, { ...PROGRAM, "CMakeLists.txt": project }, oneApiShell());
    expect(printed).toMatch(/^splitscope: .*launches\.log names 1 kernel/m);
    expect(printed).toMatch(/\n42\n$/);
  });

  test("a program runs from its images, and one image can be lowered by hand", () => {
    expect(follow([...blocksOf(RUNNING), "cat images/lowered.table"], PROGRAM, oneApiShell())).toMatch(
      /^42\n\[Code\|Properties\|Symbols\]\nimages\/lowered_0\.bc\|/,
    );
  });
});
