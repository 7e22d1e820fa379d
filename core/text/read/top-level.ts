import { SELECTIONS } from "../../module/module.ts";
import { layoutAddressSpace } from "../../module/view/types.ts";
import { isOpcode, WordRole, wordsWhere } from "../syntax/keywords.ts";
import { type Lexer, Token } from "../syntax/lexer.ts";
import { suggestion } from "../syntax/mistakes.ts";
import { MAX_ALIAS_LENGTH } from "../syntax/types.ts";
import type { Entity } from "./entities.ts";
import { Parser } from "./parser.ts";
import type { Source } from "./source.ts";
import { readStringAttribute, SymbolReader } from "./symbols.ts";

const INSIDE_FUNCTION = "Instructions belong inside a function: define void @name() { … }.";

/** One pass over the entries of a module. Names may be used before they are defined, so none is resolved yet. */
export class TopLevelReader {
  readonly parser: Parser;
  readonly groupAttributes = new Map<Entity, Map<string, string>>();
  readonly specializedNodes: Entity[] = [];
  readonly tuples: Entity[] = [];
  private readonly lexer: Lexer;

  constructor(readonly source: Source) {
    this.parser = new Parser(source);
    this.lexer = this.parser.lexer;
    while (this.lexer.token !== Token.End) this.entry();
  }

  private entry(): void {
    const { lexer, source } = this;
    const { token, word, start } = lexer;
    if (token === Token.Node || token === Token.Local || token === Token.Comdat) this.definition();
    else if (word === "define" || word === "declare") new SymbolReader(this.parser).readFunction();
    else if (token === Token.Global) new SymbolReader(this.parser).readValue();
    else if (token === Token.MetadataName) this.list();
    else if (token === Token.Summary) this.summary();
    else if (word === "uselistorder" || word === "uselistorder_bb") this.parser.useListOrder();
    else if (word === "source_filename") this.setting(start);
    else if (lexer.acceptWord("attributes")) {
      if (lexer.token !== Token.Group) throw lexer.expected("a group's number", "Write attributes #0 = { nounwind }.");
      this.definition(start);
    } else if (lexer.acceptWord("target")) {
      if (lexer.word === "triple" || lexer.word === "datalayout" || lexer.word === "device_triples")
        this.setting(start);
      else throw lexer.expected("triple or datalayout", 'Write target triple = "spir64-unknown-unknown".');
    } else if (lexer.acceptWord("module")) {
      lexer.acceptWord("asm");
      if (lexer.token === Token.OpenParen) this.parser.group();
      lexer.expect(Token.String, "a string", 'Write module asm "text".');
      while (lexer.accept(Token.String));
      source.assembly.push(lexer.since(start));
    } else throw this.unknownEntry();
  }

  private definition(start = this.lexer.start): void {
    const { lexer } = this;
    const { token } = lexer;
    const entity = this.parser.fresh();
    lexer.next();
    lexer.expect(Token.Equals, "=", "Outside of a function, a name starts a definition.");
    const bodyStart = lexer.start;
    const firstMark = this.source.marks.count;
    if (token === Token.Node) this.node(entity);
    else if (token === Token.Local) this.type(entity);
    else if (token === Token.Comdat) this.comdat(entity);
    else this.attributes(entity);
    this.source.entities.define(entity, start, bodyStart, lexer.previousEnd, firstMark);
  }

  private node(entity: Entity): void {
    const { lexer, source } = this;
    source.freeNodeNumber = Math.max(source.freeNodeNumber, source.entities.number(entity) + 1);
    lexer.acceptWord("distinct");
    if (lexer.token === Token.Node) throw lexer.expected("a node", "Wrap it in a tuple: !{!0}.");
    (lexer.token === Token.MetadataName ? this.specializedNodes : this.tuples).push(entity);
    this.parser.metadata();
  }

  private type(entity: Entity): void {
    const { lexer, parser } = this;
    lexer.expectWord("type", INSIDE_FUNCTION);
    if (lexer.acceptWord("opaque")) return;
    const text = parser.type();
    const isStruct = /^<?\{/.test(text) && /\}>?$/.test(text);
    if (!isStruct && text.length <= MAX_ALIAS_LENGTH) parser.typeTexts.set(entity, text);
  }

  private comdat(entity: Entity): void {
    const { lexer, source } = this;
    const hint = "A comdat looks like $name = comdat any.";
    lexer.expectWord("comdat", hint);
    const word = lexer.text().replace("noduplicates", "nodeduplicate");
    const selection = SELECTIONS.find((known) => known === word);
    if (!selection) throw lexer.expected("a selection kind", hint);
    source.comdatOf.set(entity, source.comdats.push({ name: source.entities.name(entity), selection }) - 1);
    lexer.next();
  }

  private attributes(entity: Entity): void {
    const { lexer } = this;
    const strings = new Map<string, string>();
    lexer.expect(Token.OpenBrace, "{", "Write attributes #0 = { nounwind }.");
    while (lexer.depth > 0) {
      if (lexer.token === Token.Group) throw lexer.expected("an attribute", "One group cannot name another.");
      if (lexer.token === Token.String) strings.set(...readStringAttribute(lexer));
      else this.parser.group();
    }
    lexer.next();
    this.groupAttributes.set(entity, strings);
  }

  /** A list that is named twice grows. */
  private list(): void {
    const { lexer } = this;
    const { lists } = this.source;
    const name = lexer.content();
    const nodes = lists.get(name) ?? [];
    const hint = "Named metadata looks like !name = !{!0, !1}.";
    lists.set(name, nodes);
    lexer.next();
    lexer.expect(Token.Equals, "=", hint);
    lexer.expect(Token.Bang, "!{", hint);
    lexer.expect(Token.OpenBrace, "{", hint);
    while (lexer.depth > 0) {
      const { start } = lexer;
      if (lexer.token === Token.Bang) throw lexer.expected("a numbered node", hint);
      this.parser.metadata();
      nodes.push(lexer.since(start));
      if (lexer.depth > 0) lexer.expect(Token.Comma, "a comma", hint);
    }
    lexer.next();
  }

  private setting(start: number): void {
    const { lexer } = this;
    const hint = 'The value is in quotes, as in target triple = "spir64-unknown-unknown".';
    const word = lexer.take();
    lexer.expect(Token.Equals, "=", hint);
    const value = lexer.string(hint);
    this.source.settings.set(word, { start, end: lexer.previousEnd, value });
    if (word !== "datalayout") return;
    this.parser.layout = value;
    this.parser.programAddressSpace = layoutAddressSpace(value, "P");
  }

  /** A ThinLTO summary describes the whole module, so no image has it. */
  private summary(): void {
    const { lexer } = this;
    const hint = "A summary entry looks like ^0 = module: (…).";
    lexer.next();
    lexer.expect(Token.Equals, "=", hint);
    lexer.expect(Token.Label, "a kind of entry", hint);
    do lexer.next();
    while (lexer.depth > 0);
    lexer.accept(Token.CloseParen);
  }

  private unknownEntry(): Error {
    const { lexer } = this;
    if (lexer.token === Token.CloseBrace) return lexer.mistake("this } closes nothing", "Remove it, or add its {.");
    const words = [...wordsWhere((role) => role === WordRole.TopLevel), "target"];
    const entries = `${suggestion(lexer.shown(), words)}LLVM IR is made of entries such as define, declare and @name = global.`;
    const isCode = isOpcode(lexer.role) || lexer.token === Token.Label;
    return lexer.expected("a definition or a declaration", isCode ? INSIDE_FUNCTION : entries);
  }
}
