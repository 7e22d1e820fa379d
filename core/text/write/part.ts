import { UNIT_LIST } from "../../module/debug-units.ts";
import { groupBy } from "../../module/group-by.ts";
import { isInteger, isSymbol, type Metadata } from "../../module/metadata.ts";
import type { SymbolId } from "../../module/module.ts";
import type { ImagePart } from "../../module/plan.ts";
import type { ResolvedPart, ResolvedPlan } from "../../module/resolve-plan.ts";
import { nameText, quotedText } from "../../module/spelling.ts";
import type { Type } from "../../module/view/types.ts";
import type { Entity } from "../read/entities.ts";
import { MarkKind } from "../read/marks.ts";
import type { Source } from "../read/source.ts";
import { TextModule } from "../read/text-module.ts";
import { type Span, Token } from "../syntax/lexer.ts";
import { Output } from "../syntax/output.ts";
import { TextNode } from "../view/nodes.ts";
import { type TextView, viewOf } from "../view/view.ts";
import { type DebugPruning, debugPruning } from "./debug-info.ts";

export type DefinitionKind = Token.Local | Token.Group | Token.Node;

/** Gathers the types, attribute groups and metadata nodes that an image's text names, and all that those name. */
export interface Definitions {
  /** Takes the entity into the image. Gives its name there, unless that is the one it has. */
  take(part: Part, entity: Entity): string | undefined;
  /** Adds a node that no input has, and gives its name. */
  addNode(text: string): string;
  /** Follows what was taken to the end. */
  complete(): void;
  has(part: Part, entity: Entity): boolean;
  write(output: Output, kind: DefinitionKind): void;
}

/** What a symbol of a part is in the image. */
export interface Placed {
  /** What is written for it, where that is not what the input has. */
  spelling?: string;
  hasBody: boolean;
}

/** Copies text of one input into an image, changing it at its marks. */
export class Part {
  readonly module: TextModule;
  readonly source: Source;
  readonly view: TextView;
  readonly placed = new Map<Entity, Placed>();
  readonly pruning?: DebugPruning;
  readonly definitions: Definitions;
  private readonly isSwept: boolean;
  private isUsed?: ReturnType<typeof usedConstants>;

  constructor(
    readonly plan: ResolvedPart,
    { prunesDebugInfo, isSwept }: ResolvedPlan,
    definitionsFor: (part: Part) => Definitions,
  ) {
    if (!(plan.module.code instanceof TextModule)) throw new TypeError(`${plan.module.name} was not read as text`);
    this.isSwept = isSwept;
    this.module = plan.module.code;
    this.source = this.module.source;
    this.view = viewOf(this.source);
    if (prunesDebugInfo && this.source.lists.has(UNIT_LIST)) this.pruning = debugPruning(this.source, plan);
    this.definitions = definitionsFor(this);
  }

  /** `near` saves a search: any mark that is not past the start will do. */
  copy(output: Output, start: number, end: number, near?: number): void {
    if (start >= end) return;
    const { marks, bytes } = this.source;
    let copied = start;
    for (let mark = marks.from(start, near); marks.isBefore(mark, end); mark++) {
      const text = marks.start(mark) < copied ? undefined : this.replacement(mark);
      if (text === undefined) continue;
      output.slice(bytes, copied, marks.start(mark));
      output.text(text);
      copied = marks.end(mark);
    }
    output.slice(bytes, copied, end);
  }

  /** Copies an entity's definition from a position in it on. */
  copyDefinition(output: Output, entity: Entity, start: number): void {
    const globals = this.pruning?.globalsOf(entity);
    if (globals) {
      this.copy(output, start, globals.start);
      output.text(`!{${globals.kept.map((entry) => this.text(entry)).join(", ")}}`);
    }
    const { entities } = this.source;
    this.copy(output, globals?.end ?? start, entities.end(entity), entities.firstMark(entity));
  }

  text({ start, end }: Span): string {
    const output = new Output();
    this.copy(output, start, end);
    return output.toString();
  }

  /** What follows the `=` of an entity's definition. */
  bodyText(entity: Entity): string {
    const output = new Output();
    this.copyDefinition(output, entity, this.source.entities.body(entity).start);
    return output.toString();
  }

