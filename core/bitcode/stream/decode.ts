import { remembered } from "../../module/cached.ts";
import { InputError } from "../../module/input-error.ts";
import { Abbreviation, Block, Code, Encoding } from "../codes.ts";
import { Role } from "../schema.ts";
import { BLOCK, Records, Word } from "./records.ts";

export const MAGIC = 0xdec04342 | 0;
const WRAPPER_MAGIC = 0x0b17c0de;
/** Positions in the file are counted in bits, as unsigned 32-bit numbers. */
const MAX_BYTES = 500 * 2 ** 20;
/** Real files have less than one. Abbreviations could make a small file decode to any size. */
const MAX_WORDS_PER_BYTE = 8;
const MAX_DEPTH = 3;
const CHAR6 = Uint8Array.from("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._", (c) =>
  c.charCodeAt(0),
);
/** The position of a number that is no operand, and so cannot be wide. */
const NOWHERE = -1;

/** Pairs of an `Encoding` and its width or literal value. An array is followed by the pair of its elements. */
type AbbreviationFields = Int32Array;

/** A record without an abbreviation is read as if it had this one. */
const UNABBREVIATED: AbbreviationFields = Int32Array.of(Encoding.Vbr, 6, Encoding.Array, 0, Encoding.Vbr, 6);

function wordAt(bytes: Uint8Array, offset: number): number {
  return bytes[offset] | (bytes[offset + 1] << 8) | (bytes[offset + 2] << 16) | (bytes[offset + 3] << 24);
}

/** The 32 bits from one on. Those past the end are 0. */
function peek(source: Int32Array, bit: number): number {
  const word = bit >>> 5;
  return (source[word] >>> bit) | ((source[word + 1] << 1) << ~bit);
}

export function isBitcode(bytes: Uint8Array): boolean {
  return wordAt(bytes, 0) === MAGIC || wordAt(bytes, 0) === WRAPPER_MAGIC;
}

export function decode(fileName: string, file: Uint8Array): Records {
  const [offset, size] = [wordAt(file, 8) >>> 0, wordAt(file, 12) >>> 0];
  const bytes = wordAt(file, 0) === WRAPPER_MAGIC ? file.subarray(offset, offset + size) : file;
  if (bytes.length > MAX_BYTES) {
    throw new InputError(`${fileName} is larger than the ${MAX_BYTES / 2 ** 20} MB of bitcode that Splitscope reads.`, {
      hint: "Build without -g, or open fewer object files at a time.",
    });
  }
  const records = new Records(fileName, bytes);
  if (wordAt(bytes, 0) !== MAGIC) records.failAtBit(0, "it does not start as bitcode does");
  new Decoder(records).file();
  return records;
}

class Decoder {
  private readonly source: Int32Array;
  private readonly bitCount: number;
  private bit = 32;
  private words: Int32Array<ArrayBuffer>;
  private size = 0;
  /** The abbreviations that each block of an id starts with. */
  private readonly inheritedBy = remembered((_id: number): AbbreviationFields[] => []);

  constructor(private readonly records: Records) {
    const { bytes } = records;
    const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
    this.source = new Int32Array(aligned.buffer, aligned.byteOffset, bytes.length >> 2);
    this.bitCount = this.source.length * 32;
    // Pages that are never written cost nothing.
    this.words = new Int32Array(Math.ceil(bytes.length * 0.9) + 64);
  }

  file(): void {
    const { records } = this;
    // Archives and sections pad their members, so whatever starts no block ends the file.
    while (this.bit + 64 <= this.bitCount && this.fixed(2) === Abbreviation.Enter) {
      const block = this.size;
      this.block(this.bit - 2, 1);
      if (this.size === block) continue;
      records.words = this.words;
      records.blocks.push(block);
      if (!records.isBlock(block, Block.Identification)) continue;
      for (const record of records.contents(block)) {
        if (records.code(record) === Code.Producer) records.producer = records.text(record);
        // LLVM will raise this when it gives up reading its old files.
        if (records.code(record) === Code.Epoch && records.operand(record, 0) !== 0)
          records.refuse(record, "a new epoch of the format");
      }
    }
    // So that the last record has an end.
    this.reserve(Word.Operands);
    this.words[this.size + Word.Start] = this.bit;
    records.words = this.words.subarray(0, this.size + Word.Operands);
    records.roles = new Uint8Array(records.words.length);
    for (const position of records.widePositions) records.roles[position] = Role.Wide;
  }

