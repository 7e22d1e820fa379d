import { isFloatKind } from "../floats.ts";
import { decodeName } from "../name-bytes.ts";
import type { Type } from "./types.ts";
import type { Constant, Filler, Operation } from "./view.ts";

export const isWhole = ({ kind }: Type): boolean => kind === "integer" || kind === "byte";

export const isZero = (constant: Constant): boolean =>
  constant.kind === "zero" || (constant.kind === "number" && constant.value === 0n);

const idsOf = (constants: readonly Constant[]): string => constants.map(({ id }) => id).join();

/** Makes each constant of a file once, in the form that LLVM's own constructors give it. No expression is computed. */
export class ConstantTable {
  private count = 0;
  /** By type. A key is a number's value, a symbol's id, or else text. */
  private readonly known: Map<bigint | number | string, Constant>[] = [];

  symbol(type: Type, index: number): Constant {
    return this.intern(type, index, (id) => ({ kind: "symbol", id, type, index }));
  }

  /** Of a vector type, the number is in every lane. */
  number(type: Type, bits: bigint): Constant {
    if (type.kind === "vector") return this.splat(type, this.number(type.parts[0], bits));
    const value = isWhole(type) ? BigInt.asIntN(type.size, bits) : bits;
    return this.intern(type, value, (id) => ({ kind: "number", id, type, value }));
  }

  filler(type: Type, kind: Filler["kind"]): Constant {
    if (kind === "zero" && (isWhole(type) || isFloatKind(type.kind))) return this.number(type, 0n);
    return this.intern(type, kind, (id) => ({ kind, id, type }));
  }

  bytes(type: Type, bytes: Uint8Array): Constant {
    if (bytes.every((byte) => byte === 0)) return this.filler(type, "zero");
    return this.intern(type, `"${decodeName(bytes)}`, (id) => ({ kind: "bytes", id, type, bytes }));
  }

  splat(type: Type, element: Constant): Constant {
    if (isZero(element)) return this.filler(type, "zero");
    return this.intern(type, `splat ${element.id}`, (id) => ({ kind: "splat", id, type, operands: [element] }));
  }

  aggregate(type: Type, operands: readonly Constant[]): Constant {
    if (operands.every(isZero)) return this.filler(type, "zero");
    const [first] = operands;
    const isAlike = operands.every(({ kind }) => kind === first.kind);
    if (isAlike && (first.kind === "undef" || first.kind === "poison")) return this.filler(type, first.kind);
    if (isAlike && first.kind === "number") {
      if (type.kind === "vector" && operands.every((other) => other === first)) return this.splat(type, first);
      if (type.kind === "array" && isWhole(first.type) && first.type.size === 8)
        return this.bytes(
          type,
          Uint8Array.from(operands, (byte) => (byte.kind === "number" ? Number(byte.value) : 0)),
        );
    }
    return this.intern(type, idsOf(operands), (id) => ({ kind: "aggregate", id, type, operands }));
  }

  expression(type: Type, opcode: string, operands: readonly Constant[], rest: Partial<Operation> = {}): Constant {
    if (opcode === "bitcast" && operands[0]?.type === type) return operands[0];
    const { flags = 0, operator = "", subject, indexes = [] } = rest;
    const key = `${opcode} ${idsOf(operands)} ${flags} ${subject?.id} ${indexes.join()} ${operator}`;
    return this.intern(type, key, (id) => ({
      kind: "expression",
      id,
      type,
      opcode,
      operands,
      flags,
      operator,
      subject,
      indexes,
    }));
  }

  private intern(type: Type, key: bigint | number | string, make: (id: number) => Constant): Constant {
    const known = (this.known[type.id] ??= new Map());
    let constant = known.get(key);
    if (!constant) known.set(key, (constant = make(this.count++)));
    return constant;
  }
}

/** The constants directly in a value. */
export function partsOf(constant: Constant): readonly Constant[] {
  return "operands" in constant ? constant.operands : [];
}
