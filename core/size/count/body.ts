import { cached } from "../../module/cached.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import { sumOf } from "../../module/sum.ts";
import { isNode } from "../../module/view/nodes.ts";
import { FLAGS } from "../../module/view/operations.ts";
import { scalarOf, type Type } from "../../module/view/types.ts";
import type { Body, Instruction, Item, MetadataNode, Operation, SymbolView, Value } from "../../module/view/view.ts";
import { type Callee, calleeOf, PLAIN_FUNCTION } from "./calls.ts";
import type { DebugLines } from "./debug-info.ts";
import { DECORATION, statedDecorationWords } from "./decorations.ts";
import { loopControlWords } from "./loops.ts";
import { isOpaquePointer, type Pointee, type Pointees, statedPointee, unify } from "./pointees.ts";
import { FUNCTION_POINTERS, type Preamble } from "./preamble.ts";
import { item, type Tally } from "./shared.ts";

/** The opcode, the result's type and the result's id. Each operand is one word more. */
const RESULT = 3;
const CAST = RESULT + 1;
const LIFETIME = 3;
export const LABEL = 2;
/** The mask and the alignment of a load, store or copy. */
const MEMORY_ACCESS = 2;

/** The fast-math flags that SPIR-V has. */
const FAST_MATH = FLAGS.fast & ~FLAGS.afn;

const isBoolean = (type: Type): boolean => scalarOf(type).kind === "integer" && scalarOf(type).size === 1;

/** Each number in it is a constant with an id of its own. */
const specConstantWords: (type: Type) => number = cached(({ kind, parts, size }) => {
  if (kind === "struct") return RESULT + sumOf(parts, (part) => 1 + specConstantWords(part));
  if (kind === "array" || kind === "vector") return RESULT + size * (1 + specConstantWords(parts[0]));
  return RESULT + (kind === "double" || size > 32 ? 2 : 1) + DECORATION + 1;
});

export interface BodyOptions {
  /** A what-if leaves out the instructions that mention these. */
  readonly cuts?: ReadonlySet<SymbolId>;
  readonly afterEach?: (tally: Tally) => void;
}

interface BodyContext extends BodyOptions {
  readonly module: Module;
  readonly view: SymbolView;
  readonly preamble: Preamble;
  readonly pointees: Pointees;
  readonly lines: DebugLines;
  readonly tally: Tally;
  /** Collects the variables that go when the splitter lowers a specialization constant. */
  readonly dropped: Set<SymbolId>;
}

/** `LLVMToSPIRVBase::transValueWithoutDecoration` and `transDecoration`, for the instructions of one function. */
export class BodyCounter {
  private readonly preamble: Preamble;
  private readonly pointees: Pointees;
  private readonly tally: Tally;
  /** Constant expressions and alias scopes, which are written once in a function. */
  private readonly written = new Set<Item>();
  /** Pointers whose types are known only at the end, beside their address spaces. */
  private readonly pointers: Pointee[] = [];
  private readonly spaces: number[] = [];
  private instructions: readonly Instruction[] = [];
  /** Inlining makes new alias scopes each time, so no other function needs these. */
  private aliasWords = 0;

  constructor(private readonly context: BodyContext) {
    ({ preamble: this.preamble, pointees: this.pointees, tally: this.tally } = context);
  }

  count(body: Body): void {
    const { tally, pointees } = this;
    const { lines, cuts, afterEach } = this.context;
    const { blocks, instructions } = body;
    this.instructions = instructions;
    const phis: Instruction[] = [];
    let block = 0;
    for (const instruction of instructions) {
      if (blocks[block]?.start === instruction.place) {
        block++;
        tally.code += LABEL;
        lines.startBlock();
      }
      for (const record of instruction.records) this.debugRecord(record.name, record.items(), record.items().at(-1));
      const isCut = cuts && this.symbolsIn(instruction.operands).some((symbol) => cuts.has(symbol));
      const words = isCut ? 0 : this.instruction(instruction);
      tally.code += words;
      if (instruction.attachments.length > 0) tally.code += statedDecorationWords(instruction.attachments);
      if (words > 0) lines.at(instruction.location);
      if (instruction.opcode === "phi" && isOpaquePointer(instruction.type)) phis.push(instruction);
      afterEach?.(tally);
    }
    for (const phi of phis)
      for (let at = 0; at < phi.operands.length; at += 2) this.expect(phi.operands[at], pointees.of(phi));
    this.pointers.forEach((pointee, index) => tally.need(pointees.pointerType(pointee, this.spaces[index])));
    if (this.aliasWords > 0) tally.need(this.preamble.shared.add(item("code", this.aliasWords)));
  }

