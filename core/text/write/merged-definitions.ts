import { cached } from "../../module/cached.ts";
import { stringAt } from "../../module/view/nodes.ts";
import type { MetadataNode } from "../../module/view/view.ts";
import type { Entity } from "../read/entities.ts";
import { Lexer, Token } from "../syntax/lexer.ts";
import type { Output } from "../syntax/output.ts";
import { MergedTypes } from "./merged-types.ts";
import type { DefinitionKind, Definitions, Part } from "./part.ts";
import { visitPostOrder } from "./post-order.ts";

/**
 * For an image of several parts, whose numbers would clash. Groups and nodes are numbered afresh, and equal ones are
 * written once. Each part has its own copy of a distinct node, unless that is a type with a unique identifier.
 */
export class MergedDefinitions implements Definitions {
  private readonly types = new MergedTypes();
  private readonly namesOf = cached((_part: Part) => new Map<Entity, string>());
  private readonly groups = new Map<string, string>();
  private readonly nodesByText = new Map<string, string>();
  private readonly nodesByIdentifier = new Map<string, string>();
  /** Nodes that have a number, and whose text is still to be written. */
  private readonly unwritten: (readonly [Part, Entity])[] = [];
  private readonly lines: string[] = [];

  take(part: Part, entity: Entity): string | undefined {
    const kind = part.source.entities.kind(entity);
    if (kind === Token.Local) return this.types.take(part, entity);
    const names = this.namesOf(part);
    if (names.has(entity)) return names.get(entity);
    if (kind === Token.Node) this.takeNode(part, entity);
    else names.set(entity, this.takeGroup(part, entity));
    return names.get(entity);
  }

  addNode(text: string): string {
    let name = this.nodesByText.get(text);
    if (name === undefined) this.nodesByText.set(text, (name = `!${this.lines.push(text) - 1}`));
    return name;
  }

  complete(): void {
    for (const [part, node] of this.unwritten) {
      this.lines[Number(this.namesOf(part).get(node)?.slice(1))] = part.bodyText(node);
    }
    this.unwritten.length = 0;
  }

  has(part: Part, entity: Entity): boolean {
    return this.namesOf(part).has(entity);
  }

  write(output: Output, kind: DefinitionKind): void {
    if (kind === Token.Local) this.types.write(output);
    else if (kind === Token.Group) this.groups.forEach((name, text) => output.text(`attributes ${name} = ${text}\n`));
    else
      this.lines.forEach((text, number) => {
        output.text(`!${number} = `);
        output.text(text);
        output.text("\n");
      });
  }

  private takeGroup(part: Part, group: Entity): string {
    const text = part.attributesText(part.bodyText(group));
    if (/^\{\s*\}$/.test(text)) return "";
    const name = this.groups.get(text) ?? `#${this.groups.size}`;
    this.groups.set(text, name);
    return name;
  }

  /** A node's text, by which it merges, holds its children's names. So children go first, and a cycle does not merge. */
  private takeNode(part: Part, root: Entity): void {
    const { source } = part;
    const { entities } = source;
    const names = this.namesOf(part);
    const reserve = (node: Entity): string => {
      const name = `!${this.lines.push("") - 1}`;
      names.set(node, name);
      this.unwritten.push([part, node]);
      return name;
    };
    visitPostOrder(root, {
      enter: (node) => {
        if (names.has(node)) return undefined;
        const body = entities.body(node);
        const lexer = new Lexer(source, body.start);
        const isDistinct = lexer.acceptWord("distinct") || part.pruning?.globalsOf(node) !== undefined;
        const identifier = lexer.text() === "!DICompositeType" ? identifierOf(part.view.inlineNode(body)) : "";
        if (identifier) {
          const name = this.nodesByIdentifier.get(identifier) ?? reserve(node);
          this.nodesByIdentifier.set(identifier, name);
          names.set(node, name);
        } else if (isDistinct) reserve(node);
        else return source.namedBy(node).filter((child) => entities.kind(child) === Token.Node);
        return undefined;
      },
      cycle: (node) => names.has(node) || reserve(node),
      leave: (node) => names.has(node) || names.set(node, this.addNode(part.bodyText(node))),
    });
  }
}

/** By the one-definition rule, complete types with one identifier are the same. */
function identifierOf(type: MetadataNode): string {
  const flags = type.field("flags");
  return typeof flags === "string" && flags.includes("DIFlagFwdDecl") ? "" : stringAt(type, "identifier");
}
