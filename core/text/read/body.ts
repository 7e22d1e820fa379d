import { type IndirectCall, NONE, type SignatureId } from "../../module/module.ts";
import { UseKind } from "../../module/uses.ts";
import { isOpcode, WordRole, wordsWhere } from "../syntax/keywords.ts";
import { CUT_SHORT, type Lexer, Token } from "../syntax/lexer.ts";
import { suggestion } from "../syntax/mistakes.ts";
import { startsType } from "../syntax/types.ts";
import type { Parser } from "./parser.ts";
import type { SymbolDraft } from "./source.ts";

/** The depth of brackets at which instructions stand, and that of an operand bundle's operands. */
const BODY = 1;
const BUNDLE = 3;

/** Reads a function's body. Line breaks mean nothing, so an instruction lasts until a token that can only start one. */
export class BodyReader {
  private readonly lexer: Lexer;
  private indirectCalls?: Map<number, IndirectCall>;
  private location = NONE;

  constructor(
    private readonly parser: Parser,
    private readonly symbol: SymbolDraft,
  ) {
    this.lexer = parser.lexer;
  }

  read(): void {
    const { lexer, parser, symbol } = this;
    const { start } = lexer;
    let isFirst = true;
    let isBlockOpen = false;
    parser.place = 0;
    for (lexer.next(); lexer.depth >= BODY;) {
      if (lexer.token === Token.Label) {
        if (isBlockOpen) throw this.missingTerminator();
        isBlockOpen = true;
        lexer.next();
      } else if (lexer.token === Token.Record) {
        const from = lexer.previousEnd;
        lexer.next();
        parser.metadataOperands();
        symbol.debugSize += lexer.previousEnd - from;
      } else if (lexer.word === "uselistorder") parser.useListOrder();
      else {
        const { previousEnd, start: instructionStart } = lexer;
        const { debugSize } = symbol;
        if (lexer.token === Token.Local && lexer.isAssigned()) {
          lexer.next();
          lexer.next();
        }
        isBlockOpen = lexer.role !== WordRole.Terminator;
        if (isFirst) symbol.returnsAtOnce = lexer.word === "ret" && lexer.ahead().word === "void";
        const isDebug = this.instruction();
        if (isDebug) symbol.debugSize = debugSize + lexer.previousEnd - previousEnd;
        else isFirst = false;
        parser.source.instructions.push(instructionStart);
        parser.source.instructions.push(this.location);
        parser.place++;
      }
    }
    if (isBlockOpen || parser.place === 0) throw this.missingTerminator();
    symbol.instructionCount = parser.place;
    symbol.size = lexer.end - start - symbol.debugSize;
    if (this.indirectCalls) symbol.indirectCalls = [...this.indirectCalls.values()];
    parser.place = NONE;
    lexer.next();
  }

  /** Reads from the opcode on, and says whether that was a call of a debug intrinsic. */
  private instruction(): boolean {
    const { lexer } = this;
    if (!isOpcode(lexer.role)) throw this.unknownInstruction();
    if (lexer.word === "tail" || lexer.word === "musttail" || lexer.word === "notail") {
      lexer.next();
      if ((lexer.word as string) !== "call") throw lexer.expected("call", "Only a call can be a tail call.");
    }
    const { word: opcode, role } = lexer;
    lexer.next();
    if (opcode === "ret" && !startsType(lexer)) throw lexer.expected("a type", "Write ret void, or ret i32 0.");
    if (opcode === "atomicrmw") {
      lexer.acceptWord("volatile");
      lexer.acceptWord("elementwise");
      lexer.accept(Token.Word);
    }
    const isDebug = (opcode === "call" || opcode === "invoke" || opcode === "callbr") && this.call(opcode);
    this.operands(opcode, role === WordRole.Binary);
    return isDebug;
  }

  /** Reads the rest of an instruction. Whether `%name` is a type or a value follows from the token before it. */
  private operands(opcode: string, isBinary: boolean): void {
    const { lexer, parser } = this;
    const isPhi = opcode === "phi";
    let expectsValue = false;
    let commaStart = 0;
    this.location = NONE;
    while (lexer.depth >= BODY) {
      const { token, depth } = lexer;
      if (token === Token.Word) {
        const { word, role } = lexer;
        if (depth === BODY && role !== WordRole.Type && this.endsInstruction()) return;
        expectsValue = role === WordRole.Type || word === "within" || word === "from";
        parser.step(UseKind.Address);
      } else if (token === Token.Local) {
        if (depth === BODY && lexer.isAssigned()) return;
        if (!expectsValue) parser.mark();
        expectsValue = !expectsValue;
        lexer.next();
      } else if (token === Token.Comma) {
        expectsValue = isPhi
          ? depth === BODY + 1 && lexer.enclosing() === Token.OpenSquare
          : isBinary && depth === BODY;
        commaStart = lexer.start;
        lexer.next();
      } else if (token === Token.MetadataName) this.attachment(commaStart);
      else if (depth === BODY && (token === Token.Label || token === Token.Record)) return;
      else {
        expectsValue = token === Token.OpenSquare ? isPhi && depth === BODY : endsType(token);
        parser.step(opcode === "call" && depth === BUNDLE ? UseKind.Argument : UseKind.Address);
      }
    }
  }

