import { createHash } from "node:crypto";
import { gzipSync, zipSync, zlibSync } from "fflate";
import { describe, expect, test } from "vitest";
import { contents, RECORDED, recorded, refusalOf, textFile, textOf } from "../../../e2e/fixtures/files/recorded.ts";
import { openFiles } from "../open.ts";
import { LIMITS } from "./limits.ts";

const KERNELS_ALONE = ["sow step steps", "reap"];
const open = (bytes, choices) => openFiles([{ path: "x.txt", bytes }], choices);
const joined = (...parts) => new Uint8Array(Buffer.concat(parts.map((part) => Buffer.from(part))));
const uint = (width, ...values) =>
  joined(...values.map((value) => new Uint8Array(BigUint64Array.of(BigInt(value)).buffer, 0, width)));

function patched(bytes, offset, patch) {
  const copy = bytes.slice();
  copy.set(patch, offset);
  return copy;
}

describe("containers are known by content", () => {
  test.each([
    "kernels.o",
    "new-driver.o",
    "windows.obj",
    "offload-binary",
    "bundle",
    "text-bundle",
    "compressed-bundle-2",
    "compressed-bundle-3",
  ])("%s", (name) => expect(contents(open(RECORDED[name]))).toEqual(KERNELS_ALONE));

  test.each(["gnu.a", "bsd.a", "coff.a"])("all of %s is linked, and each symbol knows its member", (name) => {
    const opened = openFiles(recorded(name));
    const origins = Object.fromEntries(
      opened.module.symbols.map((symbol, id) => [symbol.name, opened.module.origins[id]]),
    );
    expect(origins).toMatchObject({ sow: `${name}(kernels.o)`, grow: `${name}(a-helper-with-a-long-name.o)` });
    expect(opened.notes).toEqual(["Linked 2 inputs.", expect.stringContaining(`All of ${name} is taken`)]);
  });

  test.each(["joined.o", "joined-new-driver.o"])("%s, from ld -r, holds two modules in one section", (name) => {
    expect(contents(open(RECORDED[name]))).toEqual(contents(openFiles(recorded("kernels.o", "helper.o"))));
  });

  test("a zip of an archive is a folder", () => {
    const opened = open(zipSync({ lib: { "gnu.a": RECORDED["gnu.a"] }, README: textFile("", "Hello").bytes }));
    expect(opened.module.origins[0]).toBe("x.txt/lib/gnu.a(kernels.o)");
  });

  test("a compressed bundle of version 1, with zlib", () => {
    const { bundle } = RECORDED;
    const hash = createHash("md5").update(bundle).digest().subarray(0, 8);
    const bytes = joined("CCOB", uint(2, 1, 0), uint(4, bundle.length), hash, zlibSync(bundle));
    expect(contents(open(bytes))).toEqual(KERNELS_ALONE);
  });

  test("an offload binary of version 2 has several entries", () => {
    const [first, second] = [RECORDED["temps/kernels.bc"], RECORDED["temps/helper.bc"]];
    const pool = "triple\0spirv64\0\0";
    const entry = (offset, size) => joined(uint(2, 2, 8), uint(4, 0), uint(8, 112, 1, offset, size));
    const header = joined([0x10, 0xff, 0x10, 0xad], uint(4, 2), uint(8, 152 + first.length + second.length, 32, 2));
    const entries = joined(entry(152, first.length), entry(152 + first.length, second.length));
    const opened = open(joined(header, entries, uint(8, 136, 143, 7), pool, first, second));
    expect(opened).toMatchObject({ targets: ["spirv64"], inputCount: 2 });
  });

  test("an ELF file may keep its section count in the first section's header", () => {
    const object = Buffer.from(RECORDED["kernels.o"]);
    const counts = joined(uint(8, object.readUInt16LE(0x3c)), uint(4, object.readUInt16LE(0x3e)));
    const escaped = patched(RECORDED["kernels.o"], 0x3c, uint(2, 0, 0xffff));
    expect(contents(open(patched(escaped, object.readUInt32LE(0x28) + 32, counts)))).toEqual(KERNELS_ALONE);
  });

  test("a /bigobj object, with a section name in base 64", () => {
    const code = RECORDED["temps/kernels.bc"];
    const header = joined(uint(2, 0, 0xffff, 2, 0x8664), new Uint8Array(36), uint(4, 1, 96 + code.length, 0));
    const section = joined("//AAAAAE", uint(4, 0, 0, code.length, 96, 0, 0, 0, 0));
    const names = joined(uint(4, 56), "__CLANG_OFFLOAD_BUNDLE__sycl-spir64-unknown-unknown\0");
    expect(contents(open(joined(header, section, code, names)))).toEqual(KERNELS_ALONE);
  });
});

