import { cached } from "../../module/cached.ts";
import { DebugUnits, UNIT_LIST } from "../../module/debug-units.ts";
import { NONE } from "../../module/module.ts";
import type { ImagePart } from "../../module/plan.ts";
import { nodeAt } from "../../module/view/nodes.ts";
import type { MetadataNode } from "../../module/view/view.ts";
import type { BitcodeFile } from "../bitcode.ts";
import { Space } from "../schema.ts";
import type { RecordId } from "../stream/records.ts";
import type { RecordNode } from "../view/nodes.ts";
import { viewOf } from "../view/view.ts";
import type { Numbering } from "./numbering.ts";
import { NOTHING_SHARED, type SharedMetadata, sharedMetadata } from "./shared-metadata.ts";

const idOf = (node: MetadataNode): number => (node as RecordNode).index;

const globalsOf = (unit: MetadataNode): RecordId => (nodeAt(unit, "globals") as RecordNode | undefined)?.record ?? NONE;

const unitsOf = cached(({ bitcode, kinds }: BitcodeFile) => {
  const view = viewOf(bitcode);
  const debugKind = kinds.get("dbg");
  const listed = bitcode.records.operandList(bitcode.namedMetadata.get(UNIT_LIST)!);
  const units = new DebugUnits(
    listed.map((id) => view.metadata(id)),
    (symbol) =>
      bitcode
        .attachmentsOf(symbol)
        .flatMap(({ kind, node }) => (kind === debugKind ? view.metadata(node, bitcode.bodies[symbol]) : [])),
  );
  /** By the record of each `globals:` that names a variable, the entries that need none. */
  const constantLists = new Map<RecordId, number[]>();
  for (const [unit, entries] of units.constants) {
    const list = globalsOf(unit);
    if (list !== NONE && bitcode.records.length(list) > entries.length) constantLists.set(list, entries.map(idOf));
  }
  return { listed, units, constantLists };
});

/** Reaches the compile units that a part is known to keep. Those of a lone part are shared with other images. */
export function reachUnits(part: Numbering, plan: ImagePart, prunes: boolean, isAlone: boolean): SharedMetadata {
  const { bitcode } = part;
  const debug = bitcode.namedMetadata.has(UNIT_LIST) && !plan.namedMetadata.has(UNIT_LIST) && unitsOf(part.module);
  const kept = debug && prunes && debug.units.keptBy(plan);
  const units = kept ? Array.from(kept.keys(), idOf).sort((a, b) => a - b) : debug ? debug.listed : [];
  const constantLists = debug && kept ? debug.constantLists : undefined;
  for (const [list, entries] of constantLists ?? []) part.prunedTuples.set(list, entries);
  for (const [unit, entries] of kept || []) {
    const list = globalsOf(unit);
    if (entries.length > (constantLists?.get(list)?.length ?? Infinity)) part.prunedTuples.set(list, entries.map(idOf));
  }

  const shared = isAlone ? sharedMetadata(bitcode, units, constantLists) : NOTHING_SHARED;
  part.pin(shared.all);
  for (const id of shared.values) part.reachFromRecord(bitcode.metadataRecord(id));
  for (const id of shared.changingNodes) part.reachFromRecord(bitcode.metadataRecord(id));
  for (const unit of units) part.reach(Space.Metadata, unit);
  return shared;
}
