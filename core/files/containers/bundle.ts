import { md5 } from "@noble/hashes/legacy.js";
import { Z_FINISH, zlibInflate, zlibInflateInit, ZStream } from "pako";
import { InputError } from "../../module/input-error.ts";
import { cleanText, decodeText, linesOf } from "../inputs/saved-text.ts";
import { targetOfBundleEntry } from "../inputs/targets.ts";
import { type Container, type Fields, type Member, startsWith } from "./container.ts";
import { unzstd } from "./zstd.ts";

/** It also starts the names of a fat object's sections. */
export const BUNDLE_MAGIC = "__CLANG_OFFLOAD_BUNDLE__";

function isForHost(id: string): boolean {
  return id.startsWith("host-");
}

export const binaryBundle: Container = {
  noun: "an offload bundle",
  recognises: (bytes) => startsWith(bytes, BUNDLE_MAGIC),
  *members(file) {
    for (let left = file.uint(24, 8), entry = 32; left > 0; left--) {
      const idLength = file.uint(entry + 16, 8);
      const id = file.part(entry + 24, idLength).name(0);
      const bytes = file.part(file.uint(entry, 8), file.uint(entry + 8, 8));
      if (!isForHost(id)) yield { bytes, target: targetOfBundleEntry(id) };
      entry += 24 + idLength;
    }
  },
};

const TEXT_START = `; ${BUNDLE_MAGIC}__START__ `;
const TEXT_END = `; ${BUNDLE_MAGIC}__END__ `;

/** What `-S -emit-llvm` gives for several targets: modules between comment lines. */
export const textBundle: Container = {
  noun: "an offload bundle",
  recognises: (bytes) => decodeText(bytes.subarray(0, 128)).trimStart().startsWith(TEXT_START),
  *members(file) {
    const bytes = cleanText(file.bytes);
    let entry: { id: string; start: number } | undefined;
    for (const line of linesOf(bytes)) {
      const offset = line.byteOffset - bytes.byteOffset;
      if (startsWith(line, TEXT_START))
        entry = { id: new TextDecoder().decode(line).slice(TEXT_START.length).trim(), start: offset + line.length };
      if (!entry || !startsWith(line, TEXT_END)) continue;
      if (!isForHost(entry.id))
        yield { bytes: bytes.subarray(entry.start, offset), target: targetOfBundleEntry(entry.id) };
      entry = undefined;
    }
    if (entry) throw file.damaged(`the entry ${entry.id} has no end`);
  },
};

/** By version: where the unpacked size is and how wide, and where the data starts. */
const COMPRESSED_HEADERS: Readonly<Record<number, readonly [offset: number, width: number, data: number]>> = {
  1: [8, 4, 20],
  2: [12, 4, 24],
  3: [16, 8, 32],
};
const ZLIB = 0;
/** The start of the unpacked bundle's MD5 ends the header. */
const HASH_BYTES = 8;

export const compressedBundle: Container = {
  noun: "a compressed offload bundle",
  recognises: (bytes) => startsWith(bytes, "CCOB"),
  members(file, budget): Member[] {
    const version = file.uint(4, 2);
    const [offset, width, start] = COMPRESSED_HEADERS[version] ?? refuseVersion(file, version);
    const data = file.part(start, version === 1 ? undefined : file.uint(8, width) - start);
    const size = file.uint(offset, width);
    budget.spend(file.path, "unpackedBytes", size);
    const bytes = (file.uint(6, 2) === ZLIB ? inflate : unzstd)(data, size);
    const hash = md5(bytes);
    if (file.slice(start - HASH_BYTES, HASH_BYTES).some((byte, index) => byte !== hash[index]))
      throw file.damaged("its checksum is wrong");
    return [{ bytes }];
  },
};

/** It stops at `size` bytes, whatever the data holds. */
function inflate(data: Fields, size: number): Uint8Array {
  const output = new Uint8Array(size);
  const stream = Object.assign(new ZStream(), { input: data.bytes, avail_in: data.length, output, avail_out: size });
  zlibInflateInit(stream);
  zlibInflate(stream, Z_FINISH);
  if (stream.avail_out > 0) throw data.damaged("its compressed data does not unpack");
  return output;
}

function refuseVersion({ path }: Fields, version: number): never {
  throw new InputError(`${path} is a compressed offload bundle of version ${version}; Splitscope knows 1 to 3.`, {
    hint: "Compile without --offload-compress, or unpack it with clang-offload-bundler -unbundle.",
  });
}
