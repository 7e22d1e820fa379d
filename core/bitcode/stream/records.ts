import { InputError } from "../../module/input-error.ts";
import { decodeName } from "../../module/name-bytes.ts";
import type { Block } from "../codes.ts";
import { Role } from "../schema.ts";

/** The position of a record, or of a block, in `Records.words`. */
export type RecordId = number;

/** What is where in a record. */
export const enum Word {
  Code = 0,
  /** The number of operands. In a block, of all the words after its header, so that both are skipped alike. */
  Length = 1,
  /** The bit of the file at which it starts. */
  Start = 2,
  Operands = 3,
  BlockId = Operands,
  /** The bit after a block's end. */
  BlockEnd = 4,
  BlockContents = 5,
}

/** The code that marks a block. */
export const BLOCK = -1;

export const MAX_TEXT_LENGTH = 1 << 28;

/** A whole file, decoded into one flat array. Operands stay exactly as the file has them. */
export class Records {
  /** Records, one after the other (see `Word`). A blob is two operands: its offset in `bytes`, and its length. */
  words = new Int32Array(0);
  /** Beside `words`: the `Role` of each operand, and at each record's own position its `Flag`s. */
  roles = new Uint8Array(0);
  /** The top-level blocks. */
  readonly blocks: RecordId[] = [];
  /** The positions of the few operands that need more than 32 bits, ascending, and their upper halves. */
  readonly widePositions: number[] = [];
  readonly wideHalves: number[] = [];
  producer = "";

  constructor(
    readonly fileName: string,
    /** The bitstream, without any wrapper. */
    readonly bytes: Uint8Array,
  ) {}

  code(record: RecordId): number {
    return this.words[record];
  }

  length(record: RecordId): number {
    return this.words[record + Word.Length];
  }

  /** The lower 32 bits, unsigned. An operand that a shorter record lacks reads as 0. */
  operand(record: RecordId, index: number): number {
    return index < this.words[record + Word.Length] ? this.words[record + Word.Operands + index] >>> 0 : 0;
  }

  /** The upper 32 bits, unsigned. */
  upperHalf(record: RecordId, index: number): number {
    return index < this.length(record) ? this.upperHalfAt(record + Word.Operands + index) : 0;
  }

  upperHalfAt(position: number): number {
    if (this.roles[position] !== Role.Wide) return 0;
    let low = 0;
    let high = this.widePositions.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.widePositions[middle] < position) low = middle + 1;
      else high = middle;
    }
    return this.wideHalves[low] >>> 0;
  }

  /** All 64 bits, unsigned. */
  bigOperand(record: RecordId, index: number): bigint {
    return (BigInt(this.upperHalf(record, index)) << 32n) | BigInt(this.operand(record, index));
  }

  operands(record: RecordId, from = 0, to = this.length(record)): Int32Array {
    return this.words.subarray(record + Word.Operands + from, record + Word.Operands + to);
  }

  /** A copy of the operands, which for short records is made faster than a view. */
  operandList(record: RecordId): number[] {
    const list = Array<number>(this.length(record));
    for (let index = 0; index < list.length; index++) list[index] = this.words[record + Word.Operands + index];
    return list;
  }

  /** The operands that have one of two roles. */
  operandsIn(record: RecordId, role: Role, other = role): number[] {
    const first = record + Word.Operands;
    return this.operandList(record).filter(
      (_, at) => this.roles[first + at] === role || this.roles[first + at] === other,
    );
  }

  /** Operands that are each one byte of a name. */
  text(record: RecordId, from = 0, to = this.length(record)): string {
    return decodeName(new Uint8Array(this.operands(record, from, to)));
  }

  /** The blob that ends a record. */
  blob(record: RecordId): Uint8Array {
    const last = this.length(record) - 1;
    const offset = this.operand(record, last - 1);
    const length = this.operand(record, last);
    if (last < 1 || offset + length > this.bytes.length) this.fail(record, "a record lacks its data");
    return this.bytes.subarray(offset, offset + length);
  }

  /** What follows a record, or a block with all that is in it. */
  next(record: RecordId): RecordId {
    return record + Word.Operands + this.words[record + Word.Length];
  }

  isBlock(record: RecordId, id: Block): boolean {
    return this.words[record] === BLOCK && this.words[record + Word.BlockId] === id;
  }

  /** Those of an id among some records, by default the top-level ones. */
  blocksOf(id: Block, among: readonly RecordId[] = this.blocks): RecordId[] {
    return among.filter((record) => this.isBlock(record, id));
  }

  /** The records and blocks directly in a block. Hot loops go from `block + Word.BlockContents` by `next` instead. */
  contents(block: RecordId): RecordId[] {
    const contents: RecordId[] = [];
    const end = this.next(block);
    for (let record = block + Word.BlockContents; record < end; record = this.next(record)) contents.push(record);
    return contents;
  }

  /** The bits that a record or block takes in the file. */
  bits(record: RecordId): number {
    const end = this.words[record] === BLOCK ? record + Word.BlockEnd : this.next(record) + Word.Start;
    return (this.words[end] - this.words[record + Word.Start]) >>> 0;
  }

  /** Refuses the file as damaged. */
  fail(record: RecordId, fault: string): never {
    return this.failAtBit(this.words[record + Word.Start] >>> 0, fault);
  }

  failAtBit(bit: number, fault: string): never {
    throw new InputError(`${this.describe()} is damaged at byte ${bit >>> 3}: ${fault}.`, {
      hint: "Copy or build the file again. Bitcode must be passed on as binary, never as text.",
    });
  }

  /** Refuses the file for something that LLVM 13 to 23 do not write. */
  refuse(record: RecordId, unknown: string): never {
    const byte = this.words[record + Word.Start] >>> 3;
    throw new InputError(`${this.describe()} has ${unknown} at byte ${byte}, which Splitscope does not know.`, {
      hint: "Splitscope reads the bitcode of LLVM 13 to 23 and oneAPI 2022 to 2025. For another version, open the text that its llvm-dis prints.",
    });
  }

  /** Bitcode shares what text repeats, so a tiny file can stand for more text than any string holds. */
  withinLimit(text: string): string {
    if (text.length > MAX_TEXT_LENGTH) throw this.tooLong();
    return text;
  }

  tooLong(): InputError {
    return new InputError(`${this.describe()} has a symbol, type or constant of more than 256 MB as text.`, {
      hint: "Keep it as bitcode.",
    });
  }

  describe(): string {
    return this.producer ? `${this.fileName} (written by ${this.producer})` : this.fileName;
  }
}
