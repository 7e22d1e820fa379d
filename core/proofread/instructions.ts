import { ATOMIC_OPERATORS, compareOpcode, PREDICATES } from "../bitcode/view/operands.ts";
import { isFloatKind } from "../module/floats.ts";
import { byWord, wordsOf } from "../module/spelling.ts";
import { CASTS, FLOAT_OPERATORS, INTEGER_OPERATORS, ORDERINGS } from "../module/view/operations.ts";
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

interface Context {
  readonly opcode: string;
  /** Of the function. */
  readonly result: Type;
  readonly isAtomic: boolean;
  /** Those that `typed` has read so far. */
  readonly types: Type[];
}

/** Reads one piece of what follows an opcode. */
type Step = (checker: Checker, context: Context) => unknown;

/** A type and a value. */
function typed(sort = VALUE): Step {
  return (checker, { types }) => types.push(typedValue(checker, sort));
}

function word(text: string): Step {
  return (checker) => checker.word([text]);
}

const comma: Step = (checker) => checker.expect(Token.Comma);
const bareType: Step = (checker) => checker.type(VALUE);
/** A type and a value, where the type must be the one before. */
const alike: Step = (checker, { types }) => typedValue(checker, exactly(checker, types.at(-1)));
const element: Step = (checker, { types }) => typedValue(checker, exactly(checker, types[0].parts[0]));
/** A value without its type, which is that of the first operand. */
const bareValue: Step = (checker, { types }) => value(checker, types[0]);
const pad: Step = (checker) => value(checker, checker.view.types.token);
const address = typed(POINTER);
const vector = typed({ name: "a vector type", has: ({ kind }) => kind === "vector" });
const label = typed(LABEL);
const padArguments: Step = (checker) => checker.list(Token.OpenSquare, () => argument(checker));
const labels: Step = (checker) => checker.list(Token.OpenSquare, () => typedValue(checker, LABEL));

function ordering(checker: Checker, { opcode }: Context): void {
  const count = opcode === "cmpxchg" ? 2 : 1;
  if (checker.accept(["syncscope"])) checker.inParentheses(() => checker.expect(Token.String));
  for (let index = 0; index < count; index++) checker.word([...ORDERINGS.values()], "an ordering, such as seq_cst");
}

/** A comma, a type and a value. */
function operand(checker: Checker, sort: Sort): void {
  checker.expect(Token.Comma);
  typedValue(checker, sort);
}

/** A comma follows, and after it something other than an attachment. */
function continues({ lexer }: Checker): boolean {
  return lexer.token === Token.Comma && lexer.ahead().token !== Token.MetadataName;
}

function predicate(checker: Checker, { opcode }: Context): void {
  const predicates = [...PREDICATES].flatMap(([number, name]) => (compareOpcode(number) === opcode ? name : []));
  checker.word(predicates, "a comparison");
}

function alignment(checker: Checker): void {
  if (!continues(checker)) return;
  checker.lexer.next();
  checker.word(["align"]);
  checker.alignment();
}

/** What follows the address of a load or store. */
function access(checker: Checker, context: Context): void {
  if (context.isAtomic) ordering(checker, context);
  if (context.isAtomic && !continues(checker)) throw checker.expected("an alignment, which an atomic access needs");
  alignment(checker);
}

function atomicOperation(checker: Checker): void {
  const operator = checker.word([...ATOMIC_OPERATORS.values()], "an operation");
  typedValue(checker, POINTER);
  operand(checker, operator === "xchg" ? VALUE : operator.startsWith("f") ? FLOATS : INTEGERS);
}

/** The type at an index, which the text has just given from `start` on. */
function member(checker: Checker, type: Type, index: number, start: number): Type {
  const found = type.kind === "pointer" ? undefined : memberOf(type, index);
  if (found) return found;
  const hint = "Each index picks a field of a struct, counted from 0, or an element of an array.";
  throw checker.mistake(start, `${type.text} has nothing at this index`, hint);
}

