import { InputError } from "../../module/input-error.ts";
import { listNode, literalItem } from "../../module/view/nodes.ts";
import type { Type } from "../../module/view/types.ts";
import type { Item, MetadataNode } from "../../module/view/view.ts";
import { Lexer, Token } from "../syntax/lexer.ts";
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
    position: number,
    private readonly locals?: LocalScope,
  ) {
    const lexer = new Lexer(view.source, position);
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

  /** What cannot be understood ends the list. */
  private read(): { labels: string[]; items: Item[] } {
    const reader = new ValueReader(this.view, this.position, this.locals);
    const { lexer } = reader;
    const labels: string[] = [];
    const items: Item[] = [];
    try {
      reader.list(() => {
        const label = lexer.token === Token.Label ? lexer.content() : undefined;
        lexer.accept(Token.Label);
        if (label === "operands")
          items.push(
            listNode(
              this.type,
              label,
              reader.list(() => itemAt(reader)),
            ),
          );
        else items.push(itemAt(reader));
        if (label !== undefined) labels.push(label);
        return null;
      });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    return { labels, items };
  }
}

function itemAt(reader: ValueReader): Item {
  const { lexer } = reader;
  if (lexer.acceptWord("null")) return null;
  if (lexer.token === Token.String) return reader.view.string(reader.string());
  if (startsType(lexer) || (lexer.token !== Token.Word && lexer.token !== Token.Number)) return reader.metadata();
  const words: string[] = [];
  do {
    words.push(lexer.text());
    lexer.next();
  } while (lexer.accept(Token.Bar));
  return literalItem(words.join(" | "));
}
