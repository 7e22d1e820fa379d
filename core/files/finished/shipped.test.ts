import { expect, test } from "vitest";
import { refusalOf } from "../../../e2e/fixtures/files/recorded.ts";
import { SHIPPED } from "../../../e2e/fixtures/shipped/recorded.ts";
import { concatBytes } from "../../module/bytes.ts";
import { defaultSettings } from "../../split/tools.ts";
import { openFiles, splitOf } from "../open.ts";
import { writeProperties } from "../side-files/properties.ts";
import { writeSymbolTable } from "../side-files/symbol-table.ts";

const NUMBERS = [0, 1, 2, 3];
const NEEDS = { precise: ["fp64"], counting: ["atomic64"], sized: ["sub-group 16", "work-group 8×4"], plain: [] };

const open = (path, bytes = SHIPPED[path], choices = {}) => openFiles([{ path, bytes }], choices);
const splitIn = (opened) => splitOf(opened, defaultSettings());
const filesIn = (opened) => splitIn(opened).images.map(({ file }) => file);
const text = (bytes) => new TextDecoder().decode(bytes);
const utf8 = (string) => new TextEncoder().encode(string);

function needsIn(opened) {
  const kernelsOf = (image) => image.entryPoints.map((symbol) => opened.module.symbols[symbol].name).join();
  const labelsOf = (image) => image.requirements().map(({ label }) => label);
  return Object.fromEntries(splitIn(opened).images.map((image) => [kernelsOf(image), labelsOf(image)]));
}

test.each([
  "gnu.so",
  "lld.so",
  "packed-relocations.so",
  "pie",
  "fixed-address",
  "wrapper.o",
  "windows.dll",
  "compressed.so",
])("%s keeps the code and properties of each image", (path) => {
  const opened = open(path);
  const { images } = splitIn(opened);
  expect(images.map((image) => writeProperties(image.properties()))).toEqual(
    NUMBERS.map((number) => text(SHIPPED[`app_${number}.prop`])),
  );
  expect(images.map((image) => image.write().bytes)).toEqual(NUMBERS.map((number) => SHIPPED[`app_${number}.spv`]));
  expect(needsIn(opened)).toEqual(NEEDS);
});

test.each(["new-driver.so", "version-1.syclbin"])("the new driver's %s keeps its properties", (path) => {
  const opened = open(path);
  expect(needsIn(opened)).toEqual(NEEDS);
  expect(
    splitIn(opened)
      .images[0].properties()
      .map(({ name }) => name),
  ).toContain("SYCL/device requirements");
});

test("SPIR-V without properties needs what its capabilities and execution modes say", () => {
  const files = NUMBERS.map((number) => ({ path: `app_${number}.spv`, bytes: SHIPPED[`app_${number}.spv`] }));
  expect(needsIn(openFiles(files))).toEqual(NEEDS);
});

test("an image has its own size, and the size of its zstd frame", () => {
  const sizes = NUMBERS.map((number) => SHIPPED[`app_${number}.spv`].length);
  expect(filesIn(open("lld.so")).map(({ size, storedSize }) => [size, storedSize])).toEqual(sizes.map((n) => [n, n]));
  const program = Buffer.from(SHIPPED["compressed.so"]);
  let frame = -1;
  for (const [index, { size, storedSize }] of filesIn(open("compressed.so")).entries()) {
    frame = program.indexOf("28b52ffd", frame + 1, "hex");
    expect([size, storedSize < size]).toEqual([sizes[index], true]);
    expect(filesIn(open("frame", program.subarray(frame, frame + storedSize)))[0].size).toBe(size);
  }
});

test("images that were compiled ahead of time have a target, a size, kernels and requirements", () => {
  const opened = open("ahead.so");
  expect(needsIn(opened)).toEqual(NEEDS);
  expect(filesIn(opened)).toMatchObject(
    NUMBERS.map((number) => ({
      target: "spir64_x86_64",
      isAheadOfTime: true,
      size: SHIPPED[`ahead.${number}`].length,
    })),
  );
});

test("beside SPIR-V they are listed, and are a target to choose", () => {
  const opened = open("ahead-and-spirv.so");
  expect(opened.targets).toEqual(["spir64", "spir64_x86_64"]);
  expect(opened.notes.join()).toMatch(/4 images of [\d,]+ bytes for spir64_x86_64/);
  expect(filesIn(open("ahead-and-spirv.so", undefined, { target: "spir64_x86_64" }))).toEqual(
    filesIn(open("ahead.so")),
  );
});

test("the bfloat16 libraries are named, and are not copies of each other", () => {
  const { images } = splitIn(open("bfloat16.so"));
  expect(images.map(({ file }) => file.bfloat16Library)).toEqual([undefined, "fallback", "native"]);
  expect(images[1].definitions).toEqual(images[0].declarations);
  expect(images[2].definitions).not.toEqual(images[1].definitions);
});

