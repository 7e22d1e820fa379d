import { damaged, type Instruction, instructionsOf, isConstant, isGlobal, Op } from "./instructions.ts";
import { addressOperands } from "./operands.ts";

/** A function or a variable outside of any function. */
export interface Global {
  readonly header: Instruction;
  /** Of a function, without labels, parameters and debug info. */
  readonly body: Instruction[];
  size: number;
  debugSize: number;
}

/** The instructions of a module, sorted by what they are about. The keys are ids. */
export class Outline {
  readonly globals = new Map<number, Global>();
  readonly constants = new Map<number, Instruction>();
  /** Numbers and vectors. */
  readonly types = new Map<number, Instruction>();
  readonly capabilities: number[] = [];
  readonly names = new Map<number, string>();
  readonly entryPoints = new Map<number, string>();
  /** `OpDecorate` and `OpExecutionMode`. */
  readonly annotations = new Map<number, Instruction[]>();
  /** The imported sets of instructions that describe the source. */
  readonly debugSets = new Set<number>();
  readonly addressingModel: number | undefined;
  readonly sharedDebugSize: number = 0;

  constructor(name: string, bytes: Uint8Array) {
    let current: Global | undefined;
    for (const instruction of instructionsOf(name, bytes)) {
      const { opcode, size } = instruction;
      const target = instruction.word(1);
      if (isDebug(this, instruction)) {
        if (current) current.debugSize += size;
        else this.sharedDebugSize += size;
      } else if (current) {
        current.size += size;
        if (opcode === Op.FunctionEnd) current = undefined;
        else if (opcode !== Op.Label && opcode !== Op.FunctionParameter) current.body.push(instruction);
      } else if (isGlobal(opcode)) {
        const global = { header: instruction, body: [], size, debugSize: 0 };
        this.globals.set(instruction.word(2), global);
        if (opcode === Op.Function) current = global;
      } else if (opcode === Op.Decorate || opcode === Op.ExecutionMode) {
        if (!this.annotations.get(target)?.push(instruction)) this.annotations.set(target, [instruction]);
      } else if (isConstant(opcode)) this.constants.set(instruction.word(2), instruction);
      else if (opcode >= Op.TypeInt && opcode <= Op.TypeVector) this.types.set(target, instruction);
      else if (opcode === Op.Capability) this.capabilities.push(target);
      else if (opcode === Op.Name) this.names.set(target, instruction.string(2));
      else if (opcode === Op.EntryPoint) this.entryPoints.set(instruction.word(2), instruction.string(3));
      else if (opcode === Op.MemoryModel) this.addressingModel = target;
      else if (importsDebugSet(instruction)) this.debugSets.add(target);
    }

    if (current) throw damaged(name, "it ends inside a function");
    if (this.addressingModel === undefined) throw damaged(name, "it has no memory model");
    for (const [id, kernel] of this.entryPoints)
      if (!this.globals.has(id)) throw damaged(name, `it lacks the code of ${kernel}`);
  }
}

export function importsDebugSet(instruction: Instruction): boolean {
  return instruction.opcode === Op.ExtInstImport && instruction.string(2).includes("DebugInfo");
}

export function isDebug({ debugSets }: Pick<Outline, "debugSets">, instruction: Instruction): boolean {
  const { opcode } = instruction;
  return opcode === Op.ExtInst
    ? debugSets.has(instruction.word(3))
    : opcode === Op.Line || opcode === Op.NoLine || opcode === Op.String;
}

/** The ids that an instruction names, at any depth of constant. Constants in `seen` are not entered again. */
export function idsIn(
  { constants }: Outline,
  instruction: Instruction,
  seen: Set<number>,
  enter?: (constant: Instruction) => void,
): number[] {
  const ids = addressOperands(instruction);
  for (const id of ids) {
    const constant = constants.get(id);
    if (!constant || seen.has(id)) continue;
    seen.add(id);
    enter?.(constant);
    for (const inner of addressOperands(constant)) ids.push(inner);
  }
  return ids;
}
