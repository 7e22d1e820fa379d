import { type Reading } from "../../module/indexing.ts";
import { isTuple, type Metadata } from "../../module/metadata.ts";
import {
  type Comdat,
  type FileCode,
  type Format,
  type ModuleSymbol,
  NONE,
  type SignatureId,
  type SymbolCode,
  type SymbolId,
} from "../../module/module.ts";
import type { UseGraph } from "../../module/uses.ts";
import type { SymbolView } from "../../module/view/view.ts";
import type { Bitcode } from "../bitcode.ts";
import { ModuleCode } from "../codes.ts";
import { printModule, printSymbol } from "../print/print.ts";
import { Space } from "../schema.ts";
import { decode } from "../stream/decode.ts";
import { viewOf } from "../view/view.ts";
import { findDebugMetadata, indexModule } from "./index-module.ts";
import { PlainMetadata } from "./plain-metadata.ts";
import { readComdats, readSymbols } from "./symbols.ts";

/** A symbol's id is its value id, and a signature's id is that of its function type. */
export class BitcodeModule implements Reading, FileCode {
  readonly extension = "bc";
  readonly byteCount: number;
  readonly attachmentKinds: Iterable<string>;
  readonly metadataNames: Iterable<string>;
  readonly bitcode: Bitcode;
  readonly plainMetadata: PlainMetadata;
  readonly producer: string;
  readonly triple: string;
  readonly dataLayout: string;
  readonly symbols: readonly ModuleSymbol[];
  readonly comdats: readonly Comdat[];
  readonly uses: UseGraph;
  readonly sharedDebugSize: number;
  /** By name. */
  readonly kinds: ReadonlyMap<string, number>;

  constructor(
    readonly format: Format,
    readonly name: string,
    readonly bytes: Uint8Array,
  ) {
    const records = decode(name, bytes);
    const { bitcode, marker, functionBlocks } = indexModule(records);
    this.bitcode = bitcode;
    this.plainMetadata = new PlainMetadata(bitcode);
    this.producer = records.producer;
    this.triple = bitcode.headerText(ModuleCode.Triple);
    this.dataLayout = bitcode.headerText(ModuleCode.Layout);
    this.kinds = new Map(bitcode.tables[Space.Kind].map((_, kind) => [bitcode.kindName(kind), kind]));
    this.byteCount = bytes.length;
    this.attachmentKinds = this.kinds.keys();
    this.metadataNames = bitcode.namedMetadata.keys();
    this.symbols = readSymbols(bitcode, marker, functionBlocks, this.namedMetadata("nvvm.annotations") ?? []);
    this.comdats = readComdats(bitcode);
    this.uses = marker.uses.build();
    this.sharedDebugSize = findDebugMetadata(bitcode);
  }

  attachment(symbol: SymbolId, kind: string): readonly Metadata[] | undefined {
    const id = this.kinds.get(kind);
    const node = id === undefined ? NONE : this.bitcode.attachedNode(symbol, id);
    if (node === NONE) return undefined;
    const items = this.plainMetadata.read(node, this.bitcode.bodies[symbol]);
    return isTuple(items) ? items : [];
  }

  namedMetadata(name: string): readonly Metadata[] | undefined {
    const list = this.bitcode.namedMetadata.get(name);
    if (list === undefined) return undefined;
    return this.bitcode.records.operandList(list).map((node) => this.plainMetadata.read(node));
  }

  view(symbol: SymbolId): SymbolView {
    return viewOf(this.bitcode).symbol(symbol);
  }

  signatureText(signature: SignatureId): string {
    return viewOf(this.bitcode).types.byId[signature].text;
  }

  text(symbol: SymbolId): SymbolCode {
    return printSymbol(this.bitcode, symbol);
  }

  print(): Iterable<Uint8Array> {
    return printModule(this.bitcode);
  }
}
