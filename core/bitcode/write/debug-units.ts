// What compile units reach is most of an image with debug info, and the same in image after image. It is numbered
// first, so that its bits are the same too, and is encoded once.

import { cached } from "../../module/cached.ts";
import { DebugUnits, UNIT_LIST } from "../../module/debug-units.ts";
import { NONE } from "../../module/module.ts";
import type { ImagePart } from "../../module/plan.ts";
import { recent } from "../../module/recent.ts";
import { nodeAt } from "../../module/view/nodes.ts";
import type { MetadataNode } from "../../module/view/view.ts";
import type { Bitcode, BitcodeFile } from "../bitcode.ts";
import { MetadataCode } from "../codes.ts";
import { Role, Space } from "../schema.ts";
import type { Clip } from "../stream/encode.ts";
import { type RecordId, Word } from "../stream/records.ts";
import type { RecordNode } from "../view/nodes.ts";
import { viewOf } from "../view/view.ts";
import type { Numbering } from "./numbering.ts";

export interface SharedMetadata {
  /** All of the four lists below, in their order, which is that of their new ids. */
  readonly all: Int32Array;
  /** Their types and constants have other ids in each image. */
  readonly values: readonly number[];
  readonly strings: readonly number[];
  readonly steadyNodes: readonly number[];
  /** Nodes that name a symbol, and lists that are pruned. */
  readonly changingNodes: readonly number[];
  /** The strings and the steady nodes, once an image has encoded them. */
  encoded?: { readonly strings: StringsRecord; readonly nodes: Clip };
}

export interface StringsRecord {
  readonly operands: readonly number[];
  readonly blob: Uint8Array;
}

const NOTHING_SHARED: SharedMetadata = {
  all: new Int32Array(0),
  values: [],
  strings: [],
  steadyNodes: [],
  changingNodes: [],
};

/** Images of a program with many sources differ in their units. This bounds the nodes kept for them, to about 100 MB. */
const MAX_KEPT = 2_000_000;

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
  return { listed, units, constantLists, recentlyShared: recent<SharedMetadata>(MAX_KEPT, ({ all }) => all.length) };
});

/** Reaches the compile units that a part is known to keep. Those of a lone part are shared with other images. */
export function reachUnits(part: Numbering, plan: ImagePart, prunes: boolean, isAlone: boolean): SharedMetadata {
  const { bitcode } = part;
  if (!bitcode.namedMetadata.has(UNIT_LIST) || plan.namedMetadata.has(UNIT_LIST)) {
    part.pin(NOTHING_SHARED.all);
    return NOTHING_SHARED;
  }
  const debug = unitsOf(part.module);
  const kept = prunes ? debug.units.keptBy(plan) : undefined;
  const units = kept ? Array.from(kept.keys(), idOf).sort((a, b) => a - b) : debug.listed;
  const constantLists = kept && debug.constantLists;
  for (const [list, entries] of constantLists ?? []) part.prunedTuples.set(list, entries);
  for (const [unit, entries] of kept ?? []) {
    const list = globalsOf(unit);
    if (entries.length > (constantLists?.get(list)?.length ?? Infinity)) part.prunedTuples.set(list, entries.map(idOf));
  }

  const collect = (): SharedMetadata => reachedFrom(bitcode, units, constantLists);
  const shared = isAlone && units.length > 0 ? debug.recentlyShared([prunes, units], collect) : NOTHING_SHARED;
  part.pin(shared.all);
  for (const id of shared.values) part.reachFromRecord(bitcode.metadataRecord(id));
  for (const id of shared.changingNodes) part.reachFromRecord(bitcode.metadataRecord(id));
  for (const unit of units) part.reach(Space.Metadata, unit);
  return shared;
}

const enum Sort {
  Unseen,
  Value,
  String,
  Steady,
  Changing,
}

/** `prunedLists`, if the image prunes, has the items that every image keeps of each list. */
function reachedFrom(
  bitcode: Bitcode,
  units: readonly number[],
  prunedLists?: ReadonlyMap<RecordId, readonly number[]>,
): SharedMetadata {
  const { words, roles } = bitcode.records;
  const sorts = new Uint8Array(bitcode.counts[Space.Metadata]);
  const pending = [...units];
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
    if (sorts[id] !== Sort.Unseen) continue;
    const record = bitcode.metadataRecord(id);
    const items = prunedLists?.get(record);
    if (record < 0) sorts[id] = Sort.String;
    else if (words[record] === MetadataCode.Value) sorts[id] = Sort.Value;
    else if (items) {
      sorts[id] = Sort.Changing;
      for (const item of items) pending.push(item);
    } else {
      sorts[id] = Sort.Steady;
      for (let at = record + Word.Operands, end = bitcode.records.next(record); at < end; at++) {
        if (roles[at] === Role.WeakMetadata) sorts[id] = Sort.Changing;
        if (roles[at] >= Role.Id) pending.push(roles[at] === Role.Id + 2 * Space.Metadata ? words[at] : words[at] - 1);
      }
    }
  }
  const lists: number[][] = [[], [], [], [], []];
  for (let id = 0; id < sorts.length; id++) if (sorts[id] !== Sort.Unseen) lists[sorts[id]].push(id);
  const [, values, strings, steadyNodes, changingNodes] = lists;
  // Pasting needs the word boundary that the strings end on.
  if (strings.length === 0) return NOTHING_SHARED;
  const all = new Int32Array(values.concat(strings, steadyNodes, changingNodes));
  return { all, values, strings, steadyNodes, changingNodes };
}
