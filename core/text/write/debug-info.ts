import { cached } from "../../module/cached.ts";
import { DebugUnits, UNIT_LIST } from "../../module/debug-units.ts";
import type { ImagePart } from "../../module/plan.ts";
import type { MetadataNode } from "../../module/view/view.ts";
import type { Entity } from "../read/entities.ts";
import type { TextModule } from "../read/text-module.ts";
import type { Span } from "../syntax/lexer.ts";
import type { TextNode } from "../view/nodes.ts";
import { viewOf } from "../view/view.ts";

const debugUnitsOf = cached(({ source }: TextModule) => {
  const view = viewOf(source);
  return new DebugUnits(
    (source.lists.get(UNIT_LIST) ?? []).map(({ start }) => view.nodeAt(start)),
    (symbol) =>
      source.layouts[symbol].attachments.flatMap(({ kind, node }) => (kind === "dbg" ? view.nodeAt(node) : [])),
  );
});

/** The numbered compile units in the order of their list, each with the place of its `globals:`. */
export const unitsOf = cached((module: TextModule) => {
  const units = new Map<Entity, { readonly node: TextNode; readonly order: number; readonly globals?: Span }>();
  for (const node of debugUnitsOf(module).constants.keys() as Iterable<TextNode>)
    if (node.entity !== undefined) units.set(node.entity, { node, order: units.size, globals: node.spanOf("globals") });
  return units;
});

/** Where the text has the compile units that one part of an image keeps, and their entries. */
export class DebugPruning {
  /** More may be reached through inlined code. */
  readonly units: readonly Entity[];
  private readonly all: ReturnType<typeof unitsOf>;
  private readonly kept: ReadonlyMap<MetadataNode, readonly MetadataNode[]>;

  constructor(module: TextModule, part: ImagePart) {
    this.all = unitsOf(module);
    this.kept = debugUnitsOf(module).keptBy(part);
    this.units = [...this.kept.keys()].flatMap((unit) => (unit as TextNode).entity ?? []).sort((a, b) => a - b);
  }

  /** Where a compile unit has its `globals:`, and the entries that stay. */
  globalsOf(entity: Entity): (Span & { readonly kept: readonly Span[] }) | undefined {
    const { node, globals } = this.all.get(entity) ?? {};
    return globals && { ...globals, kept: (this.kept.get(node!) ?? []).map((entry) => (entry as TextNode).mention) };
  }

  /** Mentions of the units among these entities, in the order of their list. */
  listed(entities: readonly Entity[]): Span[] {
    const units = entities.flatMap((entity) => this.all.get(entity) ?? []);
    return units.sort((a, b) => a.order - b.order).map(({ node }) => node.mention);
  }
}
