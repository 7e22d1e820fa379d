import { InputError } from "../../module/input-error.ts";
import { NONE, type SymbolId } from "../../module/module.ts";
import { byWord } from "../../module/spelling.ts";
import { isNode } from "../../module/view/nodes.ts";
import {
  CAST_OPCODES,
  impliedType,
  type InstructionDraft,
  isCall,
  newInstruction,
  ORDERINGS,
} from "../../module/view/operations.ts";
import type { Draft, Type } from "../../module/view/types.ts";
import type { Attribute, BasicBlock, Body, Local, MetadataNode, Parameter, Value } from "../../module/view/view.ts";
import { WordRole } from "../syntax/keywords.ts";
import { isDigit, type Lexer, Token } from "../syntax/lexer.ts";
import { readAddressSpace, startsType } from "../syntax/types.ts";
import { ValueReader } from "./values.ts";
import type { TextView } from "./view.ts";

/** A number for `%7`, and a string for any name. */
export type LocalName = string | number;

export function localName(lexer: Lexer): LocalName {
  const first = lexer.token === Token.Label ? lexer.start : lexer.start + 1;
  const end = lexer.token === Token.Label ? lexer.end - 1 : lexer.end;
  let number = 0;
  for (let at = first; at < end; at++) {
    if (!isDigit(lexer.bytes[at])) return lexer.content();
    number = number * 10 + lexer.bytes[at] - 0x30;
  }
  return number;
}

const ORDERING_WORDS: ReadonlySet<string> = new Set(ORDERINGS.values());
const CONNECTIVES = new Set(["to", "unwind", "catch", "filter"]);
/** A square bracket in these opens a list, where elsewhere it opens a type. */
const WITH_LIST = new Set(["switch", "indirectbr", "callbr", "catchswitch", "catchpad", "cleanuppad"]);

/** The other opcodes need one. */
const LEAST_OPERANDS = byWord({
  "ret unreachable alloca fence phi landingpad": 0,
  "store atomicrmw extractelement insertvalue switch": 2,
  "select cmpxchg insertelement shufflevector": 3,
});

/** Decodes one function. A name that nothing defines gives a value or block without a place. */
export class TextBodyDecoder {
  readonly defined = new Map<LocalName, Local>();
  /** Where a name is first defined again. */
  repeated?: { readonly name: LocalName; readonly position: number };
  private readonly laterBlocks = new Map<LocalName, Draft<BasicBlock>>();
  private readonly laterResults = new Map<LocalName, InstructionDraft>();
  private readonly reader: ValueReader;
  private readonly lexer: Lexer;
  private nextNumber = 0;
  /** Where the next instruction starts. */
  private end = 0;

  constructor(
    private readonly view: TextView,
    private readonly symbol: SymbolId,
  ) {
    this.reader = new ValueReader(view, view.source.layouts[symbol].body.start, (lexer, type) => this.use(lexer, type));
    this.lexer = this.reader.lexer;
  }

  decode(): Body {
    const { view, lexer, reader } = this;
    const { layouts, symbols, instructions: positions } = view.source;
    const { firstInstruction, body } = layouts[this.symbol];
    const parameters = view
      .header(this.symbol)
      .parameters.map(({ type, name, position }, index): Parameter =>
        this.define({ kind: "parameter", type, index }, name, position),
      );
    const blocks: BasicBlock[] = [];
    const instructions: InstructionDraft[] = [];
    const count = symbols[this.symbol].instructionCount;
    const startOf = (place: number): number =>
      place < count ? positions.values[2 * (firstInstruction + place)] : body.end;
    let isBlockOpen = false;
    const openBlock = (name?: LocalName): void => {
      const block = this.laterBlock(name ?? this.nextNumber);
      [block.index, block.start] = [blocks.length, instructions.length];
      blocks.push(this.define(block, name, lexer.start));
      isBlockOpen = true;
    };
    for (let place = 0; place < count; place++) {
      const records: MetadataNode[] = [];
      while (lexer.start < startOf(place)) {
        if (lexer.token === Token.Label && lexer.depth === 1) openBlock(localName(lexer));
        const record = lexer.token === Token.Record ? reader.metadata() : lexer.next();
        if (record && isNode(record)) records.push(record);
      }
      if (!isBlockOpen) openBlock();
      const { start } = lexer;
      const name = lexer.token === Token.Local ? localName(lexer) : undefined;
      if (lexer.accept(Token.Local)) lexer.next();
      isBlockOpen = lexer.role !== WordRole.Terminator;
      this.end = startOf(place + 1);
      let instruction = this.instruction();
      if (name !== undefined || instruction.type.kind !== "void") {
        const used = this.laterResults.get(name ?? this.nextNumber);
        instruction = this.define(used?.place === NONE ? Object.assign(used, instruction) : instruction, name, start);
      }
      instruction.place = instructions.push(instruction) - 1;
      if (records.length > 0) instruction.records = records;
    }
    const names = (): Map<Local, string> =>
      new Map([...this.defined].flatMap(([name, local]) => (typeof name === "string" && name ? [[local, name]] : [])));
    return { parameters, blocks, instructions, names };
  }

