// Decides which symbols an image has, in which order, and what each of them needs.

import { InputError } from "../../module/input-error.ts";
import type { ImagePart } from "../../module/plan.ts";
import { isIntrinsic } from "../../module/symbols.ts";
import type { Attachment } from "../bitcode.ts";
import { ConstantCode, ModuleCode, SymbolField, TypeCode, VariableField } from "../codes.ts";
import { LINKAGE_CODES } from "../linkage.ts";
import { Space } from "../schema.ts";
import type { Additions } from "./additions.ts";
import type { Numbering } from "./numbering.ts";
import { SymbolRecord } from "./symbol-record.ts";

/** The symbols that are written, in order. Each has absorbed those of its name in other parts. */
export function resolveSymbols(parts: readonly ImagePart[], numberings: readonly Numbering[]): SymbolRecord[] {
  let all: SymbolRecord[] = [];
  parts.forEach(({ symbols, edits, ranks }, part) => {
    for (let index = 0; index < symbols.length; index++)
      all.push(new SymbolRecord(numberings[part], symbols[index], edits[index], ranks?.[index] ?? 0));
  });
  if (parts.length > 1) {
    const winners = new Map<string, SymbolRecord>();
    for (const symbol of all) {
      const rival = winners.get(symbol.name);
      if (!rival || (symbol.isDefined && !rival.isDefined)) winners.set(symbol.name, symbol);
    }
    all = all.filter((symbol) => {
      const winner = symbol.name === "" ? symbol : winners.get(symbol.name)!;
      if (winner !== symbol) winner.absorb(symbol);
      return winner === symbol;
    });
  }
  return parts[0].ranks ? all.sort((a, b) => a.rank - b.rank) : all;
}

/** The attachments of the input that a symbol keeps. */
export function keptAttachments({ part, id, edit }: SymbolRecord): Attachment[] {
  if (edit.declare) return [];
  const attachments = part.bitcode.attachmentsOf(id);
  const { attachments: replaced } = edit;
  return replaced
    ? attachments.filter(({ kind }) => !Object.hasOwn(replaced, part.bitcode.kindName(kind)))
    : attachments;
}

/** What one part gives to an array that the image makes anew. */
interface Slice {
  readonly part: Numbering;
  readonly elementType: number;
  readonly elements: readonly number[];
}

/** The variables whose arrays are pruned or joined. */
export type Lists = Map<SymbolRecord, readonly Slice[]>;

export function reachFromSymbols(symbols: readonly SymbolRecord[]): Lists {
  const lists: Lists = new Map();
  for (const symbol of symbols) {
    const { part, body, twins } = symbol;
    const isJoined = twins !== undefined && symbol.get(SymbolField.Linkage) === LINKAGE_CODES.appending;
    if (symbol.code === ModuleCode.Variable && symbol.isDefined && (symbol.edit.elements || isJoined)) {
      lists.set(symbol, [symbol, ...(twins ?? []).filter(({ isDefined }) => isDefined)].map(reachSlice));
      symbol.set(SymbolField.Type, 0);
      symbol.set(VariableField.Initializer, 0);
    } else if (twins) {
      // To check them, and since a merged struct has the name that the first file gives it.
      for (const twin of twins) twin.part.reach(Space.Type, twin.part.bitcode.valueTypeOf(twin.id));
    }
    symbol.reachFields();
    if (body) part.reachFromBody(body);
    else {
      for (const { kind, node } of keptAttachments(symbol)) {
        part.reach(Space.Kind, kind);
        part.reach(Space.Metadata, node);
      }
    }
  }
  return lists;
}

function reachSlice(symbol: SymbolRecord): Slice {
  const { part, edit } = symbol;
  const { bitcode, records } = part;
  const type = symbol.get(SymbolField.Type);
  const initializer = symbol.get(VariableField.Initializer) - 1;
  const list = bitcode.valueRecord(initializer);
  const isArray = bitcode.typeCode(type) === TypeCode.Array && records.length(bitcode.typeRecord(type)) === 2;
  const hasElements = initializer >= bitcode.symbolCount && records.code(list) === ConstantCode.Aggregate;
  const kept = edit.elements?.length ?? records.operand(bitcode.typeRecord(type), 0);
  if (symbol.code !== ModuleCode.Variable || !isArray || (!hasElements && kept > 0)) {
    throw new InputError(
      `@${symbol.name} in ${records.describe()} is not a list of symbols, so it cannot be joined or pruned.`,
      {
        hint: "Link the files with llvm-link, and open the result.",
      },
    );
  }
  const all = hasElements ? records.operandList(list) : [];
  const slice = {
    part,
    elementType: records.operand(bitcode.typeRecord(type), 1),
    elements: edit.elements?.map((index) => all[index]) ?? all,
  };
  part.reach(Space.Type, slice.elementType);
  for (const element of slice.elements) part.reach(Space.Value, element);
  return slice;
}

/** Gives each list its new type and initializer. */
export function addLists(lists: Lists, additions: Additions): void {
  for (const [symbol, slices] of lists) {
    const [elementType, ...others] = slices.map(({ part, elementType }) => part.idOf(Space.Type, elementType));
    const odd = others.findIndex((other) => other !== elementType);
    if (odd >= 0) refuseTypes(symbol, slices[odd + 1].part);
    const elements = slices.flatMap(({ part, elements }) => elements.map((value) => part.idOf(Space.Value, value)));
    const type = additions.type(TypeCode.Array, [elements.length, elementType]);
    const code = elements.length > 0 ? ConstantCode.Aggregate : ConstantCode.Null;
    symbol.set(SymbolField.Type, type);
    symbol.set(VariableField.Initializer, additions.constant(type, code, elements) + 1);
  }
}

/** An opaque pointer fits any use, but a typed one, and the call of an intrinsic, need the very type. */
function typesMustAgree({ part, name }: SymbolRecord): boolean {
  return part.bitcode.hasTypedPointers || isIntrinsic(name);
}

/** Gives the symbols their ids, once types have theirs. */
export function numberSymbols(symbols: readonly SymbolRecord[], lists: Lists): void {
  const typeOf = ({ part, id }: SymbolRecord): number => part.idOf(Space.Type, part.bitcode.valueTypeOf(id));
  symbols.forEach((symbol, newId) => {
    symbol.part.setId(Space.Value, symbol.id, newId);
    for (const twin of symbol.twins ?? []) {
      twin.part.setId(Space.Value, twin.id, newId);
      const isOtherType = !lists.has(symbol) && typesMustAgree(twin) && typeOf(twin) !== typeOf(symbol);
      const isOtherSpace = twin.part.bitcode.addressSpaceOf(twin.id) !== symbol.part.bitcode.addressSpaceOf(symbol.id);
      if (isOtherType || isOtherSpace) refuseTypes(symbol, twin.part);
    }
  });
}

function refuseTypes({ name, part }: SymbolRecord, other: Numbering): never {
  throw new InputError(
    `@${name} has one type in ${part.records.describe()} and another in ${other.records.describe()}.`,
    {
      hint: "Build all files with one compiler and matching declarations, or link them with llvm-link and open the result.",
    },
  );
}
