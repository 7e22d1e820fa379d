import { MAX_NESTING, type Metadata } from "../../module/metadata.ts";
import { NONE } from "../../module/module.ts";
import { Role } from "../syntax/keywords.ts";
import { itemsAt, Lexer, type Span, Token } from "../syntax/lexer.ts";
import type { Entity } from "./entities.ts";
import type { Source } from "./source.ts";

/** A specialized node, such as `!DIFile(filename: "a.cpp")`. */
interface DebugNode {
  /** For example `DIFile`; empty for anything that is not such a node. */
  readonly kind: string;
  /** The values, by field. */
  readonly fields: ReadonlyMap<string, Span>;
}

const NO_NODE: DebugNode = { kind: "", fields: new Map() };

/** Reads metadata when it is asked for. A node is given by the position of its number or, if inline, of its text. */
export class Nodes {
  /** Where a tuple that was handed out is named, so that it can be written as it was, with what reads as null. */
  readonly origins = new WeakMap<readonly Metadata[], Span>();
  private readonly tuples = new Map<number, Metadata>();

  constructor(private readonly source: Source) {}

  /** Nothing for a node that is written inline. */
  entityAt(position: number): Entity | undefined {
    const lexer = new Lexer(this.source, position);
    return lexer.token === Token.Node ? this.source.entities.at(lexer) : undefined;
  }

  /** A lexer at the `!` that starts the node's own text. */
  open(position: number): Lexer {
    const entity = this.entityAt(position);
    const lexer = new Lexer(this.source, entity === undefined ? position : this.source.entities.body(entity).start);
    lexer.acceptWord("distinct");
    return lexer;
  }

  /** The operands of a tuple. */
  items(position: number | undefined): Span[] {
    const lexer = position === undefined ? undefined : this.open(position);
    return lexer?.accept(Token.Bang) && lexer.opens ? itemsAt(this.source, lexer.start) : [];
  }

  debug(position: number | undefined): DebugNode {
    const lexer = position === undefined || position === NONE ? undefined : this.open(position);
    if (lexer?.token !== Token.MetadataName) return NO_NODE;
    const fields = new Map<string, Span>();
    for (const { start, end } of itemsAt(this.source, lexer.end)) {
      const label = new Lexer(this.source, start);
      if (label.token === Token.Label) fields.set(label.content(), { start: label.ahead().start, end });
    }
    return { kind: lexer.content(), fields };
  }

  /** A field's string, or else its first token; "" if it is absent. */
  text({ fields }: DebugNode, field: string): string {
    const value = fields.get(field);
    const lexer = value && new Lexer(this.source, value.start);
    return lexer?.token === Token.String ? lexer.content() : (lexer?.text() ?? "");
  }

  plain({ start, end }: Span, nesting = 0): Metadata {
    const lexer = this.open(start);
    if (lexer.token === Token.MetadataName || nesting > MAX_NESTING) return null;
    if (!lexer.accept(Token.Bang)) return this.value(lexer, end);
    if (lexer.token === Token.String) return lexer.content();
    let tuple = this.tuples.get(lexer.start);
    if (tuple === undefined) {
      this.tuples.set(lexer.start, null);
      tuple = itemsAt(this.source, lexer.start).map((item) => this.plain(item, nesting + 1));
      this.tuples.set(lexer.start, tuple);
      this.origins.set(tuple, { start, end });
    }
    return tuple;
  }

  private value(lexer: Lexer, end: number): Metadata {
    const width = lexer.role === Role.Type ? Number(/^i(\d{1,7})$/.exec(lexer.text())?.[1]) : NaN;
    while (lexer.end < end) lexer.next();
    if (lexer.token === Token.Global) {
      const symbol = this.source.symbolOf.get(this.source.entities.at(lexer));
      return symbol === undefined ? null : { symbol };
    }
    const digits = lexer
      .text()
      .replace(/^u0x/, "0x")
      .replace("true", "1")
      .replace(/^(false|zeroinitializer)$/, "0");
    if (!width || !/^(-?\d+|0x[\da-f]+)$/i.test(digits)) return null;
    return { width, value: Number(BigInt.asIntN(width, BigInt(digits))) };
  }
}
