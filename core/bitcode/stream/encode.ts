import { encodeName } from "../../module/name-bytes.ts";
import { Abbreviation, Block, Code, ConstantCode, Encoding } from "../codes.ts";
import { Role } from "../schema.ts";
import {
  ABBREVIATIONS,
  type BlockAbbreviations,
  ID_WIDTH,
  REPEATED_BLOCKS,
  type RecordShape,
  UNABBREVIATED,
} from "./abbreviations.ts";
import { MAGIC } from "./decode.ts";
import { type RecordId, type Records, Word } from "./records.ts";

/** Gives the operands that are ids their new values. */
export interface Renumbering {
  readonly records: Records;
  renumber(operand: number, role: Role): number;
}

/** Encoded records, to be pasted into a block of the kind that they came from. */
export interface Clip {
  readonly words: Int32Array;
  readonly bitCount: number;
}

/** The bytes of a name, as operands. */
export function bytesOf(text: string): number[] {
  const bytes: number[] = [];
  for (let index = 0; index < text.length; index++) {
    if (text.charCodeAt(index) > 127) return [...encodeName(text)];
    bytes.push(text.charCodeAt(index));
  }
  return bytes;
}

/** Writes a bitstream. One encoder serves any number of files, one after the other. */
export class Encoder {
  /** Pages that are never written cost nothing. */
  private words = new Int32Array(1 << 22);
  private bytes = new Uint8Array(this.words.buffer);
  private size = 0;
  /** The bits of the word that is being filled, and how many there are. */
  private buffer = 0;
  private used = 0;
  private abbreviations: BlockAbbreviations = ABBREVIATIONS[Block.Info];
  /** For each open block, the abbreviations outside of it and the word that will hold its length. */
  private readonly outerAbbreviations: BlockAbbreviations[] = [];
  private readonly lengthWords: number[] = [];

  /** By block id, its definitions of abbreviations. */
  private readonly openings: (Clip | undefined)[] = ABBREVIATIONS.map(() => undefined);

  get bitCount(): number {
    return this.size * 32 + this.used;
  }

  start(): void {
    this.size = this.buffer = this.used = this.lengthWords.length = this.outerAbbreviations.length = 0;
    this.fixed(MAGIC, 32);
  }

  finish(): Uint8Array {
    return new Uint8Array(this.words.buffer.slice(0, this.size * 4));
  }

  /** Opens a block and defines its abbreviations. Those of the information block are all that it holds. */
  enter(block: Block): void {
    this.reserve(8);
    this.fixed(Abbreviation.Enter, this.lengthWords.length === 0 ? 2 : ID_WIDTH);
    this.vbr(block, 8);
    this.vbr(ID_WIDTH, 4);
    this.align();
    this.lengthWords.push(this.size++);
    this.outerAbbreviations.push(this.abbreviations);
    this.abbreviations = ABBREVIATIONS[block];
    const opening = this.openings[block];
    if (opening) return this.paste(opening);
    const start = this.bitCount;
    if (block === Block.Info) {
      for (const repeated of REPEATED_BLOCKS) {
        this.record(Code.InfoTarget, [repeated]);
        this.define(ABBREVIATIONS[repeated]);
      }
    } else if (!REPEATED_BLOCKS.includes(block)) this.define(this.abbreviations);
    this.openings[block] = this.clipFrom(start);
  }

  exit(): void {
    this.reserve(2);
    this.fixed(Abbreviation.End, ID_WIDTH);
    this.align();
    const lengthWord = this.lengthWords.pop()!;
    this.words[lengthWord] = this.size - lengthWord - 1;
    this.abbreviations = this.outerAbbreviations.pop()!;
  }

  /** Writes a new record. Its operands may have up to 64 bits, as far as a number holds them. */
  record(code: number, operands: readonly number[]): void {
    const { length } = operands;
    const shape = this.abbreviations.shapeOf(code, length);
    this.header(shape, code, length);
    for (let index = 0; index < length; index++) {
      const operand = operands[index];
      if (operand < 2 ** 32) this.vbr(operand, shape.width);
      else this.wideVbr(operand >>> 0, Math.floor(operand / 2 ** 32), shape.width);
    }
  }

  text(code: number, text: string): void {
    this.record(code, bytesOf(text));
  }

  /** Writes a record of the input. Nearly all of an image goes through this loop. */
  copy(record: RecordId, source: Renumbering): void {
    const { words: input, roles } = source.records;
    const code = input[record];
    const length = input[record + Word.Length];
    const isBytes = this.abbreviations.eightBits && (code === ConstantCode.String || code === ConstantCode.CString);
    const shape = isBytes ? this.shapeOfBytes(source.records, record) : this.abbreviations.shapeOf(code, length);
    this.header(shape, code, length);

    const { width, dataWidth } = shape;
    const more = 1 << dataWidth;
    const { words } = this;
    let { size, buffer, used } = this;
    for (let at = record + Word.Operands, end = at + length; at < end; at++) {
      let value = input[at];
      const role = roles[at];
      if (role > Role.Wide) value = source.renumber(value, role);
      else if (role === Role.Wide) {
        this.size = size;
        this.buffer = buffer;
        this.used = used;
        this.wideVbr(value, source.records.upperHalfAt(at), width);
        ({ size, buffer, used } = this);
        continue;
      }
      do {
        const data = value & (more - 1);
        value >>>= dataWidth;
        const chunk = value === 0 ? data : data | more;
        buffer |= chunk << used;
        used += width;
        if (used >= 32) {
          words[size++] = buffer;
          used -= 32;
          buffer = chunk >>> (width - used);
        }
      } while (value !== 0);
    }
    this.size = size;
    this.buffer = buffer;
    this.used = used;
  }

