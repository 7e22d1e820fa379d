import { isFloatKind } from "../../module/floats.ts";
import { unlessRefused } from "../../module/input-error.ts";
import { NONE } from "../../module/module.ts";
import { quotedText, unescape } from "../../module/spelling.ts";
import { isWhole } from "../../module/view/constants.ts";
import { CONVENTION_NAMES, FLAGS, impliedType } from "../../module/view/operations.ts";
import { type Draft, scalarOf, type Type } from "../../module/view/types.ts";
import type { Attribute, Constant, Local, Operation, Value } from "../../module/view/view.ts";
import { isOpcode, WordRole } from "../syntax/keywords.ts";
import { Lexer, Token } from "../syntax/lexer.ts";
import { conventionAt, startsType } from "../syntax/types.ts";
import { floatOf, integerOf } from "./numbers.ts";
import type { TextView } from "./view.ts";

/** Finds the value or block that the lexer's token names. */
export type LocalScope = (lexer: Lexer, type: Type) => Local;

const MAX_NESTING = 500;
const FLAG_BITS: ReadonlyMap<string, number> = new Map(Object.entries(FLAGS));
const TYPE_ATTRIBUTES = new Set(["byval", "byref", "sret", "inalloca", "preallocated", "elementtype"]);
const CONSTANT_WORDS = new Set(["c", "splat", "ptrauth", "asm", "blockaddress", "dso_local_equivalent", "no_cfi"]);
/** These stand among the attributes of a function or call. */
const NOT_ATTRIBUTES = new Set(["addrspace", "unnamed_addr", "local_unnamed_addr"]);

/** Reads values and attributes from one place in the text. The reader has checked only its brackets and names. */
export class ValueReader {
  readonly lexer: Lexer;
  private nesting = 0;

  constructor(
    readonly view: TextView,
    position: number,
    private readonly locals?: LocalScope,
  ) {
    this.lexer = new Lexer(view.source, position);
  }

  type(): Type {
    return this.view.types.read(this.lexer);
  }

  typed(): Value {
    return this.value(this.type());
  }

  value(type: Type): Value {
    const { lexer } = this;
    if (type.kind === "metadata") return this.metadata();
    if (lexer.token !== Token.Local || !this.locals) return this.constant(type);
    const local = this.locals(lexer, type);
    lexer.next();
    return local;
  }

  /** A node, a string, or a type and a value. What a node holds is stepped over. */
  metadata(): Value {
    const { lexer, view } = this;
    if (startsType(lexer) && lexer.word !== "metadata") return this.typed();
    const { token, start } = lexer;
    if (token === Token.Node) {
      const node = view.node(lexer);
      lexer.next();
      return node;
    }
    if (!lexer.accept(Token.MetadataName) && !lexer.accept(Token.Record)) lexer.expect(Token.Bang, "metadata", "");
    if (token === Token.Bang && lexer.token === Token.String) return view.string(lexer.string());
    lexer.skipBrackets();
    return view.inlineNode(lexer.since(start), this.locals);
  }

  /** Text that cannot be understood becomes an expression without an opcode. */
  wholeConstant(type: () => Type, end: number): Constant {
    const { view } = this;
    const span = { start: this.lexer.start, end };
    const constant = unlessRefused(() => this.constant(type()));
    if (constant) return constant;
    const mentioned = view.source.symbolsIn(span).map((symbol) => view.address(symbol));
    return view.constants.expression(view.types.void, "", mentioned, { operator: view.source.text(span) });
  }