  private symbolsIn(operands: readonly Value[]): SymbolId[] {
    const values = new Set(operands);
    for (const value of values) if (value.kind === "expression") for (const inner of value.operands) values.add(inner);
    return [...values].flatMap((value) => (value.kind === "symbol" ? this.context.view.idOf(value) : []));
  }

  private instruction(it: Instruction): number {
    const { operands, type } = it;
    const { pointees } = this;
    switch (it.opcode) {
      case "load":
        this.expect(operands[0], pointees.holding(it));
        return this.computed(it) + MEMORY_ACCESS + this.aliasLists(it);
      case "store":
        this.expect(operands[1], pointees.holding(operands[0]));
        return 1 + this.operands(operands) + MEMORY_ACCESS + this.aliasLists(it);
      case "call":
      case "invoke":
        return this.call(it);
      case "br":
        return 1 + this.operands(operands) + loopControlWords(it);
      case "alloca":
        this.result(it);
        return RESULT + 1 + DECORATION + 1;
      case "ret":
        if (operands.length > 0) this.expect(operands[0], pointees.ofResult);
        return 1 + this.operands(operands);
      case "switch":
        // The cases are plain numbers.
        return 3 + (operands.length / 2 - 1) * (1 + Math.ceil(operands[0].type.size / 32));
      case "unreachable":
        return 1;
      case "freeze":
        this.passOn(operands[0], it);
        return 0;
      case "shufflevector":
        return RESULT + this.result(it) + this.operands(operands.slice(0, 2)) + type.size;
      case "fence":
        return 1 + this.scopeAndOrder();
      case "atomicrmw":
      case "cmpxchg":
        this.expect(operands[0], pointees.holding(operands[1]));
        // A `cmpxchg` has a second ordering, and its pair of results takes a comparison and two insertions.
        return this.computed(it) + this.scopeAndOrder() + (it.opcode === "cmpxchg" ? 1 + 5 + 2 * 6 : 0);
      default:
        return this.operation(it);
    }
  }

  /** What may also be a constant expression. */
  private operation(it: Operation & Value): number {
    const { operands, flags, type } = it;
    const words = this.computed(it) + it.indexes.length;
    switch (it.opcode) {
      case "getelementptr": {
        const isSameType = operands.length === 2 && isOpaquePointer(type);
        this.expect(operands[0], isSameType ? this.pointees.of(it) : this.pointees.open(it.subject));
        return words;
      }
      case "add":
      case "sub":
      case "mul":
      case "shl":
        return words + (flags & FLAGS.nsw ? DECORATION : 0) + (flags & FLAGS.nuw ? DECORATION : 0);
      case "fadd":
      case "fsub":
      case "fmul":
      case "fdiv":
      case "frem":
        return words + this.fastMath(flags);
      case "phi":
        this.passOn(operands[0], it);
        return words;
      case "addrspacecast":
        this.passOn(operands[0], it, true);
        return words;
      case "select":
        this.passOn(operands[1], it, true);
        this.passOn(operands[2], it, true);
        return words;
      case "icmp":
        if (operands[0].type.kind !== "pointer") return words;
        // Pointers are compared as integers.
        this.expect(operands[1], this.pointees.of(operands[0]));
        return words + 2 * CAST;
      case "zext":
      case "sext":
        return isBoolean(operands[0].type) ? words + this.zeroAndOne(scalarOf(type).size) : words;
      case "uitofp":
      case "sitofp":
        return isBoolean(operands[0].type) ? words + RESULT + 3 : words;
      case "trunc":
        return isBoolean(type) ? words + CAST + this.zeroAndOne(scalarOf(operands[0].type).size) : words;
      default:
        return words;
    }
  }

