import { ATOMIC_OPERATORS, compareOpcode, PREDICATES } from "../bitcode/view/operands.ts";
import { isFloatKind } from "../module/floats.ts";
import { byWord, wordsOf } from "../module/spelling.ts";
import { CAST_OPCODES, FLOAT_OPERATORS, INTEGER_OPERATORS, ORDERINGS } from "../module/view/operations.ts";
import { memberOf, type Type } from "../module/view/types.ts";
import { Token } from "../text/syntax/lexer.ts";
import { startsType } from "../text/syntax/types.ts";
import { addressSpace, attributes, convention } from "./attributes.ts";
import { type Checker, LABEL, orVectorOf, POINTER, type Sort, VALUE } from "./checker.ts";
import { attachment, metadata } from "./metadata.ts";
import { cast, exactly, typedValue, typeOfValue, value } from "./values.ts";

const INTEGERS = orVectorOf("an integer type", ({ kind }) => kind === "integer");
const FLOATS = orVectorOf("a floating-point type", ({ kind }) => isFloatKind(kind));
const POINTERS = orVectorOf("ptr", POINTER.has);
const CONDITIONS = orVectorOf("i1", ({ text }) => text === "i1");
const COMPARABLE = orVectorOf("an integer type or ptr", ({ kind }) => ["integer", "byte", "pointer"].includes(kind));
const VECTOR: Sort = { name: "a vector type", has: ({ kind }) => kind === "vector" };

const FAST_MATH = wordsOf("fast nnan ninf nsz arcp contract afn reassoc");

/** The flags that may follow an opcode. */
const FLAGS = byWord({
  "add sub mul shl trunc": ["nuw", "nsw"],
  "udiv sdiv lshr ashr": ["exact"],
  or: ["disjoint"],
  zext: ["nneg"],
  uitofp: ["nneg", ...FAST_MATH],
  icmp: ["samesign"],
  "fadd fsub fmul fdiv frem fneg fcmp fptrunc fpext sitofp select phi call": FAST_MATH,
  getelementptr: ["inbounds", "nusw", "nuw"],
  alloca: ["inalloca", "swifterror"],
  "load store": ["atomic", "volatile"],
  cmpxchg: ["weak", "volatile"],
  atomicrmw: ["volatile", "elementwise"],
});

/** A comma, a type and a value. */
function operand(checker: Checker, sort = VALUE): Type {
  checker.expect(Token.Comma);
  return typedValue(checker, sort);
}

/** A comma follows, and after it something other than an attachment. */
function continues({ lexer }: Checker): boolean {
  return lexer.token === Token.Comma && lexer.ahead().token !== Token.MetadataName;
}

/** Two operands with one type. */
function pair(checker: Checker, sort: Sort): void {
  const type = typedValue(checker, sort);
  checker.expect(Token.Comma);
  value(checker, type);
}

function comparison(checker: Checker, { opcode }: Context): void {
  const predicates = [...PREDICATES].flatMap(([number, word]) => (compareOpcode(number) === opcode ? word : []));
  checker.word(predicates, "a comparison");
  pair(checker, opcode === "icmp" ? COMPARABLE : FLOATS);
}

function ordering(checker: Checker, count: 1 | 2): void {
  if (checker.accept(["syncscope"])) checker.inParentheses(() => checker.expect(Token.String));
  for (let index = 0; index < count; index++) checker.word([...ORDERINGS.values()], "an ordering, such as seq_cst");
}

function alignment(checker: Checker): void {
  if (!continues(checker)) return;
  checker.lexer.next();
  checker.word(["align"]);
  checker.alignment();
}

/** The address of a load or store, and what follows it. */
function access(checker: Checker, { isAtomic }: Context): void {
  operand(checker, POINTER);
  if (isAtomic) ordering(checker, 1);
  if (isAtomic && !continues(checker)) throw checker.expected("an alignment, which an atomic access needs");
  alignment(checker);
}

/** The type at an index, which the text has just given from `start` on. */
function member(checker: Checker, type: Type, index: number, start: number): Type {
  const found = type.kind === "pointer" ? undefined : memberOf(type, index);
  if (found) return found;
  const hint = "Each index picks a field of a struct, counted from 0, or an element of an array.";
  throw checker.mistake(start, `${type.text} has nothing at this index`, hint);
}

function indexes(checker: Checker, aggregate: Type): Type {
  let type = aggregate;
  do {
    checker.expect(Token.Comma);
    const { start } = checker.lexer;
    type = member(checker, type, checker.number(), start);
  } while (continues(checker));
  return type;
}

function getElementPointer(checker: Checker): void {
  const { lexer } = checker;
  let type: Type | undefined = checker.type(VALUE);
  operand(checker, POINTERS);
  for (let isFirst = true; continues(checker); isFirst = false) {
    lexer.next();
    const isField: boolean = !isFirst && type?.kind === "struct";
    const stated = checker.type(isField ? orVectorOf("i32", ({ text }) => text === "i32") : INTEGERS);
    const [{ start }, index] = [lexer, Number(lexer.text())];
    value(checker, stated);
    // The field that a vector or `zeroinitializer` picks is not worked out.
    if (isField && Number.isNaN(index)) type = undefined;
    else if (type && !isFirst) type = member(checker, type, index, start);
  }
}

