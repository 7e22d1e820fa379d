import { fact } from "../module/facts.ts";
import { bytesOf } from "../module/code.ts";
import { groupBy } from "../module/group-by.ts";
import { sumOf } from "../module/sum.ts";
import { Instruction, Op } from "../spirv/instructions.ts";
import { type Bytes, NO_BYTES, sumOfBytes } from "./bytes.ts";
import { stringWords, WORD } from "./count/shared.ts";

/** Where the bytes of a SPIR-V file are. A symbol owns the same things here as in a count. */
export interface Measurement {
  readonly bytes: Bytes;
  readonly named: ReadonlyMap<string, Bytes>;
  /** The definitions without a name, in order. */
  readonly unnamed: readonly Bytes[];
  /** By function: its stores, arithmetic, conditional branches and calls of `OpenCL.std`. */
  readonly operations: ReadonlyMap<string, number>;
}

const HEADER_WORDS = 5;
const LINKAGE = 41;
const [DEBUG_SCOPE, DEBUG_INLINED_AT] = [23, 25];

const isType = (opcode: number): boolean => (opcode >= 19 && opcode <= 38) || [4417, 4456, 6119].includes(opcode);
const isConstant = (opcode: number): boolean =>
  (opcode >= 41 && opcode <= 52) || opcode === Op.Undef || opcode === 5600;

/** `OpIAdd` to `OpFMod`, and the three shifts. */
const isArithmetic = (opcode: number): boolean => (opcode >= 128 && opcode <= 141) || (opcode >= 194 && opcode <= 196);
const OTHER_OPERATIONS = new Set([Op.Store, Op.ExtInst, Op.BranchConditional, Op.Switch]);

type Sum = { -readonly [Part in keyof Bytes]: number };

interface Owner extends Sum {
  readonly id: number;
  name: string;
  operations: number;
}

/** The file has been read as a module, so its instructions fit. */
function measure(file: Uint8Array): Measurement {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const word = (at: number): number => (WORD * at < file.length ? view.getUint32(WORD * at, true) : 0);
  const stringAt = (at: number, index: number): string => new Instruction(view, WORD * at).string(index);
  const rest: Sum = { ...NO_BYTES, code: WORD * HEADER_WORDS };
  const globals: Owner[] = [];
  const ownerOf = new Map<number, Owner>();
  const types = new Set<number>();
  const debugSets = new Set<number>();
  /** Where the names and decorations are, which come before what they describe. */
  const annotations: number[] = [];
  /** By id, where the constants and call sites are that no symbol has claimed yet. */
  const unclaimed = new Map<number, number>();
  const initializers: [Owner, number][] = [];
  const annotated = new Set<number>();
  const usedByCode = new Set<number>();

  /** Gives an owner an instruction outside of its body, and those that it refers to. */
  function claim(owner: Owner, root: number): void {
    for (const pending = [root]; pending.length > 0;) {
      const id = pending.pop()!;
      const at = unclaimed.get(id);
      if (at === undefined) continue;
      unclaimed.delete(id);
      const [opcode, length] = [word(at) & 0xffff, word(at) >>> 16];
      owner[opcode === Op.ExtInst ? "debug" : "code"] += WORD * length;
      const first = opcode === Op.ExtInst ? 8 : opcode === Op.SpecConstantOp ? 4 : 3;
      if (opcode !== Op.Constant && opcode !== Op.SpecConstant)
        for (let index = first; index < length; index++) pending.push(word(at + index));
    }
  }

  let current: Owner | undefined;
  for (let at = HEADER_WORDS, length = 0; WORD * at < file.length; at += length) {
    const opcode: Op = word(at) & 0xffff;
    length = word(at) >>> 16;
    const size = WORD * length;
    if (
      opcode === Op.ExtInst
        ? debugSets.has(word(at + 3))
        : opcode === Op.Line || opcode === Op.NoLine || opcode === Op.String
    ) {
      const kind = opcode === Op.ExtInst ? word(at + 4) : 0;
      if (!current && kind === DEBUG_INLINED_AT) unclaimed.set(word(at + 2), at);
      else (current ?? rest).debug += size;
      if (current && kind === DEBUG_SCOPE && length > 6) claim(current, word(at + 6));
      continue;
    }
    if (debugSets.size > 0 && opcode !== Op.Constant)
      for (let index = 1; index < length; index++)
        if (unclaimed.has(word(at + index))) usedByCode.add(word(at + index));

    if (current) {
      current.code += size;
      if (isArithmetic(opcode) || OTHER_OPERATIONS.has(opcode)) current.operations++;
      const id = opcode === Op.Label ? word(at + 1) : length > 2 && types.has(word(at + 1)) ? word(at + 2) : 0;
      if (annotated.has(id)) ownerOf.set(id, current);
      if (opcode === Op.FunctionEnd) current = undefined;
    } else if (opcode === Op.Function || opcode === Op.Variable || opcode === Op.UntypedVariable) {
      const owner = { ...NO_BYTES, code: size, id: word(at + 2), name: "", operations: 0 };
      globals.push(owner);
      ownerOf.set(owner.id, owner);
      if (opcode === Op.Function) current = owner;
      else if (length > (opcode === Op.Variable ? 4 : 5)) initializers.push([owner, word(at + length - 1)]);
    } else if ([Op.Name, Op.Decorate, Op.DecorateId, Op.ExecutionMode, Op.EntryPoint].includes(opcode)) {
      annotations.push(at);
      annotated.add(word(at + 1));
    } else if (isConstant(opcode)) unclaimed.set(word(at + 2), at);
    else if (opcode === Op.ExtInstImport && stringAt(at, 2).includes("DebugInfo")) {
      debugSets.add(word(at + 1));
      rest.debug += size;
    } else {
      if (isType(opcode)) types.add(word(at + 1));
      rest.code += size;
    }
  }

  for (const [owner, initializer] of initializers) claim(owner, initializer);
  for (const at of annotations) {
    const opcode: Op = word(at) & 0xffff;
    const size = WORD * (word(at) >>> 16);
    const owner = ownerOf.get(word(at + (opcode === Op.EntryPoint ? 2 : 1)));
    const sum = owner ?? rest;
    if (opcode === Op.EntryPoint) {
      const name = stringAt(at, 3);
      const nameSize = WORD * (3 + stringWords(name));
      sum.names += nameSize;
      sum.code += size - nameSize;
      if (owner) owner.name = name;
    } else if (opcode === Op.Name || (opcode === Op.Decorate && word(at + 2) === LINKAGE)) {
      sum.names += size;
      if (owner?.id === word(at + 1) && (opcode === Op.Decorate || owner.name === ""))
        owner.name = stringAt(at, opcode === Op.Name ? 2 : 3);
    } else sum.code += size;
  }
  for (const [id, at] of unclaimed) {
    const isDebug = debugSets.size > 0 && !usedByCode.has(id);
    rest[isDebug ? "debug" : "code"] += WORD * (word(at) >>> 16);
  }

  // A kernel and its entry point have one name.
  const byName = groupBy(globals, ({ name }) => name);
  return {
    bytes: sumOfBytes([rest, ...globals]),
    named: new Map(Array.from(byName, ([name, owners]) => [name, sumOfBytes(owners)])),
    operations: new Map(Array.from(byName, ([name, owners]) => [name, sumOf(owners, ({ operations }) => operations)])),
    unnamed: (byName.get("") ?? []).map((owner) => sumOfBytes([owner])),
  };
}

export const measurementOf = fact((spirv) => measure(bytesOf(spirv)));
