import type { Span } from "../syntax/lexer.ts";
import type { Entity } from "./entities.ts";
import { IntList } from "./int-list.ts";

export const enum MarkKind {
  /** The name of an entity. */
  Name,
  /** The name of the function that a direct call calls. */
  Callee,
  /** A metadata operand, which becomes `null` if a symbol in it is gone. */
  Operand,
  /** A value in a debug record, which becomes `poison` if a symbol in it is gone. */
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
  private readonly rows = new IntList();

  get count(): number {
    return this.rows.length / 3;
  }

  add(kind: MarkKind, start: number, end: number, entity: Entity = 0): number {
    const { rows } = this;
    rows.push(start);
    rows.push(end);
    rows.push((entity << KIND_BITS) | kind);
    return this.count - 1;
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
    return this.kind(mark) <= MarkKind.Callee;
  }

  entity(mark: number): Entity {
    return this.rows.values[mark * 3 + 2] >> KIND_BITS;
  }

  /** The first mark at or after a position. */
  from(position: number): number {
    let [low, high] = [0, this.count];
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
  entitiesIn({ start, end }: Span): Entity[] {
    const found: Entity[] = [];
    for (let mark = this.from(start); this.isBefore(mark, end); mark++) {
      if (this.isName(mark)) found.push(this.entity(mark));
    }
    return found;
  }
}
