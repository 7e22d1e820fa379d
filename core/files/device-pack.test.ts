import { zipSync } from "fflate";
import { expect, test } from "vitest";
import {
  asFolder,
  contents,
  RECORDED,
  recorded,
  recordedUnder,
  refusalOf,
  textFile,
} from "../../e2e/fixtures/files/recorded.ts";
import { filesInPack, packDeviceCode } from "./device-pack.ts";
import { openFiles } from "./open.ts";

const packOf = (files) => Buffer.concat(packDeviceCode(files));
const served = (files) => filesInPack(new Uint8Array(packOf(files)));
const at = (path, name) => ({ path, bytes: RECORDED[name] });

function outcome(files) {
  const opened = openFiles(files);
  const { title, notes, targets, programs, finished } = opened;
  const sideFiles = finished?.files.map(({ symbols, properties }) => ({ symbols, properties }));
  return { title, notes, targets, programs, sideFiles, images: contents(opened) };
}

const BUILD = asFolder([
  at("my build/CMakeFiles/one.dir/kernels.o", "kernels.o"),
  at("my build/CMakeFiles/one.dir/helper.o", "helper.o"),
  textFile("my build/CMakeFiles/one.dir/link.txt", "icpx -DKEY=private CMakeFiles/one.dir/kernels.o -o one\n"),
  at("my build/one", "host.so"),
]);

test.each([
  ["an archive", recorded("gnu.a")],
  ["two targets", recorded("two-targets.o")],
  ["a program", recorded("compressed-program.so")],
  ["host code beside device code", recorded("host.o", "host.bc", "kernels.ll")],
  ["host code alone", recorded("host.bc")],
  ["a -save-temps folder", asFolder(recordedUnder("temps/"))],
  ["a table of lowered images", recordedUnder("esimd/")],
  ["a zip", [{ path: "z", bytes: zipSync({ "a.a": RECORDED["gnu.a"], "cut.o": RECORDED["helper.o"].slice(0, 99) }) }]],
  ["a CMake folder", BUILD],
])("%s opens as it does unpacked", (_, files) => expect(outcome(served(files))).toEqual(outcome(files)));

test("a refusal stays the same", () => {
  for (const files of [[textFile("a.ll", "define void @f( {\n")], recorded("host.o"), [textFile("a", "Hello\n")]])
    expect(refusalOf(() => openFiles(served(files)))).toBe(refusalOf(() => openFiles(files)));
});

test("a source file is in a pack only if it was named beside device code", () => {
  const source = textFile("a.cpp", "int private_line;\n");
  const holdsIt = (files) => packOf(files).includes("private_line");
  expect(openFiles(served([...recorded("kernels.o"), source])).sources).toMatchObject([{ bytes: source.bytes }]);
  expect([holdsIt([source]), holdsIt(asFolder([...recorded("kernels.o"), source]))]).toEqual([false, false]);
});

test("nothing but device code is in a pack", () => {
  const secret = textFile("", "private\n").bytes;
  const pack = packOf([
    ...BUILD,
    ...asFolder([
      ...recorded("host.bc", "gnu.a", "bundle"),
      textFile("host.ll", 'target triple = "x86_64-unknown-linux-gnu"\n@private = global i32 0\n'),
      textFile("private.txt", "private\n"),
      { path: "taxes.zip", bytes: zipSync({ "private.txt": secret }, { level: 0 }) },
    ]),
  ]);
  expect(pack.includes(Buffer.from(RECORDED["temps/kernels.bc"]))).toBe(true);
  for (const word of ["private", "on_host", "\x7fELF"]) expect(pack.includes(word), word).toBe(false);
});

test.each(["key|a.prop|a.sym", "a.bc|key|a.sym", "a.bc|a.prop|key"])("the row %s does not get a key served", (row) => {
  const files = [
    textFile("x.table", `[Code|Properties|Symbols]\n${row}\n`),
    ...["bc", "prop", "sym"].map((extension) => at(`a.${extension}`, `temps/app_0.${extension}`)),
    textFile("key", "private\n"),
  ];
  expect(packOf(files).includes("private")).toBe(false);
  expect(refusalOf(() => openFiles(served(files)))).toContain("key is not served");
});
