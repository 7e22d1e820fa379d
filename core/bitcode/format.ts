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

import { attachmentTable, lazyTable, moduleOf } from "../module/indexing.ts";
import { PlainMetadata } from "../module/metadata.ts";
import { type Format, type Module, NONE } from "../module/module.ts";
import type { BitcodeFile } from "./bitcode.ts";
import { ModuleCode } from "./codes.ts";
import { printModule, printSymbol } from "./print/print.ts";
import { findDebugMetadata, indexModule } from "./read/index-module.ts";
import { readComdats, readSymbols } from "./read/symbols.ts";
import { Space } from "./schema.ts";
import { decode } from "./stream/decode.ts";
import { viewOf } from "./view/view.ts";
import { writeImage } from "./write/write.ts";

export { isBitcode } from "./stream/decode.ts";

export const bitcodeFormat: Format = { extension: "bc", read: readBitcode, write: writeImage };

/** A symbol's id is its value id, and a signature's id is that of its function type. */
function readBitcode(name: string, bytes: Uint8Array): Module {
  const records = decode(name, bytes);
  const { bitcode, marker, functionBlocks } = indexModule(records);
  const plainMetadata = new PlainMetadata();
  const kinds = new Map(bitcode.tables[Space.Kind].map((_, kind) => [bitcode.kindName(kind), kind]));
  const namedMetadata = lazyTable(bitcode.namedMetadata.keys(), (list) =>
    records
      .operandList(bitcode.namedMetadata.get(list)!)
      .map((node) => plainMetadata.read(viewOf(bitcode).metadata(node))),
  );
  const symbols = readSymbols(bitcode, marker, functionBlocks, namedMetadata["nvvm.annotations"] ?? []);
  const code: BitcodeFile = {
    format: bitcodeFormat,
    name,
    bytes,
    symbols,
    comdats: readComdats(bitcode),
    bitcode,
    plainMetadata,
    kinds,
    view: (symbol) => viewOf(bitcode).symbol(symbol),
    text: (symbol) => printSymbol(code, symbol),
    print: () => printModule(code),
  };
  return moduleOf({
    name,
    extension: "bc",
    code,
    producer: records.producer,
    triple: bitcode.headerText(ModuleCode.Triple),
    dataLayout: bitcode.headerText(ModuleCode.Layout),
    symbols,
    comdats: code.comdats,
    uses: marker.uses.build(),
    sharedDebugSize: findDebugMetadata(bitcode),
    attachments: attachmentTable(kinds.keys(), symbols, (symbol, kind) => {
      const node = bitcode.attachedNode(symbol, kinds.get(kind)!);
      return node === NONE ? undefined : plainMetadata.read(viewOf(bitcode).metadata(node, bitcode.bodies[symbol]));
    }),
    namedMetadata,
    signatureText: (signature) => viewOf(bitcode).types.byId[signature].text,
  });
}