  private call(it: Instruction): number {
    const { module, view } = this.context;
    const { preamble, pointees, tally } = this;
    const target = it.operands[0];
    const values = it.operands.slice(1);
    const symbol = target.kind === "symbol" ? view.idOf(target) : undefined;
    const callee: Callee = symbol === undefined ? PLAIN_FUNCTION : calleeOf(module.symbols[symbol]);
    if (callee.extension) tally.need(preamble.extension(callee.extension));
    if (callee.capability) tally.need(preamble.capability(callee.capability));
    const extra = callee.extraWords ?? 0;
    switch (callee.kind) {
      case "function":
        if (symbol === undefined) {
          tally.need(preamble.extension(FUNCTION_POINTERS));
          this.expect(target, pointees.open(it.subject));
        }
        values.forEach((value, index) => {
          const stated = statedPointee(it.attributes.parameters[index]);
          if (stated) this.expect(value, pointees.open(stated));
        });
        return RESULT + this.result(it) + 1 + this.operands(values) + this.aliasDecorations(it);
      case "extended":
        return RESULT + this.result(it) + 2 + this.operands(values) + extra + this.fastMath(it.flags);
      case "atomic":
      case "arithmetic":
      case "instruction": {
        const isVoid = it.type.kind === "void";
        if (callee.kind === "atomic" && values.length > 0)
          this.expect(values[0], pointees.holding(isVoid ? values[values.length - 1] : it));
        return (isVoid ? 1 : RESULT + this.result(it) + this.aliasDecorations(it)) + this.operands(values) + extra;
      }
      case "variable":
        // A load, and for a vector the extraction of one element.
        return (
          RESULT + this.result(it) + 1 + MEMORY_ACCESS + (values.length > 0 ? RESULT + 1 + this.operands(values) : 0)
        );
      case "expanded":
        // A known number of bytes moves through a local array, in two copies.
        if (callee.name.startsWith("llvm.memmove") && values[2]?.kind === "number")
          return 2 * this.copy(it, values) + RESULT + 1 + DECORATION + 1 + 2 * (CAST + LIFETIME);
        this.result(it);
        this.operands(values);
        return this.expand(callee);
      case "spec-constant":
        return this.specConstant(it, values);
      case "memcpy":
      case "memset":
        return values.length < 3 ? 0 : callee.kind === "memset" ? this.fill(callee, values) : this.copy(it, values);
      case "lifetime":
        for (const value of values) this.expect(value, pointees.byte);
        return LIFETIME;
      case "alias-scope":
        if (isNode(values[0])) this.aliasList(values[0]);
        return 0;
      case "debug-record":
        this.debugRecord(callee.name, values, it.location);
        return 0;
      case "nothing":
        return 0;
    }
  }

  private expand({ name, expansion }: Callee): number {
    if (!expansion) return 0;
    const [code, names] = expansion.each;
    this.tally.need(this.preamble.helper(name, expansion.once));
    this.tally.names += names;
    return code;
  }

  /** `SpecConstantsPass` puts the constant in the place of the call, and deletes its name and its default value. */
  private specConstant(it: Instruction, values: readonly Value[]): number {
    // Without optimization, the name comes through a local variable.
    const stored = (value: Value): Value =>
      (value.kind === "instruction" &&
        value.opcode === "load" &&
        this.instructions.find(({ opcode, operands }) => opcode === "store" && operands[1] === value.operands[0])
          ?.operands[0]) ||
      value;
    for (const used of this.symbolsIn(values.map(stored))) this.context.dropped.add(used);
    const type = statedPointee(it.attributes.parameters[0]) ?? it.type;
    this.tally.need(this.preamble.type(type));
    // A struct is stored where the result goes, and a boolean is made of a byte.
    const use = type !== it.type ? 3 + MEMORY_ACCESS : isBoolean(type) ? 2 * (RESULT + this.zeroAndOne(8)) : 0;
    return specConstantWords(type) + use;
  }

  private copy({ attributes }: Instruction, [to, from, length]: readonly Value[]): number {
    if (isOpaquePointer(from.type)) this.expect(to, this.pointees.of(from));
    const [toAlignment, fromAlignment] = [0, 1].map(
      (index) => attributes.parameters[index]?.find(({ name }) => name === "align")?.value,
    );
    return 1 + this.operands([to, from, length]) + (toAlignment === fromAlignment ? 1 : 2) * MEMORY_ACCESS;
  }

  private fill(callee: Callee, values: readonly Value[]): number {
    const [to, byte, length] = values;
    const { preamble, tally } = this;
    this.expect(to, this.pointees.byte);
    if (byte.kind !== "number" || length.kind !== "number") {
      this.operands(values);
      return this.expand(callee);
    }
    // It copies from a constant array of its own: a variable with two decorations and an initializer, and a cast.
    const count = Math.max(0, Number(length.value));
    tally.need(preamble.constantBytes(count));
    const variable = RESULT + 2 + DECORATION + DECORATION + 1 + RESULT + (byte.value === 0n ? 0 : count);
    return variable + CAST + 1 + this.operands([to, byte, length]) + MEMORY_ACCESS;
  }

