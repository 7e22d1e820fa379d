import { PREDICATES } from "../bitcode/view/operands.ts";
import { FLOAT_BITS, floatBits, type FloatKind, floatParts, isFloatKind } from "../module/floats.ts";
import { byWord, unescape, wordsOf } from "../module/spelling.ts";
import { isWhole } from "../module/view/constants.ts";
import { CAST_OPCODES } from "../module/view/operations.ts";
import { memberOf, scalarOf, type Type } from "../module/view/types.ts";
import { isOpcode, WordRole } from "../text/syntax/keywords.ts";
import { Token } from "../text/syntax/lexer.ts";
import { startsType } from "../text/syntax/types.ts";
import { localName } from "../text/view/body.ts";
import { floatOf, integerOf } from "../text/view/numbers.ts";
import { type Checker, type Sort, VALUE } from "./checker.ts";

const LITERALS = wordsOf("null true false none undef poison zeroinitializer");
const EXPRESSIONS = [...CAST_OPCODES, ...wordsOf("getelementptr splat ptrauth")];
const EXPRESSION_FLAGS = [...wordsOf("inbounds nusw nuw nsw exact"), ...PREDICATES.values()];

/** The type before a value. A lone `%name` there is a value without its type, rather than a type that is not defined. */
export function typeOfValue(checker: Checker, sort: Sort): Type {
  const { lexer } = checker;
  const ahead = lexer.token === Token.Local && !checker.isAtStatement ? lexer.ahead() : undefined;
  if (ahead && (ahead.token === Token.Comma || ahead.token === Token.CloseParen || ahead.startsLine())) {
    const { entities } = checker.view.source;
    if (!entities.isDefined(entities.at(lexer)))
      throw checker.mistake(lexer.start, `${lexer.shown()} needs its type before it`);
  }
  return checker.type(sort);
}

/** A type and a value of it. */
export function typedValue(checker: Checker, sort: Sort = VALUE): Type {
  const type = typeOfValue(checker, sort);
  value(checker, type);
  return type;
}

/** Where the type is known beforehand. */
export function exactly(checker: Checker, wanted: Type | undefined): Sort {
  return wanted ? { name: wanted.text, has: (type) => checker.isSame(type, wanted) } : VALUE;
}

/** Without a type it is a callee, or the target of an alias. */
export function value(checker: Checker, type?: Type): void {
  const { lexer, localUses, view } = checker;
  const { token, start } = lexer;
  const expected = (): Error => checker.expected(type?.kind === "label" ? "a block, as in %name" : "a value");
  const requireFit = (fits: (type: Type) => boolean, what = lexer.shown(), hint?: string): void => {
    if (type && !fits(type)) throw checker.mistake(start, `${what} is not a value of type ${type.text}`, hint);
  };
  if (checker.isAtStatement || (type?.kind === "label" && token !== Token.Local)) throw expected();
  if (token === Token.Local && localUses) localUses.push({ name: localName(lexer), position: start, type });
  else if (token === Token.Global) {
    const symbol = view.source.symbolOf.get(view.source.entities.at(lexer));
    const own = symbol === undefined ? undefined : view.address(symbol).type;
    const hint = `A name with @ stands for an address, of type ${own?.text ?? "ptr"}.`;
    requireFit((stated) => stated.kind === "pointer" && (!own || own.size === stated.size), undefined, hint);
  } else if (token === Token.Number && type) checkNumber(checker, type);
  else if (lexer.opens && token !== Token.OpenParen && type) return aggregate(checker, type);
  else if (token !== Token.Word) throw expected();
  else if (lexer.role === WordRole.Literal) requireFit((stated) => fitsLiteral(lexer.word, stated));
  else if (lexer.word === "c" && lexer.ahead().token === Token.String) {
    lexer.next();
    const { length } = unescape(lexer.bytes.subarray(lexer.start + 1, lexer.end - 1));
    const fits = ({ kind, size, parts }: Type): boolean => kind === "array" && size === length && parts[0].size === 8;
    requireFit(fits, "this string", `Its type is [${length} x i8].`);
  } else if (checker.accept(["dso_local_equivalent", "no_cfi"])) return checker.expect(Token.Global);
  else if (checker.accept(["blockaddress"])) return lexer.skipBrackets();
  else if (isOpcode(lexer.role) || EXPRESSIONS.includes(lexer.word)) return expression(checker, type);
  else {
    checker.accept([...LITERALS, ...EXPRESSIONS]);
    const isName = lexer.role === WordRole.Unknown && /^[a-z_]/i.test(lexer.text());
    if (isName && localUses) checker.hint = `A value's name starts with % or @. ${checker.hint}`;
    throw expected();
  }
  lexer.next();
}

function fitsLiteral(word: string, type: Type): boolean {
  if (word === "null") return type.kind === "pointer";
  if (word === "none") return type.kind === "token";
  return word === "true" || word === "false" ? isWhole(type) && type.size === 1 : true;
}

/** As LLVM prints a number whose digits read back the same. */
const PRINTED = /^-?\d\.\d{6}e[-+]\d+$/;

