// The SYCL aspects that SPIR-V shows. The compiler's marks are gone from it, so they are read from types and capabilities.

import { cached } from "../module/cached.ts";
import { isInteger, type Metadata } from "../module/metadata.ts";
import { type Instruction, Op } from "./instructions.ts";
import { isAtomic } from "./operands.ts";
import type { Outline } from "./outline.ts";

const [FP16, FP64, ATOMIC64] = [5, 6, 28];

/** Float16, Float64, Int64Atomics, AtomicFloat64MinMaxEXT and AtomicFloat64AddEXT. */
const ASPECT_OF_CAPABILITY: Readonly<Record<number, number>> = {
  9: FP16,
  10: FP64,
  12: ATOMIC64,
  5613: ATOMIC64,
  6034: ATOMIC64,
};

/** What a module's `!spirv.Capability` list asks of a device. */
export function aspectsOfCapabilities(capabilities: readonly Metadata[] = []): number[] {
  return capabilities
    .flat(1)
    .filter(isInteger)
    .flatMap(({ value }) => ASPECT_OF_CAPABILITY[value] ?? []);
}

/** Gives the aspect that an instruction needs by the type that it computes, stores or changes atomically. */
export const aspectFinder = cached(({ types, constants }: Outline) => {
  const aspectOfType = new Map<number, number>();
  for (const [id, type] of types) {
    // A float with a third operand has another encoding, such as bfloat16.
    const isPlainFloat = type.opcode === Op.TypeFloat && type.size === 12;
    const aspect = isPlainFloat
      ? { 16: FP16, 64: FP64 }[type.word(2)]
      : type.opcode === Op.TypeVector && aspectOfType.get(type.word(2));
    if (aspect) aspectOfType.set(id, aspect);
  }
  return (instruction: Instruction): number | undefined => {
    const { opcode } = instruction;
    const type = (opcode === Op.Store ? constants.get(instruction.word(2)) : instruction)?.word(1) ?? 0;
    return isAtomic(opcode) && types.get(type)?.word(2) === 64 ? ATOMIC64 : aspectOfType.get(type);
  };
});