  private endsInstruction(): boolean {
    const { lexer } = this;
    if (isOpcode(lexer.role)) return !lexer.startsExpression();
    return lexer.role === WordRole.TopLevel || (lexer.role === WordRole.Unknown && lexer.startsLine());
  }

  private attachment(start: number): void {
    const { lexer } = this;
    const isLocation = lexer.end - lexer.start === 4 && lexer.spells("!dbg");
    lexer.next();
    if (isLocation) this.location = lexer.start;
    this.parser.metadata();
    if (isLocation) this.symbol.debugSize += lexer.previousEnd - start;
  }

  /** Reads a call up to the end of its arguments, and says whether it is of a debug intrinsic. */
  private call(opcode: string): boolean {
    const { lexer, parser } = this;
    const { source } = parser;
    const isCall = opcode === "call";
    parser.skipToType();
    const type = parser.type();

    const { token } = lexer;
    const isDebug = lexer.spells("@llvm.dbg.");
    if (token === Token.Global) parser.use(source.marks.count, isCall ? UseKind.Call : UseKind.Invoke);
    else if (isCall) this.symbol.hasIrregularCall = true;
    const signatureSlot = parser.uses.length - 1;
    if (token === Token.Global) parser.step();
    else if (lexer.word === "asm") while (!lexer.opens && lexer.depth >= BODY) lexer.next();
    else if (token === Token.Word) parser.constant(UseKind.Address);
    else lexer.expect(Token.Local, "the function to call", "A call looks like call void @name(i32 1).");

    const argumentTypes = this.arguments(isCall ? UseKind.Argument : UseKind.Address);
    const signature = source.signatureIds.get(type) ?? source.signature(`${type} (${argumentTypes})`);
    if (token === Token.Global) parser.uses.values[signatureSlot] = signature;
    else if (token === Token.Local) this.indirectCall(signature, !isCall);
    return isDebug;
  }

  /** Gives the arguments' types. */
  private arguments(kind: UseKind): string {
    const { lexer, parser } = this;
    let types = "";
    lexer.expect(Token.OpenParen, "the arguments", "A call looks like call void @name(i32 1).");
    while (lexer.depth > BODY) {
      if (lexer.acceptWord("...")) continue;
      const type = parser.type();
      types = types ? `${types}, ${type}` : type;
      if (type === "metadata") {
        if (startsType(lexer)) parser.metadataValue();
        else parser.metadata();
      }
      while (lexer.depth > BODY && !lexer.accept(Token.Comma)) {
        if (lexer.token === Token.Local) lexer.next();
        else parser.group(lexer.opens ? UseKind.Address : kind);
      }
    }
    lexer.next();
    return types;
  }

  private indirectCall(signature: SignatureId, isInvoke: boolean): void {
    const key = signature * 2 + Number(isInvoke);
    this.indirectCalls ??= new Map();
    if (!this.indirectCalls.has(key)) this.indirectCalls.set(key, { signature, place: this.parser.place, isInvoke });
  }

  private unknownInstruction(): Error {
    const { lexer } = this;
    if (lexer.role === WordRole.TopLevel) {
      return lexer.mistake(
        `the function before this ${lexer.word} is not closed`,
        "Add a } after its last instruction.",
      );
    }
    const hint = "An instruction looks like %sum = add i32 %a, %b, and a label ends with a colon.";
    if (lexer.token !== Token.Word) return lexer.expected("an instruction", hint);
    if (lexer.end === lexer.bytes.length) return lexer.mistake("the text ends in the middle of a function", CUT_SHORT);
    return lexer.mistake(
      `${lexer.shown()} is not an instruction`,
      suggestion(lexer.shown(), wordsWhere(isOpcode)) + hint,
    );
  }

  private missingTerminator(): Error {
    const hint = "End every block with ret, br, switch or unreachable: for example, ret void.";
    return this.lexer.mistake("the block that ends here has no terminator", hint);
  }
}

function endsType(token: Token): boolean {
  return (
    token === Token.CloseParen ||
    token === Token.Star ||
    token === Token.CloseAngle ||
    token === Token.CloseSquare ||
    token === Token.CloseBrace
  );
}
