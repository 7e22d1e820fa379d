import type { ImagePart } from "../../module/plan.ts";
import type { Entity } from "../read/entities.ts";
import { MarkKind } from "../read/marks.ts";
import type { Source } from "../read/source.ts";
import type { Span } from "../syntax/lexer.ts";

/** Tells whether a part's instructions or initializers hold a constant expression that its metadata has. */
export class UsedConstants {
  /** Where the part's definitions name each entity, metadata aside. */
  private readonly positions = new Map<Entity, number[]>();
  private readonly answers = new Map<string, boolean>();

  constructor(
    private readonly source: Source,
    { symbols, edits }: ImagePart,
  ) {
    const { marks, layouts } = source;
    symbols.forEach((symbol, index) => {
      if (edits[index].declare) return;
      let metadataEnd = 0;
      for (let mark = layouts[symbol].firstMark; marks.isBefore(mark, layouts[symbol].end); mark++) {
        const [kind, start] = [marks.kind(mark), marks.start(mark)];
        if (kind === MarkKind.Operand || kind === MarkKind.DebugValue) metadataEnd = marks.end(mark);
        if (kind !== MarkKind.Name || start < metadataEnd) continue;
        if (!this.positions.get(marks.entity(mark))?.push(start)) this.positions.set(marks.entity(mark), [start]);
      }
    });
  }

  /** `anchor` is the mark of a symbol in the expression. The same text is looked for around each use of that symbol. */
  has(expression: Span, anchor: number): boolean {
    const { source } = this;
    const text = source.text(expression);
    const standsAround = (position: number): boolean => {
      const shift = position - source.marks.start(anchor);
      return source.bytes
        .subarray(expression.start, expression.end)
        .every((byte, at) => byte === source.bytes[expression.start + shift + at]);
    };
    const answer =
      this.answers.get(text) ?? this.positions.get(source.marks.entity(anchor))?.some(standsAround) ?? false;
    this.answers.set(text, answer);
    return answer;
  }
}