  private block(start: number, depth: number): void {
    const id = this.vbr(8);
    const width = this.vbr(4);
    this.align();
    const end = (this.fixed(32) >>> 0) * 32 + this.bit;
    if (end > this.bitCount)
      this.fail(`it is cut short, ${Math.ceil((end - this.bitCount) / 8)} bytes or more are missing`);
    // The module's own names only repeat the string table.
    if (!(id in Block) || (id === Block.Names && depth < MAX_DEPTH)) {
      this.bit = end;
      return;
    }
    if (depth > MAX_DEPTH || width < 2 || width > 30) this.fail("a block has an impossible header");
    this.reserve(Word.BlockContents);
    const block = this.size;
    this.size += Word.BlockContents;
    this.contents(id, width, end, depth);
    const { words } = this;
    words[block] = BLOCK;
    words[block + Word.Length] = this.size - block - Word.Operands;
    words[block + Word.Start] = start;
    words[block + Word.BlockId] = id;
    words[block + Word.BlockEnd] = end;
  }

  private contents(id: number, width: number, end: number, depth: number): void {
    const inherited = this.inheritedBy(id);
    const inheritedCount = inherited.length;
    const own: AbbreviationFields[] = [];
    let defined = own;
    for (;;) {
      const start = this.bit;
      if (start >= end) this.fail("a block runs past its end");
      const abbreviation = this.fixed(width);
      if (abbreviation >= Abbreviation.None) {
        const record = this.size;
        const index = abbreviation - Abbreviation.FirstDefined;
        const fields =
          index < 0 ? UNABBREVIATED : index < inheritedCount ? inherited[index] : own[index - inheritedCount];
        this.record(fields ?? this.fail("a record has an undefined abbreviation"));
        const { words } = this;
        if (words[record] < 0) this.fail("a record has an impossible code");
        words[record + Word.Length] = this.size - record - Word.Operands;
        words[record + Word.Start] = start;
        if (id === Block.Info && words[record] === Code.InfoTarget)
          defined = this.inheritedBy(words[record + Word.Operands]);
      } else if (abbreviation === Abbreviation.Enter) this.block(start, depth + 1);
      else if (abbreviation === Abbreviation.Define) defined.push(this.definition());
      else break;
    }
    this.align();
    if (this.bit !== end) this.fail("a block is not as long as it says");
  }

  /** Nearly all of a file goes through this loop. */
  private record(fields: AbbreviationFields): void {
    this.reserve(Word.Operands + fields.length);
    const { source } = this;
    let { words, bit } = this;
    // The code is read as one more operand, and then moved.
    const first = this.size + Word.Operands - 1;
    let at = first;
    for (let field = 0; field < fields.length; field += 2) {
      let end = at + 1;
      if (fields[field] === Encoding.Array) {
        this.bit = bit;
        end = at + this.count();
        this.reserve(end - this.size);
        ({ words, bit } = this);
        field += 2;
      }
      const encoding = fields[field];
      const width = fields[field + 1];
      if (encoding === Encoding.Literal) while (at < end) words[at++] = width;
      else if (encoding === Encoding.Fixed || encoding === Encoding.Vbr) {
        const more = encoding === Encoding.Vbr ? 1 << (width - 1) : 0;
        const mask = (-1 >>> (32 - width)) ^ more;
        for (; at < end; at++) {
          let window = peek(source, bit);
          let value = window & mask;
          let used = width;
          for (let shift = width - 1; window & more && used <= 32; shift += width - 1, used += width) {
            window >>= width;
            value |= (window & mask) << shift;
          }
          if (used > 32) {
            this.bit = bit;
            value = this.vbr(width, at === first ? NOWHERE : at);
            used = this.bit - bit;
          }
          words[at] = value;
          bit += used;
        }
      } else if (encoding === Encoding.Blob) {
        this.bit = bit;
        this.blob(at);
        at += 2;
        bit = this.bit;
      } else for (; at < end; bit += 6) words[at++] = CHAR6[peek(source, bit) & 63];
    }
    words[this.size] = words[first];
    this.size = at;
    this.bit = bit;
  }

