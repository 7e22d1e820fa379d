import { type Reading } from "../../module/indexing.ts";
import { annotatedKernels, isTuple, type Metadata } from "../../module/metadata.ts";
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
import { sourceOf } from "../../module/view/nodes.ts";
import type { SymbolView } from "../../module/view/view.ts";
import { itemsAt, Lexer, type Span, Token } from "../syntax/lexer.ts";
import { countLines } from "../syntax/mistakes.ts";
import { viewOf } from "../view/view.ts";
import { Nodes } from "./nodes.ts";
import { resolveAttributes, resolveDebugNodes, resolveUses } from "./resolve.ts";
import type { Source } from "./source.ts";
import type { TopLevelReader } from "./top-level.ts";

const PRINTED_PIECE = 1 << 20;

export class TextModule implements Reading, FileCode {
  readonly extension = "ll";
  readonly byteCount: number;
  readonly attachmentKinds = new Set<string>();
  readonly metadataNames: Iterable<string>;
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly producer: string;
  readonly triple: string;
  readonly dataLayout: string;
  readonly symbols: readonly ModuleSymbol[];
  readonly comdats: readonly Comdat[];
  readonly uses: UseGraph;
  readonly sharedDebugSize: number;
  readonly source: Source;
  readonly nodes: Nodes;

  constructor(
    readonly format: Format,
    reader: TopLevelReader,
  ) {
    const { source } = reader;
    this.source = source;
    this.nodes = new Nodes(source);
    this.name = source.name;
    this.bytes = source.bytes.subarray(0, source.implicitStart);
    this.byteCount = this.bytes.length;
    this.metadataNames = source.lists.keys();
    for (const { attachments } of source.layouts) for (const { kind } of attachments) this.attachmentKinds.add(kind);
    this.symbols = source.symbols;
    this.comdats = source.comdats;
    this.triple = source.settings.get("triple")?.value ?? "";
    this.dataLayout = source.settings.get("datalayout")?.value ?? "";
    resolveAttributes(reader);
    this.uses = resolveUses(reader);
    this.sharedDebugSize = resolveDebugNodes(reader);
    const ident = this.namedMetadata("llvm.ident")?.[0];
    this.producer = isTuple(ident) && typeof ident[0] === "string" ? ident[0] : "";
    this.markAnnotatedKernels();
  }

  attachment(symbol: SymbolId, kind: string): readonly Metadata[] | undefined {
    const found = this.source.layouts[symbol].attachments.find((attachment) => attachment.kind === kind);
    if (!found) return undefined;
    const node = this.nodes.plain({ start: found.node, end: found.end });
    return isTuple(node) ? node : [];
  }

  namedMetadata(name: string): readonly Metadata[] | undefined {
    return this.source.lists.get(name)?.map((node) => this.nodes.plain(node));
  }

  /** The elements of an array initializer that is written out. */
  elements(variable: SymbolId): Span[] {
    const { start, end } = this.source.layouts[variable].body;
    return start < end && new Lexer(this.source, start).token === Token.OpenSquare ? itemsAt(this.source, start) : [];
  }

  view(symbol: SymbolId): SymbolView {
    return viewOf(this.source).symbol(symbol);
  }

  signatureText(signature: SignatureId): string {
    return this.source.signatures[signature];
  }

  text(symbol: SymbolId): SymbolCode {
    const { source } = this;
    const { start, end, firstInstruction } = source.layouts[symbol];
    let [line, counted] = [0, start];
    const instructions = Array.from({ length: source.symbols[symbol].instructionCount }, (_, place) => {
      const row = (firstInstruction + place) * 2;
      const { [row]: position, [row + 1]: location } = source.instructions.values;
      line += countLines(source.bytes, counted, position);
      counted = position;
      return { line, source: location === NONE ? [] : sourceOf(viewOf(source).nodeAt(location)) };
    });
    return { text: source.text({ start, end }), instructions };
  }

  *print(): Iterable<Uint8Array> {
    for (let at = 0; at < this.bytes.length; at += PRINTED_PIECE) yield this.bytes.slice(at, at + PRINTED_PIECE);
  }

  private markAnnotatedKernels(): void {
    for (const id of annotatedKernels(this.namedMetadata("nvvm.annotations") ?? [])) {
      const symbol = this.source.symbols[id];
      if (symbol.kind === "function") symbol.convention = "ptx_kernel";
    }
  }
}
