// What comes before an image's functions: capabilities, extensions, types and constants.

import type { ModuleSymbol } from "../../module/module.ts";
import type { Type } from "../../module/view/types.ts";
import type { Constant } from "../../module/view/view.ts";
import { item, type SharedId, type SharedItem, type SharedItems, stringWords } from "./shared.ts";

/** The header, three capabilities, the import of `OpenCL.std`, the memory model and the source language. */
export const FIXED_WORDS = 5 + 3 * 2 + 5 + 3 + 3;

export const FUNCTION_POINTERS = "SPV_INTEL_function_pointers";

const CAPABILITY = 2;
const [CONSTANT_SPACE, GENERIC_SPACE] = [2, 4];

/** `LLVMToSPIRVBase::transType` and `transConstant`. */
export class Preamble {
  readonly capability: (name: string) => SharedId;
  /** With the capability that comes with it. */
  readonly extension: (name: string) => SharedId;
  readonly integer: (width: number) => SharedId;
  private readonly otherType: (type: Type) => SharedId;
  private readonly otherConstant: (constant: Constant) => SharedId;
  private readonly derived = new Map<number | string, SharedId>();
  /** By `Type.id` and `Constant.id`. */
  private readonly types: SharedId[] = [];
  private readonly mergedTypes: Type[] = [];
  private readonly constants: SharedId[] = [];
  private readonly layouts = new Map<string, Type>();

  constructor(
    readonly shared: SharedItems,
    private readonly symbols: readonly ModuleSymbol[],
  ) {
    this.capability = shared.oncePer(() => item("code", CAPABILITY));
    this.extension = shared.oncePer((name) => item("code", 1 + stringWords(name) + CAPABILITY));
    this.integer = shared.oncePer((width) => item("code", width === 1 ? 2 : width === 32 ? 4 : 4 + CAPABILITY));
    this.otherType = shared.oncePer((type) => this.describeType(type));
    this.otherConstant = shared.oncePer((constant) => this.describeConstant(constant));
  }

  /** An opaque pointer points to bytes, unless its uses say more: see `Pointees`. */
  type(type: Type): SharedId {
    return (this.types[type.id] ??=
      type.kind === "integer"
        ? this.integer(type.size)
        : type.kind === "pointer"
          ? this.pointer(type.parts.length > 0 ? this.type(type.parts[0]) : this.integer(8), type.size)
          : this.otherType(this.merged(type)));
  }

  /** The driver links even one module, and `IRMover` makes one type of all structs with the same fields. The first stays. */
  merged(type: Type): Type {
    const { mergedTypes, layouts } = this;
    if (mergedTypes[type.id]) return mergedTypes[type.id];
    for (const pending = [type]; pending.length > 0;) {
      const next = pending.at(-1)!;
      const { kind, parts, size, isMarked, name } = next;
      const isAggregate = kind === "struct" || kind === "array";
      const isFirstVisit = !mergedTypes[next.id];
      mergedTypes[next.id] ??= next;
      if (isAggregate && isFirstVisit) {
        for (let at = parts.length - 1; at >= 0; at--) if (!mergedTypes[parts[at].id]) pending.push(parts[at]);
        continue;
      }
      pending.pop();
      if (!isAggregate) continue;
      const layout = `${kind} ${size} ${isMarked} ${name === ""} ${parts.map(({ id }) => mergedTypes[id].id).join()}`;
      if (!layouts.has(layout)) layouts.set(layout, next);
      mergedTypes[next.id] = layouts.get(layout)!;
    }
    return mergedTypes[type.id];
  }

  pointer(pointee: SharedId, space: number): SharedId {
    const key = space < 16 ? 16 * pointee + space : `${pointee} in ${space}`;
    const known = this.derived.get(key);
    if (known !== undefined) return known;
    const needs = space === GENERIC_SPACE ? [pointee, this.capability("GenericPointer")] : [pointee];
    return this.derive(key, { part: "code", words: 4, needs });
  }

  /** The result comes first. */
  signature(parts: readonly SharedId[]): SharedId {
    const key = `(${parts.join()})`;
    return this.derived.get(key) ?? this.derive(key, { part: "code", words: 2 + parts.length, needs: parts });
  }

  constant(constant: Constant): SharedId {
    return (this.constants[constant.id] ??=
      constant.kind === "number" && constant.type.kind === "integer"
        ? this.number(constant.type.size, constant.value)
        : this.otherConstant(constant));
  }

  number(width: number, value: bigint | number): SharedId {
    const key = `i${width} ${value}`;
    const words = 3 + (width === 1 ? 0 : Math.ceil(width / 32));
    return this.derived.get(key) ?? this.derive(key, item("data", words, this.integer(width)));
  }

  /** The types of a constant array of bytes and of the pointers to it. */
  constantBytes(length: number): SharedId {
    const key = `[${length}]`;
    const needs = [this.number(64, length), this.pointer(this.integer(8), CONSTANT_SPACE)];
    return this.derived.get(key) ?? this.derive(key, { part: "code", words: 4 + 4, needs });
  }

  /** A function that the translator writes to stand for an intrinsic. */
  helper(intrinsic: string, [code, names]: readonly number[]): SharedId {
    return (
      this.derived.get(intrinsic) ?? this.derive(intrinsic, item("code", code, this.shared.add(item("names", names))))
    );
  }

  private derive(key: number | string, shared: SharedItem): SharedId {
    const id = this.shared.add(shared);
    this.derived.set(key, id);
    return id;
  }

  private describeType({ kind, parts, size, name, numbers }: Type): SharedItem {
    const needs = parts.map((part) => this.type(part));
    const typed = (words: number): SharedItem => ({ part: "code", words, needs });
    switch (kind) {
      case "void":
        return typed(2);
      case "float":
        return typed(3);
      case "half":
      case "bfloat":
      case "double":
        return typed(3 + CAPABILITY);
      case "array":
        needs.push(this.number(64, size));
        return typed(4);
      case "vector":
        if (size > 4) needs.push(this.capability("Vector16"));
        return typed(4);
      case "struct":
      case "opaque":
        if (name !== "") needs.push(this.shared.add(item("names", 2 + stringWords(name))));
        return typed(2 + (kind === "opaque" ? stringWords(name) : parts.length));
      case "function":
      case "target":
        return typed(2 + parts.length + numbers.length);
      default:
        return typed(0);
    }
  }

  private describeConstant(constant: Constant): SharedItem {
    const { type } = constant;
    const made = (words: number, needs: SharedId[] = []): SharedItem => ({
      part: "data",
      words,
      needs: [this.type(type), ...new Set(needs)],
    });
    const partsOf = (operands: readonly Constant[]): SharedId[] => operands.map((part) => this.constant(part));
    switch (constant.kind) {
      case "number":
        return made(type.kind === "double" ? 5 : 4);
      case "bytes":
        return made(
          3 + constant.bytes.length,
          Array.from(new Set(constant.bytes), (byte) => this.number(8, (byte << 24) >> 24)),
        );
      case "aggregate":
      case "splat":
        return made(3 + (constant.kind === "splat" ? type.size : constant.operands.length), partsOf(constant.operands));
      case "expression":
        return made(4 + constant.operands.length, partsOf(constant.operands));
      case "symbol": {
        // A variable is cast to the type of its slot. A function's address is a constant that repeats its name.
        const { kind, name } = this.symbols[constant.index];
        if (kind !== "function") return made(5);
        return made(4, [this.extension(FUNCTION_POINTERS), this.shared.add(item("names", 2 + stringWords(name)))]);
      }
      default:
        return made(3);
    }
  }
}
