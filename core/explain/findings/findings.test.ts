import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { textFile } from "../../../e2e/fixtures/files/recorded.ts";
import { bitcodeFormat } from "../../bitcode/format.ts";
import { openFiles } from "../../files/open.ts";
import { symbolNamed } from "../../module/symbols.ts";
import { splitModule } from "../../split/split-module.ts";
import { defaultSettings } from "../../split/tools.ts";
import { textFormat } from "../../text/format.ts";
import { needsOf } from "../requirements/requirements.ts";
import { plainText } from "../words/sentence.ts";
import { describe, findingsOf } from "./findings.ts";

const ir = (text) => textFormat.read("test.ll", new TextEncoder().encode(`target triple = "spir64"\n${text}`));
const example = (name) => bitcodeFormat.read(name, readFileSync(`public/examples/${name}.bc`));
const kernel = (name, body = "", marks = "") =>
  `define spir_kernel void @${name}(ptr %p) "sycl-module-id"="a.cpp" ${marks} {\n${body}\nret void\n}\n`;

/** Each finding as its kind and its symbols. */
function found(module, changes = {}) {
  const split = splitModule(module, { ...defaultSettings(changes.tool), mode: "kernel", ...changes });
  return findingsOf(split)
    .map(describe)
    .map(({ kind, symbols }) => [kind, ...symbols.map((symbol) => module.symbols[symbol].name)].join(" "));
}

test.each(["orbits", "templates", "virtual-functions", "debug-info"])("%s is healthy", (name) => {
  for (const mode of ["auto", "source", "kernel"]) expect(found(example(name), { mode })).toEqual([]);
});

test("an undefined function is reported with the kernels that reach it", () => {
  const helper = "declare void @missing()\ndefine internal void @helper() {\ncall void @missing()\nret void\n}\n";
  expect(found(ir(helper + kernel("a", "call void @helper()") + kernel("b")))).toEqual(["undefined-symbol missing a"]);
});

test.each([
  "log1pf",
  "cexp",
  "memcpy",
  "_Z13get_global_idj",
  "_Z3dotDv4_fS_",
  "_Z15__spirv_ocl_expd",
  "__nv_sinf",
  "vprintf",
])("%s is not the user's to define", (name) =>
  expect(found(ir(`declare void @${name}()\n${kernel("a", `call void @${name}()`)}`))).toEqual([]),
);

test.each(["logger", "step", "_Z9get_valuev", "_ZN2my3dotEv"])("%s is the user's to define", (name) => {
  expect(found(ir(`declare void @${name}()\n${kernel("a", `call void @${name}()`)}`))).toEqual([
    `undefined-symbol ${name} a`,
  ]);
});

test("an imported function that another image exports is not undefined", () => {
  const module = ir(
    `define void @shared() "sycl-module-id"="b.cpp" {\nret void\n}\n${kernel("a", "call void @shared()")}`,
  );
  expect(found(module, { switches: ["imageDependencies"] })).toEqual([]);
  expect(found(module, { switches: ["imageDependencies", "onlyKernels"] })).toEqual(["undefined-symbol shared a"]);
});

test("an alias is left undefined only by splitting", () => {
  const module = ir(`define void @f() {\nret void\n}\n@g = alias void (), ptr @f\n${kernel("a", "call void @g()")}`);
  expect(found(module)).toEqual(["undefined-alias g a"]);
  expect(found(module, { mode: "none" })).toEqual([]);
});

test("a copied variable matters only if it is shared state that two images use", () => {
  const use = "store ptr addrspace(1) @v, ptr %p";
  const twice = kernel("a", use) + kernel("b", use);
  const variable = "@v = addrspace(1) global i32 0";
  expect(found(ir(`${variable}\n${twice}`))).toEqual(["copied-mutable-variable v a b"]);
  expect(found(ir(`${variable}\n${twice}`), { mode: "auto" })).toEqual([]);
  expect(found(ir(`${variable}\n${kernel("a", use)}${kernel("b")}`))).toEqual([]);
  expect(found(ir(`@v = addrspace(1) constant i32 0\n${twice}`))).toEqual([]);
  expect(found(ir(`${variable} "sycl-device-global-size"="4"\n${twice}`))).toEqual([]);
  expect(found(ir(`${variable}\n${twice}`.replaceAll("addrspace(1)", "addrspace(3)")))).toEqual([]);
});