  /** Writes the block's one kind of record that ends in a blob, which is given in pieces. */
  blobRecord(operands: readonly number[], pieces: readonly Uint8Array[]): void {
    const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
    const wordCount = Math.ceil(length / 4);
    this.reserve(wordCount + 16);
    this.fixed(this.abbreviations.blob!, ID_WIDTH);
    for (let index = 0; index < operands.length; index++) this.vbr(operands[index], 6);
    this.vbr(length, 6);
    this.align();
    if (wordCount > 0) this.words[this.size + wordCount - 1] = 0;
    let offset = this.size * 4;
    for (const piece of pieces) {
      this.bytes.set(piece, offset);
      offset += piece.length;
    }
    this.size += wordCount;
  }

  /** What has been written since a `bitCount` at which a word began. */
  clipFrom(start: number): Clip {
    this.words[this.size] = this.buffer;
    return { words: this.words.slice(start / 32, this.size + 1), bitCount: this.bitCount - start };
  }

  /** A word must begin here, as it does after a blob. */
  paste({ words, bitCount }: Clip): void {
    this.reserve(words.length);
    if (words.length > 1) this.words.set(words, this.size);
    this.size += words.length - 1;
    this.buffer = words[words.length - 1];
    this.used = bitCount % 32;
  }

  private shapeOfBytes(records: Records, record: RecordId): RecordShape {
    const { words, roles } = records;
    let bits = 0;
    for (let at = record + Word.Operands, end = records.next(record); at < end; at++)
      bits |= words[at] | (roles[at] << 8);
    const { sevenBits, eightBits } = this.abbreviations;
    return bits >>> 7 === 0 ? sevenBits! : bits >>> 8 === 0 ? eightBits! : UNABBREVIATED;
  }

  private header(shape: RecordShape, code: number, length: number): void {
    // A 64-bit operand takes up to 80 bits.
    this.reserve(3 * length + 8);
    if (!shape.isCounted) return this.fixed(shape.id, ID_WIDTH);
    if (code >= 1024 || length >= 32) return this.longHeader(shape, code, length);
    // The code and the length as VBR6, in one step.
    const isShort = code < 32;
    const numbers = isShort ? code | (length << 6) : (code & 31) | 32 | ((code >> 5) << 6) | (length << 12);
    this.fixed(shape.id | (numbers << ID_WIDTH), ID_WIDTH + (isShort ? 12 : 18));
  }

  private longHeader(shape: RecordShape, code: number, length: number): void {
    this.fixed(shape.id, ID_WIDTH);
    this.vbr(code, 6);
    this.vbr(length, 6);
  }

  private define({ definitions }: BlockAbbreviations): void {
    for (const fields of definitions) {
      this.reserve(fields.length + 2);
      this.fixed(Abbreviation.Define, ID_WIDTH);
      this.vbr(fields.length, 5);
      for (const field of fields) {
        const isLiteral = field[0] === Encoding.Literal;
        if (isLiteral) this.fixed(1, 1);
        else this.fixed(field[0] << 1, 4);
        if (field[1] !== undefined) this.vbr(field[1], isLiteral ? 8 : 5);
      }
    }
  }

  private fixed(value: number, width: number): void {
    this.buffer |= value << this.used;
    this.used += width;
    if (this.used < 32) return;
    this.words[this.size++] = this.buffer;
    this.used -= 32;
    this.buffer = this.used === 0 ? 0 : value >>> (width - this.used);
  }

  private vbr(value: number, width: number): void {
    const more = 1 << (width - 1);
    for (; value >>> (width - 1) !== 0; value >>>= width - 1) this.fixed((value & (more - 1)) | more, width);
    this.fixed(value, width);
  }

  private wideVbr(low: number, high: number, width: number): void {
    const more = 1 << (width - 1);
    for (; high !== 0; high >>>= width - 1) {
      this.fixed((low & (more - 1)) | more, width);
      low = (low >>> (width - 1)) | (high << (33 - width));
    }
    this.vbr(low, width);
  }

  private align(): void {
    if (this.used > 0) this.fixed(0, 32 - this.used);
  }

  private reserve(count: number): void {
    if (this.size + count >= this.words.length) this.grow(this.size + count);
  }

  private grow(needed: number): void {
    const words = new Int32Array(2 * needed);
    words.set(this.words.subarray(0, this.size));
    this.words = words;
    this.bytes = new Uint8Array(words.buffer);
  }
}
