import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { textFile } from "../../../e2e/fixtures/files/recorded.ts";
import { openFiles, splitOf as splitWith } from "../../files/open.ts";
import { isKernel, symbolNamed } from "../../module/symbols.ts";
import { defaultSettings, TOOLS } from "../../split/tools.ts";
import { compareEntryPoints, whyTogether } from "../apart.ts";
import { imageTags } from "../keys.ts";
import { uncheckedIn } from "../requirements/requirements.ts";
import { plainText } from "../words/sentence.ts";
import { describe, findingsOf } from "./findings.ts";

const file = (name, text) => textFile(name, `target triple = "spir64"\n${text}`);
const ir = (text) => openFiles([file("a.ll", text)]);
const example = (name) => openFiles([{ path: `${name}.bc`, bytes: readFileSync(`public/examples/${name}.bc`) }]);
const kernel = (name, body = "", more = "", source = "a.cpp") =>
  `define spir_kernel void @${name}(ptr %p) "sycl-module-id"="${source}" ${more} {\n${body}\nret void\n}\n`;
const splitOf = (opened, changes = {}) => splitWith(opened, { ...defaultSettings(changes.tool), ...changes });
const said = (split) =>
  findingsOf(split)
    .map(describe)
    .map(({ message, remedy, command = "" }) => `${plainText(message)} ${plainText(remedy)} ${command}`.trim());

const FP64 = "!sycl_used_aspects !{i32 6}";
const WIDE = `define void @wide() "sycl-module-id"="b.cpp" ${FP64} {\nret void\n}\n`;
const ALIAS = `define void @f() {\nret void\n}\n@g = alias void (), ptr @f\n${kernel("a", "call void @g()")}`;
const SANITIZED = `@__AsanKernelMetadata = appending global [0 x i64] zeroinitializer\n${kernel("a")}`;

test.each(["igc", "llvm-split", "sycl-linker", "amdgpu"])("%s gets no advice that is for sycl-post-link", (tool) => {
  const names = ["esimd", "virtual-functions", "function-pointers", "spec-constant", "fp64-leak", "cuda-counter"];
  const { switches } = defaultSettings();
  const all = [...names.map(example), ir(ALIAS)].flatMap((opened) =>
    TOOLS[tool].modes.flatMap(({ mode }) => said(splitOf(opened, { tool, mode, switches }))),
  );
  expect(all.length).toBeGreaterThan(0);
  expect(all.join("\n")).not.toMatch(/ESIMD|sycl-post-link|-fno-sycl|device_has|device_global|intel::|do not split/);
  if (tool !== "sycl-linker") expect(all.join("\n")).not.toContain("None");
});

test("a mode is offered only if the finding is not in it", () => {
  const modes = (split) => describe(findingsOf(split)[0]).modes;
  expect(modes(splitOf(ir(ALIAS)))).toEqual(["none"]);
  const files = [
    file("a.ll", `declare void @wide()\n${kernel("a", "call void @wide()")}`),
    file("b.ll", WIDE + kernel("b", "call void @wide()")),
  ];
  const separate = splitOf(openFiles(files, { separately: true }));
  expect(said(separate)[0]).toMatch(/each input is split on its own.*define it in a header\.$/);
  expect(modes(separate)).toEqual([]);
});

test("the remedy for a spread requirement follows its cause", () => {
  const called = ir(WIDE + kernel("a", "call void @wide()") + kernel("b"));
  expect(said(splitOf(called))[0]).toMatch(/refuses.*device_has\(sycl::aspect::fp64\).*the mode Per kernel\.$/);
  // This tool does not group by aspects, and states none.
  expect(said(splitOf(called, { tool: "post-link-2022" }))[0]).toMatch(
    /may fail to compile the whole image\. Keep the kernels/,
  );
  expect(said(splitOf(ir(`@table = global ptr @wide\n${WIDE}${kernel("a")}`)))[0]).toMatch(
    /No kernel of the image needs wide/,
  );
  const unnamed = ir(WIDE.replace("i32 6", "i32 999") + kernel("a", "call void @wide()") + kernel("b"));
  expect(said(splitOf(unnamed))[0]).toMatch(/so define it in a header/);
  const sized = WIDE.replace(FP64, "!reqd_work_group_size !{i32 8, i32 8, i32 1}");
  expect(said(splitOf(ir(sized + kernel("a", "call void @wide()") + kernel("b"))))).toEqual([
    expect.stringMatching(/work-group 8×8.*image\. Take the required size off wide/),
  ]);
});