test("a kernel that is in every image does not make its variable shared", () => {
  const list = '@llvm.compiler.used = appending global [1 x ptr] [ptr @a], section "llvm.metadata"\n';
  expect(found(ir(`@v = global i32 0\n${list}${kernel("a", "store i32 1, ptr @v")}${kernel("b")}`))).toEqual([]);
});

test("a requirement spreads to the kernel that never reaches it", () => {
  const wide = "define void @wide() !sycl_used_aspects !0 {\n%x = fadd double 1.0, 2.0\nret void\n}\n!0 = !{i32 6}\n";
  const module = ir(wide + kernel("caller", "call void @wide()") + kernel("innocent"));
  expect(found(module, { mode: "auto" })).toEqual(["spread-requirement innocent caller wide"]);
  expect(found(module)).toEqual([]);
});

test("an indirect call drags in marked functions and misses the others", () => {
  const callee = (marks) => `define void @callee() ${marks} {\nret void\n}\n`;
  const kernels = kernel("calls", "call void %p()") + kernel("stores", "store ptr @callee, ptr %p");
  expect(found(ir(callee('"referenced-indirectly"') + kernels))).toEqual(["indirect-call-drags callee calls"]);
  expect(found(ir(callee("") + kernels))).toEqual(["missing-callee callee calls"]);
  expect(found(ir(callee("") + kernels), { mode: "auto" })).toEqual([]);
});

test("an image whose kernel was deleted is empty", () => {
  expect(found(ir(kernel("a").replace("define", "define linkonce_odr") + kernel("b")))).toEqual(["empty-image a"]);
});

test("errors come first, and thousands of one kind stay a short list that names them all", () => {
  const names = Array.from({ length: 2000 }, (_, index) => `u${index}`);
  const calls = names.map((name) => `call void @${name}()`).join("\n");
  const use = "store i32 1, ptr @v";
  const findings = found(
    ir(
      `@v = global i32 0\n${names.map((name) => `declare void @${name}()\n`).join("")}${kernel("a", `${use}\n${calls}`)}${kernel("b", use)}`,
    ),
  );
  expect(findings.length).toBeLessThan(25);
  expect(findings.at(-1)).toBe("copied-mutable-variable v a b");
  expect(new Set(findings.join(" ").match(/\bu\d+/g))).toEqual(new Set(names));
});

test.each([
  ["initializers in a cycle", "post-link", `@v = constant ptr @v\n${kernel("a")}`, "real-tool-hangs v"],
  ["initializers in a cycle", "llvm-split", `@v = constant ptr @v\n${kernel("a")}`, "real-tool-hangs v"],
  [
    "recursion above an image-scoped variable",
    "post-link",
    `@v = addrspace(1) global i32 0 "sycl-device-global-size"="4" "sycl-device-image-scope"="true" "sycl-unique-id"="v"
     define internal void @f() {\nstore i32 1, ptr addrspace(1) @v\ncall void @f()\nret void\n}\n${kernel("a", "call void @f()")}${kernel("b")}`,
    "real-tool-hangs",
  ],
  [
    "a listed kernel with another use",
    "post-link",
    `@llvm.used = appending global [1 x ptr] [ptr @a], section "llvm.metadata"\n${kernel("a")}${kernel("b", "store ptr @a, ptr %p")}`,
    "real-tool-crashes a",
  ],
  [
    "a block address into another function",
    "llvm-split",
    `define void @f() {\nbr label %b\nb:\nret void\n}\n${kernel("a", "store ptr blockaddress(@f, %b), ptr %p")}`,
    "real-tool-crashes a f",
  ],
])("%s is named for %s", (_, tool, text, finding) => {
  expect(found(ir(text), { tool })).toContainEqual(expect.stringContaining(finding));
});