  private blob(at: number): void {
    const length = this.count();
    this.align();
    this.words[at] = this.bit >>> 3;
    this.words[at + 1] = length;
    if (this.bit + length * 8 > this.bitCount) this.fail("a record runs past the end of the file");
    this.bit += length * 8;
    this.align();
  }

  private definition(): AbbreviationFields {
    const count = this.vbr(5);
    if (count < 1 || count > 256) this.fail("an abbreviation has an impossible length");
    const fields = new Int32Array(2 * count);
    for (let index = 0; index < count; index++) {
      const isLiteral = this.fixed(1) === 1;
      let encoding = isLiteral ? Encoding.Literal : this.fixed(3);
      const hasWidth = encoding === Encoding.Fixed || encoding === Encoding.Vbr;
      const value = isLiteral ? this.vbr(8) : hasWidth ? this.vbr(5) : 0;
      const isPossible = hasWidth
        ? value >= 0 && value <= 32 && (encoding === Encoding.Fixed || value !== 1)
        : isLiteral ||
          encoding === Encoding.Char6 ||
          (encoding === Encoding.Array && index > 0 && index === count - 2) ||
          (encoding === Encoding.Blob && index > 0 && index === count - 1 && fields[2 * index - 2] !== Encoding.Array);
      if (!isPossible) this.fail("an abbreviation has an impossible field");
      if (hasWidth && value === 0) encoding = Encoding.Literal;
      fields[2 * index] = encoding;
      fields[2 * index + 1] = value;
    }
    return fields;
  }

  private count(): number {
    let count = this.fixed(6);
    if (count >= 32) {
      this.bit -= 6;
      count = this.vbr(6);
    }
    if (count < 0 || count > this.bitCount - this.bit) this.fail("a record runs past the end of the file");
    return count;
  }

  private fixed(width: number): number {
    const value = peek(this.source, this.bit) & (-1 >>> (32 - width));
    this.bit += width;
    return value;
  }

  private vbr(width: number, at = NOWHERE): number {
    const more = 1 << (width - 1);
    let low = 0;
    let high = 0;
    for (let shift = 0, chunk = more; chunk & more; shift += width - 1) {
      if (shift >= 64) this.fail("a number has more than 64 bits");
      chunk = this.fixed(width);
      const data = chunk & (more - 1);
      if (shift < 32) low |= data << shift;
      if (shift > 0) high |= shift < 32 ? data >>> (32 - shift) : data << (shift - 32);
    }
    if (high !== 0) {
      if (at === NOWHERE) this.fail("a count has more than 32 bits");
      this.records.widePositions.push(at);
      this.records.wideHalves.push(high);
    }
    return low;
  }

  private align(): void {
    this.bit += -this.bit & 31;
  }

  private reserve(count: number): void {
    if (this.size + count > this.words.length) this.grow(this.size + count);
  }

  private grow(needed: number): void {
    const limit = Math.min(this.records.bytes.length * MAX_WORDS_PER_BYTE + 2 ** 20, 2 ** 30);
    if (needed > limit) this.fail("it decodes to far more than any real file of its size");
    const words = new Int32Array(Math.min(2 * needed, limit));
    words.set(this.words);
    this.words = words;
  }

  private fail(fault: string): never {
    return this.records.failAtBit(Math.min(this.bit, this.bitCount), fault);
  }
}

const BLOCK_HEADER_BYTES = 8;

/**
 * The length of the bitcode at the start of `bytes`, which is more than they hold if it is cut short. Undefined if
 * none starts there. Bitcode has no end mark: it is a row of blocks, each of which gives its length in words.
 */
export function bitcodeLength(bytes: Uint8Array): number | undefined {
  if (wordAt(bytes, 0) !== MAGIC) return undefined;
  let length = 4;
  while ((bytes[length] & 3) === Abbreviation.Enter) {
    length += BLOCK_HEADER_BYTES;
    if (length <= bytes.length) length += 4 * (wordAt(bytes, length - 4) >>> 0);
  }
  return length;
}