test("of two sub-group sizes both are named, the wider first", () => {
  const size = (name, width) => kernel(name, "", `!intel_reqd_sub_group_size !{i32 ${width}}`);
  const split = splitOf(ir(size("narrow", 16) + size("wide", 64)), { mode: "none" });
  expect(imageTags(split, split.images[0])).toEqual(["sub-group 16", "sub-group 64"]);
  expect(findingsOf(split).map((finding) => plainText(describe(finding).evidence[0].sentence))).toEqual([
    "wide asks for sub-group 64.",
    "narrow asks for sub-group 16.",
  ]);
});

test("a moved kernel keeps its own key, and the move is the cause", () => {
  const opened = ir(kernel("a") + kernel("b") + kernel("c", "", FP64, "c.cpp"));
  const id = (name) => symbolNamed(opened.module, name);
  const categorize = (symbol, module, usual) =>
    isKernel(module.symbols[symbol]) ? usual(symbol === id("c") ? id("a") : symbol) : undefined;
  const split = splitOf(opened, { categorize });
  const { fields, verdict } = compareEntryPoints(split, id("a"), id("c"));
  expect(fields.map(({ values }) => values)).toEqual([
    ["a.cpp", "c.cpp"],
    ["none", "fp64"],
  ]);
  expect(plainText(verdict)).toMatch(/together in image 0\. c was moved there/);
  expect(plainText(compareEntryPoints(split, id("a"), id("b")).verdict)).toMatch(/They agree/);
  expect(plainText(whyTogether(split, 0))).toMatch(/^c was moved there/);
  expect(said(split)[0]).toMatch(/Move c to another image/);
});

test("code that records no aspects is not called healthy", () => {
  expect(uncheckedIn(splitOf(example("cuda-counter")))).toMatch(/fp64/);
  expect(uncheckedIn(splitOf(ir(kernel("a"))))).toMatch(/fp64/);
  expect(uncheckedIn(splitOf(example("templates")))).toBeUndefined();
});

test("an invoke_simd call is finished only together with its ESIMD code", () => {
  const opened = openFiles([{ path: "a.ll", bytes: readFileSync("e2e/fixtures/lowering/invoke-simd.ll") }]);
  const { switches } = defaultSettings();
  const [apart, joined] = [switches, switches.filter((name) => name !== "splitEsimd")].map((each) =>
    said(splitOf(opened, { switches: each })).find((text) => text.includes("cannot run until")),
  );
  expect(apart).toMatch(/--no-split-esimd\)\. Then finish each/);
  expect(joined).toMatch(/\. Finish each/);
  expect(apart + joined).not.toContain(" -split-esimd");
});

test("a sanitized image needs lowering until the real tool has rebuilt its list", () => {
  expect(said(splitOf(ir(SANITIZED)))).toEqual([expect.stringMatching(/sanitizer.*own build is not affected/)]);
  const finished = (text) => said(splitOf(openFiles([textFile("t", "[Code]\na.ll\n"), file("a.ll", text)])));
  expect(finished(SANITIZED)).toEqual([expect.stringMatching(/sanitizer.*is lowered\. Finish/)]);
  expect(finished(SANITIZED.replace("appending ", ""))).toEqual([]);
});

test.each([
  ["spir64", "omp_get_thread_num", undefined],
  ["amdgcn-amd-amdhsa", "omp_get_num_teams", undefined],
  ["amdgcn-amd-amdhsa", "__ockl_get_local_id", undefined],
  ["amdgcn-amd-amdhsa", "__kmpc_target_init", undefined],
  ["nvptx64-nvidia-cuda", "cudaGetDevice", undefined],
  ["nvptx64-nvidia-cuda", "cudaGetParameterBuffer", undefined],
  ["nvptx64-nvidia-cuda", "cudaLaunchDeviceV2", undefined],
  ["nvptx64-nvidia-cuda", "__assertfail", undefined],
  ["nvptx64-nvidia-cuda", "__udivti3", undefined],
  ["nvptx64-nvidia-cuda", "cudaHelper", "error"],
  ["nvptx64-nvidia-cuda", "omp_helper", "error"],
  ["spir64", "cudaGetDevice", "error"],
  ["spir64", "_Z7__scalef", "error"],
  ["spir64", "__scale", "warning"],
])("for %s, an undefined %s gives: %s", (triple, name, severity) => {
  const text = `target triple = "${triple}"\ndeclare void @${name}()\n${kernel("a", `call void @${name}()`)}`;
  expect(findingsOf(splitOf(openFiles([textFile("a.ll", text)]))).at(0)?.severity).toBe(severity);
});