const ESIMD = "!sycl_explicit_simd !{}";

test.each([
  ["no-kernels", "igc", "define void @f() {\nret void\n}", {}],
  ["no-module-id a", "post-link-2022", "define spir_kernel void @a() {\nret void\n}", { mode: "source" }],
  [
    "invoke-simd _Z33__regcall3____builtin_invoke_simdv",
    "post-link",
    `define void @_Z33__regcall3____builtin_invoke_simdv() {\nret void\n}\n${kernel("a")}`,
    {},
  ],
  [
    "broken-image chosen choose",
    "llvm-split",
    `define ptr @choose() {\nret ptr null\n}\n@chosen = ifunc void (), ptr @choose\n${kernel("a")}`,
    {},
  ],
  [
    "comdat-join",
    "post-link",
    `$c = comdat any
     define linkonce_odr void @f() comdat($c) {\nret void\n}
     define linkonce_odr void @g() comdat($c) {\nret void\n}
     ${kernel("a", "call void @f()\ncall void @g()", ESIMD)}${kernel("b", "", "comdat($c)")}`,
    { mode: "none", switches: [] },
  ],
  ["real-tool-misbehaves a", "llvm-split", kernel("b", "", '"module-id"="b.cpp"') + kernel("a"), { mode: "source" }],
])("%s is a finding of %s, with a remedy", (finding, tool, text, changes) => {
  expect(found(ir(text), { tool, ...changes })).toContainEqual(expect.stringContaining(finding));
  const split = splitModule(ir(text), { ...defaultSettings(tool), mode: "kernel", ...changes });
  expect(plainText(describe(findingsOf(split)[0]).remedy)).toMatch(/^[A-Z].+\.$/);
});

test("the remedy for a spread double names the function, and the message leaves out twins", () => {
  const damp = `define float @damp(float %x) "sycl-module-id"="b.cpp" !sycl_used_aspects !{i32 6} {
    %wide = fpext float %x to double\n%less = fmul double %wide, 0.1\nret float %x\n}\n`;
  const kernels = kernel("_ZTS5Scale") + kernel("_ZTSN4sycl3_V16detail19__pf_kernel_wrapperI5ScaleEE");
  const split = splitModule(ir(damp + kernels + kernel("a", "call float @damp(float 1.0)")), defaultSettings());
  const { message, remedy, symbols } = describe(findingsOf(split)[0]);
  expect(plainText(message)).toMatch(/^Scale does not use fp64/);
  expect(plainText(remedy)).toMatch(/0\.5f.*what damp needs.*device_has\(sycl::aspect::fp64\)/);
  expect(symbols).toHaveLength(4);
});

test("a double is found in code without SYCL's marks", () => {
  const module = ir(`define void @wide() {\n%x = fadd double 1.0, 2.0\nret void\n}
    define spir_kernel void @a() {\ncall void @wide()\nret void\n}\ndefine spir_kernel void @b() {\nret void\n}`);
  const needs = (name) => needsOf(splitModule(module, defaultSettings()), symbolNamed(module, name));
  expect(needs("a").map(({ evidence }) => plainText(evidence.sentence))).toEqual([
    "a calls wide, which uses a double.",
  ]);
  expect(needs("b")).toEqual([]);
});

test("finished images may import from an image without kernels, but not from any other", () => {
  const kinds = (exporter) =>
    findingsOf(
      openFiles([
        textFile("t", "[Code]\na.ll\nb.ll\n"),
        textFile("a.ll", `declare void @shared()\n${kernel("a", "call void @shared()")}`),
        textFile("b.ll", `define void @shared() {\nret void\n}\n${exporter}`),
      ]).finished,
    ).map(({ kind }) => kind);
  expect(kinds("")).toEqual([]);
  expect(kinds(kernel("b", "call void @shared()"))).toEqual(["undefined-symbol"]);
});
