// What compile units reach is most of an image with debug info, and the same in image after image. It is numbered
// first, so that its bits are the same too, and is encoded once.

import { cached } from "../../module/cached.ts";
import { recent } from "../../module/recent.ts";
import type { Bitcode } from "../bitcode.ts";
import { MetadataCode } from "../codes.ts";
import { Role, Space } from "../schema.ts";
import type { Clip } from "../stream/encode.ts";
import { type RecordId, Word } from "../stream/records.ts";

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

export const NOTHING_SHARED: SharedMetadata = {
  all: new Int32Array(0),
  values: [],
  strings: [],
  steadyNodes: [],
  changingNodes: [],
};

/** Images of a program with many sources differ in their units. This bounds the nodes kept for them, to about 100 MB. */
const MAX_KEPT = 2_000_000;

const cacheOf = cached((_bitcode: Bitcode) => recent<SharedMetadata>(MAX_KEPT, ({ all }) => all.length));

/** `prunedLists`, if the image prunes, has the items that every image keeps of each list. */
export function sharedMetadata(
  bitcode: Bitcode,
  units: readonly number[],
  prunedLists?: ReadonlyMap<RecordId, readonly number[]>,
): SharedMetadata {
  if (units.length === 0) return NOTHING_SHARED;
  return cacheOf(bitcode)([prunedLists !== undefined, units], () => collect(bitcode, units, prunedLists));
}

const enum Sort {
  Unseen,
  Value,
  String,
  Steady,
  Changing,
}

function collect(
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
