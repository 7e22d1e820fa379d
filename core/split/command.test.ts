import { expect, test } from "vitest";
import { commandFor, howToBuild, notesOn, readCommand } from "./command.ts";
import { defaultSettings, TOOLS, withSwitch } from "./tools.ts";

const DRIVER_OUTPUT = `Intel(R) oneAPI DPC++/C++ Compiler 2025.3.2
 "/opt/intel oneapi/bin/llvm-link" a.bc b.bc -o linked.bc
 "/opt/intel oneapi/bin/sycl-post-link" -O2 -device-globals -properties -spec-const=native -split=auto -emit-param-info -symbols -emit-only-kernels-as-entry-points -emit-exported-symbols -emit-imported-symbols -split-esimd -lower-esimd -o /tmp/a.table /tmp/linked.bc
 "/usr/bin/ld" -o app`;

test("the defaults are those of the driver's line, whose lowering is named as not applied", () => {
  const { switches, mode, notApplied } = readCommand(DRIVER_OUTPUT);
  expect({ mode, notApplied }).toEqual({ mode: "auto", notApplied: ["-spec-const=native", "-lower-esimd"] });
  expect(switches.toSorted()).toEqual(defaultSettings().switches.toSorted());
});

test.each([
  ["sycl-post-link -symbols", { mode: "none", switches: ["symbols"] }],
  ["sycl-post-link --split kernel -split=source -symbols=false", { mode: "source", switches: [] }],
  [
    "C:\\oneAPI\\sycl-post-link.exe -split=auto \\\n -o intel_gpu_pvc,a.table",
    { device: "intel_gpu_pvc", notApplied: [] },
  ],
  ["-split=kernel", { tool: "post-link", mode: "kernel" }],
  ["llvm-split-22 -S --split-by-category=module-id", { tool: "llvm-split", mode: "source", printsText: true }],
  ["llvm-split --split-by-category=attribute --category-attribute=x", { mode: "source", attribute: "x" }],
  ["llvm-split -mtriple=amdgcn-amd-amdhsa -j 5", { tool: "amdgpu", parts: 5 }],
  ["llvm-split -j3 -mtriple amdgcn-amd-amdhsa", { tool: "amdgpu", parts: 3 }],
  ["clang-sycl-linker a.bc", { tool: "sycl-linker", mode: "source" }],
  ["clang-sycl-linker --module-split-mode=link_unit", { mode: "none" }],
])("reads %s", (line, settings) => {
  expect(readCommand(line)).toMatchObject(settings);
});

