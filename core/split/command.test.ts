import { expect, test } from "vitest";
import { commandFor, readCommand } from "./command.ts";
import { defaultSettings, TOOLS } from "./tools.ts";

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
    { notApplied: ["-o intel_gpu_pvc,a.table"] },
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
  ["sycl-post-link -split=none", /has no -split=none/],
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
