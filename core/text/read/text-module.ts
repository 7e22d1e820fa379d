import { annotatedKernels, isTuple, type Metadata } from "../../module/metadata.ts";
import {
  type Comdat,
  type Format,
  type Module,
  type ModuleSymbol,
  NONE,
  type SignatureId,
  type SymbolCode,
  type SymbolId,
} from "../../module/module.ts";
import type { UseGraph } from "../../module/uses.ts";
import { isOpcode } from "../syntax/keywords.ts";
import { itemsAt, Lexer, type Span, Token } from "../syntax/lexer.ts";
import { symbolCode } from "./code.ts";
import { Nodes } from "./nodes.ts";
import { resolveAttributes, resolveDebugNodes, resolveUses } from "./resolve.ts";
import type { Source } from "./source.ts";
import type { TopLevelReader } from "./top-level.ts";

const PRINTED_PIECE = 1 << 20;

export class TextModule implements Module {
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
  /** By the position of the attachment. */
  private readonly attached = new Map<number, Metadata>();
  private readonly lists = new Map<string, readonly Metadata[] | undefined>();

  constructor(
    readonly format: Format,
    reader: TopLevelReader,
  ) {
    const { source } = reader;
    this.source = source;
    this.nodes = new Nodes(source);
    this.name = source.name;
    this.bytes = source.bytes.subarray(0, source.implicitStart);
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
    let node = this.attached.get(found.node);
    if (node === undefined)
      this.attached.set(found.node, (node = this.nodes.plain({ start: found.node, end: found.end })));
    return isTuple(node) ? node : [];
  }

  namedMetadata(name: string): readonly Metadata[] | undefined {
    if (!this.lists.has(name))
      this.lists.set(
        name,
        this.source.lists.get(name)?.map((node) => this.nodes.plain(node)),
      );
    return this.lists.get(name);
  }

  /** The elements of an array initializer that is written out. */
  elements(variable: SymbolId): Span[] {
    const { start, end } = this.source.layouts[variable].body;
    return start < end && new Lexer(this.source, start).token === Token.OpenSquare ? itemsAt(this.source, start) : [];
  }

  listElements(variable: SymbolId): SymbolId[][] {
    return this.elements(variable).map((element) => this.source.symbolsIn(element));
  }

  callArguments(caller: SymbolId, callee: SymbolId): SymbolId[][] {
    const { marks, layouts } = this.source;
    const { start, end } = layouts[caller].body;
    const calls: SymbolId[][] = [];
    for (let mark = marks.from(start); marks.isBefore(mark, end); mark++) {
      if (!marks.isName(mark) || marks.entity(mark) !== layouts[callee].entity) continue;
      if (new Lexer(this.source, marks.end(mark)).token !== Token.OpenParen) continue;
      const passed = itemsAt(this.source, marks.end(mark)).filter(
        ({ start }) => new Lexer(this.source, start).word !== "...",
      );
      calls.push(passed.map((argument) => this.symbolPassed(argument)));
    }
    return calls;
  }

  parameterWith(symbol: SymbolId, attribute: string): number {
    if (this.symbols[symbol].kind !== "function") return NONE;
    return itemsAt(this.source, this.source.layouts[symbol].type.start).findIndex(({ start, end }) => {
      for (const lexer = new Lexer(this.source, start); lexer.start < end; lexer.next()) {
        if (lexer.token === Token.Equals) lexer.next();
        else if (lexer.token === Token.String && lexer.depth === 0 && lexer.content() === attribute) return true;
      }
      return false;
    });
  }

  signatureText(signature: SignatureId): string {
    return this.source.signatures[signature];
  }

  code(symbol: SymbolId): SymbolCode {
    return symbolCode(this.source, this.nodes, symbol);
  }

  *print(): Iterable<Uint8Array> {
    for (let at = 0; at < this.bytes.length; at += PRINTED_PIECE) yield this.bytes.slice(at, at + PRINTED_PIECE);
  }

  private symbolPassed(argument: Span): SymbolId {
    for (const lexer = new Lexer(this.source, argument.start); lexer.start < argument.end; lexer.next()) {
      const { word, role } = lexer;
      const isCast = word === "bitcast" || word === "addrspacecast";
      if ((isOpcode(role) && !isCast) || word === "metadata" || word === "blockaddress") return NONE;
    }
    const symbols = this.source.symbolsIn(argument);
    const isAggregate = "]}>".includes(String.fromCharCode(this.bytes[argument.end - 1]));
    return symbols.length === 1 && !isAggregate ? symbols[0] : NONE;
  }

  private markAnnotatedKernels(): void {
    for (const id of annotatedKernels(this.namedMetadata("nvvm.annotations") ?? [])) {
      const symbol = this.source.symbols[id];
      if (symbol.kind === "function") symbol.convention = "ptx_kernel";
    }
  }
}
