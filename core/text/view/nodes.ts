import { unlessRefused } from "../../module/input-error.ts";
import { listNode, literalItem } from "../../module/view/nodes.ts";
import type { Type } from "../../module/view/types.ts";
import type { Item, MetadataNode } from "../../module/view/view.ts";
import type { Entity } from "../read/entities.ts";
import { itemsAt, Lexer, type Span, Token } from "../syntax/lexer.ts";
import { startsType } from "../syntax/types.ts";
import { type LocalScope, ValueReader } from "./values.ts";
import type { TextView } from "./view.ts";

/** A node or debug record that reads what it holds when it is first asked. */
export class TextNode implements MetadataNode {
  readonly kind = "node";
  readonly type: Type;
  readonly name: string;
  readonly isDistinct: boolean;
  /** Of the bracket around its items. */
  private readonly position: number;
  private contents?: { labels: string[]; items: Item[] };

  constructor(
    private readonly view: TextView,
    /** One place where it is named, or else where it is written. */
    readonly mention: Span,
    /** If it has a number. */
    readonly entity?: Entity,
    private readonly locals?: LocalScope,
  ) {
    const { entities } = view.source;
    // A fragment may lack it.
    const isElsewhere = entity !== undefined && entities.isDefined(entity);
    const lexer = new Lexer(view.source, (isElsewhere ? entities.body(entity) : mention).start);
    this.type = view.types.metadata;
    this.isDistinct = lexer.acceptWord("distinct");
    this.name = lexer.token === Token.Bang ? "" : lexer.content();
    this.position = lexer.end;
  }

  labels(): readonly string[] {
    return (this.contents ??= this.read()).labels;
  }

  items(): readonly Item[] {
    return (this.contents ??= this.read()).items;
  }

  field(label: string): Item | undefined {
    return this.items()[this.labels().indexOf(label)];
  }

  /** Where a field's value is written. */
  spanOf(label: string): Span | undefined {
    const field: Span | undefined = itemsAt(this.view.source, this.position)[this.labels().indexOf(label)];
    return field && { start: new Lexer(this.view.source, field.start).ahead().start, end: field.end };
  }

  /** What cannot be understood ends the list. */
  private read(): { labels: string[]; items: Item[] } {
    const reader = new ValueReader(this.view, this.position, this.locals);
    const { lexer } = reader;
    const labels: string[] = [];
    const items: Item[] = [];
    const item = (): Item => itemAt(reader);
    unlessRefused(() =>
      reader.list(() => {
        const label = lexer.token === Token.Label ? lexer.content() : undefined;
        lexer.accept(Token.Label);
        items.push(label === "operands" ? listNode(this.type, label, reader.list(item)) : item());
        if (label !== undefined) labels.push(label);
      }),
    );
    return { labels, items };
  }
}

function itemAt(reader: ValueReader): Item {
  const { lexer } = reader;
  if (lexer.acceptWord("null")) return null;
  if (lexer.token === Token.String) return reader.view.string(lexer.string());
  if (startsType(lexer) || (lexer.token !== Token.Word && lexer.token !== Token.Number)) return reader.metadata();
  let words = lexer.take();
  while (lexer.accept(Token.Bar)) words += ` | ${lexer.take()}`;
  return literalItem(words);
}
