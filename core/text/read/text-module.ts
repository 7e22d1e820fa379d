import { attachmentTable, lazyTable, moduleOf } from "../../module/indexing.ts";
import { annotatedKernels, isTuple, type Metadata, PlainMetadata } from "../../module/metadata.ts";
import { type FileCode, type Format, type Module, NONE, type SymbolCode, type SymbolId } from "../../module/module.ts";
import { sourceOf } from "../../module/view/nodes.ts";
import type { SymbolView } from "../../module/view/view.ts";
import { itemsAt, Lexer, type Span, Token } from "../syntax/lexer.ts";
import { countLines } from "../syntax/mistakes.ts";
import { viewOf } from "../view/view.ts";
import { resolveAttributes, debugNodesSize, resolveUses } from "./resolve.ts";
import type { Source } from "./source.ts";
import type { TopLevelReader } from "./top-level.ts";

const PRINTED_PIECE = 1 << 20;

export function textModule(format: Format, reader: TopLevelReader): Module {
  const { source } = reader;
  const code = new TextModule(format, source);
  resolveAttributes(reader);
  const uses = resolveUses(reader);
  const sharedDebugSize = debugNodesSize(reader);
  const namedMetadata = lazyTable(source.lists.keys(), (list) =>
    source.lists.get(list)!.map((node) => code.plainAt(node.start)),
  );
  for (const id of annotatedKernels(namedMetadata["nvvm.annotations"] ?? []))
    if (source.symbols[id].kind === "function") source.symbols[id].convention = "ptx_kernel";
  const ident = namedMetadata["llvm.ident"]?.[0];
  const kinds = source.layouts.flatMap(({ attachments }) => attachments.map(({ kind }) => kind));
  return moduleOf({
    name: source.name,
    extension: "ll",
    code,
    producer: isTuple(ident) && typeof ident[0] === "string" ? ident[0] : "",
    triple: source.settings.get("triple")?.value ?? "",
    dataLayout: source.settings.get("datalayout")?.value ?? "",
    symbols: source.symbols,
    comdats: source.comdats,
    uses,
    sharedDebugSize,
    attachments: attachmentTable(kinds, source.symbols, (symbol, kind) => {
      const found = source.layouts[symbol].attachments.find((attachment) => attachment.kind === kind);
      return found && code.plainAt(found.node);
    }),
    namedMetadata,
    signatureText: (signature) => source.signatures[signature],
  });
}

export class TextModule implements FileCode {
  readonly bytes: Uint8Array;
  readonly plainMetadata = new PlainMetadata();

  constructor(
    readonly format: Format,
    readonly source: Source,
  ) {
    this.bytes = source.bytes.subarray(0, source.implicitStart);
  }

  plainAt(position: number): Metadata {
    return this.plainMetadata.read(viewOf(this.source).at(position).metadata());
  }

  /** The elements of an array initializer that is written out. */
  elements(variable: SymbolId): Span[] {
    const { start, end } = this.source.layouts[variable].body;
    return start < end && new Lexer(this.source, start).token === Token.OpenSquare ? itemsAt(this.source, start) : [];
  }

  view(symbol: SymbolId): SymbolView {
    return viewOf(this.source).symbol(symbol);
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
}