  /** Attributes of a function or call, as the image has them. */
  attributesText(own: string): string {
    return this.plan.isMoved ? own.replace(/("[^"]*")|\s*\bnocallback\b/g, "$1") : own;
  }

  metadataText(item: Metadata): string {
    if (item === null) return "null";
    if (typeof item === "string") return `!${quotedText(item)}`;
    if (isInteger(item)) return `i${item.width} ${item.width === 1 ? item.value !== 0 : BigInt(item.value)}`;
    if (!isSymbol(item)) {
      const origin = this.module.plainMetadata.origins.get(item);
      return origin instanceof TextNode
        ? this.text(origin.mention)
        : `!{${item.map((inner) => this.metadataText(inner)).join(", ")}}`;
    }
    const placed = this.placed.get(this.source.layouts[item.symbol].entity);
    if (!placed) return "null";
    return `${this.addressType(item.symbol)} ${placed.spelling ?? `@${nameText(this.source.symbols[item.symbol].name)}`}`;
  }

  /** A type of the input's view, with the names that the image gives to structs. */
  typeText({ text }: Type): string {
    return text.replace(/%?"[^"]*"|%[-\w$.]+/g, (name) => {
      const struct = this.view.types.entities.get(name);
      return (struct === undefined ? undefined : this.definitions.take(this, struct)) ?? name;
    });
  }

  /** The type of `@symbol`, in the input's dialect. */
  addressType(symbol: SymbolId): string {
    return this.typeText(this.view.address(symbol).type);
  }

  private replacement(mark: number): string | undefined {
    const { marks, entities } = this.source;
    const kind = marks.kind(mark);
    if (marks.isName(mark)) {
      const entity = marks.entity(mark);
      if (entities.kind(entity) !== Token.Global) return this.definitions.take(this, entity);
      const placed = this.placed.get(entity);
      if (!placed) throw new RangeError(`The plan leaves out ${entities.spelling(entity)}, which it uses`);
      return placed.spelling;
    }
    if (kind === MarkKind.Omitted) return "";
    if (kind === MarkKind.BlockAddress) return this.blockAddress(marks.entity(mark + 1));
    if (this.survives(mark)) return undefined;
    return kind === MarkKind.Operand ? "null" : `${this.typeText(this.view.at(marks.start(mark)).type())} poison`;
  }

  /** Of a value in metadata. Metadata keeps no symbol alive, and through a sweep no expression over one either. */
  private survives(value: number): boolean {
    const { source } = this;
    const { marks, entities } = source;
    const end = marks.end(value);
    let anchor: number | undefined;
    for (let mark = value + 1; marks.isBefore(mark, end); mark++) {
      if (!marks.isName(mark) || entities.kind(marks.entity(mark)) !== Token.Global) continue;
      if (!this.placed.has(marks.entity(mark))) return false;
      anchor = mark;
    }
    if (anchor === undefined || !this.isSwept || marks.end(anchor) === end) return true;
    const reader = this.view.at(marks.start(value));
    reader.type();
    this.isUsed ??= usedConstants(source, this.plan);
    return this.isUsed({ start: reader.lexer.start, end }, anchor);
  }

  /** LLVM leaves the number 1 in place of the address of a block that is gone. */
  private blockAddress(owner: Entity): string | undefined {
    if (this.placed.get(owner)?.hasBody) return undefined;
    const { layouts, symbolOf } = this.source;
    const { types } = this.view;
    const type = types.pointerTo(types.of("integer", { size: 8 }), layouts[symbolOf.get(owner) ?? 0].addressSpace);
    return `inttoptr (i32 1 to ${type.text})`;
  }
}

/**
 * Tells whether a part's instructions or initializers hold a constant expression that its metadata has. `anchor` is the
 * mark of a symbol in the expression. The same text is looked for around each use of that symbol.
 */
function usedConstants(source: Source, { symbols, edits }: ImagePart): (expression: Span, anchor: number) => boolean {
  const { marks, layouts, bytes } = source;
  const names: number[] = [];
  symbols.forEach((symbol, index) => {
    if (edits[index].declare) return;
    let metadataEnd = 0;
    for (let mark = layouts[symbol].firstMark; marks.isBefore(mark, layouts[symbol].end); mark++) {
      const kind = marks.kind(mark);
      if (kind === MarkKind.Operand || kind === MarkKind.DebugValue) metadataEnd = marks.end(mark);
      if (kind === MarkKind.Name && marks.start(mark) >= metadataEnd) names.push(mark);
    }
  });
  const usesOf = groupBy(names, (mark) => marks.entity(mark));
  const answers = new Map<string, boolean>();
  return (expression, anchor) => {
    const text = source.text(expression);
    const standsAround = (use: number): boolean => {
      const start = expression.start + marks.start(use) - marks.start(anchor);
      return bytes.subarray(expression.start, expression.end).every((byte, at) => byte === bytes[start + at]);
    };
    if (!answers.has(text)) answers.set(text, usesOf.get(marks.entity(anchor))?.some(standsAround) ?? false);
    return answers.get(text)!;
  };
}