describe("targets", () => {
  const names = ({ module }) => module.symbols.map(({ name }) => name);

  test("are a choice, and never mixed", () => {
    const first = open(RECORDED["two-targets.o"]);
    expect(first).toMatchObject({ targets: ["spir64", "spir64_x86_64"], target: "spir64", inputCount: 1 });
    expect(names(first)).toContain("sow");
    expect(names(open(RECORDED["two-targets.o"], { target: "spir64_x86_64-unknown-unknown" }))).toEqual([
      "grow",
      "step",
    ]);
    expect(refusalOf(() => open(RECORDED["two-targets.o"], { target: "nvptx64" }))).toBe(
      "There is no code for the target nvptx64. Choose one of: spir64, spir64_x86_64.",
    );
  });

  test("include the processor", () => {
    expect(open(RECORDED["compressed-bundle-3"], { target: "gfx90a" }).target).toBe("amdgcn-gfx90a");
  });

  test("IR that names none goes with any", () => {
    const pasted = textFile("pasted", "define spir_func i32 @grow(i32 %x) { ret i32 %x }");
    expect(openFiles([pasted, ...recorded("kernels.ll")])).toMatchObject({ targets: ["spir64"], inputCount: 2 });
  });

  test("host code beside device code is skipped, with a note", () => {
    const { notes, inputCount } = openFiles(recorded("host.o", "host.bc", "kernels.ll"));
    expect({ notes, inputCount }).toEqual({
      notes: ["Skipped for lack of device code: host.o and host.bc."],
      inputCount: 1,
    });
  });
});

describe("text as Windows saves it", () => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const forms = {
    CRLF: (text) => Buffer.from(crlf(text)),
    "a byte-order mark": (text) => Buffer.from(`\ufeff${text}`),
    "UTF-16": (text) => Buffer.from(`\ufeff${crlf(text)}`, "utf16le"),
    "big-endian UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  };
  test.each(Object.keys(forms))("%s", (form) => {
    const saved = (name) => new Uint8Array(forms[form](textOf(name)));
    expect(open(saved("kernels.ll")).module.code.bytes).toEqual(RECORDED["kernels.ll"]);
    expect(contents(open(saved("text-bundle")))).toEqual(KERNELS_ALONE);
    const table = recorded("temps/app_0.bc", "temps/app_1.bc");
    const side = ["app.table", "app_0.sym", "app_1.sym", "app_0.prop", "app_1.prop"].map((path) => ({
      path,
      bytes: saved(`temps/${path}`),
    }));
    expect(openFiles([...table, ...side]).finished.files.map(({ symbols }) => symbols)).toEqual([["sow"], ["reap"]]);
  });

  test("IR may start after any length of comments", () => {
    for (let length = 16_360; length < 16_390; length++)
      expect(contents(openFiles([textFile("x", `;${"-".repeat(length)}\n${textOf("kernels.ll")}`)]))).toEqual(
        KERNELS_ALONE,
      );
  });

  test("a single clean module is not copied", () => {
    for (const name of ["kernels.ll", "temps/kernels.bc"])
      expect(open(RECORDED[name]).module.code.bytes.buffer).toBe(RECORDED[name].buffer);
  });
});