  /** What has no name gets the next number. */
  private define<Defined extends Local>(local: Defined, given: LocalName | undefined, position: number): Defined {
    const name = given ?? this.nextNumber;
    if (this.defined.has(name)) this.repeated ??= { name, position };
    this.defined.set(name, local);
    if (typeof name === "number") this.nextNumber = name + 1;
    return local;
  }

  private use(lexer: Lexer, type: Type): Local {
    const name = localName(lexer);
    const known = this.defined.get(name);
    if (known && (known.kind === "block" || type.kind !== "label")) return known;
    if (type.kind !== "label" && !this.laterResults.has(name)) this.laterResults.set(name, newInstruction(type));
    return type.kind === "label" ? this.laterBlock(name) : this.laterResults.get(name)!;
  }

  private laterBlock(name: LocalName): Draft<BasicBlock> {
    let block = this.laterBlocks.get(name);
    if (block?.start !== NONE)
      this.laterBlocks.set(name, (block = { kind: "block", type: this.view.types.label, index: NONE, start: NONE }));
    return block;
  }

  private get isAtEnd(): boolean {
    const { start, token, depth, word } = this.lexer;
    return (
      start >= this.end ||
      depth < 1 ||
      (depth === 1 && (token === Token.Label || token === Token.Record || word === "uselistorder"))
    );
  }

  private instruction(): InstructionDraft {
    const { lexer, reader } = this;
    const { types, source } = this.view;
    const { start } = lexer;
    const it = newInstruction(types.void);
    reader.flag(it);
    it.opcode = lexer.word;
    const isBinary = lexer.role === WordRole.Binary;
    lexer.next();
    try {
      const stated = isCall(it) ? this.call(it) : this.opening(it, isBinary);
      it.type = this.rest(it) ?? stated ?? impliedType(types, it) ?? types.void;
      if (it.operands.length < (LEAST_OPERANDS.get(it.opcode) ?? 1)) throw lexer.expected("an operand", "");
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      while (!this.isAtEnd) lexer.next();
      // It loses its opcode, so that no analysis looks for operands that it lacks.
      it.opcode = "";
      it.operator = source.text(lexer.since(start));
    }
    if (it.opcode === "alloca" && it.operands.length === 0)
      it.operands.push(this.view.constants.number(types.of("integer", { size: 32 }), 1n));
    return it;
  }