test("a table with a gap keeps its numbers", () => {
  const files = Object.entries(SHIPPED).flatMap(([path, bytes]) => (path.startsWith("gap/") ? { path, bytes } : []));
  const listed = files.filter(({ path }) => !path.includes("_0."));
  expect(splitIn(openFiles(listed)).images.map(({ category, suffix }) => [category, suffix])).toEqual([
    [1, "_1"],
    [2, "_2"],
    [3, "_3"],
  ]);
});

const u64s = (...values) => new Uint8Array(BigUint64Array.from(values, BigInt).buffer);

/** An offload binary of version 2, as LLVM 23's OffloadBinary.h lays it out. No tool here writes several entries. */
function offloadBinary(entries) {
  const rest = [];
  let end = 32 + 40 * entries.length;
  const place = (bytes) => (rest.push(bytes), (end += bytes.length) - bytes.length);
  const table = entries.map(({ image, ...strings }) => {
    const rows = Object.entries(strings).map(([key, value]) => {
      const bytes = typeof value === "string" ? utf8(value) : value;
      return u64s(place(utf8(`${key}\0`)), place(concatBytes([bytes, new Uint8Array(1)])), bytes.length);
    });
    return u64s(8 << 16, place(concatBytes(rows)), rows.length, place(image), image.length);
  });
  return concatBytes([
    Uint8Array.of(0x10, 0xff, 0x10, 0xad, 2, 0, 0, 0),
    u64s(end, 32, entries.length),
    ...table,
    ...rest,
  ]);
}

function syclbinEntries(number, role, target, code) {
  const values = new Map(
    Object.entries(target).map(([key, value]) => [key, { bits: 8 * value.length, bytes: utf8(value) }]),
  );
  const own = utf8(writeProperties([{ name: "SYCLBIN/metadata", values }]));
  return [
    { role, am_index: String(number), image: concatBytes([u64s(own.length), own, code]) },
    { role: "am_metadata", am_index: String(number), image: SHIPPED[`app_${number}.prop`] },
  ];
}

test("SYCLBIN version 2 gives each image the properties of its group", () => {
  const entries = [
    { role: "global_metadata", image: utf8("[SYCLBIN/global metadata]\nstate=1|2\n") },
    ...NUMBERS.flatMap((n) => syclbinEntries(n, "ir", { target: "spir64-unknown-unknown" }, SHIPPED[`app_${n}.spv`])),
    syclbinEntries(
      0,
      "native",
      { arch: "bmg_g21", target: "spir64_gen-unknown-unknown" },
      new Uint8Array(99).fill(7),
    )[0],
  ];
  const opened = open("app.syclbin", offloadBinary(entries));
  expect(splitIn(opened).images.map((image) => writeProperties(image.properties()))).toEqual(
    NUMBERS.map((number) => text(SHIPPED[`app_${number}.prop`])),
  );
  const [native] = splitIn(open("app.syclbin", offloadBinary(entries), { target: "bmg_g21" })).images;
  expect([native.file.target, native.file.size, native.requirements()[0].label]).toEqual([
    "spir64_gen-bmg_g21",
    99,
    "fp64",
  ]);
  expect(refusalOf(() => open("app.syclbin", offloadBinary(entries.slice(0, 2))))).toContain(
    "properties of group 0 are missing",
  );
});

test(".sycl_fatbin holds clang-sycl-linker's images, with the kernels of those that are machine code", () => {
  const fatbin = offloadBinary([
    { triple: "spirv64", symbols: writeSymbolTable(["precise"]), image: SHIPPED["app_0.spv"] },
    {
      triple: "spirv64",
      arch: "graniterapids",
      symbols: writeSymbolTable(["a", "bc"]),
      image: utf8("\x7fELF and so on"),
    },
  ]);
  // An ELF object with that section, and one for the sections' names.
  const names = utf8("\0.sycl_fatbin\0");
  const header = concatBytes([
    utf8("\x7fELF\x02\x01".padEnd(16, "\0")),
    u64s(1, 0, 0, 64, 0),
    Uint8Array.of(0, 0, 64, 0, 2, 0, 1, 0),
  ]);
  const section = (name, offset, size) => u64s(name + 2 ** 32, 0, 0, offset, size, 0, 0, 0);
  const object = concatBytes([
    header,
    section(1, 192, fatbin.length),
    section(0, 192 + fatbin.length, names.length),
    fatbin,
    names,
  ]);
  expect(needsIn(open("app.o", object, { target: "graniterapids" }))).toMatchObject({ "a,bc": [] });
  expect(needsIn(open("app.o", object))).toMatchObject({ precise: ["fp64"] });
});
