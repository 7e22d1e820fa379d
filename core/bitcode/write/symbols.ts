// What an image's symbols need, and their ids.

import { InputError } from "../../module/input-error.ts";
import { listSources, type ResolvedSymbol, typeClash } from "../../module/resolve-plan.ts";
import type { Attachment } from "../bitcode.ts";
import { ConstantCode, SymbolField, TypeCode, VariableField } from "../codes.ts";
import { Space } from "../schema.ts";
import type { Additions } from "./additions.ts";
import type { Numbering } from "./numbering.ts";
import type { SymbolRecord } from "./symbol-record.ts";

const BITCAST = 11;
const ADDRESS_SPACE_CAST = 12;

/** The attachments of the input that a symbol keeps. */
export function keptAttachments({ part, resolved: { id, edit } }: SymbolRecord): Attachment[] {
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

export function reachFromSymbols(symbols: readonly SymbolRecord[], parts: readonly Numbering[]): Lists {
  const lists: Lists = new Map();
  for (const symbol of symbols) {
    const { part, body, resolved } = symbol;
    const sources = listSources(resolved);
    if (sources) {
      lists.set(
        symbol,
        sources.map((list) => reachSlice(parts[list.part], list)),
      );
      symbol.set(SymbolField.Type, 0);
      symbol.set(VariableField.Initializer, 0);
    } else {
      // For casts, and since a merged struct has the name that the first file gives it.
      for (const other of resolved.merged)
        parts[other.part].reach(Space.Type, parts[other.part].bitcode.valueTypeOf(other.id));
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

function reachSlice(part: Numbering, { id, name, kind, edit }: ResolvedSymbol): Slice {
  const { bitcode, records } = part;
  const type = bitcode.valueTypeOf(id);
  const initializer = records.operand(bitcode.valueRecord(id), VariableField.Initializer) - 1;
  const list = bitcode.valueRecord(initializer);
  const isArray = bitcode.typeCode(type) === TypeCode.Array && records.length(bitcode.typeRecord(type)) === 2;
  const hasElements = initializer >= bitcode.symbolCount && records.code(list) === ConstantCode.Aggregate;
  const kept = edit.elements?.length ?? records.operand(bitcode.typeRecord(type), 0);
  if (kind !== "variable" || !isArray || (!hasElements && kept > 0)) {
    throw new InputError(
      `@${name} in ${records.describe()} is not a list of symbols, so it cannot be joined or pruned.`,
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
    if (odd >= 0) throw typeClash(symbol.resolved.name, symbol.part.module.name, slices[odd + 1].part.module.name);
    const elements = slices.flatMap(({ part, elements }) => elements.map((value) => part.idOf(Space.Value, value)));
    const type = additions.type(TypeCode.Array, [elements.length, elementType]);
    const code = elements.length > 0 ? ConstantCode.Aggregate : ConstantCode.Null;
    symbol.set(SymbolField.Type, type);
    symbol.set(VariableField.Initializer, additions.constant(type, code, elements) + 1);
  }
}

/** Gives the symbols their ids, once types have theirs. A part that expects another type of address gets a cast. */
export function numberSymbols(
  symbols: readonly SymbolRecord[],
  parts: readonly Numbering[],
  additions: Additions,
): void {
  symbols.forEach(({ part, resolved }, newId) => {
    part.setId(Space.Value, resolved.id, newId);
    if (resolved.merged.length === 0) return;
    for (const { part: index, id, linkage } of resolved.merged) {
      const user = parts[index];
      const isSameSpace = user.bitcode.addressSpaceOf(id) === part.bitcode.addressSpaceOf(resolved.id);
      user.setId(Space.Value, id, newId);
      if (linkage === "appending" || (isSameSpace && !user.bitcode.hasTypedPointers)) continue;
      const [actual, expected] = [additions.typeOf(part, resolved.id), additions.typeOf(user, id)];
      if (actual === expected) continue;
      const cast = [isSameSpace ? BITCAST : ADDRESS_SPACE_CAST, actual, newId];
      user.setId(Space.Value, id, additions.constant(expected, ConstantCode.Cast, cast));
    }
  });
}