  private debugRecord(name: string, [value, variable, expression]: readonly Item[], location: Item | undefined): void {
    if (name.endsWith("label")) return;
    if (typeof value === "object" && value?.kind === "number") this.operand(value);
    this.context.lines.record(name.endsWith("declare"), value, variable, expression, location);
  }

  /** An instruction with a result, and a word for each operand. */
  private computed(it: Operation & Value): number {
    return RESULT + this.result(it) + this.operands(it.operands);
  }

  /** Notes the type of a result, which takes no word beyond `RESULT`. */
  private result(value: Value): 0 {
    if (isOpaquePointer(value.type)) this.pointer(this.pointees.of(value), value.type);
    else this.tally.need(this.preamble.type(value.type));
    return 0;
  }

  private operands(values: readonly Value[]): number {
    for (const value of values) if (value.kind !== "instruction") this.operand(value);
    return values.length;
  }

  private operand(value: Value): void {
    switch (value.kind) {
      case "number":
      case "bytes":
      case "aggregate":
      case "splat":
        this.tally.need(this.preamble.constant(value));
        break;
      case "zero":
      case "undef":
      case "poison":
        // Unlike other constants, these are written anew for each use.
        this.add(RESULT);
        break;
      case "symbol":
        if (this.context.module.symbols[this.context.view.idOf(value)].kind === "function")
          this.tally.need(this.preamble.constant(value));
        break;
      case "expression": {
        // `SPIRVLowerConstExpr` makes instructions of it, innermost first.
        if (!this.isNew(value)) break;
        const nested = [value];
        for (const { operands } of nested) {
          for (const inner of operands) if (inner.kind === "expression" && this.isNew(inner)) nested.push(inner);
        }
        for (const expression of nested.reverse()) this.add(this.operation(expression));
        break;
      }
      default:
    }
  }

  private add(words: number): void {
    this.tally.code += words;
  }

  private isNew(node: Item): boolean {
    return this.written.size < this.written.add(node).size;
  }

  private pointer(pointee: Pointee, { size }: Type): void {
    this.pointers.push(pointee);
    this.spaces.push(size);
  }

  /** Counts a cast if the pointer already points to something else. */
  private expect(pointer: Value, pointee: Pointee): void {
    if (!isOpaquePointer(pointer.type) || isUntyped(pointer) || unify(this.pointees.of(pointer), pointee)) return;
    this.tally.code += CAST;
    this.pointer(pointee, pointer.type);
  }

  /** The result points to what the operand does. */
  private passOn(operand: Value, result: Value, casts = false): void {
    if (!isOpaquePointer(result.type) || isUntyped(operand)) return;
    if (casts) this.expect(operand, this.pointees.of(result));
    else unify(this.pointees.of(operand), this.pointees.of(result));
  }

  private fastMath(flags: number): number {
    if (flags & (FLAGS.contract | FLAGS.reassoc) && (flags & FLAGS.fast) !== FLAGS.fast)
      this.tally.need(this.preamble.extension("SPV_INTEL_fp_fast_math_mode"));
    return flags & FAST_MATH ? DECORATION + 1 : 0;
  }

  /** Two operands that turn a boolean into a number, or back. */
  private zeroAndOne(width: number): number {
    for (const value of [0, 1]) this.tally.need(this.preamble.number(width, value));
    return 2;
  }

  /** Two constant operands. */
  private scopeAndOrder(): number {
    return this.zeroAndOne(32);
  }

  /** Declares an instruction's lists of alias scopes, and gives their number. */
  private aliasLists({ attachments }: Instruction): number {
    let count = 0;
    for (const { kind, node } of attachments) {
      if (kind !== "noalias" && kind !== "alias.scope") continue;
      this.aliasList(node);
      count++;
    }
    return count;
  }

  private aliasDecorations(it: Instruction): number {
    return (DECORATION + 1) * this.aliasLists(it);
  }

  /** `addMemAliasingINTELInstructions`. Scopes are declared outside of functions, so they are overhead, like types. */
  private aliasList(list: MetadataNode): void {
    if (!this.isNew(list)) return;
    const scopes = list.items();
    this.tally.need(this.preamble.extension("SPV_INTEL_memory_access_aliasing"));
    this.aliasWords += 2 + scopes.length;
    for (const scope of scopes)
      if (isNode(scope) && this.isNew(scope)) this.aliasWords += this.isNew(scope.items()[1]) ? 3 + 2 : 3;
  }
}

/** `null` and `undef` take whatever type is wanted. */
function isUntyped({ kind }: Value): boolean {
  return kind === "zero" || kind === "undef" || kind === "poison";
}
