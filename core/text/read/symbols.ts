import { blankSymbol } from "../../module/indexing.ts";
import { CONVENTIONS, type Linkage, LINKAGE_CODES, NONE, type Qualifiers } from "../../module/module.ts";
import { impliesDsoLocal } from "../../module/symbols.ts";
import { UseKind } from "../../module/uses.ts";
import { indexedConvention } from "../../module/view/operations.ts";
import { HEADER_DATA, WordRole } from "../syntax/keywords.ts";
import { itemsAt, Lexer, Token } from "../syntax/lexer.ts";
import { suggestion } from "../syntax/mistakes.ts";
import { conventionAt, readAddressSpace, startsType } from "../syntax/types.ts";
import { BodyReader } from "./body.ts";
import type { Parser } from "./parser.ts";
import { type SymbolDraft, SymbolLayout } from "./source.ts";

const LINKAGES = new Set(Object.keys(LINKAGE_CODES));
const VALUE_KINDS = ["global", "constant", "alias", "ifunc"];
const CLAUSES = new Set(["section", "partition", "comdat", "align", "prefalign", "gc"]);

/** Reads `"key"` or `"key"="value"`. */
export function readStringAttribute(lexer: Lexer): [string, string] {
  const key = lexer.content();
  lexer.next();
  return [key, lexer.accept(Token.Equals) ? lexer.string('An attribute looks like "key"="value".') : ""];
}

/** Reads one function, variable, alias or ifunc into the source. */
export class SymbolReader {
  private readonly lexer: Lexer;
  private readonly symbol: SymbolDraft = blankSymbol();
  private readonly layout = new SymbolLayout();

  constructor(private readonly parser: Parser) {
    this.lexer = parser.lexer;
    this.layout.start = parser.lexer.start;
    this.layout.firstMark = parser.source.marks.count;
    this.layout.firstInstruction = parser.source.instructions.length / 2;
  }

  /** From `define` or `declare`. */
  readFunction(): void {
    const { lexer, parser, symbol, layout } = this;
    symbol.isDefined = lexer.word === "define";
    lexer.next();
    this.attachments();
    this.qualifiers();
    symbol.convention = indexedConvention(conventionAt(lexer));
    if (lexer.token === Token.Word && lexer.role === WordRole.Unknown) this.checkConvention();
    parser.skipToType();
    layout.result = lexer.start;
    layout.addressSpace = parser.programAddressSpace;
    const result = parser.type();
    this.name();
    symbol.signature = parser.source.signature(`${result} (${this.parameters()})`);
    this.functionClauses();
    if (symbol.isDefined) this.attachments();
    const bodyStart = lexer.previousEnd;
    if (symbol.isDefined !== (lexer.token === Token.OpenBrace)) {
      const hint = "A function with a body in braces starts with define, and one without starts with declare.";
      throw symbol.isDefined
        ? lexer.expected("the function's body", hint)
        : lexer.mistake("a declaration has no body", hint);
    }
    if (symbol.isDefined) new BodyReader(parser, symbol).read();
    layout.body = lexer.since(bodyStart);
    this.finish();
  }

  /** From the `@name` of a variable, alias or ifunc. */
  readValue(): void {
    const { lexer, parser, symbol, layout } = this;
    const hint = "A variable looks like @name = global i32 0.";
    this.name();
    lexer.expect(Token.Equals, "=", hint);
    const isExternal = lexer.word === "external" || lexer.word === "extern_weak";
    this.qualifiers();
    while (!VALUE_KINDS.includes(lexer.word)) {
      if (lexer.word === "addrspace") layout.addressSpace = readAddressSpace(lexer, parser.layout);
      else if (lexer.role === WordRole.Modifier) this.modifier();
      else throw lexer.expected("global or constant", suggestion(lexer.shown(), [...VALUE_KINDS, ...LINKAGES]) + hint);
    }
    const { word } = lexer;
    symbol.kind = word === "alias" || word === "ifunc" ? word : "variable";
    symbol.isConstant = word === "constant";
    symbol.isDefined = symbol.kind !== "variable" || !isExternal;
    if (symbol.kind === "variable") symbol.addressSpace = layout.addressSpace;
    lexer.next();
    const typeStart = lexer.start;
    const type = parser.type();
    layout.type = lexer.since(typeStart);
    const bodyStart = lexer.start;
    if (symbol.kind !== "variable") {
      symbol.signature = parser.source.signatureIds.get(type) ?? NONE;
      this.target();
    } else if (symbol.isDefined) {
      parser.constant(UseKind.Initializer);
      symbol.size = lexer.previousEnd - bodyStart;
    }
    layout.body = lexer.since(layout.type.end);
    this.valueClauses();
    this.finish();
  }

