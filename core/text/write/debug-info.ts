import { cached } from "../../module/cached.ts";
import { DebugUnits, UNIT_LIST } from "../../module/debug-units.ts";
import type { ImagePart } from "../../module/plan.ts";
import type { Entity } from "../read/entities.ts";
import type { Source } from "../read/source.ts";
import type { Span } from "../syntax/lexer.ts";
import type { TextNode } from "../view/nodes.ts";
import { viewOf } from "../view/view.ts";

const debugUnitsOf = cached((source: Source) => {
  const view = viewOf(source);
  return new DebugUnits(
    (source.lists.get(UNIT_LIST) ?? []).map(({ start }) => view.nodeAt(start)),
    (symbol) =>
      source.layouts[symbol].attachments.flatMap(({ kind, node }) => (kind === "dbg" ? view.nodeAt(node) : [])),
  );
});

/** The numbered compile units in the order of their list, each with the place of its `globals:`. */
export const unitsOf = cached((source: Source) => {
  const units = new Map<Entity, { readonly node: TextNode; readonly globals?: Span }>();
  for (const node of debugUnitsOf(source).constants.keys() as Iterable<TextNode>)
    if (node.entity !== undefined) units.set(node.entity, { node, globals: node.spanOf("globals") });
  return units;
});

/** Where the text has the compile units that one part of an image keeps, and their entries. */
export interface DebugPruning {
  /** More may be reached through inlined code. */
  readonly units: readonly Entity[];
  /** Where a compile unit has its `globals:`, and the entries that stay. */
  globalsOf(entity: Entity): (Span & { readonly kept: readonly Span[] }) | undefined;
}

export function debugPruning(source: Source, part: ImagePart): DebugPruning {
  const all = unitsOf(source);
  const kept = debugUnitsOf(source).keptBy(part) as Map<TextNode, TextNode[]>;
  return {
    units: [...kept.keys()].flatMap(({ entity }) => entity ?? []).sort((a, b) => a - b),
    globalsOf(entity) {
      const unit = all.get(entity);
      return unit?.globals && { ...unit.globals, kept: (kept.get(unit.node) ?? []).map(({ mention }) => mention) };
    },
  };
}