function alloca(checker: Checker): void {
  checker.type(VALUE);
  while (continues(checker)) {
    checker.lexer.next();
    if (checker.accept(["align"])) checker.alignment();
    else if (checker.lexer.word === "addrspace") addressSpace(checker);
    else typedValue(checker, INTEGERS);
  }
}

/** An argument of a call or a bundle. */
function argument(checker: Checker, sort = VALUE): void {
  const type = typeOfValue(checker, sort);
  if (type.kind === "metadata") return metadata(checker);
  attributes(checker);
  value(checker, type);
}

function call(checker: Checker): void {
  const { lexer } = checker;
  convention(checker);
  attributes(checker);
  addressSpace(checker);
  const stated = checker.type();
  if (checker.accept(["asm"])) {
    checker.flags(wordsOf("sideeffect alignstack inteldialect unwind"));
    checker.expect(Token.String);
    checker.expect(Token.Comma);
    checker.expect(Token.String);
  } else value(checker);
  const { start } = lexer;
  const parameters = stated.kind === "function" ? stated.parts.slice(1) : [];
  const { length } = checker.list(
    Token.OpenParen,
    (index) => checker.accept(["..."]) ?? argument(checker, exactly(checker, parameters.at(index))),
  );
  if (length < parameters.length || (stated.kind === "function" && !stated.isMarked && length > parameters.length))
    throw checker.mistake(start, `these arguments do not fit ${stated.text}`);
  attributes(checker, true);
  if (lexer.token !== Token.OpenSquare) return;
  checker.list(Token.OpenSquare, () => {
    checker.expect(Token.String);
    checker.list(Token.OpenParen, () => argument(checker));
  });
}

function phi(checker: Checker): void {
  const { lexer } = checker;
  const type = checker.type(VALUE);
  if (lexer.token !== Token.OpenSquare) return;
  do {
    checker.expect(Token.OpenSquare);
    value(checker, type);
    checker.expect(Token.Comma);
    value(checker, checker.view.types.label);
    checker.expect(Token.CloseSquare);
  } while (continues(checker) && lexer.accept(Token.Comma));
}

function cases(checker: Checker): void {
  const type = typedValue(checker, INTEGERS);
  operand(checker, LABEL);
  checker.expect(Token.OpenSquare);
  while (!checker.lexer.accept(Token.CloseSquare)) {
    typedValue(checker, exactly(checker, type));
    operand(checker, LABEL);
  }
}

const labels = (checker: Checker): unknown => checker.list(Token.OpenSquare, () => typedValue(checker, LABEL));

/** Such as `to label %next`. */
function destination(checker: Checker, word: string): void {
  checker.word([word]);
  typedValue(checker, LABEL);
}

/** Such as `within %pad`. */
function pad(checker: Checker, word: string): void {
  checker.word([word]);
  value(checker, checker.view.types.token);
}

function unwinding(checker: Checker): void {
  checker.word(["unwind"]);
  if (checker.accept(["to"])) checker.word(["caller"]);
  else typedValue(checker, LABEL);
}

interface Context {
  readonly opcode: string;
  /** Of the function. */
  readonly result: Type;
  readonly isAtomic: boolean;
}

/** An example of the operands, for the hint, and how to read them. A short reader lists its steps in an array. */
type Form = readonly [example: string, read: (checker: Checker, context: Context) => unknown];

const operators = (table: ReadonlyMap<number, string>): string => [...table.values()].join(" ");

