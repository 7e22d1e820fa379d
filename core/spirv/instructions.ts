import { InputError } from "../module/input-error.ts";
import { decodeName } from "../module/name-bytes.ts";

const MAGIC = 0x07230203;
export const HEADER_BYTES = 20;

export enum Op {
  Undef = 1,
  Name = 5,
  String = 7,
  Line = 8,
  ExtInstImport = 11,
  ExtInst = 12,
  MemoryModel = 14,
  EntryPoint = 15,
  ExecutionMode = 16,
  Capability = 17,
  TypeInt = 21,
  TypeFloat = 22,
  TypeVector = 23,
  TypeArray = 28,
  TypePointer = 32,
  Constant = 43,
  ConstantComposite = 44,
  SpecConstant = 50,
  SpecConstantOp = 52,
  Function = 54,
  FunctionParameter = 55,
  FunctionEnd = 56,
  FunctionCall = 57,
  Variable = 59,
  Store = 62,
  PtrAccessChain = 67,
  InBoundsPtrAccessChain = 70,
  Decorate = 71,
  Label = 248,
  BranchConditional = 250,
  Switch = 251,
  Return = 253,
  NoLine = 317,
  DecorateId = 332,
  UntypedVariable = 4418,
  FunctionPointerCall = 5601,
}

/** The decoration `LinkageAttributes`. */
export const LINKAGE = 41;

/** Specialization constants and the addresses of functions too. */
export const isConstant = (opcode: number): boolean => (opcode >= 41 && opcode <= 52) || opcode === 5600;

export const isGlobal = (opcode: Op): boolean =>
  opcode === Op.Function || opcode === Op.Variable || opcode === Op.UntypedVariable;

/** One instruction. Word 0 holds the opcode and the length. */
export class Instruction {
  constructor(
    private readonly view: DataView,
    private readonly offset: number,
  ) {}

  get opcode(): Op {
    return this.view.getUint16(this.offset, true);
  }

  /** In bytes. */
  get size(): number {
    return 4 * this.view.getUint16(this.offset + 2, true);
  }

  /** 0, which is no id, for a word that it lacks. */
  word(index: number): number {
    return 4 * index < this.size ? this.view.getUint32(this.offset + 4 * index, true) : 0;
  }

  words(first: number, last = Infinity): number[] {
    const words: number[] = [];
    for (let index = first; index <= last && 4 * index < this.size; index++) words.push(this.word(index));
    return words;
  }

  /** The caller knows that one follows. */
  next(): Instruction {
    return new Instruction(this.view, this.offset + this.size);
  }

  string(index: number): string {
    const { buffer, byteOffset } = this.view;
    const bytes = new Uint8Array(buffer, byteOffset + this.offset, this.size).subarray(4 * index);
    return decodeName(bytes.subarray(0, Math.max(0, bytes.indexOf(0))));
  }
}

/** Of a variable; 0 if it has none. */
export const initializerOf = (variable: Instruction): number => variable.word(variable.opcode === Op.Variable ? 4 : 5);

function viewOf({ buffer, byteOffset, length }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, length);
}

export function isSpirv(bytes: Uint8Array): boolean {
  return bytes.length >= 4 && viewOf(bytes).getUint32(0, true) === MAGIC;
}

/** The length of the module at the start of `bytes`. It has no end mark: padding or the next module follows. */
export function spirvLength(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  let offset = HEADER_BYTES;
  while (offset + 4 <= bytes.length) {
    const word = view.getUint32(offset, true);
    if (word >>> 16 === 0 || word === MAGIC || word === ZSTD_MAGIC) break;
    offset += 4 * (word >>> 16);
  }
  return Math.min(offset, bytes.length);
}

/** A program may hold compressed images between plain ones. */
const ZSTD_MAGIC = 0xfd2fb528;

export function damaged(name: string, fault: string): InputError {
  return new InputError(`${name} is SPIR-V that is cut short or damaged: ${fault}.`, {
    hint: "Copy it again as a binary file, or check it with spirv-val.",
  });
}

export function* instructionsOf(name: string, bytes: Uint8Array): Generator<Instruction> {
  const view = viewOf(bytes);
  for (let offset = HEADER_BYTES; offset < bytes.length;) {
    const instruction = new Instruction(view, offset);
    const size = offset + 4 <= bytes.length ? instruction.size : 0;
    if (size === 0 || offset + size > bytes.length) throw damaged(name, `no instruction fits at byte ${offset}`);
    yield instruction;
    offset += size;
  }
}
