import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { buildWith, CMATH, MATH_HPP, NEXT } from "../../../e2e/fixtures/builds.ts";
import { textFile } from "../../../e2e/fixtures/files/recorded.ts";
import { SHIPPED } from "../../../e2e/fixtures/shipped/recorded.ts";
import { openFiles, splitOf } from "../../files/open.ts";
import { lineText } from "../../files/source-files.ts";
import { indexOf } from "../../module/indexing.ts";
import { symbolNamed } from "../../module/symbols.ts";
import { splitModule } from "../../split/split-module.ts";
import { defaultSettings } from "../../split/tools.ts";
import { causesOf, featureNamed } from "./causes.ts";
import { withFeatureUses } from "./feature-uses.ts";
import { needsOf } from "./requirements.ts";

const split = (text, settings = {}) =>
  splitOf(openFiles([textFile("x.ll", text)]), { ...defaultSettings(), ...settings });

const told = (of, feature = "fp64") =>
  causesOf(of, feature).map(({ kind, at, symbol, type, kernels }) => ({
    kind,
    line: at && `${at.file}:${at.line}`,
    symbol,
    type,
    kernels: kernels.map((kernel) => of.module.symbols[kernel].name),
  }));

const FP64 = "!sycl_used_aspects !{i32 6}";
const kernel = (name, body, header = FP64) =>
  `define spir_kernel void @${name}(ptr %p, float %x, double %given) "sycl-module-id"="a.cpp" ${header} {\n${body}\nret void\n}\n`;

test("kernels are grouped by the innermost line of the user's, also in an include folder, with the whole chain", () => {
  const next = split(NEXT);
  expect(told(next)).toEqual([
    { kind: "promoted", line: "include/lib/math.hpp:3", symbol: "_Z5slopefi", kernels: ["biased", "alibi"] },
  ]);
  expect(causesOf(next, "fp64")[0].chain.map(({ line }) => line)).toEqual([1084, 3, 27, 1600]);
  expect(needsOf(next, symbolNamed(next.module, "biased"))[0].evidence.instruction.source).toBe(
    "cmath:1084, inlined at math.hpp:3, inlined at main.cpp:27",
  );
});

test("one header is one cause, however the sources spell its path", () => {
  const other = buildWith({ b: "pow" }).replace(
    '"include/lib/math.hpp", directory: "/home/me/app"',
    '"../include/lib/math.hpp", directory: "/home/me/app/src"',
  );
  const opened = openFiles([textFile("a.ll", buildWith({ a: "pow" })), textFile("b.ll", other)]);
  expect(told(splitOf(opened, defaultSettings()))).toMatchObject([{ kernels: ["a", "b"] }]);
});

test("code that is not inlined is traced out of the toolchain's function to each call of the user's", () => {
  const call = (line) => `%${line} = call float @_ZSt4wide(float %x), !dbg !DILocation(line: ${line + 4}, scope: !2)`;
  const text = `define float @_ZSt4wide(float %x) !dbg !1 ${FP64} {
      %y = fpext float %x to double, !dbg !DILocation(line: 90, scope: !1)
      %z = fptrunc double %y to float, !dbg !DILocation(line: 90, scope: !1)
      ret float %z
    }
    ${kernel("k", `${call(1)}\n${call(2)}`)}
    !1 = distinct !DISubprogram(name: "wide", file: !DIFile(filename: "${CMATH}", directory: ""))
    !2 = distinct !DISubprogram(name: "k", file: !DIFile(filename: "a.cpp", directory: "/app"))`;
  expect(causesOf(split(text), "fp64").map(({ chain }) => chain.map(({ line }) => line))).toEqual([
    [90, 5],
    [90, 6],
  ]);
});

test.each([
  ["promoted", "%a = fpext float %x to double\n%b = fmul double %a, 0.1\n%c = fptrunc double %b to float"],
  ["promoted", "%a = fpext float %x to double\n%b = fcmp olt double %a, 0.1"],
  ["instruction", "%a = fpext float %x to double\nstore double %a, ptr %p"],
  ["instruction", "%a = load double, ptr %p\n%c = fptrunc double %a to float"],
  ["instruction", "%a = fpext float %x to double\n%b = fmul double %a, %given\n%c = fptrunc double %b to float"],
  ["type", "store float %x, ptr %p"],
])("a double is of the kind %s in %j", (kind, body) => {
  expect(told(split(kernel("k", body)))).toMatchObject([{ kind, line: undefined, symbol: "k", kernels: ["k"] }]);
});

