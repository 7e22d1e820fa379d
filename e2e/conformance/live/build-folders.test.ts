import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, expect as expectPage } from "@playwright/test";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findChromium } from "../../../.ci/chromium.ts";
import { ICPX, outputOf, POST_LINK, run, SPLITSCOPE } from "../real-tools.ts";

const scratch = mkdtempSync(join(tmpdir(), "splitscope-folders-"));
afterAll(() => rmSync(scratch, { recursive: true }));
const at = (path) => join(scratch, path);
const splitscope = (...words) => run(process.execPath, [SPLITSCOPE, ...words]);

// A kernel needs no SYCL header, and without one it compiles in a moment.
const source = (...kernels) => `
  template <class Name, class Body> [[clang::sycl_kernel]] void launch(const Body &body) { body(); }
  ${kernels.map((name) => `void run${name}(int *out) { launch<class ${name}>([=] { *out += 1; }); }`).join("\n")}
`;
const MAIN = "void runUsed(int *); int main() { runUsed(nullptr); }";
const PROJECT = {
  "common.cpp": source("Common"),
  "used.cpp": source("Used"),
  "unused.cpp": source("Unused"),
  "one.cpp": `${source("First", "Second")}\n#ifndef NDEBUG\n${source("Trace").replace(/template.*/, "")}\n#endif\n${MAIN}`,
  "two.cpp": source("Third") + MAIN,
  "CMakeLists.txt": `cmake_minimum_required(VERSION 3.20)
    set(CMAKE_CXX_COMPILER_WORKS ON)
    project(programs CXX)
    add_compile_options(-fsycl)
    add_link_options(-fsycl)
    add_library(common OBJECT common.cpp)
    add_library(parts STATIC used.cpp unused.cpp)
    add_executable(one one.cpp)
    add_executable(two two.cpp)
    target_link_libraries(one common parts)
    target_link_libraries(two common parts)`,
};

function kernelsOf(...inputs) {
  const { images } = JSON.parse(splitscope("report", ...inputs, "--json").stdout);
  return images.flatMap(({ entryPoints }) => entryPoints.map((name) => /\d([A-Z][a-z]+)$/.exec(name)[1])).sort();
}

const verdicts = ({ stdout }) => stdout.match(/^\S.*/gm).map((line) => /equals|differs/.exec(line)[0]);

function build(folder, generator, configurations, ...options) {
  outputOf("cmake", ["-S", at("src"), "-B", at(folder), "-G", generator, `-DCMAKE_CXX_COMPILER=${ICPX}`, ...options]);
  for (const name of configurations) outputOf("cmake", ["--build", at(folder), "--config", name, "-j1"]);
}

const hasIcpx = existsSync(ICPX);
if (!hasIcpx) console.warn(`Skipped the build folders: there is no icpx at ${ICPX}.`);