  constant(type: Type): Constant {
    const { lexer, view } = this;
    const { constants, source } = view;
    const { token, word } = lexer;
    let constant: Constant;
    if (token === Token.Global) {
      const symbol = source.symbolOf.get(source.entities.at(lexer));
      constant = symbol === undefined ? constants.filler(type, "poison") : view.address(symbol);
    } else if (token === Token.Number || word === "true" || word === "false") {
      const scalar = scalarOf(type);
      let bits: bigint | undefined;
      if (isFloatKind(scalar.kind)) bits = floatOf(scalar.kind, lexer.text());
      else if (isWhole(scalar)) bits = integerOf(lexer.text());
      if (bits === undefined) throw lexer.expected(`a value of type ${type.text}`, "");
      constant = constants.number(type, bits);
    } else if (lexer.role === WordRole.Literal)
      constant = constants.filler(type, word === "undef" || word === "poison" ? word : "zero");
    else if (word === "c" && lexer.ahead().token === Token.String) {
      lexer.next();
      constant = constants.bytes(type, unescape(lexer.bytes.subarray(lexer.start + 1, lexer.end - 1)));
    } else {
      if (++this.nesting > MAX_NESTING) throw lexer.expected("a constant that is nested less deep", "");
      try {
        return lexer.opens ? this.aggregate(type) : this.expression(type);
      } finally {
        this.nesting--;
      }
    }
    lexer.next();
    return constant;
  }

  /** Reads the flags and the operator after an opcode. */
  modifiers(operation: Draft<Operation>): void {
    const { lexer } = this;
    while (lexer.token === Token.Word && !startsType(lexer)) {
      const { word, start } = lexer;
      const isOperator = operation.opcode === "atomicrmw" || operation.opcode === "fcmp";
      if (!FLAG_BITS.has(word) && !isOperator && !/^(?:|inrange|eq|ne|[us][gl][et])$/.test(word)) return;
      if (word === "" && lexer.startsLine()) return;
      if (this.flag(operation)) continue;
      lexer.next();
      if (word === "inrange") lexer.skipBrackets();
      const text = this.view.source.text(lexer.since(start));
      operation.operator += operation.operator ? ` ${text}` : text;
    }
  }

  flag(operation: Draft<Operation>): boolean {
    const bits = FLAG_BITS.get(this.lexer.word);
    if (bits === undefined) return false;
    operation.flags |= bits;
    this.lexer.next();
    return true;
  }

  convention(): string {
    const { lexer } = this;
    if (lexer.token !== Token.Word || lexer.role > WordRole.Modifier) return "";
    const name = conventionAt(lexer);
    // The default, `ccc`, has the empty name.
    const isKnown = name === "" || CONVENTION_NAMES.has(name) || /^(?:cc\d+|riscv_vls_cc)$/.test(name);
    if (!isKnown) return "";
    lexer.acceptWord("cc");
    lexer.next();
    return name === "riscv_vls_cc" ? `${name}(${this.bracketed()})` : name;
  }

  /** Reads attributes and groups of them, up to `end` or to what can be none. */
  attributes(end = Infinity): Attribute[] {
    const { lexer } = this;
    const attributes: Attribute[] = [];
    while (lexer.start < end) {
      const { token, word, role } = lexer;
      const isModifier = role === WordRole.Modifier || role === WordRole.Unknown;
      if (token === Token.Group) {
        for (const attribute of this.view.group(this.view.source.entities.at(lexer))) attributes.push(attribute);
        lexer.next();
      } else if (token === Token.String) {
        const name = lexer.string();
        const value = lexer.accept(Token.Equals) ? lexer.string() : "";
        attributes.push({ name, isString: true, value, type: undefined });
      } else if (token === Token.Word && isModifier && !CONSTANT_WORDS.has(word) && word !== "to") {
        const attribute = this.attribute();
        if (!NOT_ATTRIBUTES.has(word)) attributes.push(attribute);
      } else break;
    }
    return attributes;
  }

  /** Reads the items in the brackets that open here. */
  list<Listed>(item: () => Listed): Listed[] {
    const { lexer } = this;
    const { depth } = lexer;
    const items: Listed[] = [];
    if (!lexer.opens) throw lexer.expected("a bracket", "");
    for (lexer.next(); lexer.depth > depth; lexer.accept(Token.Comma)) items.push(item());
    lexer.next();
    return items;
  }

