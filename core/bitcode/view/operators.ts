// The operators and flags that instructions and constant expressions share.

import { numbered } from "../../module/spelling.ts";
import { FLAGS, FLOAT_OPERATORS, INTEGER_OPERATORS } from "../../module/view/operations.ts";
import { scalarOf, type Type } from "../../module/view/types.ts";

export const PREDICATES = numbered({
  0: "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true",
  32: "eq ne ugt uge ult ule sgt sge slt sle",
});

export const ATOMIC_OPERATORS = numbered({
  0: `xchg add sub and nand or xor max min umax umin fadd fsub fmax fmin uinc_wrap udec_wrap usub_cond usub_sat
    fmaximum fminimum fmaximumnum fminimumnum`,
});

export const compareOpcode = (predicate: number): string => (predicate < 32 ? "fcmp" : "icmp");

export function binaryOpcode(operator: number, type: Type): string | undefined {
  return (scalarOf(type).kind === "integer" ? INTEGER_OPERATORS : FLOAT_OPERATORS).get(operator);
}

/** By opcode, what each stored bit stands for. The other opcodes store fast-math flags. */
const STORED_FLAGS = new Map(
  Object.entries({
    "add sub mul shl trunc": [FLAGS.nuw, FLAGS.nsw],
    "udiv sdiv lshr ashr": [FLAGS.exact],
    or: [FLAGS.disjoint],
    zext: [FLAGS.nneg],
    uitofp: [FLAGS.nneg, 0, 2, 4, 8, 16, 32, 64, 128],
    icmp: [FLAGS.samesign],
    getelementptr: [FLAGS.inbounds, FLAGS.nusw, FLAGS.nuw],
  }).flatMap(([opcodes, flags]) => opcodes.split(" ").map((opcode) => [opcode, flags])),
);

export function flagsOf(opcode: string, stored: number): number {
  const meanings = stored === 0 ? undefined : STORED_FLAGS.get(opcode);
  if (!meanings) return stored & FLAGS.fast;
  let flags = 0;
  for (let bit = 0; bit < meanings.length; bit++) if ((stored >> bit) & 1) flags |= meanings[bit];
  return flags;
}
