import type { Span } from "../syntax/lexer.ts";
import type { Entity } from "./entities.ts";
import { IntList } from "./int-list.ts";

export enum MarkKind {
  /** The name of an entity. */
  Name,

  /** A type and value in metadata, which become `null` if the value is gone. */
  Operand,
  /** The same in a debug record, or an expression in a debug node: there the value becomes `poison`. */
  DebugValue,
  /** A `blockaddress`, which needs its function's body. */
  BlockAddress,
  /** Text that no image has. */
  Omitted,
}

const KIND_BITS = 3;

/**
 * The places where an image's text may have to differ from the input's, in order of position. All between them is
 * copied unread. A mark that is not a name is followed by the marks inside it.
 */
export class Marks {
  private readonly rows: IntList;

  constructor(textLength: number) {
    this.rows = new IntList(textLength / 10);
  }

  get count(): number {
    return this.rows.length / 3;
  }

  add(kind: MarkKind, start: number, end: number, entity: Entity = 0): number {
    const row = this.rows.extend(3);
    const { values } = this.rows;
    values[row] = start;
    values[row + 1] = end;
    values[row + 2] = (entity << KIND_BITS) | kind;
    return row / 3;
  }

  /** Forgets this mark and all after it. */
  truncate(mark: number): void {
    this.rows.length = mark * 3;
  }

  setEnd(mark: number, end: number): void {
    this.rows.values[mark * 3 + 1] = end;
  }

  setKind(mark: number, kind: MarkKind): void {
    this.rows.values[mark * 3 + 2] = (this.entity(mark) << KIND_BITS) | kind;
  }

  start(mark: number): number {
    return this.rows.values[mark * 3];
  }

  end(mark: number): number {
    return this.rows.values[mark * 3 + 1];
  }

  kind(mark: number): MarkKind {
    return this.rows.values[mark * 3 + 2] & ((1 << KIND_BITS) - 1);
  }

  isName(mark: number): boolean {
    return this.kind(mark) === MarkKind.Name;
  }

  entity(mark: number): Entity {
    return this.rows.values[mark * 3 + 2] >> KIND_BITS;
  }

  /** The first mark at or after a position. The search starts at `first`, and is quick if the answer is near. */
  from(position: number, first = 0): number {
    let low = first;
    let high = first;
    for (let leap = 1; this.isBefore(high, position); leap *= 2) {
      low = high + 1;
      high = Math.min(high + leap, this.count);
    }
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.start(middle) < position) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  isBefore(mark: number, position: number): boolean {
    return mark * 3 < this.rows.length && this.start(mark) < position;
  }

  /** The entities named in a span, in order. */
  entitiesIn({ start, end }: Span, first = 0): Entity[] {
    const found: Entity[] = [];
    for (let mark = this.from(start, first); this.isBefore(mark, end); mark++) {
      if (this.isName(mark)) found.push(this.entity(mark));
    }
    return found;
  }
}