  private attribute(): Attribute {
    const { lexer } = this;
    const name = lexer.take();
    let [value, type]: [string, Type?] = [""];
    if (lexer.accept(Token.Equals) || (name === "align" && lexer.token === Token.Number)) value = lexer.take();
    else if (lexer.token === Token.OpenParen) {
      if (TYPE_ATTRIBUTES.has(name) && startsType(lexer.ahead())) type = this.view.types.read(lexer.ahead());
      const text = this.bracketed();
      if (!type) value = text;
    }
    return { name, isString: false, value, type };
  }

  private bracketed(): string {
    const start = this.lexer.end;
    this.lexer.skipBrackets();
    return this.view.source.text({ start, end: this.lexer.previousEnd - 1 });
  }

  private aggregate(type: Type): Constant {
    const { lexer } = this;
    const isPacked = type.kind === "struct" && lexer.accept(Token.OpenAngle);
    const operands = this.list(() => this.constant(this.type()));
    if (isPacked) lexer.next();
    return this.view.constants.aggregate(type, operands);
  }

  /** A cast or `getelementptr` that an alias stands for has no type before it. */
  private expression(type: Type): Constant {
    const { lexer, view } = this;
    const { constants, types } = view;
    const opcode = lexer.text();
    if (!isOpcode(lexer.role) && !CONSTANT_WORDS.has(opcode) && lexer.role !== WordRole.Unknown)
      throw lexer.expected("a constant", "");
    lexer.expect(Token.Word, "a constant", "");
    if (opcode === "dso_local_equivalent" || opcode === "no_cfi")
      return constants.expression(type, opcode, [this.constant(type)]);
    if (opcode === "blockaddress") return this.blockAddress(type);
    if (opcode === "asm") {
      let operator = "";
      while (lexer.token === Token.Word) operator += `${lexer.take()} `;
      operator += quotedText(lexer.string());
      lexer.accept(Token.Comma);
      return constants.expression(type, opcode, [], { operator: `${operator}, ${quotedText(lexer.string())}` });
    }
    const indexes: number[] = [];
    const rest: Draft<Operation> = { opcode, type, operands: [], flags: 0, operator: "", subject: undefined, indexes };
    this.modifiers(rest);
    const operands: Constant[] = [];
    this.list(() => {
      if (lexer.acceptWord("inrange")) indexes.push(operands.length);
      if (lexer.acceptWord("to")) type = this.type();
      else if (opcode === "getelementptr" && !rest.subject) rest.subject = this.type();
      else operands.push(this.constant(this.type()));
    });
    if (operands.length === 0) throw lexer.expected("an operand", "");
    if (opcode === "splat" && operands[0].kind === "number") return constants.splat(type, operands[0]);
    if (opcode === "splat" && !type.isMarked && type.size <= 1 << 16)
      return constants.aggregate(type, Array<Constant>(type.size).fill(operands[0]));
    if (type === types.void) type = impliedType(types, { ...rest, operands }) ?? type;
    return constants.expression(type, opcode, operands, rest);
  }

  /** Counts the terminators before the label. */
  private blockAddress(type: Type): Constant {
    const { lexer, view } = this;
    lexer.next();
    const owner = this.constant(type);
    lexer.next();
    const label = lexer.content();
    lexer.next();
    lexer.next();
    const span = owner.kind === "symbol" ? view.source.layouts[owner.index].body : { start: 0, end: 0 };
    let [block, count] = [NONE, 0];
    for (const body = new Lexer(view.source, span.start); body.start < span.end && block === NONE; body.next()) {
      if (body.role === WordRole.Terminator) count++;
      else if (body.token === Token.Label && body.depth === 1 && body.content() === label) block = count;
    }
    return view.constants.expression(type, "blockaddress", [owner], {
      indexes: [block],
      operator: block === NONE ? label : "",
    });
  }
}
