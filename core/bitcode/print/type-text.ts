import { cached } from "../../module/cached.ts";
import type { Bitcode } from "../bitcode.ts";
import { TypeCode } from "../codes.ts";
import { Role, Space } from "../schema.ts";
import { type RecordId, Word } from "../stream/records.ts";
import { type Dialect, dialectOf } from "./dialect.ts";
import { withinLimit } from "./limits.ts";
import { checkedWidth, unsignedText } from "./numbers.ts";
import { commaList, nameText, quotedText } from "./spelling.ts";

/** Instructions imply types that the module need not list, so these are objects rather than ids. */
export interface Type {
  readonly code: TypeCode;
  readonly text: string;
  /** The types in it. A function's result comes first. */
  readonly parts: readonly Type[];
  /** An integer's width, a vector's length, or a pointer's address space. */
  readonly size: number;
  /** A struct is packed, a function variadic, or a vector scalable. */
  readonly isMarked: boolean;
}

function newType(code: TypeCode, text: string, parts: readonly Type[] = [], size = 0, isMarked = false): Type {
  return { code, text, parts, size, isMarked };
}

const KEYWORDS: Readonly<Record<number, string>> = {
  [TypeCode.Void]: "void",
  [TypeCode.Half]: "half",
  [TypeCode.Bfloat]: "bfloat",
  [TypeCode.Float]: "float",
  [TypeCode.Double]: "double",
  [TypeCode.X86Fp80]: "x86_fp80",
  [TypeCode.Fp128]: "fp128",
  [TypeCode.PpcFp128]: "ppc_fp128",
  [TypeCode.Label]: "label",
  [TypeCode.Metadata]: "metadata",
  [TypeCode.Token]: "token",
  [TypeCode.X86Mmx]: "x86_mmx",
  [TypeCode.X86Amx]: "x86_amx",
};

export const BOOLEAN = newType(TypeCode.Integer, "i1", [], 1);
export const TOKEN = newType(TypeCode.Token, "token");

export function addressSpaceText(space: number): string {
  return space ? ` addrspace(${space})` : "";
}

/** A vector's element, or the type itself. */
export function scalarOf(type: Type): Type {
  return type.code === TypeCode.Vector ? type.parts[0] : type;
}

/** A vector as long as `shape`; just the element if `shape` is no vector. */
export function shapedLike(shape: Type, element: Type): Type {
  return shape.code === TypeCode.Vector ? vectorOf(element, shape.size, shape.isMarked) : element;
}

function vectorOf(element: Type, length: number, isScalable: boolean): Type {
  const text = `<${isScalable ? "vscale x " : ""}${length} x ${element.text}>`;
  return newType(TypeCode.Vector, text, [element], length, isScalable);
}

/** The brackets of a struct's type or constant. */
export function braced(fields: string, isPacked: boolean): string {
  const text = fields ? `{ ${fields} }` : "{}";
  return isPacked ? `<${text}>` : text;
}

const listOf = (types: readonly Type[]): string => commaList(types.length, (index) => types[index].text);

export function structOf(fields: readonly Type[], isPacked = false): Type {
  return newType(TypeCode.Struct, braced(listOf(fields), isPacked), fields, 0, isPacked);
}

export function identifiedStructs(bitcode: Bitcode): number[] {
  return [...bitcode.tables[Space.Type].keys()].filter((type) => bitcode.isIdentifiedStruct(type));
}

export class Types {
  readonly byId: Type[];
  private readonly opaquePointers = new Map<number, Type>();

