import { isTuple, type Metadata } from "../../module/metadata.ts";
import type { ImagePart } from "../../module/plan.ts";
import { Space } from "../schema.ts";
import { type Additions, reachFromAdded } from "./additions.ts";
import { UNIT_LIST } from "./debug-units.ts";
import type { Numbering } from "./numbering.ts";

/** What one part gives to a named list: ids of its module's nodes, or tuples from the plan. */
interface Slice {
  readonly name: string;
  readonly part: Numbering;
  readonly nodes: readonly (number | readonly Metadata[])[];
  /** The list of units, of which only those stay that something else reaches. */
  readonly isPruned: boolean;
}

export function reachNamedMetadata(
  parts: readonly ImagePart[],
  numberings: readonly Numbering[],
  prunesDebugInfo: boolean,
): Slice[] {
  const slices: Slice[] = [];
  parts.forEach(({ namedMetadata: changes }, index) => {
    const part = numberings[index];
    const { bitcode, records } = part;
    const add = (name: string, nodes: Slice["nodes"]): void => {
      const isPruned = prunesDebugInfo && name === UNIT_LIST;
      slices.push({ name, part, nodes, isPruned });
      for (const node of nodes) {
        if (typeof node !== "number") reachFromAdded(part, node);
        else if (!isPruned) part.reach(Space.Metadata, node);
      }
    };
    for (const [name, list] of bitcode.namedMetadata) {
      const change = changes.get(name);
      if (change !== null) add(name, change?.filter(isTuple) ?? records.operandList(list));
    }
    for (const [name, nodes] of changes)
      if (nodes && !bitcode.namedMetadata.has(name)) add(name, nodes.filter(isTuple));
  });
  return slices;
}

/** By name, the new ids of the nodes. */
export function numberNamedMetadata(slices: readonly Slice[], additions: Additions): Map<string, number[]> {
  const lists = new Map<string, number[]>();
  for (const { name, part, nodes, isPruned } of slices) {
    const list = lists.get(name) ?? [];
    lists.set(name, list);
    for (const node of nodes) {
      if (typeof node !== "number") list.push(additions.metadata(part, node));
      else if (!isPruned || part.has(Space.Metadata, node)) list.push(part.idOf(Space.Metadata, node));
    }
  }
  return lists;
}