const FORMS = byWord<Form>({
  [operators(INTEGER_OPERATORS)]: ["i32 %a, 1", (checker) => pair(checker, INTEGERS)],
  [operators(FLOAT_OPERATORS)]: ["float %a, 0.5", (checker) => pair(checker, FLOATS)],
  [[...CAST_OPCODES].join(" ")]: ["TYPE %a to TYPE", (checker, { opcode }) => cast(checker, opcode)],
  fneg: ["float %a", (checker) => typedValue(checker, FLOATS)],
  "freeze resume": ["i32 %a", (checker) => typedValue(checker)],
  icmp: ["eq i32 %a, 0", comparison],
  fcmp: ["olt float %a, 0.5", comparison],
  select: [
    "i1 %c, i32 %a, i32 0",
    (checker) => [typedValue(checker, CONDITIONS), operand(checker, exactly(checker, operand(checker)))],
  ],
  phi: ["i32 [ 0, %entry ], [ %a, %loop ]", phi],
  alloca: ["i32, align 4", alloca],
  load: ["float, ptr %p, align 4", (checker, context) => [checker.type(VALUE), access(checker, context)]],
  store: ["float 0.5, ptr %p, align 4", (checker, context) => [typedValue(checker), access(checker, context)]],
  getelementptr: ["float, ptr %p, i64 1", getElementPointer],
  fence: ["seq_cst", (checker) => ordering(checker, 1)],
  cmpxchg: [
    "ptr %p, i32 0, i32 1 seq_cst seq_cst",
    (checker) => {
      typedValue(checker, POINTER);
      operand(checker, exactly(checker, operand(checker)));
      ordering(checker, 2);
      alignment(checker);
    },
  ],
  atomicrmw: [
    "add ptr %p, i32 1 seq_cst",
    (checker) => {
      const operator = checker.word([...ATOMIC_OPERATORS.values()], "an operation");
      typedValue(checker, POINTER);
      operand(checker, operator === "xchg" ? VALUE : operator.startsWith("f") ? FLOATS : INTEGERS);
      ordering(checker, 1);
      alignment(checker);
    },
  ],
  extractelement: ["<4 x float> %v, i32 0", (checker) => [typedValue(checker, VECTOR), operand(checker, INTEGERS)]],
  insertelement: [
    "<4 x float> %v, float %a, i32 0",
    (checker) => [operand(checker, exactly(checker, typedValue(checker, VECTOR).parts[0])), operand(checker, INTEGERS)],
  ],
  shufflevector: [
    "<2 x i8> %v, <2 x i8> %w, <2 x i32> <i32 0, i32 3>",
    (checker) => [operand(checker, exactly(checker, typedValue(checker, VECTOR))), operand(checker, VECTOR)],
  ],
  extractvalue: ["{ i32, float } %s, 0", (checker) => indexes(checker, typedValue(checker))],
  insertvalue: [
    "{ i32, float } %s, i32 %a, 0",
    (checker) => {
      const aggregate = typedValue(checker);
      operand(checker);
      indexes(checker, aggregate);
    },
  ],
  va_arg: ["ptr %list, i32", (checker) => [typedValue(checker), checker.expect(Token.Comma), checker.type(VALUE)]],
  call: ["void @name(ptr %p, i32 1)", call],
  invoke: [
    "void @name() to label %next unwind label %pad",
    (checker) => [call(checker), destination(checker, "to"), destination(checker, "unwind")],
  ],
  callbr: [
    'void asm "", "!i"() to label %next [label %other]',
    (checker) => [call(checker), destination(checker, "to"), labels(checker)],
  ],
  ret: [
    "void, or ret i32 0",
    (checker, { result }) => {
      const { name, has } = exactly(checker, result);
      const type = checker.type({ name: `${name}, which this function returns`, has });
      if (type.kind !== "void") value(checker, type);
    },
  ],
  br: [
    "label %next, or br i1 %c, label %yes, label %no",
    (checker) => {
      const first = typedValue(checker, { name: "label or i1", has: ({ text }) => text === "label" || text === "i1" });
      return first.kind === "label" || [operand(checker, LABEL), operand(checker, LABEL)];
    },
  ],
  switch: ["i32 %a, label %other [ i32 0, label %zero ]", cases],
  indirectbr: [
    "ptr %p, [label %one, label %two]",
    (checker) => [typedValue(checker, POINTER), checker.expect(Token.Comma), labels(checker)],
  ],
  unreachable: ["with no operand", () => undefined],
  landingpad: [
    "{ ptr, i32 } catch ptr null",
    (checker) => {
      checker.type(VALUE);
      checker.accept(["cleanup"]);
      while (checker.accept(["catch", "filter"])) typedValue(checker);
    },
  ],
  "catchpad cleanuppad": [
    "within %pad [ptr null]",
    (checker) => [pad(checker, "within"), checker.list(Token.OpenSquare, () => argument(checker))],
  ],
  catchswitch: [
    "within none [label %handler] unwind to caller",
    (checker) => [pad(checker, "within"), labels(checker), unwinding(checker)],
  ],
  catchret: ["from %pad to label %next", (checker) => [pad(checker, "from"), destination(checker, "to")]],
  cleanupret: ["from %pad unwind to caller", (checker) => [pad(checker, "from"), unwinding(checker)]],
});

/** Reads from the opcode to the end of the instruction, in a function that returns `result`. */
export function instruction(checker: Checker, result: Type): void {
  const { lexer } = checker;
  checker.accept(["tail", "musttail", "notail"]);
  const opcode = checker.word([...FORMS.keys()], "an instruction");
  const [example, read] = FORMS.get(opcode)!;
  checker.hint = `It is written like ${opcode} ${example}.`;
  const isAtomic = lexer.word === "atomic";
  checker.flags(FLAGS.get(opcode) ?? []);
  read(checker, { opcode, result, isAtomic });
  while (lexer.token === Token.Comma) {
    if (continues(checker)) throw checker.mistake(lexer.start, `the ${opcode} takes no more operands`);
    lexer.next();
    attachment(checker);
  }
  if (checker.isAtStatement) return;
  const lacksComma = startsType(lexer) || lexer.word === "align" || lexer.token === Token.MetadataName;
  if (lexer.startsLine()) checker.hint = "An instruction looks like %sum = add i32 %a, %b.";
  throw checker.expected(lexer.startsLine() ? "an instruction" : lacksComma ? "a comma" : `the end of the ${opcode}`);
}
