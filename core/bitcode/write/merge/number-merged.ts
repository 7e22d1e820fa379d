// Several parts share one numbering: equal things get one id, and are written once.

import { Flag, Space } from "../../schema.ts";
import { type IsStandIn, pushRecord } from "./keys.ts";
import { Interner } from "./interner.ts";
import { classifyMetadata } from "./metadata.ts";
import { classifyTypes } from "./types.ts";
import type { Numbering } from "../numbering.ts";

/**
 * First `Numbering.ids` gets a class for each entity, the same for equal ones. Then the first of each class gets the next
 * id, and the others get that id too. Returns those firsts, by part.
 */
export function numberMerged(parts: readonly Numbering[], space: Space, counts: number[]): Int32Array[] {
  const classify = space === Space.Type ? classifyTypes : space === Space.Metadata ? classifyMetadata : classifyRecords;
  const isStandIn = classify(parts, space);
  const idsByClass = new Map<number, number>();
  const firsts = parts.map((part) =>
    part.reachedIn(space).filter((entity) => {
      if (idsByClass.has(part.ids[entity]) || isStandIn(part, entity)) return false;
      idsByClass.set(part.ids[entity], counts[space]++);
      return true;
    }),
  );
  for (const part of parts)
    for (const entity of part.reachedIn(space)) part.ids[entity] = idsByClass.get(part.ids[entity])!;
  return firsts;
}

/** For the spaces in which a record mentions only what has its id already. */
function classifyRecords(parts: readonly Numbering[], space: Space): IsStandIn {
  const keys = new Interner();
  const statesOwnId = space === Space.AttributeGroup || space === Space.Kind;
  let apart = 0;
  for (const part of parts) {
    const { bitcode, records } = part;
    for (const entity of part.reachedIn(space)) {
      const record = part.recordOf(entity);
      // Few constants are made of others, and readers merge those that are equal.
      if (records.roles[record] & Flag.Composite) {
        part.ids[entity] = --apart;
        continue;
      }
      if (space === Space.Value)
        keys.push(part.idOf(Space.Type, bitcode.constantTypes[entity - bitcode.firstEntity[Space.Value]]));
      pushRecord(keys, records, record, Number(statesOwnId), (operand, role) => part.renumber(operand, role));
      part.ids[entity] = keys.finish();
    }
  }
  return () => false;
}
