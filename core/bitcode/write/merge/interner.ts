import { Role } from "../../schema.ts";
import { type RecordId, type Records, Word } from "../../stream/records.ts";

/** Numbers sequences of integers from 0, so that equal ones get one number. Linking has millions: strings would be slow. */
export class Interner {
  /** The distinct sequences, one after the other, and then the one that is being built. */
  private pool: Int32Array = new Int32Array(1024);
  private size = 0;
  /** Sequence `n` is from `bounds[n]` to `bounds[n + 1]`. */
  private readonly bounds = [0];
  private readonly hashes: number[] = [];
  /** Open addressing. A slot holds a number plus 1. */
  private slots = new Int32Array(256);

  get count(): number {
    return this.hashes.length;
  }

  push(value: number): this {
    if (this.size === this.pool.length) {
      const pool = new Int32Array(2 * this.size);
      pool.set(this.pool);
      this.pool = pool;
    }
    this.pool[this.size++] = value;
    return this;
  }

  pushAll(values: ArrayLike<number>): this {
    for (let index = 0; index < values.length; index++) this.push(values[index]);
    return this;
  }

  /** Adds a record's code and its operands from `first` on, with `idOf` standing in for each id. */
  pushRecord(records: Records, record: RecordId, first: number, idOf: (operand: number, role: Role) => number): this {
    const { words, roles } = records;
    const start = record + Word.Operands + first;
    const end = records.next(record);
    this.push(words[record]).push(words[record + Word.Length]);
    for (let at = start; at < end; at++) this.push(roles[at] >= Role.Id ? idOf(words[at], roles[at]) : words[at]);
    for (let at = start; at < end; at++)
      if (roles[at] === Role.Wide) this.push(at - record).push(records.upperHalfAt(at));
    return this;
  }

  /** Ends the sequence, and returns its number. */
  finish(): number {
    const { pool, bounds, hashes, slots, size } = this;
    const start = bounds[hashes.length];
    let hash = 0;
    for (let at = start; at < size; at++) {
      hash = Math.imul(hash ^ pool[at], 0x9e3779b1) + 1;
      hash ^= hash >>> 15;
    }
    hash >>= 2;
    let slot = hash & (slots.length - 1);
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const known = slots[slot] - 1;
      if (hashes[known] !== hash || bounds[known + 1] - bounds[known] !== size - start) continue;
      let at = start;
      for (const distance = start - bounds[known]; at < size && pool[at] === pool[at - distance];) at++;
      if (at < size) continue;
      this.size = start;
      return known;
    }
    bounds.push(size);
    slots[slot] = hashes.push(hash);
    if (2 * hashes.length > slots.length) this.rehash();
    return hashes.length - 1;
  }

  private rehash(): void {
    const slots = (this.slots = new Int32Array(4 * this.slots.length));
    this.hashes.forEach((hash, known) => {
      let slot = hash & (slots.length - 1);
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = known + 1;
    });
  }
}
