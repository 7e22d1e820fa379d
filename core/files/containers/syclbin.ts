// SYCLBIN, which `-fsyclbin` writes: finished images in groups ("abstract modules") that share their properties.

import { InputError } from "../../module/input-error.ts";
import { decodeName } from "../../module/name-bytes.ts";
import { readProperties } from "../side-files/properties.ts";
import { type Container, type Fields, type Member, startsWith } from "./container.ts";
import { targetOfImage } from "./image-descriptors.ts";

const [HEADER_BYTES, ROW_BYTES] = [56, 32];

/** Version 1. It comes as the only entry of an offload binary. */
export const syclbin: Container = {
  noun: "a SYCLBIN file",
  recognises: (head) => startsWith(head, "IBYS"),
  *members(file, budget) {
    const [version, groupCount, irCount, nativeCount] = [4, 8, 12, 16].map((offset) => file.uint(offset, 4));
    if (version !== 1) {
      throw new InputError(`${file.path} is a SYCLBIN file of version ${version}, which Splitscope does not know.`, {
        hint: "Open the object files that it was linked from.",
      });
    }
    const rows = file.part(HEADER_BYTES, (groupCount + irCount + nativeCount) * ROW_BYTES);
    const metadata = file.part(HEADER_BYTES + rows.length, file.uint(24, 8));
    const binaries = file.part(HEADER_BYTES + rows.length + Math.ceil(metadata.length / 8) * 8, file.uint(32, 8));
    const rowAt = (index: number): Fields => rows.part(index * ROW_BYTES, ROW_BYTES);
    const metadataOf = (row: Fields): Fields => metadata.part(row.uint(0, 8), row.uint(8, 8));
    for (let index = 0; index < groupCount; index++) {
      const group = rowAt(index);
      for (const [list, firstRow] of [
        [16, groupCount],
        [24, groupCount + irCount],
      ]) {
        for (let image = 0; image < group.uint(list, 4); image++) {
          const row = rowAt(firstRow + group.uint(list + 4, 4) + image);
          budget.spend(file.path, "unpackedBytes", metadataOf(group).length + metadataOf(row).length);
          yield syclbinImage(metadataOf(group), metadataOf(row), binaries.part(row.uint(16, 8), row.uint(24, 8)));
        }
      }
    }
  },
};

/** `shared` and `own` are property text. In version 2, entries of an offload binary hold the three. */
export function syclbinImage(shared: Fields, own: Fields, bytes: Fields): Member {
  const properties = decodeName(shared.bytes);
  const sets = readProperties(bytes.path, properties);
  const [triple = "", processor] = ["target", "arch"].map((key) => {
    const value = readProperties(bytes.path, decodeName(own.bytes)).at(0)?.values.get(key);
    return typeof value === "object" ? decodeName(value.bytes).replace(/\0$/, "") : undefined;
  });
  const names = sets.find(({ name }) => name === "SYCL/kernel names")?.values;
  return {
    bytes,
    target: targetOfImage(triple, sets, processor),
    shipped: { storedSize: bytes.length, properties, symbols: names && [...names.keys()] },
  };
}
