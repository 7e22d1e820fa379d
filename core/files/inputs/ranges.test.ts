import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { crc32, deflateRawSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { asFolder, contents, RECORDED, recorded, refusalOf, textFile } from "../../../e2e/fixtures/files/recorded.ts";
import { Random } from "../../../e2e/fixtures/random.ts";
import { zipEntries } from "../containers/zip.ts";
import { openFiles } from "../open.ts";
import { Budget } from "./limits.ts";
import { unpack } from "./unpack.ts";

const KERNELS_ALONE = ["sow step steps", "reap"];
const GB = 1e9;
const uint = (width, ...values) =>
  Buffer.concat(values.map((value) => new Uint8Array(BigUint64Array.of(BigInt(value)).buffer, 0, width)));

/** A file of parts, where a number stands for so many zeros. It counts the bytes that are read of it. */
function sparse(...given) {
  const parts = given.flatMap((part) => part.parts ?? [typeof part === "string" ? Buffer.from(part, "latin1") : part]);
  const source = { parts, length: parts.reduce((sum, part) => sum + (part.length ?? part), 0), read: 0, reads: 0 };
  source.subarray = (start, end) => {
    source.read += end - start;
    source.reads++;
    const bytes = new Uint8Array(end - start);
    let offset = 0;
    for (const part of parts) {
      if (part.length && offset < end && offset + part.length > start)
        bytes.set(part.subarray(Math.max(0, start - offset), end - offset), Math.max(0, offset - start));
      offset += part.length ?? part;
    }
    return bytes;
  };
  return source;
}

/** An ELF file with so much more host code before its section table. */
function grown(name, hostBytes) {
  const elf = Buffer.from(RECORDED[name]);
  const table = elf.subarray(elf.readUInt32LE(0x28));
  elf.writeBigUInt64LE(BigInt(elf.length + hostBytes), 0x28);
  return sparse(elf, hostBytes, table);
}

const inArchive = (name, { length }) => `${`${name}/`.padEnd(48)}${String(length).padEnd(10)}\`\n`;

/** Each member is a name, its stored bytes, and what the directory says. */
function zip64(...members) {
  const [body, directory] = [[], []];
  for (const [name, stored, { length = stored.length, crc = 0, method = 0 } = {}] of members) {
    const wide = [uint(2, 1, 24), uint(8, length, stored.length, sparse(...body).length)];
    const sizes = uint(4, crc, 0xffffffff, 0xffffffff);
    directory.push("PK\x01\x02", uint(2, 45, 45, 0, method, 0, 33), sizes, uint(2, name.length, 28, 0, 0, 0));
    directory.push(uint(4, 0, 0xffffffff), name, ...wide);
    body.push("PK\x03\x04", uint(2, 45, 8, method, 0, 33), 12, uint(2, name.length, 0), name, stored);
  }
  const [start, size] = [sparse(...body).length, sparse(...directory).length];
  const record = ["PK\x06\x06", uint(8, 44), 12, uint(8, members.length, members.length, size, start)];
  const locator = ["PK\x06\x07", 4, uint(8, start + size), uint(4, 1)];
  return sparse(...body, ...directory, ...record, ...locator, "PK\x05\x06", 4, "\xff".repeat(12), 2);
}

const deflated = (name, bytes) => [name, deflateRawSync(bytes), { length: bytes.length, crc: crc32(bytes), method: 8 }];

describe("host code is not read", () => {
  const kernels = RECORDED["kernels.o"];
  const host = grown("host.o", 2.5 * GB);
  const programImages = contents(openFiles(recorded("program.so")));

  test.each([
    ["an object", grown("kernels.o", 5 * GB), KERNELS_ALONE],
    ["a shared library", grown("program.so", 2.5 * GB), programImages],
    [
      "a static library",
      sparse("!<arch>\n", inArchive("h", host), host, inArchive("k", kernels), kernels),
      KERNELS_ALONE,
    ],
    ["a zip past 4 GB", zip64(["weights.npy", sparse("\x93NUMPY", 5 * GB)], deflated("k.o", kernels)), KERNELS_ALONE],
  ])("of %s", (_, bytes, images) => {
    expect(contents(openFiles([{ path: "large", bytes }]))).toEqual(images);
    expect(bytes.read).toBeLessThan(400_000);
  });

  test("of a folder, nor is unrelated data", () => {
    // The blocks of host.bc, with a gigabyte more in the module's.
    const lto = Buffer.from(RECORDED["host.bc"]);
    const moduleBlock = 12 + 4 * lto.readUInt32LE(8);
    const moduleEnd = moduleBlock + 8 + 4 * lto.readUInt32LE(moduleBlock + 4);
    lto.writeUInt32LE(lto.readUInt32LE(moduleBlock + 4) + GB / 4, moduleBlock + 4);
    const others = [
      ...Array.from({ length: 30 }, () => grown("host.o", 0.1 * GB)),
      ...Array.from({ length: 3 }, () => sparse(lto.subarray(0, moduleEnd), GB, lto.subarray(moduleEnd))),
      zip64(["weights.npy", sparse("\x93NUMPY", 1.1 * GB)]),
      sparse("\x28\xb5\x2f\xfd\xe0", uint(8, 3 * GB), GB),
    ];
    const files = [...others.map((bytes, index) => ({ path: `other${index}`, bytes })), ...recorded("kernels.o")];
    const opened = openFiles(asFolder(files));
    expect([contents(opened), opened.notes]).toEqual([KERNELS_ALONE, []]);
    expect(Math.max(...others.map(({ read }) => read))).toBeLessThan(400_000);
  });

  test("and the names of thousands of sections take one read", () => {
    // As with -fdata-sections: each name lies somewhere among those of the symbols.
    const [count, names] = [4000, 2e6];
    const offsets = Array.from({ length: count }, (_, index) => (index * 77_777) % names);
    const section = (name, type, start, size) => [uint(4, name, type), 16, uint(8, start, size), 24];
    const elf = sparse(
      sparse("\x7fELF\x02\x01", 10, uint(2, 1), 22, uint(8, 64 + names), 12, uint(2, count + 1, 0), names),
      ...section(0, 3, 64, names),
      Buffer.concat(offsets.map((offset) => Buffer.concat([uint(4, offset, 1), new Uint8Array(56)]))),
    );
    const coff = sparse(
      sparse("\x64\x86", uint(2, count), uint(4, 0, 20 + 40 * count), 8),
      offsets.map((offset) => `/${offset}`.padEnd(40, "\0")).join(""),
      names,
    );
    for (const bytes of [elf, coff]) {
      expect(() => openFiles([{ path: "a.o", bytes }])).toThrow("host-only object file");
      expect(bytes.reads).toBeLessThan(6);
    }
  });

  test("unless a folder has no other code", () => {
    expect(openFiles(asFolder(recorded("host.bc"))).module.symbols[0].name).toBe("on_host");
  });
});

describe("a zip's members", () => {
  test("give any range, in any order", () => {
    const random = new Random(1);
    // More than is kept in memory, and no two stretches are equal.
    const bytes = new Uint8Array(Uint32Array.from({ length: 13e6 }, (_, index) => index >> 5).buffer);
    const [entry] = zipEntries("z", zip64(deflated("a", bytes)), new Budget());
    const member = entry.open();
    for (const start of [51e6, 0, 17e6, 50e6, ...Array.from({ length: 8 }, () => random.between(0, 51e6))]) {
      const end = start + random.between(0, 200_000);
      expect(Buffer.compare(member.subarray(start, end), bytes.subarray(start, end))).toBe(0);
    }
    member.verify();
  });

  test("may be a library that is larger than what is kept of it", () => {
    const library = grown("program.so", 50e6);
    const wheel = zip64(deflated("lib/x.so", library.subarray(0, library.length)));
    expect(openFiles([{ path: "x.whl", bytes: wheel }]).finished.images).toHaveLength(2);
  });

  test("have their times", () => {
    const mtime = new Date(2024, 1, 29, 13, 14, 58);
    const unix = { extra: { 0x5455: Buffer.concat([uint(1, 1), uint(4, 1e9 + 1)]) }, mtime };
    const bytes = zipSync({ a: [RECORDED["kernels.o"], { mtime }], b: [RECORDED["helper.o"], unix] });
    const times = unpack([{ path: "z", bytes }]).pieces.map(({ file }) => [file.path, file.modified]);
    expect(times).toEqual([
      ["z/a", mtime.getTime()],
      ["z/b", 1e12 + 1000],
    ]);
  });

  test("are skipped by name if they cannot be unpacked", () => {
    const bytes = zip64(deflated("k.o", RECORDED["kernels.o"]), ["h.o", sparse("BZh9"), { method: 12 }]);
    expect(openFiles([{ path: "z", bytes }]).notes).toEqual([
      "Skipped as unreadable: z/h.o. z/h.o is compressed by method 12, not by deflate.",
    ]);
  });

  test("are refused at once past the limit", () => {
    const bytes = zip64(["x.so", grown("program.so", 20 * GB)]);
    expect(refusalOf(() => openFiles([{ path: "z", bytes }]))).toContain("zip files to more than 16 GiB");
    expect(bytes.read).toBeLessThan(400_000);
  });
});

describe("checksums", () => {
  function renamed(original, from, to) {
    const bytes = Buffer.from(original);
    bytes.write(to, bytes.indexOf(from));
    return bytes;
  }
  const refusal = (bytes) => refusalOf(() => openFiles([{ path: "x", bytes }]));

  test("of a zip", () => {
    const zip = zipSync({ "a.ll": RECORDED["kernels.ll"] }, { level: 0 });
    expect(refusal(renamed(zip, "@reap", "@heap"))).toMatch(/^x\/a.ll .* its checksum is wrong/);
    const object = zipSync({ "a.o": RECORDED["kernels.o"] }, { level: 0 });
    expect(refusal(renamed(object, "ELF", "ELK"))).toMatch(/^x\/a.o .* its checksum is wrong/);
  });

  test("of a zstd frame", () => {
    // What `zstd --check` makes of one line.
    const frame = Buffer.from(
      "\x28\xb5\x2f\xfd\x24\x1e\xf1\0\0define void @f() { ret void }\n\x34\x29\x96\x1c",
      "latin1",
    );
    expect(openFiles([{ path: "x", bytes: frame }]).module.symbols[0].name).toBe("f");
    expect(refusal(renamed(frame, "@f", "@g"))).toContain("its checksum is wrong");
  });

  test.each([
    ["compressed-bundle-2", 16],
    ["compressed-bundle-3", 24],
  ])("of %s", (name, hashOffset) => {
    const bytes = RECORDED[name].map((byte, offset) => (offset === hashOffset ? byte ^ 1 : byte));
    expect(refusal(bytes)).toContain("its checksum is wrong");
  });

  test("a bundle may refer 100 MiB back", () => {
    const bytes = readFileSync("e2e/fixtures/files/far-bundle");
    const [, second] = unpack([{ path: "x", bytes }]).pieces;
    const digest = (line) => createHash("sha512").update(`${line}\n`).digest("hex");
    const lines = Array.from({ length: 200 }, (_, index) => `; ${index + 1} ${digest(index + 1)}  +\n`).join("");
    expect(second.target).toBe("amdgcn-gfx942");
    expect(Buffer.from(second.bytes.subarray(0, 40_000)).toString()).toContain(lines);
  });
});

describe("each kind of offloading is a target of its own", () => {
  function bundle(entries) {
    let offset = Object.keys(entries).reduce((sum, id) => sum + 24 + id.length, 32);
    const rows = Object.entries(entries).flatMap(([id, { length }]) => {
      offset += length;
      return [uint(8, offset - length, length, id.length), id];
    });
    return [
      {
        path: "x",
        bytes: sparse("__CLANG_OFFLOAD_BUNDLE__", uint(8, rows.length / 2), ...rows, ...Object.values(entries)),
      },
    ];
  }
  const [kernels, helper] = [RECORDED["temps/kernels.bc"], RECORDED["temps/helper.bc"]];

  test("SYCL comes before OpenMP", () => {
    const files = bundle({ "openmp-spir64": helper, "sycl-spir64-unknown-unknown": kernels });
    expect(openFiles(files)).toMatchObject({ targets: ["spir64", "openmp-spir64"], target: "spir64", inputCount: 1 });
    expect(contents(openFiles(files, { target: "spir64" }))).toEqual(KERNELS_ALONE);
    expect(openFiles(files, { target: "openmp-spir64" }).module.code.bytes).toEqual(helper);
  });

  test("loose IR says that it is OpenMP's by a module flag", () => {
    const flags = '!llvm.module.flags = !{!0}\n!0 = !{i32 7, !"openmp-device", i32 51}\n';
    const files = [textFile("a.ll", `target triple = "spir64"\n${flags}`), ...recorded("kernels.o")];
    expect(openFiles(files).targets).toEqual(["spir64", "openmp-spir64"]);
  });

  test("HIP is named only beside SYCL for the same processor", () => {
    const ids = ["hip-amdgcn-amd-amdhsa--gfx90a", "sycl-amdgcn-amd-amdhsa--gfx90a", "hip-amdgcn-amd-amdhsa--gfx942"];
    const { targets } = openFiles(bundle(Object.fromEntries(ids.map((id) => [id, kernels]))));
    expect(targets).toEqual(["hip-amdgcn-gfx90a", "amdgcn-gfx90a", "amdgcn-gfx942"]);
  });

  test.each([
    ["is cut short", (object, start) => object.writeUInt32LE(1e6, start + 8)],
    ["does not read", (object, start) => object.fill(255, start + 60, start + 200)],
  ])("a target that %s does not block another", (_, damage) => {
    const bytes = Buffer.from(RECORDED["two-targets.o"]);
    damage(bytes, bytes.indexOf(kernels));
    const opened = openFiles([{ path: "x.o", bytes }]);
    expect(opened.target).toBe("spir64_x86_64");
    expect(opened.notes.join()).toContain("Skipped as unreadable: the spir64 code of x.o.");
    expect(refusalOf(() => openFiles([{ path: "x.o", bytes }], { target: "spir64" }))).toMatch(/^x\.o /);
  });
});
