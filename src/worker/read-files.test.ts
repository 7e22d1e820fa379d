import { expect, test, vi } from "vitest";
import { unpack } from "../../core/files/inputs/unpack.ts";
import { RECORDED } from "../../e2e/fixtures/files/recorded.ts";
import { readFiles } from "./read-files.ts";

const inFolder = (path, ...parts) => ({ path, blob: new Blob(parts), isFromFolder: true });

test("a folder's files are sorted out without reads that go one at a time", async () => {
  const FileReaderSync = vi.fn();
  vi.stubGlobal("FileReaderSync", FileReaderSync);
  const host = Buffer.from(RECORDED["host.o"]);
  const table = host.subarray(host.readUInt32LE(0x28));
  host.writeUInt32LE(host.length + 1e6, 0x28);
  const files = await readFiles([
    inFolder("host.o", host, new Uint8Array(1e6), table),
    inFolder("kernels.o", RECORDED["kernels.o"]),
    inFolder("log", "words\n".repeat(1e5)),
    inFolder("cut.o", RECORDED["helper.o"].slice(0, 99)),
    { path: "hidden.o", isFromFolder: true },
  ]);
  const { pieces, rejects } = unpack(files);
  expect(pieces.map(({ bytes }) => bytes)).toEqual([RECORDED["temps/kernels.bc"]]);
  expect(rejects.map(({ file, kind }) => `${file.path} ${kind}`)).toEqual([
    "host.o no-device-code",
    "cut.o damaged",
    "hidden.o damaged",
  ]);
  expect(FileReaderSync).not.toHaveBeenCalled();
});