  /** Reads what is not just a list of typed operands. Gives the type of the result, if that is among it. */
  private opening(it: InstructionDraft, isBinary: boolean): Type | undefined {
    const { lexer, reader } = this;
    const { types } = this.view;
    const { opcode, operands } = it;
    if (opcode !== "unreachable") reader.modifiers(it);
    if (lexer.acceptWord("within") || lexer.acceptWord("from")) operands.push(reader.value(types.token));
    else if (isBinary) {
      const type = reader.type();
      operands.push(reader.value(type));
      lexer.accept(Token.Comma);
      operands.push(reader.value(type));
    } else if (opcode === "getelementptr") it.subject = reader.type();
    else if (opcode === "alloca") return types.pointerTo((it.subject = reader.type()), 0);
    else if (opcode === "load" || opcode === "landingpad") return reader.type();
    else if (opcode === "ret") {
      const type = reader.type();
      if (type.kind !== "void") operands.push(reader.value(type));
    } else if (opcode === "va_arg") {
      operands.push(reader.typed());
      lexer.accept(Token.Comma);
      return reader.type();
    } else if (opcode === "phi") {
      const type = reader.type();
      while (lexer.token === Token.OpenSquare) {
        reader.list(() => operands.push(reader.value(operands.length % 2 === 0 ? type : types.label)));
        lexer.accept(Token.Comma);
      }
      return type;
    }
    return undefined;
  }

  /** Reads operands and properties, in any order. Gives the type of the result, if that is among it. */
  private rest(it: InstructionDraft): Type | undefined {
    const { lexer, reader } = this;
    const { types } = this.view;
    const indexes: number[] = [];
    let type: Type | undefined;
    while (!this.isAtEnd) {
      const { token, word } = lexer;
      if (token === Token.Comma || token === Token.CloseSquare) lexer.next();
      else if (token === Token.OpenSquare && lexer.depth === 1 && WITH_LIST.has(it.opcode)) lexer.next();
      else if (startsType(lexer)) it.operands.push(reader.typed());
      else if (token === Token.MetadataName) this.attachment(it);
      else if (token === Token.Number) indexes.push(this.number());
      else if (lexer.acceptWord("align")) it.alignment = this.number();
      else if (word === "to" && CAST_OPCODES.has(it.opcode) && lexer.acceptWord(word)) type = reader.type();
      else if (word === "addrspace" && it.subject)
        type = types.pointerTo(it.subject, readAddressSpace(lexer, types.layout));
      else if (lexer.acceptWord("syncscope")) it.scope = reader.list(() => lexer.string()).join();
      else if (ORDERING_WORDS.has(word) && lexer.acceptWord(word)) it.ordering += it.ordering ? ` ${word}` : word;
      else if (CONNECTIVES.has(word)) lexer.next();
      else if (!reader.flag(it)) throw lexer.expected("an operand", "");
    }
    if (indexes.length > 0) it.indexes = indexes;
    return type;
  }

  private number(): number {
    const number = Number(this.lexer.text());
    this.lexer.expect(Token.Number, "a number", "");
    return number;
  }

  private attachment(it: InstructionDraft): void {
    const kind = this.lexer.spells("!dbg ") ? "dbg" : this.lexer.content();
    this.lexer.next();
    const node = this.reader.metadata();
    if (!isNode(node)) return;
    if (kind === "dbg") it.location = node;
    else it.attachments = [...it.attachments, { kind, node }];
  }

  private call(it: InstructionDraft): undefined {
    const { lexer, reader } = this;
    const { types } = this.view;
    while (reader.flag(it));
    it.convention = reader.convention();
    const result = reader.attributes();
    const stated = reader.type();
    const { start } = lexer;
    let callee = reader.value(types.pointerTo(stated, 0));

    const parts = [stated];
    const parameters: Attribute[][] = [];
    const passed: Value[] = [];
    reader.list(() => {
      if (lexer.acceptWord("...")) return null;
      const type = reader.type();
      parts.push(type);
      parameters.push(reader.attributes());
      return passed.push(reader.value(type));
    });
    it.subject = stated.kind === "function" ? stated : types.of("function", { parts });
    // The type of assembly, or of a cast to a typed pointer, follows from the arguments.
    if (callee.kind === "expression")
      callee = new ValueReader(this.view, start).constant(types.pointerTo(it.subject, 0));
    it.operands = [callee, ...passed];
    it.attributes = { own: reader.attributes(this.end), result, parameters };
    if (lexer.token !== Token.OpenSquare) return;
    const bundles: InstructionDraft["bundles"][number][] = (it.bundles = []);
    reader.list(() => bundles.push({ tag: lexer.string(), operands: reader.list(() => reader.typed()) }));
  }
}
