import { NONE, type Place } from "../../module/module.ts";
import { UseKind } from "../../module/uses.ts";
import { WordRole } from "../syntax/keywords.ts";
import { Lexer, Token } from "../syntax/lexer.ts";
import { countLines } from "../syntax/mistakes.ts";
import { addressSpaceText } from "../../module/view/types.ts";
import { type Composite, expectedType, readType, startsType, type TypeScope } from "../syntax/types.ts";
import type { Entity } from "./entities.ts";
import { IntList } from "./int-list.ts";
import { MarkKind } from "./marks.ts";
import type { Mention, Source, SymbolDraft } from "./source.ts";

/** The values of one row of `Parser.uses`. A call's kind is a guess until its callee's type is known. */
export enum UseField {
  User,
  Mark,
  Kind,
  Place,
  Signature,
  Count,
}

/** Steps over types, constants and metadata, wherever they stand, and marks the names in them. */
export class Parser implements TypeScope {
  readonly lexer: Lexer;
  readonly uses: IntList;
  /** Of the instruction being read. */
  place: Place = NONE;
  layout = "";
  /** Where functions are, unless they say. */
  programAddressSpace = 0;
  /** What a named type is called in signatures. For an alias, that is the type it stands for. */
  readonly typeTexts = new Map<Entity, string>();
  /** Groups and comdats may be defined below the symbols that name them. */
  readonly groupUses: { readonly symbol: SymbolDraft; readonly group: Entity }[] = [];
  readonly comdatUses = new Map<SymbolDraft, Mention>();
  /** Saves decoding the same few words for every function. */
  readonly attachmentKinds = new Map<Entity, string>();
  /** For the next symbol without a name. */
  nextNumber = 0;

  constructor(readonly source: Source) {
    this.lexer = new Lexer(source);
    this.uses = new IntList(source.bytes.length / 40);
  }

  named(): string {
    const entity = this.mark();
    let text = this.typeTexts.get(entity);
    if (text === undefined) this.typeTexts.set(entity, (text = this.source.entities.spelling(entity)));
    return text;
  }

  pointer(_pointee: string, addressSpace: number): string {
    this.source.hasTypedPointers = true;
    return `ptr${addressSpaceText(addressSpace)}`;
  }

  composite(text: string, kind: Composite): void {
    if (kind === "function") this.source.signature(text);
  }

  type(): string {
    return readType(this.lexer, this);
  }

  /** Marks the token as the name of an entity. */
  mark(): Entity {
    const { lexer, source } = this;
    const entity = source.entities.at(lexer);
    source.marks.add(MarkKind.Name, lexer.start, lexer.end, entity);
    return entity;
  }

  /** The entity that the token defines, which must be new. */
  fresh(entity = this.source.entities.at(this.lexer)): Entity {
    const { entities, bytes } = this.source;
    if (!entities.isDefined(entity)) return entity;
    const hint = `Rename or remove one of the two. The first is on line ${countLines(bytes, 0, entities.start(entity)) + 1}.`;
    throw this.lexer.mistake(`${this.lexer.shown()} is defined twice`, hint);
  }

  /** Notes that the symbol being read uses the one at a mark. A call fills in its signature later. */
  use(mark: number, kind: UseKind): void {
    const { uses } = this;
    uses.push(this.source.symbols.length);
    uses.push(mark);
    uses.push(kind);
    uses.push(this.place);
    uses.push(NONE);
  }

  /** Steps over one token of a constant or an attribute, where `%name` can only be a type. No `kind`, no use. */
  step(kind?: UseKind): void {
    const { lexer } = this;
    const { token, word } = lexer;
    if (token === Token.Global) {
      this.mark();
      if (kind !== undefined) this.use(this.source.marks.count - 1, kind);
    } else if (token === Token.Local || token === Token.Group || token === Token.Node) this.mark();
    else if (word === "blockaddress") return this.blockAddress(kind);
    else if (word === "dso_local_equivalent" || word === "no_cfi") {
      lexer.next();
      if (lexer.token === Token.Global) this.step(kind === UseKind.Argument ? UseKind.Address : kind);
      return;
    }
    lexer.next();
  }

  /** Steps over a pair of brackets, or over one token if none opens here. */
  group(kind?: UseKind): void {
    const { lexer } = this;
    const { depth, opens } = lexer;
    this.step(kind);
    if (!opens) return;
    while (lexer.depth > depth) this.step(kind);
    lexer.next();
  }

  /** Steps over a word with its arguments, such as `dereferenceable(8)`. */
  modifier(): void {
    this.lexer.next();
    if (this.lexer.token === Token.OpenParen) this.group();
  }

  /** Steps over the flags, calling convention and attributes before a result type. */
  skipToType(): void {
    const { lexer } = this;
    let unknown = NONE;
    while (!startsType(lexer)) {
      const { token, role } = lexer;
      if (token === Token.Word && role <= WordRole.Modifier) {
        if (role === WordRole.Unknown) unknown = lexer.start;
        this.modifier();
      } else if (token === Token.Number || token === Token.String || token === Token.Equals) lexer.next();
      else throw expectedType(unknown === NONE ? lexer : new Lexer(this.source, unknown));
    }
  }