test.each([
  ["sycl-post-link -O2", /no actions specified/],
  ["sycl-post-link -split=all", /has no -split=all/],
  ["sycl-post-link -split=none", /no actions specified/],
  ["sycl-post-link -symbols -o ../x,a.table", /names no device/],
  ["icpx: error: sycl-post-link command failed with exit code 1 (use -v)", /not the command line of a splitter/],
  ["sycl-post-link -symbol", /has no flag -symbol/],
  ["sycl-post-link -ir-output-only -split=kernel", /can't be used with -ir-output-only/],
  ["llvm-split --split-by-category=none", /no category/],
  ["llvm-split -mtriple=amdgcn-amd-amdhsa -j 0", /cannot make "0" parts/],
  ["clang-sycl-linker --module-split-mode=all", /isn't recognized: all/],
  ["make all", /not the command line of a splitter/],
])("rejects %s", (line, message) => {
  expect(() => readCommand(line)).toThrow(message);
});

test("the 2022 tool has no -properties", () => {
  expect(() => readCommand("sycl-post-link -properties", "post-link-2022")).toThrow(/has no flag -properties/);
});

test.each(Object.entries(TOOLS))("each mode of %s survives being written as a command", (tool, { modes }) => {
  for (const { mode } of modes) {
    expect(readCommand(commandFor({ ...defaultSettings(tool), mode }), tool)).toMatchObject({ tool, mode });
  }
});

test("llvm-split's command names an attribute other than the usual one", () => {
  const line = "llvm-split --split-by-category=attribute --category-attribute=sycl-module-id";
  expect(commandFor(readCommand(line))).toBe(line);
});

const ONEAPI_2025 = { producer: "Intel.oneAPI.DPCPP.Compiler_2025.3.2", target: "spir64" };
const madeBy = (producer) => ({ producer, target: "spir64" });

test.each([
  ["sycl-post-link -symbols", undefined, "none", "nothing says which release"],
  ["sycl-post-link -symbols", ONEAPI_2025, "none", "made by oneAPI 2025.3"],
  ["sycl-post-link -symbols", madeBy("Intel(R) oneAPI DPC++/C++ Compiler 2026.1.0 (2026.1.0.1)"), "auto", "2026.1"],
  ["sycl-post-link -symbols", madeBy("LLVM23.0.0git"), "auto", "made by LLVM 23"],
  ["sycl-post-link -symbols -id-queries-range=int", ONEAPI_2025, "auto", "it has -id-queries-range=int"],
  ["sycl-post-link -suppress-undefined-func-warnings", undefined, "auto", "it has -suppress"],
  ["Intel(R) oneAPI DPC++/C++ Compiler 2026.0.0\n sycl-post-link -symbols", ONEAPI_2025, "auto", "names oneAPI 2026.0"],
  ["clang version 22.0.0git\n sycl-post-link -symbols", madeBy("LLVM23.0.0git"), "none", "names LLVM 22"],
])("%j for %j means %s, and says why", (line, input, mode, reason) => {
  const settings = readCommand(line, undefined, input);
  expect(settings.mode).toBe(mode);
  expect(notesOn(settings)[0]).toContain(reason);
  expect(notesOn({ ...settings, mode: "kernel" }).join()).not.toContain(reason);
});

test("the newest tool is asked for one image by -split=none", () => {
  expect(commandFor(readCommand("sycl-post-link -split=none -symbols"))).toBe("sycl-post-link -split=none -symbols");
});

test("a version line of 2022 chooses that tool", () => {
  const text = "Intel(R) oneAPI DPC++/C++ Compiler 2022.2.0 (2022.2.0.20220730)\n sycl-post-link -symbols";
  expect(readCommand(text)).toMatchObject({ tool: "post-link-2022", mode: "none" });
});

test.each([
  "$ sycl-post-link -split=kernel -symbols a.bc",
  "$ -split=kernel -symbols",
  "me@box:~/build$ /opt/bin/sycl-post-link -split=kernel -symbols a.bc 2>&1 | head -n 3",
  "PS C:\\build> sycl-post-link.exe -split=kernel `\r\n -symbols a.bc",
  "[12/40] cd build && sycl-post-link a.bc -split=kernel -symbols && ls -l",
  "2026-03-01T10:00:00Z  sycl-post-link -split=kernel\n-symbols a.bc",
  "\ufeff`sycl-post-link \u2013split=kernel\u00a0\u201c-symbols\u201d`",
  "sycl-post-link -split=kernel -symbols a.bc\nicpx: error: sycl-post-link command failed with exit code 1",
])("reads a line as people paste it: %j", (line) => {
  expect(readCommand(line)).toEqual(readCommand("sycl-post-link -split=kernel -symbols"));
});

const run = (output, input) => ` "/bin/sycl-post-link" -split=auto -symbols -o ${output} ${input}\n`;
const LD = ' "/usr/bin/x86_64-linux-gnu-ld" -o app\n';

test.each([
  ["a run for each object", run("a.table", "a.bc") + run("b.table", "b.bc") + LD, true],
  ["a run for each member of an archive", `llvm-foreach --in-replace=a.txt -- ${run("a.table", "a.txt")}`, true],
  ["two programs", run("a.table", "a.bc") + LD + run("b.table", "b.bc") + LD, false],
  ["ocloc for each image", `${run("a.table", "a.bc")} llvm-foreach -- ocloc -file a.txt`, false],
  ["one line twice", run("a.table", "a.bc").repeat(2), false],
  ["two Intel GPUs", run("intel_gpu_pvc,a.table", "a.bc") + run("intel_gpu_dg1,b.table", "b.bc"), false],
  ["two NVIDIA GPUs", run("a.table", "a-sm_70-1.bc") + run("b.table", "a-sm_80-2.bc"), false],
])("%s: whether each input is split on its own", (_, text, separately) => {
  const settings = readCommand(text);
  expect([settings.separately, notesOn(settings).join().includes("-fno-sycl-rdc")]).toEqual([separately, separately]);
});

test("of the lines for several targets, that of the opened one is taken", () => {
  const text = run("a.table", "a.bc") + run("intel_gpu_dg1,b.table", "b.bc") + run("intel_gpu_pvc,c.table", "c.bc");
  const deviceFor = (target) => readCommand(text, undefined, { producer: "", target }).device;
  expect(["spir64", "spir64_gen-dg1", "spir64_gen-pvc"].map(deviceFor)).toEqual(["", "intel_gpu_dg1", "intel_gpu_pvc"]);
  expect(notesOn(readCommand(text))).toEqual([expect.stringContaining("several different splitter commands")]);
});

test.each([
  ["sycl-post-link -symbols -o a.table -o intel_gpu_pvc,b.table", ["-o intel_gpu_pvc,b.table"]],
  ["llvm-split --split-by-category=kernel -j 4 --preserve-locals -o x", ["-j 4", "--preserve-locals"]],
  ["llvm-split --split-by-category=kernel --category-attribute=x", ["--category-attribute=x"]],
  ["llvm-split -mtriple=amdgcn-amd-amdhsa --split-by-category=kernel", ["-mtriple=amdgcn-amd-amdhsa"]],
  ["llvm-split -mtriple=amdgpu9.0a-amd-amdhsa -j 2 -S -mcpu gfx90a", ["-S", "-mcpu gfx90a"]],
  ["clang-sycl-linker --module-split-mode=kernel -split-esimd", ["-split-esimd"]],
  ["ocloc -file a.spv -internal_options -cl-compile-one-at-time -split=auto", ["-split=auto"]],
])("%s names what has no effect", (line, flags) => {
  expect(notesOn(readCommand(line))).toContain(`not applied: ${flags.join(" ")}`);
});

test("a tool without categories says that it ignores rules", () => {
  expect(notesOn(defaultSettings("amdgpu"), true)).toEqual(["AMDGPU has no categories, so it ignores your rules."]);
  expect(notesOn(defaultSettings("igc"), true)).toEqual([]);
});

test.each(Object.keys(TOOLS))("%s says how to build its default split", (tool) => {
  const { options, command } = howToBuild(defaultSettings(tool));
  expect(options ?? command).toMatch(/-\w/);
});

test("no option is offered for a split that the driver cannot build", () => {
  const usual = defaultSettings();
  const both = { ...usual, switches: [...usual.switches, "imageDependencies"] };
  expect(howToBuild(both)).toEqual({
    text: expect.stringContaining("leaves out -emit-only-kernels-as-entry-points"),
    command: commandFor(both),
  });
  expect(howToBuild({ ...usual, switches: withSwitch(usual, "imageDependencies", true) }).options).toBe(
    "-fsycl-device-code-split=auto -fsycl-allow-device-image-dependencies",
  );
  expect(howToBuild({ ...usual, categorize: () => 0 })).toEqual({ text: expect.stringContaining("own categories") });
  expect(howToBuild({ ...usual, device: "nvidia_gpu_sm_80" }).options).toBeUndefined();
});
