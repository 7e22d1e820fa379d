import { cached, remembered } from "../../module/cached.ts";
import { NONE, type SymbolId } from "../../module/module.ts";
import { ConstantTable } from "../../module/view/constants.ts";
import { isNode } from "../../module/view/nodes.ts";
import type { Type } from "../../module/view/types.ts";
import type { Attribute, Constant, MetadataNode, MetadataString, SymbolView } from "../../module/view/view.ts";
import type { Entity } from "../read/entities.ts";
import type { Source } from "../read/source.ts";
import { HEADER_DATA } from "../syntax/keywords.ts";
import { type Lexer, type Span, Token } from "../syntax/lexer.ts";
import { startsType } from "../syntax/types.ts";
import { TextBodyDecoder, type LocalName, localName } from "./body.ts";
import { TextNode } from "./nodes.ts";
import { TextTypes } from "./types.ts";
import { type LocalScope, ValueReader } from "./values.ts";

/** What stands before a symbol's body or initializer. */
interface Header {
  readonly type: Type;
  readonly parameters: readonly { type: Type; attributes: Attribute[]; name?: LocalName; position: number }[];
}

/** Reads text into the view, and keeps what is shared between symbols. */
export class TextView {
  readonly types: TextTypes;
  readonly constants = new ConstantTable();
  readonly string = remembered((text: string): MetadataString => ({ kind: "string", type: this.types.metadata, text }));
  readonly address = remembered((symbol: SymbolId): Constant => {
    const type = this.types.pointerTo(this.header(symbol).type, this.source.layouts[symbol].addressSpace);
    return this.constants.symbol(type, symbol);
  });
  /** The attributes of a group. Like LLVM, this takes a missing one for empty. */
  readonly group = remembered((entity: Entity): readonly Attribute[] => {
    const { entities } = this.source;
    return entities.isDefined(entity) ? this.at(entities.body(entity).start + 1).attributes() : [];
  });
  private readonly nodes = new Map<Entity, MetadataNode>();

  constructor(readonly source: Source) {
    this.types = new TextTypes(source);
  }

  symbol(symbol: SymbolId): SymbolView {
    const { kind, isDefined } = this.source.symbols[symbol];
    const layout = this.source.layouts[symbol];
    const isFunction = kind === "function";
    const { type, parameters } = this.header(symbol);
    const opening = this.at(layout.qualifiers.end);
    const convention = isFunction ? opening.convention() : "";
    const own = isFunction
      ? this.at(layout.type.end).attributes(layout.attributesAt)
      : this.at(layout.attributesAt).attributes(layout.end);
    return {
      type,
      convention,
      attributes: {
        own: own.filter(({ name, isString }) => isString || name !== "align"),
        result: isFunction ? opening.attributes(layout.result) : [],
        parameters: parameters.map(({ attributes }) => attributes),
      },
      attachments: layout.attachments.flatMap(({ kind, node: position }) => {
        const node = this.nodeAt(position);
        return node ? { kind, node } : [];
      }),
      initializer: () => {
        if (isFunction || !isDefined) return undefined;
        const reader = this.at(layout.body.start);
        const isTarget = reader.lexer.accept(Token.Comma);
        const targetType = (): Type => (startsType(reader.lexer) ? reader.type() : this.types.void);
        return reader.wholeConstant(isTarget ? targetType : () => type, layout.body.end);
      },
      headerData: () => {
        const data: Record<string, Constant> = {};
        const reader = this.at(layout.headerData.start);
        while (isFunction && HEADER_DATA.has(reader.lexer.word))
          data[reader.lexer.take()] = reader.wholeConstant(() => reader.type(), layout.headerData.end);
        return data;
      },
      body: () => (isFunction && isDefined ? new TextBodyDecoder(this, symbol).decode() : undefined),
      idOf: ({ index }) => index,
    };
  }

  header(symbol: SymbolId): Header {
    const layout = this.source.layouts[symbol];
    const reader = this.at(layout.type.start);
    if (this.source.symbols[symbol].kind !== "function") return { type: reader.type(), parameters: [] };
    const { lexer } = reader;
    const parameters: Header["parameters"][number][] = [];
    let isMarked = false;
    reader.list(() => {
      if (lexer.acceptWord("...")) isMarked = true;
      else {
        const [type, attributes] = [reader.type(), reader.attributes()];
        const name = lexer.token === Token.Local ? localName(lexer) : undefined;
        parameters.push({ type, attributes, name, position: lexer.start });
      }
      while (lexer.depth > 1 || (lexer.depth === 1 && lexer.token !== Token.Comma)) lexer.next();
    });
    const parts = [this.at(layout.result).type(), ...parameters.map(({ type }) => type)];
    return { type: this.types.of("function", { parts, isMarked }), parameters };
  }

  /** The node that is named or written at a position, which may be NONE. */
  nodeAt(position: number): MetadataNode | undefined {
    const node = position === NONE ? undefined : this.at(position).metadata();
    return isNode(node) ? node : undefined;
  }

  /** The numbered node at the lexer. */
  node(lexer: Lexer): MetadataNode {
    const entity = this.source.entities.at(lexer);
    if (!this.nodes.has(entity))
      this.nodes.set(entity, new TextNode(this, { start: lexer.start, end: lexer.end }, entity));
    return this.nodes.get(entity)!;
  }

  inlineNode(span: Span, locals?: LocalScope): MetadataNode {
    return new TextNode(this, span, undefined, locals);
  }

  at(position: number): ValueReader {
    return new ValueReader(this, position);
  }
}

export const viewOf: (source: Source) => TextView = cached((source) => new TextView(source));
