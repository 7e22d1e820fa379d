import { InputError } from "../../module/input-error.ts";
import { targetNamed } from "../inputs/targets.ts";
import { type Container, type Fields, type Member, startsWith } from "./container.ts";

const HEADER_BYTES = 32;
const ENTRY_BYTES = 40;
/** Real entries have three or four. */
const MAX_STRINGS = 64;

/** The new driver's container. Several may follow each other. */
export const offloadBinary: Container = {
  noun: "an offload binary",
  recognises: (bytes) => startsWith(bytes, "\x10\xff\x10\xad"),
  *members(file) {
    for (let offset = 0; offset < file.length;) {
      const size = file.uint(offset + 8, 8);
      const record = file.part(offset, size);
      if (size < HEADER_BYTES || !this.recognises(record.head))
        throw file.damaged(`there is no header at byte ${offset}`);
      yield* entriesOf(record);
      offset += size;
      while (offset < file.length && file.uint(offset, 1) === 0) offset++;
    }
  },
};

function* entriesOf(record: Fields): Generator<Member> {
  const version = record.uint(4, 4);
  if (version !== 1 && version !== 2) {
    throw new InputError(`${record.path} holds an offload binary of version ${version}; Splitscope knows 1 and 2.`, {
      hint: "Take the bitcode out with your compiler's llvm-offload-binary or clang-offload-packager.",
    });
  }
  const [count, stringBytes] = version === 1 ? [1, 16] : [record.uint(24, 8), 24];
  for (let index = 0; index < count; index++) {
    const entry = record.part(record.uint(16, 8) + index * ENTRY_BYTES, ENTRY_BYTES);
    const strings = new Map<string, string>();
    for (let string = 0; string < Math.min(entry.uint(16, 8), MAX_STRINGS); string++) {
      const offset = entry.uint(8, 8) + string * stringBytes;
      strings.set(record.name(record.uint(offset, 8)), record.name(record.uint(offset + 8, 8)));
    }
    const target = targetNamed(strings.get("triple") ?? "", strings.get("arch"));
    yield { bytes: record.part(entry.uint(24, 8), entry.uint(32, 8)), target };
  }
}