test("a kernel that only mentions a type is told by the innermost struct that holds the double", () => {
  const text = `%struct.Options = type { float, double }
    %class._ZTSZ3runvEUlvE_ = type { ptr, %struct.Options }
    ${kernel("k", "%q = getelementptr %class._ZTSZ3runvEUlvE_, ptr %p, i32 0, i32 1\nstore float %x, ptr %q")}`;
  expect(told(split(text))).toMatchObject([{ kind: "type", type: "Options" }]);
});

test("where no instruction shows the type, debug info gives the line of its member", () => {
  const text = `${kernel("k", "store float %x, ptr %p, !dbg !DILocation(line: 9, scope: !1)")}
    !0 = !DIFile(filename: "options.hpp", directory: "/app")
    !1 = distinct !DISubprogram(name: "k", file: !0, type: !DISubroutineType(types: !{null, !2}))
    !2 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !3)
    !3 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Options", file: !0, elements: !{!4})
    !4 = !DIDerivedType(tag: DW_TAG_member, name: "tolerance", scope: !3, file: !0, line: 4, baseType: !DIBasicType(name: "double"))`;
  expect(told(split(text))).toMatchObject([{ kind: "type", type: "Options", line: "options.hpp:4" }]);
});

test("a kernel that only shares an image is listed apart, and one that the device drops is still listed", () => {
  expect(told(split(buildWith({ a: "pow", b: 2 }), { mode: "none" }))).toMatchObject([
    { kernels: ["a"] },
    { kind: "neighbour", kernels: ["b"] },
  ]);
  const filtered = split(buildWith({ a: "pow", b: 2 }), { device: "intel_gpu_acm_g10" });
  expect([filtered.images.length, told(filtered)]).toMatchObject([1, [{ kernels: ["a"] }]]);
});

test("code without SYCL's marks, and a shipped library, have causes too", () => {
  const wide = "define void @wide(ptr %p) {\nstore double 1.0, ptr %p\nret void\n}\n";
  const text = wide + kernel("a", "call void @wide(ptr %p)", "") + kernel("b", "", "");
  expect(told(split(text))).toMatchObject([{ symbol: "wide", kernels: ["a"] }]);
  const library = splitOf(openFiles([{ path: "x.so", bytes: SHIPPED["compressed.so"] }]), defaultSettings());
  expect(told(library)).toContainEqual({ kind: "instruction", symbol: "third", kernels: ["precise"] });
});

test("a saved index gives the causes of the compiler's own output", () => {
  const { module } = openFiles([{ path: "x.bc", bytes: readFileSync("public/examples/debug-info.bc") }]);
  const saved = structuredClone(withFeatureUses(indexOf(module), module));
  const [live, kept] = [module, saved].map((each) => causesOf(splitModule(each, defaultSettings()), "fp64"));
  expect(live[0].at.file).toMatch(/money\.hpp$/);
  expect(kept).toEqual(live);
});

test("a feature may be typed in several ways, and a misspelt one is refused", () => {
  const named = (typed) => featureNamed(split(NEXT), typed);
  expect([" FP64", "sycl::aspect::fp16", "sub-group-32", "work_group 8x8x1"].map(named)).toEqual([
    "fp64",
    "fp16",
    "sub-group 32",
    "work-group 8×8",
  ]);
  for (const typed of ["fp46", "", "-", "constructor"]) expect(() => named(typed)).toThrow("no device feature");
});

test("a line is quoted from the one file that fits its path, however it was saved", () => {
  const { at } = causesOf(split(NEXT), "fp64")[0];
  const inFolder = (path, text = MATH_HPP) => ({ ...textFile(path, text), isFromFolder: true });
  const line = "return std::pow(base, head);";
  const utf16 = { path: "math.hpp", bytes: Buffer.from(`\ufeff${MATH_HPP.replaceAll("\n", "\r\n")}`, "utf16le") };
  expect(lineText([utf16], at)).toBe(line);
  expect(lineText([inFolder("copy/other/lib/math.hpp", "a\nb\nc"), inFolder("copy/include/lib/math.hpp")], at)).toBe(
    line,
  );
  expect(lineText([inFolder("copy/other/math.hpp")], at)).toBeUndefined();
  expect(lineText([inFolder("a/lib/math.hpp"), inFolder("b/lib/math.hpp")], at)).toBeUndefined();
});
