import { InputError } from "../../module/input-error.ts";
import { targetNamed } from "../inputs/targets.ts";
import { type Container, type Fields, type Member, startsWith } from "./container.ts";
import { syclbinImage } from "./syclbin.ts";

const HEADER_BYTES = 32;
const ENTRY_BYTES = 40;
/** Real entries have three or four. */
const MAX_STRINGS = 64;
/** By number. SYCL has had both 4 and 8. */
const OFFLOAD_KINDS = ["", "openmp", "cuda", "hip"];

/** The new driver's container. Several may follow each other. */
export const offloadBinary: Container = {
  noun: "an offload binary",
  recognises: (bytes) => startsWith(bytes, "\x10\xff\x10\xad"),
  members(file, budget) {
    const entries: OffloadEntry[] = [];
    for (let offset = 0; offset < file.length;) {
      const size = file.uint(offset + 8, 8);
      const record = file.part(offset, size);
      if (size < HEADER_BYTES || !this.recognises(record.head))
        throw file.damaged(`there is no header at byte ${offset}`);
      for (const entry of entriesOf(record)) {
        budget.spend(file.path, "files", 1);
        entries.push(entry);
      }
      offset += size;
      while (offset < file.length && file.uint(offset, 1) === 0) offset++;
    }
    // SYCLBIN version 2 has the properties of each group of images in an entry of their own.
    const groups = new Map(
      entries.flatMap(({ text, bytes }) => (text("role") === "am_metadata" ? [[text("am_index"), bytes]] : [])),
    );
    return entries.flatMap((entry): Member | [] => {
      const { text, bytes } = entry;
      if (text("role").endsWith("metadata")) return [];
      if (text("role") === "") return imageOf(entry);
      const shared = groups.get(text("am_index"));
      if (!shared) throw file.damaged(`the properties of group ${text("am_index")} are missing`);
      budget.spend(file.path, "unpackedBytes", shared.length);
      return syclbinImage(shared, bytes.part(8, bytes.uint(0, 8)), bytes.part(8 + bytes.uint(0, 8)));
    });
  },
};

interface OffloadEntry {
  readonly bytes: Fields;
  readonly kind?: string;
  /** A short string, or "" for one that it lacks. */
  readonly text: (key: string) => string;
  /** What `clang-sycl-linker` lists for a finished image. */
  readonly symbols?: readonly string[];
}

function imageOf({ bytes, kind, text, symbols }: OffloadEntry): Member {
  const target = targetNamed(text("triple"), text("arch"), kind);
  return { bytes, target, ...(symbols && { shipped: { storedSize: bytes.length, symbols } }) };
}

function* entriesOf(record: Fields): Generator<OffloadEntry> {
  const version = record.uint(4, 4);
  if (version !== 1 && version !== 2) {
    throw new InputError(`${record.path} holds an offload binary of version ${version}; Splitscope knows 1 and 2.`, {
      hint: "Take the bitcode out with your compiler's llvm-offload-binary or clang-offload-packager.",
    });
  }
  const [count, stringBytes] = version === 1 ? [1, 16] : [record.uint(24, 8), 24];
  for (let index = 0; index < count; index++) {
    const entry = record.part(record.uint(16, 8) + index * ENTRY_BYTES, ENTRY_BYTES);
    const strings = new Map<string, Fields>();
    for (let string = 0; string < Math.min(entry.uint(16, 8), MAX_STRINGS); string++) {
      const row = record.part(entry.uint(8, 8) + string * stringBytes, stringBytes);
      strings.set(
        record.name(row.uint(0, 8)),
        record.part(row.uint(8, 8), version === 1 ? undefined : row.uint(16, 8)),
      );
    }
    const list = strings.get("symbols");
    yield {
      bytes: record.part(entry.uint(24, 8), entry.uint(32, 8)),
      kind: OFFLOAD_KINDS.at(entry.uint(2, 2)),
      text: (key) => strings.get(key)?.name(0) ?? "",
      symbols: list && (version === 1 ? list.name(0, Infinity).split("\n").filter(Boolean) : namesIn(list)),
    };
  }
}

/** See `symbolTableFields`. */
function namesIn(table: Fields): string[] {
  const rows = table.part(4, 8 * table.uint(0, 4));
  let left = table.length;
  return Array.from({ length: rows.length / 8 }, (_, index) => {
    const length = rows.uint(8 * index + 4, 4);
    if ((left -= length) < 0) throw table.damaged("the names of its kernels overlap");
    return table.text(rows.uint(8 * index, 4), length);
  });
}
