import { fact } from "../module/facts.ts";
import { bytesOf } from "../module/code.ts";
import { groupBy } from "../module/group-by.ts";
import { sumOf } from "../module/sum.ts";
import type { Draft } from "../module/view/types.ts";
import {
  HEADER_BYTES,
  initializerOf,
  type Instruction,
  instructionsOf,
  isConstant,
  isGlobal,
  LINKAGE,
  Op,
} from "../spirv/instructions.ts";
import { importsDebugSet, isDebug } from "../spirv/outline.ts";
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

const [DEBUG_SCOPE, DEBUG_INLINED_AT] = [23, 25];

const isType = (opcode: number): boolean => (opcode >= 19 && opcode <= 38) || [4417, 4456, 6119].includes(opcode);

/** `OpIAdd` to `OpFMod`, and the three shifts. */
const isArithmetic = (opcode: number): boolean => (opcode >= 128 && opcode <= 141) || (opcode >= 194 && opcode <= 196);
const OTHER_OPERATIONS = new Set([Op.Store, Op.ExtInst, Op.BranchConditional, Op.Switch]);

interface Owner extends Draft<Bytes> {
  readonly id: number;
  name: string;
  operations: number;
}

export const measurementOf = fact((spirv): Measurement => {
  const rest = { ...NO_BYTES, code: HEADER_BYTES };
  const globals: Owner[] = [];
  const ownerOf = new Map<number, Owner>();
  const types = new Set<number>();
  const outline = { debugSets: new Set<number>() };
  /** The names and decorations, which come before what they describe. */
  const annotations: Instruction[] = [];
  /** By id, the constants and call sites that no symbol has claimed yet. */
  const unclaimed = new Map<number, Instruction>();
  const initializers: [Owner, number][] = [];
  const annotated = new Set<number>();
  const usedByCode = new Set<number>();

  /** Gives an owner an instruction outside of its body, and those that it refers to. */
  function claim(owner: Owner, root: number): void {
    for (const pending = [root]; pending.length > 0;) {
      const id = pending.pop()!;
      const it = unclaimed.get(id);
      if (!it) continue;
      unclaimed.delete(id);
      const { opcode, size } = it;
      owner[opcode === Op.ExtInst ? "debug" : "code"] += size;
      const first = opcode === Op.ExtInst ? 8 : opcode === Op.SpecConstantOp ? 4 : 3;
      if (opcode !== Op.Constant && opcode !== Op.SpecConstant)
        for (const inner of it.words(first)) pending.push(inner);
    }
  }

  let current: Owner | undefined;
  for (const it of instructionsOf(spirv.name, bytesOf(spirv))) {
    const { opcode, size } = it;
    if (isDebug(outline, it)) {
      const kind = opcode === Op.ExtInst ? it.word(4) : 0;
      if (!current && kind === DEBUG_INLINED_AT) unclaimed.set(it.word(2), it);
      else (current ?? rest).debug += size;
      if (current && kind === DEBUG_SCOPE) claim(current, it.word(6));
      continue;
    }
    if (outline.debugSets.size > 0 && opcode !== Op.Constant)
      for (const id of it.words(1)) if (unclaimed.has(id)) usedByCode.add(id);

    if (current) {
      current.code += size;
      if (isArithmetic(opcode) || OTHER_OPERATIONS.has(opcode)) current.operations++;
      const id = opcode === Op.Label ? it.word(1) : types.has(it.word(1)) ? it.word(2) : 0;
      if (annotated.has(id)) ownerOf.set(id, current);
      if (opcode === Op.FunctionEnd) current = undefined;
    } else if (isGlobal(opcode)) {
      const owner = { ...NO_BYTES, code: size, id: it.word(2), name: "", operations: 0 };
      globals.push(owner);
      ownerOf.set(owner.id, owner);
      if (opcode === Op.Function) current = owner;
      else initializers.push([owner, initializerOf(it)]);
    } else if ([Op.Name, Op.Decorate, Op.DecorateId, Op.ExecutionMode, Op.EntryPoint].includes(opcode)) {
      annotations.push(it);
      annotated.add(it.word(1));
    } else if (isConstant(opcode) || opcode === Op.Undef) unclaimed.set(it.word(2), it);
    else if (importsDebugSet(it)) {
      outline.debugSets.add(it.word(1));
      rest.debug += size;
    } else {
      if (isType(opcode)) types.add(it.word(1));
      rest.code += size;
    }
  }

  for (const [owner, initializer] of initializers) claim(owner, initializer);
  for (const it of annotations) {
    const { opcode, size } = it;
    const owner = ownerOf.get(it.word(opcode === Op.EntryPoint ? 2 : 1));
    const sum = owner ?? rest;
    if (opcode === Op.EntryPoint) {
      const name = it.string(3);
      const nameSize = WORD * (3 + stringWords(name));
      sum.names += nameSize;
      sum.code += size - nameSize;
      if (owner) owner.name = name;
    } else if (opcode === Op.Name || (opcode === Op.Decorate && it.word(2) === LINKAGE)) {
      sum.names += size;
      if (owner?.id === it.word(1) && (opcode === Op.Decorate || owner.name === ""))
        owner.name = it.string(opcode === Op.Name ? 2 : 3);
    } else sum.code += size;
  }
  for (const [id, { size }] of unclaimed)
    rest[outline.debugSets.size > 0 && !usedByCode.has(id) ? "debug" : "code"] += size;

  // A kernel and its entry point have one name.
  const byName = groupBy(globals, ({ name }) => name);
  return {
    bytes: sumOfBytes([rest, ...globals]),
    named: new Map(Array.from(byName, ([name, owners]) => [name, sumOfBytes(owners)])),
    operations: new Map(Array.from(byName, ([name, owners]) => [name, sumOf(owners, ({ operations }) => operations)])),
    unnamed: (byName.get("") ?? []).map((owner) => sumOfBytes([owner])),
  };
});
