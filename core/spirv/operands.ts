import { type Instruction, Op } from "./instructions.ts";

/**
 * The instructions that can name a function or variable, with their first and last word that is an id. Any other word
 * may be a plain number that happens to equal one.
 */
const ID_WORDS = new Map<number, readonly [name: string, first: number, last?: number]>([
  [12, ["OpExtInst", 5]],
  [44, ["OpConstantComposite", 3]],
  [51, ["OpSpecConstantComposite", 3]],
  [52, ["OpSpecConstantOp", 4]],
  [57, ["OpFunctionCall", 3]],
  [59, ["OpVariable", 4]],
  [61, ["OpLoad", 3, 3]],
  [62, ["OpStore", 1, 2]],
  [63, ["OpCopyMemory", 1, 2]],
  [64, ["OpCopyMemorySized", 1, 3]],
  [65, ["OpAccessChain", 3]],
  [66, ["OpInBoundsAccessChain", 3]],
  [67, ["OpPtrAccessChain", 3]],
  [70, ["OpInBoundsPtrAccessChain", 3]],
  [80, ["OpCompositeConstruct", 3]],
  [82, ["OpCompositeInsert", 3, 4]],
  [83, ["OpCopyObject", 3]],
  [117, ["OpConvertPtrToU", 3]],
  [121, ["OpPtrCastToGeneric", 3]],
  [124, ["OpBitcast", 3]],
  [169, ["OpSelect", 3]],
  [245, ["OpPhi", 3]],
  [254, ["OpReturnValue", 1]],
  [259, ["OpGroupAsyncCopy", 3]],
  [401, ["OpPtrEqual", 3]],
  [402, ["OpPtrNotEqual", 3]],
  [403, ["OpPtrDiff", 3]],
  [4418, ["OpUntypedVariableKHR", 5]],
  [4419, ["OpUntypedAccessChainKHR", 4]],
  [4420, ["OpUntypedInBoundsAccessChainKHR", 4]],
  [4423, ["OpUntypedPtrAccessChainKHR", 4]],
  [4424, ["OpUntypedInBoundsPtrAccessChainKHR", 4]],
  [5600, ["OpConstantFunctionPointerINTEL", 3]],
  [5601, ["OpFunctionPointerCallINTEL", 3]],
  [5611, ["OpAsmCallINTEL", 3]],
  [5934, ["OpPtrCastToCrossWorkgroupINTEL", 3]],
  [5938, ["OpCrossWorkgroupCastToPtrINTEL", 3]],
]);

/** Some instructions of `OpenCL.std` end in a plain number: `vloadn` and its kind. */
export function endsInNumber(instruction: Instruction): boolean {
  return instruction.opcode === Op.ExtInst && [171, 174, 176, 178, 179, 181].includes(instruction.word(4));
}

export function isAtomic(opcode: number): boolean {
  return (opcode >= 227 && opcode <= 242) || [318, 319, 5614, 5615, 6035].includes(opcode);
}

/** The operands that may be the address of a function or variable, or a constant that holds one. */
export function addressOperands(instruction: Instruction): number[] {
  const { opcode } = instruction;
  if (isAtomic(opcode)) return instruction.words(1);
  const [, first, last] = ID_WORDS.get(opcode) ?? [];
  if (first === undefined) return [];
  const operands = instruction.words(first, last);
  return endsInNumber(instruction) ? operands.slice(0, -1) : operands;
}

export function nameOf({ opcode }: Instruction): string {
  return ID_WORDS.get(opcode)?.[0] ?? "OpAtomic";
}
