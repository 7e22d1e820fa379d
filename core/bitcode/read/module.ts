import { attachmentTable, lazyTable, moduleOf } from "../../module/indexing.ts";
import { PlainMetadata } from "../../module/metadata.ts";
import { type Format, type Module, NONE } from "../../module/module.ts";
import type { BitcodeFile } from "../bitcode.ts";
import { ModuleCode } from "../codes.ts";
import { printModule, printSymbol } from "../print/print.ts";
import { Space } from "../schema.ts";
import { decode } from "../stream/decode.ts";
import { viewOf } from "../view/view.ts";
import { findDebugMetadata, indexModule } from "./index-module.ts";
import { readComdats, readSymbols } from "./symbols.ts";

/** A symbol's id is its value id, and a signature's id is that of its function type. */
export function readBitcode(format: Format, name: string, bytes: Uint8Array): Module {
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
    format,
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