function indexes(checker: Checker, { types }: Context): void {
  let [type] = types;
  do {
    checker.expect(Token.Comma);
    const { start } = checker.lexer;
    type = member(checker, type, checker.number(), start);
  } while (continues(checker));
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

function cases(checker: Checker, { types }: Context): void {
  checker.expect(Token.OpenSquare);
  while (!checker.lexer.accept(Token.CloseSquare)) {
    typedValue(checker, exactly(checker, types[0]));
    operand(checker, LABEL);
  }
}

function returned(checker: Checker, { result }: Context): void {
  const { name, has } = exactly(checker, result);
  const type = checker.type({ name: `${name}, which this function returns`, has });
  if (type.kind !== "void") value(checker, type);
}

function branch(checker: Checker): void {
  const first = typedValue(checker, { name: "label or i1", has: ({ text }) => text === "label" || text === "i1" });
  if (first.kind === "label") return;
  operand(checker, LABEL);
  operand(checker, LABEL);
}

function clauses(checker: Checker): void {
  checker.accept(["cleanup"]);
  while (checker.accept(["catch", "filter"])) typedValue(checker);
}

function unwinding(checker: Checker): void {
  checker.word(["unwind"]);
  if (checker.accept(["to"])) checker.word(["caller"]);
  else typedValue(checker, LABEL);
}

const operators = (table: ReadonlyMap<number, string>): string => [...table.values()].join(" ");

/** An example of the operands, for the hint, and the steps that read them. */
const FORMS = byWord<readonly [example: string, ...steps: Step[]]>({
  [operators(INTEGER_OPERATORS)]: ["i32 %a, 1", typed(INTEGERS), comma, bareValue],
  [operators(FLOAT_OPERATORS)]: ["float %a, 0.5", typed(FLOATS), comma, bareValue],
  [operators(CASTS)]: ["TYPE %a to TYPE", (checker, { opcode }) => cast(checker, opcode)],
  fneg: ["float %a", typed(FLOATS)],
  "freeze resume": ["i32 %a", typed()],
  icmp: ["eq i32 %a, 0", predicate, typed(COMPARABLE), comma, bareValue],
  fcmp: ["olt float %a, 0.5", predicate, typed(FLOATS), comma, bareValue],
  select: ["i1 %c, i32 %a, i32 0", typed(CONDITIONS), comma, typed(), comma, alike],
  phi: ["i32 [ 0, %entry ], [ %a, %loop ]", phi],
  alloca: ["i32, align 4", alloca],
  load: ["float, ptr %p, align 4", bareType, comma, address, access],
  store: ["float 0.5, ptr %p, align 4", typed(), comma, address, access],
  getelementptr: ["float, ptr %p, i64 1", getElementPointer],
  fence: ["seq_cst", ordering],
  cmpxchg: ["ptr %p, i32 0, i32 1 seq_cst seq_cst", address, comma, typed(), comma, alike, ordering, alignment],
  atomicrmw: ["add ptr %p, i32 1 seq_cst", atomicOperation, ordering, alignment],
  extractelement: ["<4 x float> %v, i32 0", vector, comma, typed(INTEGERS)],
  insertelement: ["<4 x float> %v, float %a, i32 0", vector, comma, element, comma, typed(INTEGERS)],
  shufflevector: ["<2 x i8> %v, <2 x i8> %w, <2 x i32> <i32 0, i32 3>", vector, comma, alike, comma, vector],
  extractvalue: ["{ i32, float } %s, 0", typed(), indexes],
  insertvalue: ["{ i32, float } %s, i32 %a, 0", typed(), comma, typed(), indexes],
  va_arg: ["ptr %list, i32", typed(), comma, bareType],
  call: ["void @name(ptr %p, i32 1)", call],
  invoke: ["void @name() to label %next unwind label %pad", call, word("to"), label, word("unwind"), label],
  callbr: ['void asm "", "!i"() to label %next [label %other]', call, word("to"), label, labels],
  ret: ["void, or ret i32 0", returned],
  br: ["label %next, or br i1 %c, label %yes, label %no", branch],
  switch: ["i32 %a, label %other [ i32 0, label %zero ]", typed(INTEGERS), comma, label, cases],
  indirectbr: ["ptr %p, [label %one, label %two]", address, comma, labels],
  unreachable: ["with no operand"],
  landingpad: ["{ ptr, i32 } catch ptr null", bareType, clauses],
  "catchpad cleanuppad": ["within %pad [ptr null]", word("within"), pad, padArguments],
  catchswitch: ["within none [label %handler] unwind to caller", word("within"), pad, labels, unwinding],
  catchret: ["from %pad to label %next", word("from"), pad, word("to"), label],
  cleanupret: ["from %pad unwind to caller", word("from"), pad, unwinding],
});

/** Reads from the opcode to the end of the instruction, in a function that returns `result`. */
export function instruction(checker: Checker, result: Type): void {
  const { lexer } = checker;
  checker.accept(["tail", "musttail", "notail"]);
  const opcode = checker.word([...FORMS.keys()], "an instruction");
  const [example, ...steps] = FORMS.get(opcode)!;
  checker.hint = `It is written like ${opcode} ${example}.`;
  const context = { opcode, result, isAtomic: lexer.word === "atomic", types: [] };
  checker.flags(FLAGS.get(opcode) ?? []);
  for (const step of steps) step(checker, context);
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
