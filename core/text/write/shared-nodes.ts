import { cached } from "../../module/cached.ts";
import type { Entity } from "../read/entities.ts";
import type { TextModule } from "../read/text-module.ts";
import { Token } from "../syntax/lexer.ts";
import { Output } from "../syntax/output.ts";
import { compileUnitsOf } from "./debug-info.ts";

/**
 * All that some compile units reach. It is most of an image with debug info, and the same for every image that has
 * these units, so it is walked and sliced once.
 */
export interface SharedNodes {
  /** The nodes in `bytes`. */
  readonly nodes: ReadonlySet<Entity>;
  readonly bytes: Uint8Array;
  readonly debugSize: number;
  /** The nodes whose text depends on the image, because they name symbols or types, and the units if they are pruned. */
  readonly varying: readonly Entity[];
}

/** Hundreds of units can combine in many ways, so the least recently used are forgotten past this many bytes. */
const BUDGET = 64 << 20;

const cacheOf = cached<TextModule, { size: number; readonly byUnits: Map<string, SharedNodes> }>(() => ({
  size: 0,
  byUnits: new Map(),
}));

export function sharedNodesOf(module: TextModule, units: readonly Entity[], prunes: boolean): SharedNodes {
  const cache = cacheOf(module);
  const key = `${prunes} ${units.toSorted((a, b) => a - b).join()}`;
  const shared = cache.byUnits.get(key) ?? gather(module, units, prunes);
  if (!cache.byUnits.delete(key)) cache.size += shared.bytes.length;
  for (const [oldKey, old] of cache.byUnits) {
    if (cache.size <= BUDGET) break;
    cache.size -= old.bytes.length;
    cache.byUnits.delete(oldKey);
  }
  cache.byUnits.set(key, shared);
  return shared;
}

function gather(module: TextModule, units: readonly Entity[], prunes: boolean): SharedNodes {
  const { entities, marks, bytes, debugNodes } = module.source;
  const prunedUnits = prunes ? compileUnitsOf(module).units : undefined;
  const nodes = new Set(units);
  const varying: Entity[] = [];
  for (const node of nodes) {
    const pruned = prunedUnits?.get(node)?.globals;
    let varies = prunedUnits?.has(node);
    for (let mark = entities.firstMark(node); marks.isBefore(mark, entities.end(node)); mark++) {
      if (!marks.isName(mark) || entities.kind(marks.entity(mark)) !== Token.Node) varies = true;
      else if (!pruned || marks.start(mark) < pruned.start || marks.start(mark) >= pruned.end) {
        nodes.add(marks.entity(mark));
      }
    }
    if (varies) varying.push(node);
  }
  for (const node of varying) nodes.delete(node);

  const output = new Output();
  let debugSize = 0;
  for (const node of entities.inTextOrder([...nodes])) {
    const { length } = output;
    output.slice(bytes, entities.start(node), entities.end(node));
    output.text("\n");
    if (debugNodes[node]) debugSize += output.length - length;
  }
  return { nodes, bytes: output.bytes(), debugSize, varying };
}
