// As in llvm-link, structs with the same fields are one type whatever their names, and an opaque struct is the struct
// of its name that another file defines. Types are the first entities, so an entity is also a type's id.

import { encodeName } from "../../../module/name-bytes.ts";
import { TypeCode } from "../../codes.ts";
import { Space } from "../../schema.ts";
import { type IsStandIn, pushRecord } from "./keys.ts";
import { Interner } from "./interner.ts";
import { isLinking, type Numbering } from "../numbering.ts";

interface PartType {
  readonly part: Numbering;
  readonly type: number;
}

export function classifyTypes(parts: readonly Numbering[]): IsStandIn {
  if (!isLinking(parts)) {
    for (const part of parts) for (const type of part.reachedIn(Space.Type)) part.ids[type] = type;
    return () => false;
  }
  const hasCycles = parts.some(({ bitcode }) => bitcode.hasTypedPointers);
  const definitions = definitionsOfOpaque(parts);
  // Typed pointers let structs hold each other. Then all structs start as one class, which each round splits by what
  // the round before knew of the structs in their fields, until nothing changes.
  let before = parts.map(({ bitcode }) => new Int32Array(hasCycles ? bitcode.counts[Space.Type] : 0));
  for (let classCount = 0; ;) {
    const keys = new Interner();
    parts.forEach((part, index) => {
      const { bitcode, records, ids } = part;
      const classOf = (type: number): number =>
        hasCycles && bitcode.isIdentifiedStruct(type) ? ~before[index][type] : ids[type];
      for (const type of part.reachedIn(Space.Type)) {
        if (definitions[index].has(type)) continue;
        pushRecord(keys, records, bitcode.typeRecord(type), 0, classOf);
        const code = bitcode.typeCode(type);
        if (code === TypeCode.Target || code === TypeCode.Opaque) keys.pushAll(encodeName(bitcode.typeName(type)));
        ids[type] = keys.finish();
      }
    });
    parts.forEach((part, index) => {
      for (const [type, definition] of definitions[index]) part.ids[type] = definition.part.ids[definition.type];
    });
    if (!hasCycles || keys.count === classCount) break;
    classCount = keys.count;
    before = parts.map(({ ids, bitcode }) => ids.slice(0, bitcode.counts[Space.Type]));
  }
  const standIns = new Map(parts.map((part, index) => [part, definitions[index]]));
  return (part, type) => standIns.get(part)!.has(type);
}

/** By part: for each opaque struct behind a typed pointer, the first struct of its name that another part defines. */
function definitionsOfOpaque(parts: readonly Numbering[]): Map<number, PartType>[] {
  const typesOf = (part: Numbering, code: TypeCode): number[] =>
    part.bitcode.hasTypedPointers
      ? [...part.reachedIn(Space.Type)].filter((type) => part.bitcode.typeCode(type) === code)
      : [];
  const defined = new Map<string, PartType>();
  for (const part of parts.toReversed())
    for (const type of typesOf(part, TypeCode.NamedStruct)) defined.set(part.bitcode.typeName(type), { part, type });
  defined.delete("");
  return parts.map((part) => {
    const definitions = new Map<number, PartType>();
    for (const type of typesOf(part, TypeCode.Opaque)) {
      const definition = defined.get(part.bitcode.typeName(type));
      if (definition) definitions.set(type, definition);
    }
    return definitions;
  });
}
