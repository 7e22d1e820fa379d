/** A set of small integers that empties in constant time, so that the cost of an image follows its own size. */
export class VisitedSet {
  private readonly stamps: Uint32Array;
  private stamp = 1;

  constructor(size: number) {
    this.stamps = new Uint32Array(size);
  }

  clear(): void {
    this.stamp++;
  }

  has(index: number): boolean {
    return this.stamps[index] === this.stamp;
  }

  add(index: number): void {
    this.stamps[index] = this.stamp;
  }
}