  private finish(): void {
    const { symbol, layout } = this;
    const { source } = this.parser;
    layout.end = this.lexer.previousEnd;
    source.entities.define(layout.entity, layout.start, layout.start, layout.end, layout.firstMark);
    source.symbolOf.set(layout.entity, source.symbols.push(symbol) - 1);
    source.layouts.push(layout);
  }

  private name(): void {
    const { lexer, parser, layout } = this;
    const { entities } = parser.source;
    if (lexer.token !== Token.Global) throw lexer.expected("the function's name", "It starts with @, as in @main.");
    const isEmpty = lexer.end - lexer.start === 3 && lexer.content() === "";
    layout.entity = parser.fresh(isEmpty ? entities.numbered(Token.Global, parser.nextNumber) : undefined);

    if (entities.isNumbered(layout.entity)) parser.nextNumber = entities.number(layout.entity) + 1;
    else this.symbol.name = entities.name(layout.entity);
    layout.name = { start: lexer.start, end: lexer.end };
    lexer.next();
  }

  private qualifiers(): void {
    const { lexer, symbol, layout } = this;
    const { start } = lexer;
    for (; ; lexer.next()) {
      const { word } = lexer;
      if (LINKAGES.has(word)) symbol.linkage = word as Linkage;
      else if (word === "dso_local") this.qualify({ isDsoLocal: true });
      else if (word === "hidden" || word === "protected") this.qualify({ visibility: word });
      else if (word === "dllimport" || word === "dllexport") this.qualify({ dllStorage: word });
      else if (word !== "default" && word !== "dso_preemptable") break;
    }
    if (impliesDsoLocal(symbol.linkage, symbol.qualifiers.visibility)) this.qualify({ isDsoLocal: true });
    layout.qualifiers = { start, end: lexer.start };
  }

  private qualify(stated: Partial<Qualifiers>): void {
    this.symbol.qualifiers = { ...this.symbol.qualifiers, ...stated };
  }

  private modifier(): void {
    const { word } = this.lexer;
    this.parser.modifier();
    if (word === "unnamed_addr" || word === "local_unnamed_addr") this.qualify({ unnamedAddress: word });
  }

  /** An unknown word may be a convention that is new to us, but one slip away from a known word it is a mistake. */
  private checkConvention(): void {
    const { lexer } = this;
    const word = lexer.shown();
    const known = [...LINKAGES, ...CONVENTIONS];
    const hint = /^cc\d+$|^amdgpu_.s$/.test(word) ? "" : suggestion(word, known);
    if (hint) throw lexer.mistake(`${word} is not a linkage or a calling convention`, hint.trim());
  }

  /** Gives the parameters' types. */
  private parameters(): string {
    const { lexer, parser } = this;
    const { start } = lexer;
    let types = "";
    lexer.expect(Token.OpenParen, "the parameters", "They are in parentheses, even if there are none: @name().");
    while (lexer.depth > 0) {
      const type = lexer.acceptWord("...") ? "..." : parser.type();
      types = types ? `${types}, ${type}` : type;
      while (lexer.depth > 0 && !lexer.accept(Token.Comma)) {
        if (lexer.role === WordRole.Type) throw lexer.expected("a comma", "Separate the parameters with commas.");
        if (!lexer.accept(Token.Local)) parser.group();
      }
    }
    lexer.next();
    this.layout.type = lexer.since(start);
    return types;
  }

  private functionClauses(): void {
    const { lexer, parser, layout } = this;
    for (;;) {
      const { word, role } = lexer;
      if (word === "addrspace") layout.addressSpace = readAddressSpace(lexer, parser.layout);
      else if (word === "align") this.clause();
      else if (CLAUSES.has(word) || HEADER_DATA.has(word)) break;
      else if (
        role === WordRole.Modifier ||
        (lexer.token === Token.Word && role === WordRole.Unknown && !lexer.startsLine())
      ) {
        this.modifier();
      } else if (!this.attribute()) break;
    }
    layout.attributesAt = lexer.previousEnd;
    while (CLAUSES.has(lexer.word)) this.clause();
    const dataStart = lexer.previousEnd;
    while (HEADER_DATA.has(lexer.word)) {
      lexer.next();
      parser.type();
      parser.constant(UseKind.Header);
    }
    layout.headerData = lexer.since(dataStart);
  }