  /** `structs` has all identified structs. Those without a name are numbered in that order. */
  constructor(
    private readonly bitcode: Bitcode,
    private readonly dialect: Dialect,
    private readonly structs: readonly number[],
  ) {
    const { records, tables } = bitcode;
    this.byId = tables[Space.Type].map(() => TOKEN);
    const names = new Set<string>();
    let unnamed = 0;
    const fields = structs.map((id) => {
      const record = bitcode.typeRecord(id);
      const ownName = bitcode.typeName(id);
      const given = ownName ? nameText(ownName) : `${unnamed++}`;
      // LLVM renames a struct whose name is taken, which linked images rely on.
      let name = given;
      for (let suffix = id; names.has(name); suffix++) name = given.replace(/"?$/, `.${suffix}$&`);
      names.add(name);
      const parts: Type[] = [];
      this.byId[id] = newType(records.code(record), `%${name}`, parts, 0, records.operand(record, 0) !== 0);
      return parts;
    });
    // Only identified structs are mentioned before they are defined.
    tables[Space.Type].forEach((record, id) => {
      if (bitcode.isIdentifiedStruct(id)) return;
      this.byId[id] = this.literal(record, id);
      withinLimit(records, this.byId[id].text);
    });
    structs.forEach((id, index) => this.partsOf(bitcode.typeRecord(id), fields[index]));
  }

  pointerTo(pointee: Type, space: number): Type {
    if (!this.dialect.hasTypedPointers) return this.opaquePointer(space);
    return newType(TypeCode.TypedPointer, `${pointee.text}${addressSpaceText(space)}*`, [pointee], space);
  }

  /** The lines that define the identified structs, those without a name first. */
  definitions(): string[] {
    const hasName = (id: number): number => Number(!/^%\d/.test(this.byId[id].text));
    return this.structs
      .toSorted((a, b) => hasName(a) - hasName(b))
      .map((id) => {
        const { code, text, parts, isMarked } = this.byId[id];
        return `${text} = type ${code === TypeCode.Opaque ? "opaque" : braced(listOf(parts), isMarked)}\n`;
      });
  }

  private opaquePointer(space: number): Type {
    let type = this.opaquePointers.get(space);
    if (!type) {
      type = newType(TypeCode.Pointer, `ptr${addressSpaceText(space)}`, [], space);
      this.opaquePointers.set(space, type);
    }
    return type;
  }

  private partsOf(record: RecordId, parts: Type[] = []): Type[] {
    const { records } = this.bitcode;
    for (let at = record + Word.Operands, end = records.next(record); at < end; at++)
      if (records.roles[at] === Role.Id + 2 * Space.Type) parts.push(this.byId[records.words[at]]);
    return parts;
  }

  private literal(record: RecordId, id: number): Type {
    const { records } = this.bitcode;
    const code: TypeCode = records.code(record);
    const first = records.operand(record, 0);
    const parts = this.partsOf(record);
    const element = (): Type => parts[0] ?? records.fail(record, "a type is cut short");
    switch (code) {
      case TypeCode.Integer:
      case TypeCode.Byte:
        return newType(
          code,
          `${code === TypeCode.Byte ? "b" : "i"}${first}`,
          parts,
          checkedWidth(records, record, first),
        );
      case TypeCode.Pointer:
        return this.opaquePointer(first);
      case TypeCode.TypedPointer:
        return this.pointerTo(element(), records.operand(record, 1));
      case TypeCode.Array:
        return newType(code, `[${unsignedText(records, record, 0)} x ${element().text}]`, parts);
      case TypeCode.Vector:
        return vectorOf(element(), first, records.operand(record, 2) !== 0);
      case TypeCode.Struct:
        return structOf(parts, first !== 0);
      case TypeCode.Function: {
        const rest = first === 0 ? "" : parts.length > 1 ? ", ..." : "...";
        return newType(code, `${element().text} (${listOf(parts.slice(1))}${rest})`, parts, 0, first !== 0);
      }
      case TypeCode.Target: {
        let text = quotedText(this.bitcode.typeName(id));
        for (let index = 1; index < records.length(record); index++)
          text += `, ${parts[index - 1]?.text ?? records.operand(record, index)}`;
        return newType(code, `target(${text})`, parts);
      }
      default:
        return newType(code, KEYWORDS[code]);
    }
  }
}

/** For a part of a module. Numbering unnamed structs as the whole text does would take a pass over all bodies. */
export const typesAsListed: (bitcode: Bitcode) => Types = cached(
  (bitcode) => new Types(bitcode, dialectOf(bitcode), identifiedStructs(bitcode)),
);

export function typeText(bitcode: Bitcode, type: number): string {
  return typesAsListed(bitcode).byId[type].text;
}
