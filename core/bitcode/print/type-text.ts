import type { Bitcode } from "../bitcode.ts";
import { TypeCode } from "../codes.ts";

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

export function typeText(bitcode: Bitcode, type: number): string {
  const [first, ...rest] = bitcode.records.operands(bitcode.typeRecord(type));
  const texts = (types: number[]): string[] => types.map((inner) => typeText(bitcode, inner));
  const space = (number: number): string => (number ? ` addrspace(${number})` : "");
  const code = bitcode.typeCode(type);
  switch (code) {
    case TypeCode.Integer:
      return `i${first}`;
    case TypeCode.Pointer:
      return `ptr${space(first)}`;
    case TypeCode.TypedPointer:
      return `${typeText(bitcode, first)}${space(rest[0])}*`;
    case TypeCode.Array:
      return `[${first} x ${typeText(bitcode, rest[0])}]`;
    case TypeCode.Vector:
      return `<${rest[1] ? "vscale x " : ""}${first} x ${typeText(bitcode, rest[0])}>`;
    case TypeCode.Struct: {
      const fields = rest.length > 0 ? `{ ${texts(rest).join(", ")} }` : "{}";
      return first ? `<${fields}>` : fields;
    }
    case TypeCode.Function: {
      const [result, ...parameters] = texts(rest);
      return `${result} (${[...parameters, ...(first ? ["..."] : [])].join(", ")})`;
    }
    case TypeCode.Target:
      return `target(${[`"${bitcode.typeName(type)}"`, ...texts(rest.slice(0, first)), ...rest.slice(first)].join(", ")})`;
    default: {
      const name = bitcode.typeName(type);
      return KEYWORDS[code] ?? (/^[-\w$.]+$/.test(name) ? `%${name}` : `%"${name}"`);
    }
  }
}
