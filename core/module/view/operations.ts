// What both formats know of instructions and constant expressions.

import { NONE } from "../module.ts";
import { numbered } from "../spelling.ts";
import { type Draft, memberOf, scalarOf, type Type, type TypeTable } from "./types.ts";
import type { Attributes, Instruction, Operation, Value } from "./view.ts";

/** In the order in which LLVM prints them. The fast-math flags have the bits that bitcode gives them. */
export const FLAGS = {
  atomic: 1,
  weak: 1 << 8,
  volatile: 1 << 9,
  elementwise: 1 << 10,
  inalloca: 1 << 11,
  swifterror: 1 << 12,
  fast: 254,
  reassoc: 128,
  nnan: 2,
  ninf: 4,
  nsz: 8,
  arcp: 16,
  contract: 32,
  afn: 64,
  inbounds: 3 << 13,
  nusw: 1 << 14,
  nuw: 1 << 15,
  nsw: 1 << 16,
  exact: 1 << 17,
  disjoint: 1 << 18,
  nneg: 1 << 19,
  samesign: 1 << 20,
  tail: 1 << 21,
  musttail: 1 << 22,
  notail: 1 << 23,
  cleanup: 1 << 24,
  /** As in `unwind to caller`. */
  caller: 1 << 25,
} as const;

// These go by their numbers in bitcode.
export const INTEGER_OPERATORS = numbered({ 0: "add sub mul udiv sdiv urem srem shl lshr ashr and or xor" });
export const FLOAT_OPERATORS = numbered({ 0: "fadd fsub fmul - fdiv - frem" });
export const CASTS = numbered({
  0: "trunc zext sext fptoui fptosi uitofp sitofp fptrunc fpext ptrtoint inttoptr bitcast addrspacecast ptrtoaddr",
});
export const ORDERINGS = numbered({ 1: "unordered monotonic acquire release acq_rel seq_cst" });

export const CAST_OPCODES: ReadonlySet<string> = new Set(CASTS.values());

/** Their two operands share one type, so that the text has the second without it. */
export const BINARY_OPCODES: ReadonlySet<string> = new Set([
  ...INTEGER_OPERATORS.values(),
  ...FLOAT_OPERATORS.values(),
  "icmp",
  "fcmp",
]);

export const TERMINATORS: ReadonlySet<string> = new Set(
  "ret br switch indirectbr invoke callbr resume catchswitch catchret cleanupret unreachable".split(" "),
);

export const isCall = ({ opcode }: Operation): boolean =>
  opcode === "call" || opcode === "invoke" || opcode === "callbr";

const NOTHING: readonly never[] = [];

export const NO_ATTRIBUTES: Attributes = { own: NOTHING, result: NOTHING, parameters: NOTHING };

export type InstructionDraft = Draft<Instruction> & { operands: Value[] };

/** A later instruction may be used before it is decoded, so it starts blank. */
export function newInstruction(type: Type): InstructionDraft {
  return {
    kind: "instruction",
    place: NONE,
    opcode: "",
    type,
    operands: [],
    flags: 0,
    operator: "",
    subject: undefined,
    indexes: NOTHING,
    alignment: 0,
    ordering: "",
    scope: "",
    convention: "",
    attributes: NO_ATTRIBUTES,
    bundles: NOTHING,
    attachments: NOTHING,
    location: undefined,
    records: NOTHING,
  };
}

/** The type of a result that neither format states. Undefined if the operands do not fit. */
export function impliedType(types: TypeTable, { opcode, operands, subject, indexes }: Operation): Type | undefined {
  const first = operands.at(0)?.type;
  switch (opcode) {
    case "getelementptr":
      return first && subject && addressType(types, subject, operands);
    case "call":
    case "invoke":
    case "callbr":
      return subject?.parts[0];
    case "store":
    case "fence":
      return types.void;
    case "icmp":
    case "fcmp":
      return first && types.shapedLike(first, types.boolean);
    case "select":
    case "atomicrmw":
      return operands.at(1)?.type;
    case "extractvalue":
      return indexes.reduce(memberOf, first);
    case "extractelement":
      return first && scalarOf(first);
    case "shufflevector":
      return first && operands[2] && types.shapedLike(operands[2].type, scalarOf(first));
    case "cmpxchg":
      return operands[1] && types.of("struct", { parts: [operands[1].type, types.boolean] });
    case "catchswitch":
    case "catchpad":
    case "cleanuppad":
      return types.token;
    default:
      return TERMINATORS.has(opcode) ? types.void : first;
  }
}

function addressType(types: TypeTable, subject: Type, operands: readonly Value[]): Type | undefined {
  let shape = operands[0].type;
  const pointer = scalarOf(shape);
  const isTyped = pointer.parts.length > 0;
  let pointee: Type | undefined = subject;
  for (let at = 1; at < operands.length; at++) {
    const index = operands[at];
    if (index.type.kind === "vector") shape = index.type;
    if (!isTyped || at === 1) continue;
    const field = index.kind === "splat" ? index.operands[0] : index;
    pointee = memberOf(pointee, field.kind === "number" ? Number(field.value) : 0);
  }
  return pointee && types.shapedLike(shape, isTyped ? types.pointerTo(pointee, pointer.size) : pointer);
}
