import { describe, expect, test } from "vitest";
import { HOSTILE, moduleOf, RECORDED } from "./fixtures/modules.ts";
import { namesOf } from "./names.ts";

function shortsOf(symbols) {
  const names = namesOf(moduleOf(symbols));
  return symbols.map((_, id) => names.short(id));
}

describe("a SYCL program", () => {
  const module = moduleOf(RECORDED.kernels.map(([name]) => name));
  const names = namesOf(module);
  const ids = [...module.symbols.keys()];
  const labelled = (text) => ids.find((id) => names.short(id) === text);

  test("labels what the user wrote by the user's words", () => {
    const own = ids.filter((id) => !names.isLibrary(id) && names.principal(id) === id);
    expect(own.map((id) => names.short(id)).sort()).toEqual([
      "Energy",
      "Grayscale",
      "convert λ <16, half, &increment>",
      "convert λ <32, float, &square>",
      "increment(float)",
      "increment(int)",
      "launch λ reduction <float>",
      "launch λ reduction <int>",
      "launch λ(id) <float>",
      "launch λ(id) <int>",
      "launch λ(nd_item) <float>",
      "launch λ(nd_item) <int>",
      "left::Fill",
      "normalize λ1",
      "normalize λ2",
      "right::Fill",
      "scaled<float, 4>",
      "scaled<int, 4>",
      "square",
    ]);
  });

  test("pairs each rounding twin with its kernel", () => {
    const twins = ids.filter((id) => /RoundedRangeKernel|__pf_kernel_wrapper/.test(module.symbols[id].name));
    expect(twins.length).toBe(5);
    for (const twin of twins) {
      const principal = names.principal(twin);
      expect([names.role(twin), names.role(principal)]).toEqual(["rounding twin", undefined]);
      expect(names.full(twin)).toContain(names.full(principal));
      expect(names.short(twin)).toBe(`${names.short(principal)} (twin)`);
      expect(names.family(twin)).toBe(names.family(principal));
    }
  });

  test("groups the kernels of a reduction under one of them", () => {
    const group = ids.filter((id) => module.symbols[id].name.includes("6Energy"));
    expect(group.length).toBeGreaterThan(1);
    for (const id of group)
      expect([names.role(id), names.principal(id)]).toEqual(["reduction helper", labelled("Energy")]);
  });

  test("a family holds the instances of one template", () => {
    const { label, members } = names.family(labelled("scaled<int, 4>"));
    expect(label).toEqual({ scope: "", name: "scaled" });
    expect(members.map((id) => names.instance(id)).sort()).toEqual(["<float, 4>", "<int, 4>"]);
    expect(names.family(labelled("increment(int)"))).not.toBe(names.family(labelled("increment(float)")));
  });

  test("a kernel's full name is its type", () => expect(names.full(labelled("Grayscale"))).toBe("main::Grayscale"));
});

test("keeps one scope, past inner namespaces", () => {
  const names = namesOf(moduleOf(["_ZN4sycl3_V16detail7Builder10getElementILi1EEEvv", "_ZN4sycl3_V16detail4loopEv"]));
  expect([names.label(0), names.label(1)]).toEqual([
    { scope: "Builder::", name: "getElement" },
    { scope: "sycl::", name: "loop" },
  ]);
});

test.each([
  ["a kernel and its body", ["_ZTSZ4mainEUlvE_", "_ZZ4mainENKUlvE_clEv"], ["main λ", "main λ body"]],
  ["an ESIMD copy", ["_Z4biasf", "_Z4biasf.esimd"], ["bias", "bias.esimd"]],
  ["outer namespaces", ["_ZN1a1x1fEv", "_ZN1b1x1fEv"], ["a::x::f", "b::x::f"]],
  ["constructors with one text", ["_ZN1AC1Ev", "_ZN1AC2Ev", "A::A #2"], ["A::A", "A::A #2", "A::A #2 #2"]],
  [
    "CUDA kernels",
    ["f", "d"].map((type) => ({ name: `_ZN3gpu4waveI${type}EEvPT_`, convention: "ptx_kernel" })),
    ["wave<float>", "wave<double>"],
  ],
  [
    "an OpenCL kernel",
    [{ name: "wave", convention: "spir_kernel" }, "__clang_ocl_kern_imp_wave"],
    ["wave", "wave body"],
  ],
  ["a function's constants", ["__const._Z4blurv.weights", ".str.1"], ["weights of blur", ".str.1"]],
  ["unnamed symbols", ["", { name: "", kind: "variable" }], ["@1", "@0"]],
  [
    "long arguments",
    ["i", "f"].map((type) => `_Z1fI10FirstShare11SecondShare${type}10ThirdShareEvv`),
    ["f<FirstShare, …, int, …>", "f<FirstShare, …, float, …>"],
  ],
])("labels %s", (_, symbols, labels) => expect(shortsOf(symbols)).toEqual(labels));

test("all labels are distinct, whatever the names", () => {
  const symbols = [...Object.values(RECORDED).flatMap((rows) => rows.map(([name]) => name)), ...Object.values(HOSTILE)];
  expect(new Set(shortsOf(symbols)).size).toBe(symbols.length);
});

test.each([
  ["_ZSt3absf", true],
  ["llvm.assume", true],
  ["_Z18__spirv_ocl_fclampfff", true],
  [{ name: "_Z13get_global_idj", isDefined: false }, true],
  [{ name: "cabs", attributes: new Map([["sycl-module-id", "/build/libdevice/complex.cpp"]]) }, true],
  ["_Z4sqrtf", false],
  ["_Z24__regcall3__scale_lanes_f", false],
  [{ name: "_Z6helperf", isDefined: false }, false],
])("knows whether %j is library code", (symbol, expected) =>
  expect(namesOf(moduleOf([symbol])).isLibrary(0)).toBe(expected),
);

test.each([
  [
    ["/home/a/src/x.cpp", "/home/a/src/gpu/y.cpp", "/ci/llvm/libdevice/crt.cpp"],
    ["x.cpp", "gpu/y.cpp", "libdevice/crt.cpp"],
  ],
  [
    ["C:\\app\\src\\x.cpp", "C:\\app\\src2\\x.cpp"],
    ["src\\x.cpp", "src2\\x.cpp"],
  ],
  [
    ["./a.cpp", "/opt/app/b.cpp"],
    ["a.cpp", "b.cpp"],
  ],
  [
    ["./a.cpp", "a.cpp"],
    ["./a.cpp", "a.cpp"],
  ],
])("shortens the sources %j", (paths, labels) => {
  const names = namesOf(
    moduleOf(paths.map((path) => ({ name: path, attributes: new Map([["sycl-module-id", path]]) }))),
  );
  expect(paths.map((path) => names.sourceLabel(path))).toEqual(labels);
});
