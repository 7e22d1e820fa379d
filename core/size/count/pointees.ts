import { cached } from "../../module/cached.ts";
import { memberOf, type Type, TypeTable } from "../../module/view/types.ts";
import type { Attribute, Operation, SymbolAddress, Value } from "../../module/view/view.ts";
import type { Preamble } from "./preamble.ts";
import type { SharedId } from "./shared.ts";

/** What a pointer points to: a `type`, another pointer (`to` and `space`), or so far nothing that is known. */
export class Pointee {
  /** Set on an unknown one when a use settles it. */
  same: Pointee | undefined = undefined;

  constructor(
    readonly type?: Type,
    readonly to?: Pointee,
    readonly space = 0,
  ) {}
}

/** Pointers to pointers are followed this far, which also ends a cycle. */
const MAX_DEPTH = 8;

const BYTE = new TypeTable(false).of("integer", { size: 8 });

const isByte = (type: Type | undefined): boolean => type?.kind === "integer" && type.size === 8;

export const isOpaquePointer = ({ kind, parts }: Type): boolean => kind === "pointer" && parts.length === 0;

function settled(pointee: Pointee): Pointee {
  let last = pointee;
  while (last.same) last = last.same;
  if (last !== pointee) pointee.same = last;
  return last;
}

/** Makes two pointees one, if they can be. */
export function unify(first: Pointee, second: Pointee, depth = 0): boolean {
  const a = settled(first);
  const b = settled(second);
  if (a === b) return true;
  if (!a.type && !a.to) a.same = b;
  else if (!b.type && !b.to) b.same = a;
  else if (a.to && b.to) return a.space === b.space && depth < MAX_DEPTH && unify(a.to, b.to, depth + 1);
  else return a.type === b.type || (isByte(a.type) && isByte(b.type));
  return true;
}

/** The type in `byval` or `sret`. */
export function statedPointee(attributes: readonly Attribute[] | undefined): Type | undefined {
  return attributes?.find(({ type }) => type)?.type;
}

/** By `Type.id`. A pointee that is known is never changed, so the functions of a file share one for each type. */
const knownPointees = cached<Preamble, Pointee[]>(() => []);

/**
 * SPIR-V's pointers have types and LLVM's have none, so the translator infers them from their uses, and casts wherever
 * two uses disagree (`SPIRVTypeScavenger`). That is done here for one function at a time, without regard to its callers
 * and callees, so that a function has the same size in every image.
 */
export class Pointees {
  readonly ofParameters: Pointee[] = [];
  readonly ofResult = new Pointee();
  readonly byte = new Pointee(BYTE);
  private readonly ofInstructions: (Pointee | undefined)[];
  private readonly ofTypes: Pointee[];
  private ofConstants?: Map<Value, Pointee>;

  constructor(
    private readonly preamble: Preamble,
    private readonly heldBy: (address: SymbolAddress) => Type | undefined,
    instructionCount: number,
  ) {
    this.ofTypes = knownPointees(preamble);
    this.ofInstructions = Array<undefined>(instructionCount).fill(undefined);
  }

  /** Of a pointer. */
  of(value: Value): Pointee {
    if (value.kind === "instruction") return (this.ofInstructions[value.place] ??= this.ofResultOf(value));
    if (value.kind === "parameter") return this.ofParameters[value.index];
    if (value.kind !== "symbol" && value.kind !== "expression") return this.byte;
    this.ofConstants ??= new Map();
    let pointee = this.ofConstants.get(value);
    if (!pointee) {
      pointee = value.kind === "symbol" ? this.fixed(this.heldBy(value)) : this.ofResultOf(value);
      this.ofConstants.set(value, pointee);
    }
    return pointee;
  }

  /** What memory holds if this value is in it. */
  holding(value: Value): Pointee {
    const { type } = value;
    return isOpaquePointer(type) ? new Pointee(undefined, this.of(value), type.size) : this.typed(type);
  }

  /** What memory of this type holds. What a pointer in it points to is left open. */
  open(type: Type | undefined): Pointee {
    return type && isOpaquePointer(type) ? new Pointee(undefined, new Pointee(), type.size) : this.typed(type);
  }

  /** The SPIR-V type of a pointer, once all uses have been seen. */
  pointerType(pointee: Pointee, space: number, depth = 0): SharedId {
    const { type, to, space: inner } = settled(pointee);
    const { preamble } = this;
    const held =
      type && type !== BYTE
        ? preamble.type(type)
        : to && depth < MAX_DEPTH
          ? this.pointerType(to, inner, depth + 1)
          : preamble.integer(8);
    return preamble.pointer(held, space);
  }

  private typed(type: Type | undefined): Pointee {
    return type ? (this.ofTypes[type.id] ??= new Pointee(this.preamble.merged(type))) : new Pointee();
  }

  /** A pointer in a struct or a variable always points to bytes. */
  private fixed(type: Type | undefined): Pointee {
    return type && isOpaquePointer(type) ? new Pointee(undefined, this.byte, type.size) : this.typed(type);
  }

  private ofResultOf({ opcode, subject, operands }: Operation): Pointee {
    if (opcode === "alloca") return this.open(subject);
    if (opcode === "extractvalue") return this.byte;
    if (opcode !== "getelementptr") return new Pointee();
    let member = subject;
    for (let at = 2; at < operands.length; at++) {
      const index = operands[at];
      member = memberOf(member, index.kind === "number" ? Number(index.value) : 0);
    }
    return subject?.kind === "struct" ? this.fixed(member) : this.open(member);
  }
}
