// The operands of each instruction's record, taken in the record's order and listed in that of the text.

import { CASTS, FLAGS, impliedType, type InstructionDraft, ORDERINGS } from "../../module/view/operations.ts";
import type { Type } from "../../module/view/types.ts";
import { BodyCode, CallBit, FIXED_SCOPES } from "../codes.ts";
import { Space } from "../schema.ts";
import type { BodyDecoder } from "./body.ts";
import { ATOMIC_OPERATORS, binaryOpcode, compareOpcode, flagsOf, PREDICATES } from "./operands.ts";

const OPCODES: Readonly<Record<number, string>> = {
  [BodyCode.Call]: "call",
  [BodyCode.Invoke]: "invoke",
  [BodyCode.CallBranch]: "callbr",
  [BodyCode.Alloca]: "alloca",
  [BodyCode.Gep]: "getelementptr",
  [BodyCode.Load]: "load",
  [BodyCode.AtomicLoad]: "load",
  [BodyCode.Store]: "store",
  [BodyCode.AtomicStore]: "store",
  [BodyCode.CompareExchange]: "cmpxchg",
  [BodyCode.AtomicRmw]: "atomicrmw",
  [BodyCode.AtomicRmw12]: "atomicrmw",
  [BodyCode.Fence]: "fence",
  [BodyCode.Unary]: "fneg",
  [BodyCode.Freeze]: "freeze",
  [BodyCode.Select]: "select",
  [BodyCode.Phi]: "phi",
  [BodyCode.VaArg]: "va_arg",
  [BodyCode.ExtractValue]: "extractvalue",
  [BodyCode.InsertValue]: "insertvalue",
  [BodyCode.ExtractElement]: "extractelement",
  [BodyCode.InsertElement]: "insertelement",
  [BodyCode.Shuffle]: "shufflevector",
  [BodyCode.Return]: "ret",
  [BodyCode.Branch]: "br",
  [BodyCode.Switch]: "switch",
  [BodyCode.IndirectBranch]: "indirectbr",
  [BodyCode.Unreachable]: "unreachable",
  [BodyCode.LandingPad]: "landingpad",
  [BodyCode.Resume]: "resume",
  [BodyCode.CatchSwitch]: "catchswitch",
  [BodyCode.CatchPad]: "catchpad",
  [BodyCode.CleanupPad]: "cleanuppad",
  [BodyCode.CatchReturn]: "catchret",
  [BodyCode.CleanupReturn]: "cleanupret",
};

export function decodeInstruction(code: BodyCode, from: BodyDecoder, it: InstructionDraft): void {
  it.opcode = OPCODES[code] ?? "";
  const stated = decodeOperands(code, from, it);
  it.type = stated ?? impliedType(from.view.types, it) ?? from.fail("an index does not fit its type");
}

