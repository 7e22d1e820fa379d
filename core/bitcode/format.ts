// Reads the bitcode of LLVM 13 to 23 and of oneAPI, and writes images of it. It builds no IR: an image is the input's
// own records, fewer of them and with new ids, so it stays in the dialect of its producer.
//
// Reading decodes the file into one array (`stream/`), lists the records that define something, and marks each operand
// with its `Role` from `schema.ts` (`read/`). Nothing later checks an id. Types are not checked against each other, so
// a module that LLVM's verifier rejects can still be split. An unknown record, or a debug node with a new field that is
// not empty, is refused, since it may hold an id. `view/` decodes records for the rules and for `print/`, so comparing
// the printed text with llvm-dis's checks the decoding too.
//
// Writing (`write/`) walks from a plan's symbols by those roles, and numbers what it reached in the old order. Metadata
// keeps no symbol alive. A lost symbol becomes null in a node, and a lost constant expression null in a tuple and poison
// in a debug node. In a debug record or intrinsic, both become poison.
//
// To add a record of a newer LLVM:
// 1. Name its code in `codes.ts`, and give its pattern in `schema.ts`.
// 2. Put an example into `fixtures/records.ll`, and run `fixtures/record.sh`.
// 3. Decode it in `view/`, and read its text in `core/text/view`. `print/` needs a line only for a new form of instruction.
// e2e/conformance/live/bitcode.test.ts shifts every id of real compilers' output, which shows one that the schema misses.

import type { Format } from "../module/module.ts";
import { readBitcode } from "./read/module.ts";
import { writeImage } from "./write/write.ts";

export { isBitcode } from "./stream/decode.ts";

export const bitcodeFormat: Format = {
  extension: "bc",
  read: (name, bytes) => readBitcode(bitcodeFormat, name, bytes),
  write: writeImage,
};
