/** A growing list of 32-bit integers. Large inputs have millions of names and references, too many for objects. */
export class IntList {
  values: Int32Array;
  length = 0;

  /** Memory that is never written costs next to nothing, so a generous guess is cheaper than growing. */
  constructor(capacity: number) {
    this.values = new Int32Array(Math.ceil(capacity) + 16);
  }

  push(value: number): void {
    const at = this.extend(1);
    this.values[at] = value;
  }

  /** Makes room for a short row, and gives where it starts. */
  extend(count: number): number {
    this.length += count;
    if (this.length > this.values.length) {
      const values = new Int32Array(this.values.length * 2);
      values.set(this.values);
      this.values = values;
    }
    return this.length - count;
  }
}
