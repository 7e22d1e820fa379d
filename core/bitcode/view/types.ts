import { nameText } from "../../module/spelling.ts";
import { type Draft, type Type, type TypeKind, TypeTable } from "../../module/view/types.ts";
import type { Bitcode } from "../bitcode.ts";
import { TypeCode } from "../codes.ts";
import { withinLimit } from "../print/limits.ts";
import { Role, Space } from "../schema.ts";
import { type RecordId, Word } from "../stream/records.ts";
import type { Dialect } from "./dialect.ts";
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
  readonly byId: Type[];

  constructor(
    private readonly bitcode: Bitcode,
    dialect: Dialect,
    structs: readonly number[],
  ) {
    super(dialect.hasTypedPointers);
    const { records, tables } = bitcode;
    this.byId = tables[Space.Type].map(() => this.void);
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
      return (this.byId[id] = this.identified(name + suffix, `%${spelling}`));
    });
    // Only identified structs are mentioned before they are defined.
    tables[Space.Type].forEach((record, id) => {
      if (!bitcode.isIdentifiedStruct(id)) withinLimit(records, (this.byId[id] = this.literal(record, id)).text);
    });
    drafts.forEach((struct, index) => {
      const record = bitcode.typeRecord(structs[index]);
      if (records.code(record) === TypeCode.Opaque) return;
      struct.kind = "struct";
      struct.parts = this.partsOf(record);
      struct.isMarked = records.operand(record, 0) !== 0;
    });
  }

  private partsOf(record: RecordId): Type[] {
    const { records } = this.bitcode;
    const parts: Type[] = [];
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