describe("bad input is named for what it is", () => {
  const text = (content) => textFile("", content).bytes;
  test.each([
    ["is empty", text("")],
    ["holds only comments", text("; nothing\n")],
    ["C or C++ source", text("// A kernel.\n#include <sycl/sycl.hpp>\nint main() {}\n")],
    ["CUDA or HIP source", text("#include <cstdio>\n__global__ void add(int *a) {}\n")],
    ["OpenCL source", text("kernel void add(global int *a) {}\n")],
    ["PTX assembly", text("//\n.version 8.0\n.target sm_80\n")],
    ["a property file", RECORDED["temps/app_0.prop"]],
    ["plain text", text("Dear diary\n")],
    ["a compressed file", gzipSync(RECORDED["kernels.ll"])],
    ["binary data", Uint8Array.of(1, 2, 0, 200)],
    ["UTF-16 text without a byte-order mark", Buffer.from(textOf("kernels.ll"), "utf16le")],
    ["bitcode that was saved as text", Buffer.from(`\ufeffBC\u2514\u25905`, "utf16le")],
    ["a host-only object file", RECORDED["host.o"]],
    ["an archive that holds no device code", RECORDED["host.a"]],
    ["a program that holds no device images", RECORDED["host.so"]],
    ["a thin archive", RECORDED["thin.a"]],
    ["only as machine code or PTX", patched(RECORDED["host.so"], 18, [224])],
    ["of version 9", patched(RECORDED["compressed-bundle-3"], 4, [9])],
    ["of version 3", patched(RECORDED["offload-binary"], 4, [3])],
  ])("%s", (words, bytes) => {
    const refusal = refusalOf(() => open(bytes));
    expect(refusal).toMatch(/^x\.txt /);
    expect(refusal).toContain(words);
  });

  test.each([
    "kernels.o",
    "windows.obj",
    "gnu.a",
    "bundle",
    "text-bundle",
    "offload-binary",
    "compressed-bundle-3",
    "image-0.spv",
  ])("half of %s is cut short", (name) =>
    expect(refusalOf(() => open(RECORDED[name].subarray(0, RECORDED[name].length >> 1)))).toContain("cut short"),
  );

  test("IR with a fault in its first word gets the reader's message", () => {
    expect(() => open(text("defin void @f() {\n  ret void\n}\n"))).toThrow(
      expect.objectContaining({ position: { line: 1, column: 1 } }),
    );
  });

  test("an unknown file beside good ones is not passed over", () => {
    expect(refusalOf(() => openFiles([...recorded("kernels.o"), textFile("helper.bc", "")]))).toContain(
      "helper.bc is empty",
    );
  });
});

describe("limits", () => {
  test("nesting", () => {
    let bytes = RECORDED["kernels.ll"];
    for (let depth = 0; depth < LIMITS.nesting; depth++) bytes = zipSync({ inner: bytes });
    expect(contents(open(bytes))).toEqual(KERNELS_ALONE);
    expect(refusalOf(() => open(zipSync({ inner: bytes })))).toContain("containers more than 8 deep");
  });

  test("a bundle that holds itself", () => {
    const bytes = joined("__CLANG_OFFLOAD_BUNDLE__", uint(8, 1, 0, 60, 4), "sycl");
    expect(refusalOf(() => open(bytes))).toContain("containers more than 8 deep");
  });

  test("the sizes that a zip and a zstd frame claim", () => {
    const zip = zipSync({ small: joined(RECORDED["kernels.ll"], "\n".repeat(70_000)) }, { level: 0 });
    const directory = Buffer.from(zip).lastIndexOf("PK\x01\x02");
    const frame = joined([0x28, 0xb5, 0x2f, 0xfd, 0xe0], uint(8, 2 ** 40), [1, 0, 0]);
    expect(refusalOf(() => open(frame))).toContain("unpacked data to more than 1 GiB");
    expect(refusalOf(() => open(patched(zip, directory + 24, uint(4, 2 ** 31 + 1))))).toContain(
      "device code to more than 2 GiB",
    );
  });

  test("the size of the device code", () => {
    const files = Array.from({ length: 2049 }).fill({
      path: "big",
      bytes: patched(new Uint8Array(2 ** 20), 0, RECORDED["temps/kernels.bc"]),
    });
    expect(refusalOf(() => openFiles(files))).toContain("device code to more than 2 GiB");
  });
});