  private valueClauses(): void {
    const { lexer } = this;
    for (let start = lexer.previousEnd; lexer.accept(Token.Comma); start = lexer.previousEnd) {
      if (lexer.token === Token.MetadataName) this.attachment(start);
      else if (lexer.token === Token.Word && lexer.role <= WordRole.Modifier) this.clause(start);
      else throw lexer.expected("a property of the variable", "For example align 4. Or remove the comma.");
    }
    this.layout.attributesAt = lexer.previousEnd;
    // Without its comma, LLVM takes `align 4` for one of the attributes.
    while (this.attribute() || (lexer.acceptWord("align") && lexer.accept(Token.Number)));
  }

  /** A word with at most one argument, such as `align 4`. */
  private clause(start = this.lexer.previousEnd): void {
    const { lexer, symbol, layout } = this;
    const { word, start: wordStart, end } = lexer;
    if (word === "prefalign") return this.parser.modifier();
    lexer.next();
    if (word === "align" && lexer.token === Token.Number && symbol.kind === "variable") {
      this.qualify({ alignment: Number(lexer.text()) });
      layout.alignment = { start, end: lexer.end };
    }
    if (word !== "comdat") {
      if (!word.includes("sanitize") && !lexer.accept(Token.Number)) lexer.accept(Token.String);
      return;
    }
    const { source, comdatUses } = this.parser;
    const { entities } = source;
    if (lexer.accept(Token.OpenParen)) {
      const hint = "It is written comdat($name), or just comdat if it has the symbol's name.";
      if (lexer.token === Token.Comdat) comdatUses.set(symbol, source.mentionAt(lexer));
      lexer.expect(Token.Comdat, "a comdat", hint);
      lexer.expect(Token.CloseParen, ")", hint);
    } else comdatUses.set(symbol, { entity: entities.namesake(layout.entity, Token.Comdat), start: wordStart, end });
    layout.comdat = lexer.since(start);
  }

  private attribute(): boolean {
    const { lexer, symbol } = this;
    if (lexer.token === Token.String) {
      const own = symbol.attributes.size === 0 ? new Map() : (symbol.attributes as Map<string, string>);
      symbol.attributes = own.set(...readStringAttribute(lexer));
    } else if (lexer.token === Token.Group) {
      this.parser.groupUses.push({ symbol, group: this.parser.mark() });
      lexer.next();
    } else return false;
    return true;
  }

  private attachments(): void {
    while (this.lexer.token === Token.MetadataName) this.attachment(this.lexer.previousEnd);
  }

  private attachment(start: number): void {
    const { lexer, parser } = this;
    const name = parser.source.entities.at(lexer);
    let kind = parser.attachmentKinds.get(name);
    if (kind === undefined) parser.attachmentKinds.set(name, (kind = lexer.content()));
    lexer.next();
    const node = lexer.start;
    parser.metadata();
    this.layout.attachments.push({ start, end: lexer.previousEnd, kind, node });
  }

  /** An alias has the address space of its target. A cast or `getelementptr` there comes without a type. */
  private target(): void {
    const { lexer, parser, layout } = this;
    lexer.expect(Token.Comma, "a comma", "An alias looks like @name = alias i32, ptr @target.");
    if (startsType(lexer)) layout.addressSpace = Number(/^ptr addrspace\((\d+)\)$/.exec(parser.type())?.[1] ?? 0);
    else layout.addressSpace = addressSpaceOfExpression(lexer, parser.layout);
    parser.constant(UseKind.Target);
  }
}

/** That of the type after a cast's `to`, or of the pointer that a `getelementptr` starts from. */
function addressSpaceOfExpression({ file, start, word }: Lexer, layout: string): number {
  const header = new Lexer(file, start);
  while (header.token === Token.Word && !header.acceptWord("inrange")) header.next();
  const operands =
    header.ahead().token === Token.Number ? (itemsAt(file, header.start).at(-1)?.end ?? 0) : header.start;
  const operand = itemsAt(file, operands).at(word === "getelementptr" ? 1 : 0);
  let space = 0;
  for (const lexer = new Lexer(file, operand?.start); operand && lexer.start < operand.end;) {
    if (lexer.depth === 0 && lexer.word === "to") space = 0;
    if (lexer.depth === 0 && lexer.word === "addrspace") space = readAddressSpace(lexer, layout);
    else lexer.next();
  }
  return space;
}