function checkNumber(checker: Checker, type: Type): void {
  const { lexer } = checker;
  const [text, { kind }] = [lexer.text(), type];
  const refusal = (hint: string): Error =>
    checker.mistake(lexer.start, `${lexer.shown()} is not a value of type ${type.text}`, hint);
  if (isWhole(type)) {
    if (integerOf(text) === undefined) throw refusal("An integer is written 42, -1 or u0x2A, with no suffix.");
  } else if (!isFloatKind(kind)) {
    throw refusal(`Its zero is written ${kind === "pointer" ? "null" : "zeroinitializer"}.`);
  } else if (floatOf(kind, text) === undefined || !/^[-+]?\d+\.|0x|inf|nan/.test(text)) {
    throw refusal("It is written with a point and no suffix, as in 0.5, 2.0 or 1.0e+10.");
  } else if (NARROW.includes(kind) && /^(?:[-+]?\d+\.|0x[\da-f]+$)/i.test(text) && !PRINTED.test(text)) {
    const nearest = floatParts(kind, floatOf(kind, text)!);
    const asDouble = floatBits("double", nearest);
    const isNaN = floatParts("double", floatOf("double", text)!).twos === undefined;
    if (isNaN || asDouble === floatOf("double", text)) return;
    const bits = asDouble.toString(16).toUpperCase().padStart(16, "0");
    throw refusal(`The type cannot hold it exactly, and only LLVM 23 rounds it. The nearest is written 0x${bits}.`);
  }
}

const NARROW: readonly FloatKind[] = ["half", "bfloat", "float"];

const OPENERS: Partial<Record<Type["kind"], Token>> = {
  array: Token.OpenSquare,
  vector: Token.OpenAngle,
  struct: Token.OpenBrace,
};

function aggregate(checker: Checker, type: Type): void {
  const { lexer } = checker;
  const { start } = lexer;
  const opener = OPENERS[type.kind];
  if (opener === undefined) throw checker.expected(`a value of type ${type.text}`);
  const isPacked = type.kind === "struct" && type.isMarked;
  if (isPacked) checker.expect(Token.OpenAngle);
  const { length } = checker.list(opener, (index) => typedValue(checker, exactly(checker, memberOf(type, index))));
  if (isPacked) checker.expect(Token.CloseAngle);
  const wanted = type.kind === "struct" ? type.parts.length : type.size;
  if (length !== wanted)
    throw checker.mistake(start, `${type.text} needs ${wanted} of these values, not ${length}`, "Change either one.");
}

function expression(checker: Checker, type: Type | undefined): void {
  const { lexer } = checker;
  const opcode = lexer.word;
  lexer.next();
  checker.flags(EXPRESSION_FLAGS);
  if (checker.accept(["inrange"])) lexer.skipBrackets();
  checker.list(Token.OpenParen, (index) => {
    checker.accept(["inrange"]);
    if (opcode === "getelementptr" && index === 0) checker.type(VALUE);
    else if (opcode.endsWith("value") && !startsType(lexer)) checker.number();
    else if (CAST_OPCODES.has(opcode)) cast(checker, opcode, exactly(checker, type));
    else typedValue(checker, exactly(checker, opcode === "splat" ? type?.parts[0] : undefined));
  });
}

function bitsOf(type: Type): number {
  if (type.kind === "vector") return type.size * bitsOf(type.parts[0]);
  return isFloatKind(type.kind) ? FLOAT_BITS[type.kind] : isWhole(type) ? type.size : NaN;
}

type ScalarKind = "integer" | "floating-point" | "pointer";

const scalarKindOf = ({ kind }: Type): ScalarKind | undefined =>
  isFloatKind(kind) ? "floating-point" : kind === "integer" || kind === "pointer" ? kind : undefined;

/** What a cast takes and gives, and whether the result is narrower or wider. */
const CASTS = byWord<readonly [from: ScalarKind, to: ScalarKind, width?: "narrower" | "wider"]>({
  trunc: ["integer", "integer", "narrower"],
  "zext sext": ["integer", "integer", "wider"],
  fptrunc: ["floating-point", "floating-point", "narrower"],
  fpext: ["floating-point", "floating-point", "wider"],
  "fptoui fptosi": ["floating-point", "integer"],
  "uitofp sitofp": ["integer", "floating-point"],
  "ptrtoint ptrtoaddr": ["pointer", "integer"],
  inttoptr: ["integer", "pointer"],
  addrspacecast: ["pointer", "pointer"],
});

/** The rule that a cast breaks, if any. */
function brokenRule(opcode: string, source: Type, result: Type): string | undefined {
  const [from, to] = [scalarOf(source), scalarOf(result)];
  if (opcode === "bitcast") {
    if (from.kind === "pointer" && to.kind === "pointer")
      return from.size === to.size ? undefined : "Only addrspacecast changes an address space.";
    const isMixed = [from, to].some(({ kind }) => kind === "integer" || isFloatKind(kind));
    const hasPointer = from.kind === "pointer" || to.kind === "pointer";
    const differs = Math.abs(bitsOf(source) - bitsOf(result)) > 0;
    return differs || (isMixed && hasPointer) ? "It keeps the number of bits, and a pointer stays one." : undefined;
  }
  const [takes, gives, width] = CASTS.get(opcode)!;
  const growth = bitsOf(to) - bitsOf(from);
  const hasWidth = !width || (width === "wider" ? growth > 0 : growth < 0);
  if (scalarKindOf(from) !== takes || scalarKindOf(to) !== gives || !hasWidth)
    return `It goes from ${takes} to ${width ? `a ${width} ${gives} type` : gives}.`;
  if (opcode === "addrspacecast" && from.size === to.size) return "The two address spaces must differ.";
  const lanes = (type: Type): number => (type.kind === "vector" ? type.size : 0);
  return lanes(source) === lanes(result) ? undefined : "It keeps the length of a vector.";
}

/** What follows the opcode of a cast. */
export function cast(checker: Checker, opcode: string, sort = VALUE): void {
  const source = typedValue(checker);
  checker.word(["to"]);
  const { start } = checker.lexer;
  const result = checker.type(sort);
  const rule = brokenRule(opcode, source, result);
  if (rule) throw checker.mistake(start, `${opcode} cannot turn ${source.text} into ${result.text}`, rule);
}
