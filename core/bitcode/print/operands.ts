import type { Body } from "../bitcode.ts";
import { Space } from "../schema.ts";
import { type RecordId, type Records, Word } from "../stream/records.ts";
import type { Locals } from "./locals.ts";
import type { Printer } from "./printer.ts";
import { TOKEN, type Type } from "./type-text.ts";

/** Reads the records of one body, operand by operand, and keeps the types of its values. */
export class Operands {
  readonly records: Records;
  /** The id that the next result gets. */
  nextValue: number;
  /** The type of the instruction's result, which spelling the instruction sets. */
  result = TOKEN;
  /** The value that `typed` read last, and its type. */
  lastValue = 0;
  lastType = TOKEN;
  /** The block that is being read. */
  block = 0;
  /** By block, the blocks that branch to it, the latest first. */
  readonly predecessors: string[];

  private record: RecordId = 0;
  private at = 0;
  private end = 0;
  private readonly words: Int32Array;
  private readonly firstLocal: number;
  /** Beside `locals.values`. */
  private readonly localTypes: Type[];

  constructor(
    readonly printer: Printer,
    readonly body: Body,
    readonly locals: Locals,
    readonly signature: Type,
  ) {
    this.records = printer.bitcode.records;
    this.words = this.records.words;
    this.firstLocal = printer.bitcode.counts[Space.Value];
    this.nextValue = body.firstResult;
    this.localTypes = signature.parts.slice(1);
    for (let value = body.firstConstant; value < body.firstResult; value++)
      this.localTypes.push(printer.values.type(value, body));
    this.predecessors = locals.blocks.map(() => "");
  }

  open(record: RecordId, firstOperand = 0): void {
    this.record = record;
    this.at = record + Word.Operands + firstOperand;
    this.end = this.records.next(record);
  }

  /** Takes note of the instruction's result, and returns its name. */
  addResult(): string {
    this.localTypes.push(this.result);
    return this.locals.values[this.nextValue++ - this.firstLocal];
  }

  get left(): number {
    return this.end - this.at;
  }

  peek(): number {
    return this.words[this.at] >>> 0;
  }

  literal(): number {
    if (this.at >= this.end) this.fail("an instruction is cut short");
    return this.words[this.at++] >>> 0;
  }

  /** A last operand that is left out where it is 0. */
  optional(): number {
    return this.at < this.end ? this.literal() : 0;
  }

  type(): Type {
    return this.printer.types.byId[this.literal()] ?? this.fail("an instruction has no type");
  }

  /** The id of a value or of metadata, stored as its distance from the next result. */
  relative(): number {
    return this.nextValue - (this.literal() | 0);
  }

  /** A relative value whose type is known from elsewhere. */
  value(): string {
    return this.text(this.relative());
  }

  /** A relative value, for example `i32 %x`. One that comes later in the body is followed by its type. */
  typed(): string {
    const value = (this.lastValue = this.relative());
    this.lastType = value >= this.nextValue ? this.type() : this.typeOf(value);
    return `${this.lastType.text} ${this.text(value)}`;
  }

  text(value: number): string {
    if (value < this.firstLocal) return this.printer.values.text(value);
    return this.locals.values[value - this.firstLocal] || this.printer.values.text(value, this.body);
  }

  metadata(id: number): string {
    return this.printer.metadata.mention(id, this.body);
  }

  blockName(block = this.literal()): string {
    return this.locals.blocks[block] ?? this.fail("an instruction refers to a block that is not there");
  }

  /** A block that the instruction may go to. */
  successor(): string {
    const block = this.literal();
    const name = this.blockName(block);
    const others = this.predecessors[block];
    this.predecessors[block] = this.locals.blocks[this.block] + (others && `, ${others}`);
    return `label ${name}`;
  }

  known(word: string | undefined): string {
    return word ?? this.records.refuse(this.record, "an operator or ordering");
  }

  fail(fault: string): never {
    return this.records.fail(this.record, fault);
  }

  private typeOf(value: number): Type {
    return value < this.firstLocal ? this.printer.values.type(value) : this.localTypes[value - this.firstLocal];
  }
}