describe.skipIf(!hasIcpx)("a CMake folder", () => {
  beforeAll(() => {
    mkdirSync(at("src"));
    for (const [name, text] of Object.entries(PROJECT)) writeFileSync(at(`src/${name}`), text);
    build("build", "Ninja Multi-Config", ["Debug", "Release"]);
  }, 300_000);

  test("gives each program of each configuration its own kernels", () => {
    expect(kernelsOf(at("build"))).toEqual(["Common", "First", "Second", "Used"]);
    for (const program of ["Debug/one", "Debug/two", "Release/two"])
      expect(kernelsOf(at("build"), "--program", program)).toEqual(kernelsOf(at(`build/${program}`)));
    expect(verdicts(splitscope("check", at("build")))).toEqual(Array(4).fill("equals"));
    expect(verdicts(splitscope("check", at("build"), "--table", at("build/Debug/two")))).toEqual(["equals"]);
    expect(verdicts(splitscope("check", at("build"), "--mode", "none"))).toEqual(Array(4).fill("differs"));
  });

  test("opens on the page, served or chosen", async () => {
    const server = spawn(process.execPath, [SPLITSCOPE, at("build"), "--port", "0", "--no-open"]);
    const browser = await chromium.launch({ executablePath: findChromium() });
    try {
      const [address] = await once(server.stdout, "data", { signal: AbortSignal.timeout(60_000) });
      const page = await browser.newPage();
      await page.goto(String(address).trim());
      const shows = (locator, text) => expectPage(locator).toContainText(text, { timeout: 60_000 });
      const menu = page.getByRole("region", { name: "About these files" }).getByRole("button", { name: /^Program/ });
      const images = page.getByRole("tree", { name: "Images" });
      for (const way of ["served", "chosen"]) {
        if (way === "chosen") await page.locator("input[webkitdirectory]:not([aria-label])").setInputFiles(at("build"));
        await shows(menu, "Release/one");
        await shows(page.getByRole("region", { name: "Check" }), "equal Splitscope's");
        await menu.click();
        await expectPage(page.getByRole("menuitemradio")).toHaveCount(4);
        await page.getByRole("menuitemradio", { name: /Debug\/two/ }).click();
        await shows(images, "two.cpp");
        await expectPage(images).not.toContainText(/one\.cpp|unused/);
        await shows(page.getByRole("status", { name: "Summary" }), "3 images");
      }
    } finally {
      await browser.close();
      server.kill();
    }
  });

  test("with -save-temps, checks each program against a table that later links have not written over", () => {
    build("build", "Ninja Multi-Config", ["Debug", "Release"], "-DCMAKE_EXE_LINKER_FLAGS=-save-temps");
    const check = splitscope("check", at("build"));
    expect(verdicts(check)).toEqual(Array(4).fill("equals"));
    expect(check.stderr.match(/Picked the linked module/g)).toHaveLength(4);
  });

  test("of Makefiles, linked per kernel, is told which mode fits", () => {
    const flags = "-DCMAKE_EXE_LINKER_FLAGS=-save-temps -fsycl-device-code-split=per_kernel";
    build("make", "Unix Makefiles", ["Release"], "-DCMAKE_BUILD_TYPE=Release", flags);
    expect(splitscope("check", at("make"), "--program", "one").stderr).toContain(
      "No difference is left with Per kernel (--mode kernel).",
    );
    expect(verdicts(splitscope("check", at("make"), "--mode", "kernel"))).toEqual(["equals", "equals"]);
  });
});

describe("the real tool's table", () => {
  const FLAGS = `-split=auto -device-globals -properties -spec-const=native -emit-only-kernels-as-entry-points
    -emit-param-info -symbols -emit-exported-symbols -emit-imported-symbols -split-esimd`.split(/\s+/);

  test.each([
    ["device-filter", ["-o", `intel_gpu_acm_g10,${at("device-filter.table")}`]],
    ["default-constants", ["-generate-device-image-default-spec-consts", "-o", at("default-constants.table")]],
  ])("of %s is equal with the option that check names", (name, flags) => {
    const input = `e2e/fixtures/driver/${name}.ll`;
    outputOf(POST_LINK, [...FLAGS, ...flags, input]);
    const check = ["check", input, "--table", at(`${name}.table`)];
    const { status, stderr } = splitscope(...check);
    const [, options] = /^note: No difference is left with .*\((.*)\)\.\n$/.exec(stderr);
    expect([status, splitscope(...check, ...options.split(" ")).status]).toEqual([1, 0]);
  });

  test("of sanitized code is equal but for the sanitizer's list", () => {
    const input = at("sanitized.ll");
    writeFileSync(
      input,
      `target triple = "spir64-unknown-unknown"
      @__AsanKernelMetadata = appending addrspace(1) global [2 x i64] [i64 1, i64 2] "sycl-device-global-size"="8" "sycl-unique-id"="list"
      define spir_kernel void @k() "sycl-module-id"="a.cpp" { ret void }`,
    );
    outputOf(POST_LINK, [...FLAGS, input, "-o", at("sanitized.table")]);
    expect(splitscope("check", input, "--table", at("sanitized.table"))).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/Not compared: .*sanitizer/),
    });
  });

  test("is all that counts of a folder that it was written to twice", () => {
    mkdirSync(at("twice"));
    const split = (mode) =>
      outputOf(POST_LINK, [`-split=${mode}`, "public/examples/orbits.bc", "-o", at("twice/app.table")]);
    for (const mode of ["kernel", "auto"]) split(mode);
    expect(splitscope("report", at("twice"))).toMatchObject({
      stdout: expect.stringMatching(/^app.table/),
      stderr: expect.stringContaining("no longer lists"),
    });
  });
});