/** Gives the type of the result, if the record states it. */
function decodeOperands(code: BodyCode, from: BodyDecoder, it: InstructionDraft): Type | undefined {
  let type: Type | undefined;
  switch (code) {
    case BodyCode.Call:
    case BodyCode.Invoke:
    case BodyCode.CallBranch:
      call(code, from, it);
      break;

    case BodyCode.Alloca: {
      it.subject = from.type();
      from.type();
      it.operands = [from.valueAt(from.literal())];
      // The alignment's lower five bits, inalloca, a bit that is always set, swifterror, the alignment's upper bits.
      const bits = from.literal();
      it.flags = (bits & 32 ? FLAGS.inalloca : 0) | (bits & 128 ? FLAGS.swifterror : 0);
      it.alignment = alignment(from, (bits & 31) | (((bits >> 8) & 7) << 5));
      return from.view.types.pointerTo(it.subject, from.left > 0 ? from.literal() : from.view.stackSpace);
    }
    case BodyCode.Gep: {
      it.flags = flagsOf(it.opcode, from.literal());
      it.subject = from.type();
      // Most have one index, and an array that grows takes room for many.
      const base = from.typed();
      it.operands = from.left > 0 ? [base, from.typed()] : [base];
      while (from.left > 0) it.operands.push(from.typed());
      break;
    }
    case BodyCode.Load:
    case BodyCode.AtomicLoad:
    case BodyCode.Store:
    case BodyCode.AtomicStore: {
      const pointer = from.typed();
      if (it.opcode === "load") type = from.type();
      it.operands = type ? [pointer] : [from.typed(), pointer];
      it.alignment = alignment(from, from.literal());
      if (from.literal()) it.flags = FLAGS.volatile;
      if (code === BodyCode.Load || code === BodyCode.Store) break;
      it.flags |= FLAGS.atomic;
      synchronization(from, it);
      break;
    }
    case BodyCode.CompareExchange:
      it.operands = [from.typed(), from.typed(), from.value()];
      if (from.literal()) it.flags = FLAGS.volatile;
      synchronization(from, it);
      it.ordering += ` ${from.known(ORDERINGS.get(from.literal()))}`;
      if (from.optional()) it.flags |= FLAGS.weak;
      it.alignment = alignment(from, from.optional());
      break;
    case BodyCode.AtomicRmw:
    case BodyCode.AtomicRmw12: {
      it.operands = [from.typed(), code === BodyCode.AtomicRmw ? from.typed() : from.value()];
      // In the older form, the value has the type that the pointer points to.
      if (code === BodyCode.AtomicRmw12) type = it.operands[0].type.parts[0];
      const stored = from.literal();
      it.operator = from.known(ATOMIC_OPERATORS.get(stored & ~32));
      it.flags = (stored & 32 ? FLAGS.elementwise : 0) | (from.literal() ? FLAGS.volatile : 0);
      synchronization(from, it);
      it.alignment = alignment(from, from.optional());
      break;
    }
    case BodyCode.Fence:
      synchronization(from, it);
      break;

    case BodyCode.Unary:
      it.operands = [from.typed()];
      from.literal();
      it.flags = flagsOf(it.opcode, from.optional());
      break;
    case BodyCode.Binary:
      it.operands = [from.typed(), from.value()];
      type = it.operands[0].type;
      it.opcode = from.known(binaryOpcode(from.literal(), type));
      it.flags = flagsOf(it.opcode, from.optional());
      break;
    case BodyCode.Compare: {
      it.operands = [from.typed(), from.value()];
      const predicate = from.literal();
      it.opcode = compareOpcode(predicate);
      it.operator = from.known(PREDICATES.get(predicate));
      it.flags = flagsOf(it.opcode, from.optional());
      break;
    }
    case BodyCode.Cast:
      it.operands = [from.typed()];
      type = from.type();
      it.opcode = from.known(CASTS.get(from.literal()));
      it.flags = flagsOf(it.opcode, from.optional());
      break;
    case BodyCode.Select: {
      const ifTrue = from.typed();
      const ifFalse = from.value();
      it.operands = [from.typed(), ifTrue, ifFalse];
      it.flags = flagsOf(it.opcode, from.optional());
      break;
    }
    case BodyCode.Phi:
      type = from.type();
      while (from.left > 1) {
        const stored = from.literal();
        it.operands.push(from.value(stored & 1 ? -(stored >>> 1) : stored >>> 1), from.block());
      }
      it.flags = flagsOf(it.opcode, from.optional());
      break;
    case BodyCode.VaArg:
      from.type();
      it.operands = [from.value()];
      return from.type();
    case BodyCode.ExtractValue:
    case BodyCode.InsertValue:
      it.operands = code === BodyCode.InsertValue ? [from.typed(), from.typed()] : [from.typed()];
      it.indexes = Array.from({ length: from.left }, () => from.literal());
      break;
    case BodyCode.InsertElement:
    case BodyCode.Shuffle:
      it.operands = [from.typed(), from.value(), from.typed()];
      break;

    case BodyCode.Branch: {
      const first = from.block();
      const second = from.left > 0 ? from.block() : undefined;
      it.operands = second ? [from.value(), first, second] : [first];
      break;
    }
    case BodyCode.Switch:
    case BodyCode.IndirectBranch:
      from.type();
      it.operands = [from.value()];
      for (let isCase = false; from.left > 0; isCase = code === BodyCode.Switch) {
        if (isCase) it.operands.push(from.valueAt(from.literal()));
        it.operands.push(from.block());
      }
      break;

    case BodyCode.LandingPad:
      type = from.type();
      if (from.literal()) it.flags = FLAGS.cleanup;
      for (let count = from.literal(); count > 0; count--) {
        // Whether it is a filter also shows in its type, which is an array.
        from.literal();
        it.operands.push(from.typed());
      }
      break;
    case BodyCode.CatchPad:
    case BodyCode.CleanupPad:
      it.operands = [from.value()];
      for (let count = from.literal(); count > 0; count--) it.operands.push(from.typed());
      break;
    case BodyCode.CatchSwitch:
    case BodyCode.CatchReturn:
    case BodyCode.CleanupReturn:
      it.operands = [from.value()];
      if (code === BodyCode.CatchSwitch)
        for (let count = from.literal(); count > 0; count--) it.operands.push(from.block());
      if (from.left > 0) it.operands.push(from.block());
      else it.flags = FLAGS.caller;
      break;
    default:
      while (from.left > 0) it.operands.push(from.typed());
  }
  return type;
}

/** It is stored as its logarithm plus 1, or 0 for none. */
function alignment(from: BodyDecoder, stored: number): number {
  if (stored > 33) from.fail("an alignment is too large");
  return stored > 30 ? 2 ** (stored - 1) : (1 << stored) >> 1;
}

function synchronization(from: BodyDecoder, it: InstructionDraft): void {
  it.ordering = from.known(ORDERINGS.get(from.literal()));
  const scope = from.literal();
  it.scope = FIXED_SCOPES[scope] ?? from.records.text(from.view.bitcode.tables[Space.SyncScope][scope]);
}

const CONVENTION_MASK = 1023;

function call(code: BodyCode, from: BodyDecoder, it: InstructionDraft): void {
  it.attributes = from.view.attributes(from.literal());
  const bits = from.literal();
  it.convention = from.view.convention((code === BodyCode.Invoke ? bits : bits >> 1) & CONVENTION_MASK);
  const successors = code === BodyCode.Call ? [] : [from.block()];
  if (code === BodyCode.Call) {
    if (bits & CallBit.MustTail) it.flags = FLAGS.musttail;
    else if (bits & CallBit.NoTail) it.flags = FLAGS.notail;
    else if (bits & CallBit.Tail) it.flags = FLAGS.tail;
    if (bits & CallBit.HasFastMath) it.flags |= from.literal() & FLAGS.fast;
  } else
    for (let count = code === BodyCode.Invoke ? 1 : from.literal(); count > 0; count--) successors.push(from.block());

  const { parts } = (it.subject = from.type());
  it.operands.push(from.typed());
  for (let slot = 1; from.left > 0; slot++) {
    const kind = slot < parts.length ? parts[slot].kind : undefined;
    it.operands.push(
      kind === "metadata" ? from.metadata() : kind === "label" ? from.block() : kind ? from.value() : from.typed(),
    );
  }
  for (const block of successors) it.operands.push(block);
}