  constant(kind: UseKind): void {
    const { lexer } = this;
    const { token, word, role } = lexer;
    if (lexer.opens || token === Token.Number || role === WordRole.Literal) return this.group(kind);
    if (token === Token.Global && !lexer.isAssigned()) return this.step(kind);
    if (word === "blockaddress" || word === "dso_local_equivalent" || word === "no_cfi") return this.step(kind);
    if (word === "c") {
      lexer.next();
      return lexer.expect(Token.String, "a string", 'An array of bytes is written c"text\\00".');
    }
    if (token !== Token.Word || !lexer.startsExpression()) {
      throw lexer.expected(
        "a constant",
        "Give a value such as 0 or zeroinitializer. Only an external variable has none.",
      );
    }
    do {
      if (lexer.word === "inrange") this.modifier();
      else lexer.next();
    } while (lexer.token === Token.Word);
    this.group(kind);
  }

  /** Steps over `!7`, a string, a tuple or a specialized node. */
  metadata(): void {
    const { lexer } = this;
    if (lexer.token === Token.Node) return this.step();
    if (lexer.token !== Token.MetadataName && lexer.token !== Token.Bang) {
      throw lexer.expected("metadata", 'Metadata looks like !0, !{i32 1} or !{!"text"}.');
    }
    lexer.next();
    if (!lexer.accept(Token.String)) this.metadataOperands();
  }

  /** Steps over the brackets of a node or a debug record, with all that is nested in them. */
  metadataOperands(): void {
    const { lexer } = this;
    const { depth } = lexer;
    if (!lexer.opens) throw lexer.expected("a list of operands", "Metadata looks like !{i32 1} or !DIFile(…).");
    let mayBeTuple = false;
    for (lexer.next(); lexer.depth > depth;) {
      const { token } = lexer;
      const isOperandsField = token === Token.Label && lexer.spells("operands:");
      const isTuple = mayBeTuple && token === Token.OpenBrace;
      if (!isTuple && startsType(lexer)) this.metadataValue();
      else if (token === Token.Global) throw lexer.expected("a type", "In metadata a symbol is written ptr @name.");
      else if (token === Token.Node) this.wholeOperand();
      else this.step();
      mayBeTuple = token === Token.Bang || isOperandsField;
    }
    lexer.next();
  }

  /** Steps over a type and a value that metadata wraps. A symbol in it is not used. */
  metadataValue(): void {
    const { lexer } = this;
    const { marks } = this.source;
    const { depth } = lexer;
    const mark = marks.add(MarkKind.Operand, lexer.start, lexer.start);
    this.type();
    const isField = lexer.enclosing() === Token.OpenParen;
    if (isField && (this.place !== NONE || lexer.token !== Token.Global)) marks.setKind(mark, MarkKind.DebugValue);
    if (lexer.token === Token.Global) this.wholeOperand();
    else lexer.accept(Token.Local);
    while (lexer.depth >= depth && lexer.token !== Token.Comma) this.group();
    if (marks.count === mark + 1) marks.truncate(mark);
    else marks.setEnd(mark, lexer.previousEnd);
  }

  /** Steps over a name that nothing may follow in its operand. */
  private wholeOperand(): void {
    const { lexer } = this;
    const { depth } = lexer;
    this.step();
    if (lexer.depth >= depth && lexer.token !== Token.Comma)
      throw lexer.expected("a comma", "Commas part the operands of metadata.");
  }

  /** Steps over a `uselistorder` directive. It counts uses, so it would be wrong in an image. */
  useListOrder(): void {
    const { lexer } = this;
    const { depth, previousEnd } = lexer;
    const hint = "The directive looks like uselistorder ptr @name, { 1, 0 }.";
    for (let isLast = false; !isLast;) {
      const { token } = lexer;
      if (token === Token.End || lexer.depth < depth) throw lexer.expected("a list of indexes", hint);
      lexer.next();
      isLast = token === Token.Comma && lexer.depth === depth && lexer.token === Token.OpenBrace;
    }
    lexer.skipBrackets();
    this.source.marks.add(MarkKind.Omitted, previousEnd, lexer.previousEnd);
  }

  private blockAddress(kind?: UseKind): void {
    const { lexer } = this;
    const { marks } = this.source;
    const hint = "It is written blockaddress(@function, %block).";
    const mark = marks.add(MarkKind.BlockAddress, lexer.start, lexer.start);
    lexer.next();
    lexer.expect(Token.OpenParen, "(", hint);
    if (lexer.token !== Token.Global) throw lexer.expected("a function", hint);
    this.step(kind === undefined ? undefined : UseKind.BlockAddress);
    lexer.expect(Token.Comma, "a comma", hint);
    lexer.expect(Token.Local, "a block", hint);
    lexer.expect(Token.CloseParen, ")", hint);
    marks.setEnd(mark, lexer.previousEnd);
  }
}
