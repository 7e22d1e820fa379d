import { remembered } from "../cached.ts";
import type { FloatKind } from "../floats.ts";
import { commaList, quotedText } from "../spelling.ts";

/** These are the type's whole text. */
export type TypeWord = FloatKind | "void" | "label" | "metadata" | "token" | "x86_mmx" | "x86_amx";

export type TypeKind =
  | TypeWord
  | "integer"
  | "byte"
  | "pointer"
  | "array"
  | "vector"
  | "struct"
  | "opaque"
  | "function"
  | "target";

/** Within a file, equal types are one object. With typed pointers, a struct may lead back to itself. */
export interface Type {
  /** Counts from 0 within a file, in the order of decoding. */
  readonly id: number;
  readonly kind: TypeKind;
  /** The types in it. A function's result comes first, and only a typed pointer has one. */
  readonly parts: readonly Type[];
  /** The width of an integer or byte, the length of an array or vector, or a pointer's address space. */
  readonly size: number;
  /** A struct is packed, a function variadic, or a vector scalable. */
  readonly isMarked: boolean;
  /** Of a struct or a target type, if it has one. */
  readonly name: string;
  /** The integer parameters of a target type. */
  readonly numbers: readonly number[];
  /** As LLVM prints it. */
  readonly text: string;
}

export type Draft<Whole> = { -readonly [Key in keyof Whole]: Whole[Key] };

/** What tells literal types apart. An array's length may need 64 bits. */
export type TypeShape = Partial<Pick<Type, "parts" | "isMarked" | "name" | "numbers">> & { size?: number | bigint };

export class TypeTable {
  private count = 0;
  private readonly known = new Map<string, Type>();
  private readonly opaquePointer = remembered((size: number) => this.of("pointer", { size }));
  readonly void = this.of("void");
  readonly label = this.of("label");
  readonly token = this.of("token");
  readonly metadata = this.of("metadata");
  readonly boolean = this.of("integer", { size: 1 });

  constructor(private readonly hasTypedPointers: boolean) {}

  of(kind: TypeKind, shape: TypeShape = {}): Type {
    const { parts = [], size = 0, isMarked = false, name = "", numbers = [] } = shape;
    const key = `${kind} ${size} ${isMarked} ${parts.map(({ id }) => id).join()} ${numbers.join()} ${name}`;
    let type = this.known.get(key);
    if (!type) {
      const text = literalText(kind, { parts, size, isMarked, name, numbers });
      type = { id: this.count++, kind, parts, size: Number(size), isMarked, name, numbers, text };
      this.known.set(key, type);
    }
    return type;
  }

  /** A struct that is told apart by identity. It is opaque until the caller gives it fields. */
  identified(name: string, text: string): Draft<Type> {
    return { id: this.count++, kind: "opaque", parts: [], size: 0, isMarked: false, name, numbers: [], text };
  }

  pointerTo(pointee: Type, size: number): Type {
    return this.hasTypedPointers ? this.of("pointer", { parts: [pointee], size }) : this.opaquePointer(size);
  }

  /** A vector as long as `shape`; just the element if `shape` is no vector. */
  shapedLike({ kind, size, isMarked }: Type, element: Type): Type {
    return kind === "vector" ? this.of(kind, { parts: [element], size, isMarked }) : element;
  }
}

/** A vector's element, or the type itself. */
export function scalarOf(type: Type): Type {
  return type.kind === "vector" ? type.parts[0] : type;
}

/** The field of a struct, or the element of an array or vector. */
export function memberOf(type: Type | undefined, index: number): Type | undefined {
  return type?.parts[type.kind === "struct" ? index : 0];
}

/** The address space that a data layout gives to programs (P), globals (G) or allocas (A). */
export function layoutAddressSpace(layout: string, letter: string): number {
  const entry = layout.split("-").findLast((part) => part[0] === letter);
  return Number(entry?.slice(1)) || 0;
}

export function addressSpaceText(space: number | bigint): string {
  return space ? ` addrspace(${space})` : "";
}

/** The brackets of a struct's type or constant. */
export function braced(fields: string, isPacked: boolean): string {
  const text = fields ? `{ ${fields} }` : "{}";
  return isPacked ? `<${text}>` : text;
}

export const typeList = (types: readonly Type[]): string => commaList(types.length, (index) => types[index].text);

function literalText(kind: TypeKind, { parts, size, isMarked, name, numbers }: Required<TypeShape>): string {
  switch (kind) {
    case "integer":
    case "byte":
      return `${kind[0]}${size}`;
    case "pointer":
      return parts.length > 0 ? `${parts[0].text}${addressSpaceText(size)}*` : `ptr${addressSpaceText(size)}`;
    case "array":
      return `[${size} x ${parts[0].text}]`;
    case "vector":
      return `<${isMarked ? "vscale x " : ""}${size} x ${parts[0].text}>`;
    case "struct":
      return braced(typeList(parts), isMarked);
    case "function":
      return `${parts[0].text} (${typeList(parts.slice(1))}${isMarked ? (parts.length > 1 ? ", ..." : "...") : ""})`;
    case "target":
      return `target(${[quotedText(name), ...parts.map(({ text }) => text), ...numbers].join(", ")})`;
    default:
      return kind;
  }
}
