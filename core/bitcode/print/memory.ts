// The instructions that address, read and write memory.

import { NONE } from "../../module/module.ts";
import { ConstantCode, TypeCode } from "../codes.ts";
import { Space } from "../schema.ts";
import { ALIGNMENTS, ATOMIC_OPERATORS, gepWords, ORDERINGS } from "./keywords.ts";
import type { Operands } from "./operands.ts";
import { quoted } from "./spelling.ts";
import { BOOLEAN, scalarOf, shapedLike, structOf, type Type } from "./type-text.ts";

const [SINGLE_THREAD, SYSTEM] = [0, 1];

const alignmentText = (operands: Operands, stored: number): string =>
  ALIGNMENTS[stored] ?? operands.fail("an alignment is too large");

const volatile = (operands: Operands): string => (operands.literal() ? " volatile" : "");

const ordering = (operands: Operands): string => ` ${operands.known(ORDERINGS.get(operands.literal()))}`;

/** An ordering and then a scope, which the text has the other way round. */
export function synchronization(operands: Operands): string {
  const { records, tables } = operands.printer.bitcode;
  const order = ordering(operands);
  const scope = operands.literal();
  if (scope === SYSTEM) return order;
  const name = scope === SINGLE_THREAD ? '"singlethread"' : quoted(records.operands(tables[Space.SyncScope][scope]));
  return ` syncscope(${name})${order}`;
}

/** The field of a struct, or the element of an array or vector. */
export function memberOf(operands: Operands, type: Type, index: number): Type {
  const isStruct = type.code === TypeCode.Struct || type.code === TypeCode.NamedStruct;
  return type.parts[isStruct ? index : 0] ?? operands.fail("an index does not fit its type");
}

export function alloca(operands: Operands): string {
  const { types, dialect } = operands.printer;
  const type = operands.type();
  const count = `${operands.type().text} ${operands.text(operands.literal())}`;
  // The alignment's lower five bits, inalloca, a bit that is always set, swifterror, the alignment's upper bits.
  const flags = operands.literal();
  const space = operands.left > 0 ? operands.literal() : dialect.stackSpace;
  operands.result = types.pointerTo(type, space);
  const opening = `alloca${flags & 32 ? " inalloca" : ""}${flags & 128 ? " swifterror" : ""} ${type.text}`;
  const alignment = alignmentText(operands, (flags & 31) | (((flags >> 8) & 7) << 5));
  return `${opening}${count === "i32 1" ? "" : `, ${count}`}${alignment}${space ? `, addrspace(${space})` : ""}`;
}

export function gep(operands: Operands): string {
  const { types } = operands.printer;
  const words = gepWords(operands.literal());
  let pointee = operands.type();
  let text = `${words} ${pointee.text}, ${operands.typed()}`;
  let shape = operands.lastType;
  const pointer = scalarOf(shape);
  const isTyped = pointer.code === TypeCode.TypedPointer;
  for (let depth = 0; operands.left > 0; depth++) {
    text += `, ${operands.typed()}`;
    if (operands.lastType.code === TypeCode.Vector) shape = operands.lastType;
    if (isTyped && depth > 0) pointee = memberOf(operands, pointee, fieldNumber(operands));
  }
  operands.result = shapedLike(shape, isTyped ? types.pointerTo(pointee, pointer.size) : pointer);
  return text;
}

/** The index just read, if it is a number or a vector of one number. */
function fieldNumber({ printer: { bitcode }, records, lastValue, body }: Operands): number {
  const record = lastValue < bitcode.symbolCount ? NONE : bitcode.valueRecord(lastValue, body);
  if (record === NONE) return NONE;
  return records.operand(record, 0) >>> (records.code(record) === ConstantCode.Integer ? 1 : 0);
}

function access(operands: Operands, name: string, accessed: string, isAtomic: boolean): string {
  const alignment = alignmentText(operands, operands.literal());
  const opening = `${name}${isAtomic ? " atomic" : ""}${volatile(operands)}`;
  return `${opening} ${accessed}${isAtomic ? synchronization(operands) : ""}${alignment}`;
}

export function load(operands: Operands, isAtomic: boolean): string {
  const pointer = operands.typed();
  operands.result = operands.type();
  return access(operands, "load", `${operands.result.text}, ${pointer}`, isAtomic);
}

export function store(operands: Operands, isAtomic: boolean): string {
  const pointer = operands.typed();
  return access(operands, "store", `${operands.typed()}, ${pointer}`, isAtomic);
}

export function compareExchange(operands: Operands): string {
  const compared = `${operands.typed()}, ${operands.typed()}`;
  const replacement = `${operands.lastType.text} ${operands.value()}`;
  operands.result = structOf([operands.lastType, BOOLEAN]);
  const rest = `${volatile(operands)} ${compared}, ${replacement}${synchronization(operands)}${ordering(operands)}`;
  return `cmpxchg${operands.optional() ? " weak" : ""}${rest}${alignmentText(operands, operands.optional())}`;
}

/** In the older form, the value has the type that the pointer points to. */
export function readModifyWrite(operands: Operands, isOlderForm: boolean): string {
  const pointer = operands.typed();
  if (isOlderForm) operands.lastType = memberOf(operands, operands.lastType, 0);
  const value = isOlderForm ? `${operands.lastType.text} ${operands.value()}` : operands.typed();
  operands.result = operands.lastType;
  const stored = operands.literal();
  const operator = (stored & 32 ? "elementwise " : "") + operands.known(ATOMIC_OPERATORS.get(stored & ~32));
  const opening = `atomicrmw${volatile(operands)} ${operator} ${pointer}, ${value}`;
  return `${opening}${synchronization(operands)}${alignmentText(operands, operands.optional())}`;
}
