import { nameText } from "../../module/spelling.ts";
import { type Draft, type Type, type TypeKind, TypeTable } from "../../module/view/types.ts";
import type { Bitcode } from "../bitcode.ts";
import { TypeCode } from "../codes.ts";
import { Role, Space } from "../schema.ts";
import type { RecordId } from "../stream/records.ts";
import { checkedWidth } from "./operands.ts";

const KINDS: Readonly<Record<number, TypeKind>> = {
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

export function identifiedStructs(bitcode: Bitcode): number[] {
  return [...bitcode.tables[Space.Type].keys()].filter((type) => bitcode.isIdentifiedStruct(type));
}

/** The types that the module lists. Instructions imply more, which the table makes as they are needed. */
export class Types extends TypeTable {
  private all: Type[] | undefined;

  constructor(
    private readonly bitcode: Bitcode,
    version: number,
    private readonly structs: readonly number[],
  ) {
    // An image need not list the pointer types that its symbols and instructions only imply.
    super(bitcode.hasTypedPointers || (version < 15 && !bitcode.hasOpaquePointers));
  }

  get byId(): readonly Type[] {
    return (this.all ??= this.decodeAll());
  }

  /** A split reads only integers, and need not wait for the names of all structs. */
  at(id: number): Type {
    return !this.all && this.bitcode.typeCode(id) === TypeCode.Integer ? this.literal(id, []) : this.byId[id];
  }

  private decodeAll(): Type[] {
    const { bitcode, structs } = this;
    const { records, tables } = bitcode;
    const byId = tables[Space.Type].map(() => this.void);
    const partsOf = (record: RecordId): Type[] =>
      records.operandsIn(record, Role.Id + 2 * Space.Type).map((id) => byId[id]);
    const spellings = new Set<string>();
    let unnamed = 0;
    const drafts = structs.map((id): Draft<Type> => {
      const name = bitcode.typeName(id);
      const given = name ? nameText(name) : `${unnamed++}`;
      // LLVM renames a struct whose name is taken, which linked images rely on.
      let [spelling, suffix] = [given, ""];
      for (let number = id; spellings.has(spelling); number++)
        spelling = given.replace(/"?$/, `${(suffix = `.${number}`)}$&`);
      spellings.add(spelling);
      return (byId[id] = this.identified(name + suffix, `%${spelling}`));
    });
    // Only identified structs are mentioned before they are defined.
    tables[Space.Type].forEach((record, id) => {
      if (!bitcode.isIdentifiedStruct(id)) records.withinLimit((byId[id] = this.literal(id, partsOf(record))).text);
    });
    drafts.forEach((struct, index) => {
      const record = bitcode.typeRecord(structs[index]);
      if (records.code(record) === TypeCode.Opaque) return;
      struct.kind = "struct";
      struct.parts = partsOf(record);
      struct.isMarked = records.operand(record, 0) !== 0;
    });
    return byId;
  }

  private literal(id: number, parts: readonly Type[]): Type {
    const { records } = this.bitcode;
    const record = this.bitcode.typeRecord(id);
    const code: TypeCode = records.code(record);
    const first = records.operand(record, 0);
    const element = (): Type => parts[0] ?? records.fail(record, "a type is cut short");
    switch (code) {
      case TypeCode.Integer:
      case TypeCode.Byte:
        return this.of(code === TypeCode.Byte ? "byte" : "integer", { size: checkedWidth(records, record, first) });
      case TypeCode.Pointer:
        return this.of("pointer", { size: first });
      case TypeCode.TypedPointer:
        return this.pointerTo(element(), records.operand(record, 1));
      case TypeCode.Array:
        return this.of("array", { parts: [element()], size: records.bigOperand(record, 0) });
      case TypeCode.Vector:
        if (element().kind === "vector") records.fail(record, "a vector holds vectors");
        return this.of("vector", { parts, size: first, isMarked: records.operand(record, 2) !== 0 });
      case TypeCode.Struct:
      case TypeCode.Function:
        return this.of(code === TypeCode.Struct ? "struct" : "function", { parts, isMarked: first !== 0 });
      case TypeCode.Target: {
        const numbers = Array.from(records.operands(record, 1 + parts.length), (number) => number >>> 0);
        return this.of("target", { parts, numbers, name: this.bitcode.typeName(id) });
      }
      default:
        return this.of(KINDS[code]);
    }
  }
}
